// Writing to the sample buffer.
#include "samples.glsl"

layout(std430, binding = 6) buffer sample_block
{
    uint64_t samples[];
};

// The first and last column, and sample row.
void touch_bins(ivec2 columns, ivec2 rows)
{
    ivec2 first = ivec2(columns.x, rows.x / SWARD_SAMPLES) >> SWARD_BIN_SHIFT;
    ivec2 last = ivec2(columns.y, rows.y / SWARD_SAMPLES) >> SWARD_BIN_SHIFT;
    for (ivec2 bin = first; bin.y <= last.y;) {
        touched_bins[bin.y * frame.bin_columns + bin.x] = 1u;
        bin = bin.x < last.x ? ivec2(bin.x + 1, bin.y) : ivec2(first.x, bin.y + 1);
    }
}

void write_sample(int column, int row, bool shows, float nearness, uint color)
{
    // Testing the index uses it twice, which keeps lavapipe from working it out a thread at a time.
    // One comparison of its bits holds the nearness above 0, and to at most 1.
    int index = sample_index(column, row);
    if (shows && floatBitsToUint(nearness) - 1u < floatBitsToUint(1.0) && index >= 0) {
        atomicMax(samples[index], pack64(uvec2(color, floatBitsToUint(nearness))));
    }
}
