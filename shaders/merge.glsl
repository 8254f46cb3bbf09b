// A workgroup for each bin of the band. It tests each pixel's samples against the host's depth, and
// leaves in the first the mean colour of those that show, and a nearness with a bit for each below.
#include "bindings.glsl"

#include "lent_depth.glsl"
#include "samples.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 6) buffer sample_block
{
    uvec4 sample_pairs[];
};

void merge(ivec2 pixel)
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
    sample_pairs[pair].xy =
        uvec2(pack_color(encode_color(color)),
              (floatBitsToUint(merged) + 8u) & ~15u | uint(dot(shows, vec4(1.0, 2.0, 4.0, 8.0))));
}

void main()
{
    ivec2 bin = ivec2(gl_WorkGroupID.x, int(gl_WorkGroupID.y) + (part.band_top >> SWARD_BIN_SHIFT));
    ivec2 end = min((bin + 1) << SWARD_BIN_SHIFT, ivec2(SWARD_VIEW.width, part.band_bottom));
    ivec2 first = (bin << SWARD_BIN_SHIFT) + ivec2(gl_LocalInvocationID.yx);
    bool wanted = touched_bins[bin.y * frame.bin_columns + bin.x] != 0u && first.x < end.x;
    for (ivec2 pixel = first; wanted && pixel.y < end.y;) {
        merge(pixel);
        pixel = pixel.x + 8 < end.x ? ivec2(pixel.x + 8, pixel.y) : ivec2(first.x, pixel.y + 8);
    }
}
