// A thread for each impostor, or for a share of a large one's pixels.
#version 450
#include "rasteriser.glsl"

#include "strips.glsl"

// A thread takes every so many pixels on each axis.
struct lattice {
    ivec2 phase;
    ivec2 step; // Powers of two.
};

lattice lattice_of(uint thread, uint shift)
{
    int columns = int(shift) / 2;
    ivec2 step = ivec2(1) << ivec2(columns, int(shift) - columns);
    return lattice(ivec2(thread >> (int(shift) - columns), thread) & (step - 1), step);
}

void main()
{
    bool listed = gl_GlobalInvocationID.x < queue_length(SWARD_IMPOSTOR_QUEUE);
    uint entry = work[trees.impostors + (listed ? gl_GlobalInvocationID.x : 0u)];
    lattice own =
        lattice_of(entry >> SWARD_TREE_INDEX_BITS, uint(findMSB(entry >> SWARD_TREE_INDEX_BITS)));
    sward_tree_record record = select_tree(entry & ((1u << SWARD_TREE_INDEX_BITS) - 1u));
    sward_tree_pose pose = sward_pose_tree(frame.scene, own_species.model, wind_noise, record);
    pose.light = sward_impostor_light(pose);
    vec2 dither = sward_dither_range_of(record, own_species.model.mesh_lods);
    uint number = sward_impostor_frame(SWARD_VIEW, own_species.model, pose);
    mat3 quad = sward_impostor_quad(own_species.model, pose, plants, number);

    // It is far off for its size, so it has the perspective of its middle throughout.
    vec4 middle = to_pixels(vec4(quad * vec3(1.0, 0.5, 0.5), 1.0));
    vec3 centre = middle.xyz / middle.w;
    vec4 across = to_pixels(vec4(quad[1], 0.0));
    vec4 down = to_pixels(vec4(quad[2], 0.0));
    mat2x3 sides = mat2x3(across.xyz - centre * across.w, down.xyz - centre * down.w) / middle.w;
    vec3 reach = 0.5 * (abs(sides[0]) + abs(sides[1]));
    ivec4 pixels =
        pixels_between(centre.xy - reach.xy, centre.xy + reach.xy, part.band_top, part.band_bottom);
    bool shows = may_show(listed && middle.w > 0.0, pixels, centre.z + reach.z);

    mat2 to_uv = inverse(mat2(sides));
    vec2 filtering = filter_for(impostor_strips, to_uv[0], to_uv[1]);
    vec4 cuts = cuts_for(sward_hash_share(sward_hash(record.x)), filtering.y);
    float margin = exp2(filtering.x) * (0.5 / SWARD_IMPOSTOR_SIDE);
    vec4 sample_us = SAMPLE_XS * to_uv[0].x + SAMPLE_YS * to_uv[1].x;
    vec4 sample_vs = SAMPLE_XS * to_uv[0].y + SAMPLE_YS * to_uv[1].y;
    ivec2 first = pixels.xy + ((own.phase - pixels.xy) & (own.step - 1));
    vec2 slope = vec2(sides[0].z, sides[1].z);
    shows = shows && first.x <= pixels.z;

    // Most pixels lose, and reading takes long, so four are tested before any is painted.
    for (ivec2 corner = first; shows && corner.y <= pixels.w;) {
        uint won = 0u;
        for (int turn = 0; turn < 4; ++turn) {
            ivec2 pixel = corner + ivec2(turn >> 1, turn & 1) * own.step;
            ivec2 within = min(pixel, pixels.zw);
            vec2 uv = to_uv * (vec2(pixel) + 0.5 - centre.xy);
            vec4 inside = min(0.5 - max(abs(uv.x + sample_us), abs(uv.y + sample_vs)),
                              lead_at(within, vec4(centre.z + dot(uv, slope))));
            won |= (within == pixel ? bits_of(inside) : 0u) << turn * SWARD_SAMPLES;
        }
        while (won != 0u) {
            int turn = findLSB(won) / SWARD_SAMPLES;
            ivec2 pixel = corner + ivec2(turn >> 1, turn & 1) * own.step;
            vec2 uv = to_uv * (vec2(pixel) + 0.5 - centre.xy);
            vec3 place =
                place_in_strips(float(own_species.first_picture + number), uv + 0.5, margin);
            vec4 albedo = textureLod(impostor_strips, place, filtering.x);
            vec4 normal = textureLod(impostor_strips, place + vec3(0.0, 0.0, 1.0), filtering.x);
            put_pixel(pixel, won >> turn * SWARD_SAMPLES, albedo.a - cuts,
                      vec4(centre.z + dot(uv, slope)), dither,
                      sward_impostor_color(frame.scene.light, pose.light, albedo.rgb, normal));
            won &= ~0xfu << turn * SWARD_SAMPLES;
        }
        corner = corner.x + 2 * own.step.x <= pixels.z ? ivec2(corner.x + 2 * own.step.x, corner.y)
                                                       : ivec2(first.x, corner.y + 2 * own.step.y);
    }
}
