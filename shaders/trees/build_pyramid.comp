// A workgroup for each bin of the band. After the first wave, only those that were drawn in again.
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

const uint BIN_IN_PYRAMID = 2u; // The rasteriser sets a bin's flag back to 1.

shared uint finest[8][8];

// Nearnesses are positive floats, so their bits sort as they do.
uint nearness_at(ivec2 pixel)
{
    uint own = 0u;
    if (HAS_SAMPLES) {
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
    int flag = bin.y * frame.bin_columns + bin.x;
    bool touched = touched_bins[flag] == 1u;
    bool changed = touched || part.route == trees.first_wave;

    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    ivec2 last = ivec2(SWARD_VIEW.width, SWARD_VIEW.height) - 1;
    uint farthest = ~0u;
    for (int column = 0; changed && column < 4 && farthest != 0u; ++column) {
        for (int row = 0; row < 4; ++row) {
            ivec2 pixel = ((8 * bin + own) << SWARD_PYRAMID_SHIFT) + ivec2(column, row);
            farthest = min(farthest, nearness_at(min(pixel, last)));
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
        if (leads && changed) {
            work[pyramid_word((8 * bin + own) >> level, level)] = farthest;
        }
    }
    if (touched && own == ivec2(0)) {
        touched_bins[flag] = BIN_IN_PYRAMID;
    }
}
