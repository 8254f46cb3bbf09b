// A thread for each column of a tile. It tests each pixel's samples against the host's depth, and
// leaves at the column's start the mean colour of those that show, and a nearness with a bit for
// each below it.
#include "bindings.glsl"

#include "lent_depth.glsl"
#include "samples.glsl"

layout(local_size_x = SWARD_BIN_SIZE, local_size_y = SWARD_BIN_SIZE / SWARD_TILE_HEIGHT) in;

layout(std430, binding = 6) buffer sample_block
{
    uvec4 sample_pairs[];
};

uvec2 merge(ivec2 pixel)
{
    int pair = sample_index(pixel.x, pixel.y * SWARD_SAMPLES) >> 1;
    uvec4 first = sample_pairs[pair];
    uvec4 second = sample_pairs[pair + 1];
    vec4 nearness = uintBitsToFloat(uvec4(first.yw, second.yw));
    vec4 host = vec4(host_nearness(pixel, 0));
    if (HOST_SAMPLES > 1) {
        host.yzw = vec3(host_nearness(pixel, 1), host_nearness(pixel, 2), host_nearness(pixel, 3));
    }
    vec4 shows = vec4(greaterThan(nearness, host));
    vec4 shares = shows / max(dot(shows, vec4(1.0)), 1.0);
    vec3 color = mat4x3(unpack_color(first.x), unpack_color(first.z), unpack_color(second.x),
                        unpack_color(second.z)) *
                 shares;

    // The mean is fair to Sward's own triangles, but must stay in front of the host's.
    vec4 least = shows * mix(host, nearness, 0.5);
    float merged = max(dot(nearness, shares), max(max(least.x, least.y), max(least.z, least.w)));
    return uvec2(pack_color(encode_color(color)), (floatBitsToUint(merged) + 8u) & ~15u |
                                                      uint(dot(shows, vec4(1.0, 2.0, 4.0, 8.0))));
}

void main()
{
    // Lavapipe gives each core a run of workgroups, and one would get only sky if those were rows.
    ivec2 bin = ivec2(gl_WorkGroupID.y, int(gl_WorkGroupID.x) + (part.band_top >> SWARD_BIN_SHIFT));
    ivec2 first =
        (bin << SWARD_BIN_SHIFT) + ivec2(gl_LocalInvocationID.xy) * ivec2(1, SWARD_TILE_HEIGHT);
    bool wanted =
        touched_bins[bin.y * frame.bin_columns + bin.x] != 0u && first.x < int(SWARD_VIEW.width);
    int last = part.band_bottom - 1;
    int end = wanted ? min(first.y + SWARD_TILE_HEIGHT, part.band_bottom) : 0;
    for (ivec2 pixel = first; pixel.y < end; pixel.y += 2) {
        sample_pairs[merged_index(pixel) >> 1] =
            uvec4(merge(pixel), merge(ivec2(pixel.x, min(pixel.y + 1, last))));
    }
}
