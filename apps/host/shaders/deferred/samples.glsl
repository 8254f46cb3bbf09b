// A pixel's four samples, and the patches of ground that show in them.

// Where they lie in it.
const mat4x2 SAMPLE_PLACES = mat4x2(0.375, 0.125, 0.875, 0.375, 0.125, 0.625, 0.625, 0.875);

// `place` is in pixels.
vec2 clip_place(vec2 place)
{
    return 2.0 * place / vec2(scene.view.width, scene.view.height) - 1.0;
}

vec3 position_at(vec2 place, float depth)
{
    vec4 position = mat4(around.world_from_clip[0], around.world_from_clip[1],
                         around.world_from_clip[2], around.world_from_clip[3]) *
                    vec4(clip_place(place), depth, 1.0);
    return position.xyz / position.w;
}

mat4 samples_of(sampler2DMS image, ivec2 pixel)
{
    return mat4(texelFetch(image, pixel, 0), texelFetch(image, pixel, 1),
                texelFetch(image, pixel, 2), texelFetch(image, pixel, 3));
}

// 1 for each sample that no plant or prop has been drawn to.
vec4 still_clear(mat4 colors)
{
    return vec4(equal(vec4(1.0, 1.0, 1.0, 0.0) * colors, vec4(0.0)));
}

// A sighting is some samples that show the same ground: their mean depth, and a bit for each.
vec2 sighting_of(vec4 chosen, vec4 depths)
{
    return vec2(dot(chosen, depths) / max(dot(chosen, vec4(1.0)), 1.0),
                dot(chosen, vec4(1.0, 2.0, 4.0, 8.0)));
}

vec4 samples_in(vec2 sighting)
{
    return vec4(ivec4(sighting.y) >> ivec4(0, 1, 2, 3) & 1);
}

// 0..1 of the pixel.
float share_of(vec2 sighting)
{
    return dot(samples_in(sighting), vec4(0.25));
}

vec3 position_of(vec2 sighting, ivec2 pixel)
{
    vec2 middle = SAMPLE_PLACES * samples_in(sighting) / max(4.0 * share_of(sighting), 1.0);
    return position_at(vec2(pixel) + middle, sighting.x);
}
