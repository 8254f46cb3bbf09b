// A workgroup for each bin of the band. After the first wave, it reads only the squares that are
// stale.
#version 450
#include "bindings.glsl"

#include "../samples.glsl"
#include "pyramid.glsl"

layout(constant_id = 0) const bool HAS_SAMPLES = false;
layout(constant_id = 1) const bool HAS_HOST_DEPTH = false;

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 6) readonly buffer sample_block
{
    uvec4 sample_pairs[];
};

shared uint finest[8][8];

// Nearnesses are positive floats, so their bits sort as they do.
uint nearness_at(ivec2 pixel, bool is_touched)
{
    uint own = 0u;
    if (HAS_SAMPLES && is_touched) {
        int pair = sample_index(pixel.x, pixel.y * SWARD_SAMPLES) >> 1;
        uvec2 lesser = min(sample_pairs[pair].yw, sample_pairs[pair + 1].yw);
        own = min(lesser.x, lesser.y);
    }
    return HAS_HOST_DEPTH
               ? max(own,
                     work[frame.host_depth_word + uint(pixel.y * int(SWARD_VIEW.width) + pixel.x)])
               : own;
}

void main()
{
    ivec2 bin = ivec2(gl_WorkGroupID.x, int(gl_WorkGroupID.y) + (part.band_top >> SWARD_BIN_SHIFT));
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    ivec2 texel = 8 * bin + own;
    bool is_stale = work[stale_word(texel)] != 0u || part.route == trees.first_wave;
    uint farthest = is_stale ? ~0u : work[pyramid_word(texel, 0)];
    work[stale_word(texel)] = 0u;

    bool is_touched = touched_bins[bin.y * frame.bin_columns + bin.x] != 0u;
    ivec2 last = ivec2(SWARD_VIEW.width, SWARD_VIEW.height) - 1;
    for (int column = 0; is_stale && column < 4 && farthest != 0u; ++column) {
        for (int row = 0; row < 4; ++row) {
            ivec2 pixel = (texel << SWARD_PYRAMID_SHIFT) + ivec2(column, row);
            farthest = min(farthest, nearness_at(min(pixel, last), is_touched));
        }
    }
    finest[own.y][own.x] = farthest;
    for (int level = 0; level < SWARD_PYRAMID_LEVELS; ++level) {
        barrier();
        bool leads = ((own.x | own.y) & ((1 << level) - 1)) == 0;
        if (leads && level > 0) {
            ivec2 next = own + (1 << (level - 1));
            farthest = min(min(farthest, finest[own.y][next.x]),
                           min(finest[next.y][own.x], finest[next.y][next.x]));
            finest[own.y][own.x] = farthest;
        }
        if (leads) {
            work[pyramid_word(texel >> level, level)] = farthest;
        }
    }
}
