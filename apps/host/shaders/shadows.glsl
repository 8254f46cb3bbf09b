// Reading the cascades that shadows.c draws.
layout(binding = 22) uniform sampler2D shadow_map;

// The first is 0 in a shadow and 1 in the sun. The second falls to 0 where trees' shadows end.
vec2 sunlight_at(vec3 position, vec3 normal)
{
    mat3 axes = mat3(around.sun_axes[0].xyz, around.sun_axes[1].xyz, around.sun_axes[2].xyz);
    vec3 place = position * axes;
    int found = HOST_CASCADES - 1;
    for (int i = found - 1; i >= 0; --i) {
        vec2 offset = abs(place.xy - around.cascades[i].xy);
        found = max(offset.x, offset.y) < 0.98 * around.cascades[i].w ? i : found;
    }
    vec4 cascade = around.cascades[found];
    float side = float(around.shadow_side);
    place += (normal * axes) * (3.0 * cascade.w / max(side, 1.0)) - cascade.xyz;
    vec2 texel = clamp((0.5 + 0.5 * place.xy / cascade.w) * side, 1.5, max(side - 1.5, 1.5));
    ivec2 middle = ivec2(texel) + ivec2(found & 1, found >> 1) * around.shadow_side;
    float depth = 0.5 + 0.5 * place.z / around.shadow_depth;

    // A quadratic spline over three texels each way shows no steps.
    vec2 share = fract(texel);
    mat3x2 weights = mat3x2(0.5 * (1.0 - share) * (1.0 - share), 0.5 + share * (1.0 - share),
                            0.5 * share * share);
    float lit = 0.0;
    for (int y = 0; y < 3; ++y) {
        ivec2 left = middle + ivec2(-1, y - 1);
        vec3 nearest =
            vec3(texelFetch(shadow_map, left, 0).r, texelFetch(shadow_map, left + ivec2(1, 0), 0).r,
                 texelFetch(shadow_map, left + ivec2(2, 0), 0).r);
        lit += weights[y].y * dot(step(nearest, vec3(depth)), transpose(weights)[0]);
    }

    vec4 wooded = around.cascades[HOST_CASCADES - 2];
    vec2 to_edges = 1.0 - vec2(length((position * axes).xy - wooded.xy) / wooded.w,
                               length(place.xy) / cascade.w * float(found == HOST_CASCADES - 1));
    vec2 reach = clamp(5.0 * to_edges, 0.0, 1.0);
    return around.shadow_side > 0 ? vec2(mix(1.0, lit, reach.y), reach.x) : vec2(1.0, 0.0);
}
