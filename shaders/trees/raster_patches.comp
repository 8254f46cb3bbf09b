// A workgroup takes several patches of stored faces. First a thread takes each row of blocks, and
// lists those that the face touches and the pyramid does not hide. Then all share out that list, so
// that few are idle however thin or hidden the faces are.
#version 450
#include "faces.glsl"

const uint BLOCK_THREADS = 4u;

shared uint block_count;
shared uvec2 blocks[SWARD_TREE_GROUP * PATCH_COLUMNS]; // Its face; its column and row.

// The most that each plane's value rises, from a block's middle to any of its samples.
vec4 block_reach(face_shape shape)
{
    return (0.5 * BLOCK_SIDE - 0.1) * (abs(shape.planes[1]) + abs(shape.planes[2]));
}

void list_row(bool listed, uint face, ivec2 first)
{
    face_shape shape = stored_shape(face);
    ivec2 last = shape.pixels.zw >> SWARD_PYRAMID_SHIFT;
    vec4 most =
        planes_at(shape, vec2(first * BLOCK_SIDE - shape.pixels.xy) + 0.5 * (BLOCK_SIDE - 1)) +
        block_reach(shape);
    vec4 step = BLOCK_SIDE * shape.planes[1];

    // An edge that is level shuts out the whole row, or none of it.
    vec3 crossings = -most.xyz / mix(step.xyz, vec3(1e-30), equal(step.xyz, vec3(0.0)));
    vec3 starts = mix(crossings, vec3(0.0), lessThan(step.xyz, vec3(0.0)));
    vec3 ends = mix(vec3(PATCH_COLUMNS), crossings, lessThan(step.xyz, vec3(0.0)));
    float end =
        min(min(ends.x, ends.y), min(ends.z, float(min(last.x - first.x, PATCH_COLUMNS - 1))));
    float column = ceil(max(max(starts.x, starts.y), max(starts.z, 0.0)));
    // The queue holds the patches of every band, and each face lies in one.
    listed = listed && shape.pixels.y >= part.band_top && shape.pixels.y < part.band_bottom;
    for (; listed && first.y <= last.y && column <= end; ++column) {
        ivec2 block = first + ivec2(column, 0);
        float nearest = min(most.w + column * step.w, shape.nearest);
        if (trees.occlusion == 0u || uintBitsToFloat(work[pyramid_word(block, 0)]) <= nearest) {
            blocks[atomicAdd(block_count, 1u)] = uvec2(face, block.x | block.y << 16);
        }
    }
}

// A block's pixels are numbered down each column, as they lie in memory.
ivec2 block_pixel(ivec2 corner, uint turn)
{
    int number = int(turn * BLOCK_THREADS + gl_LocalInvocationIndex % BLOCK_THREADS);
    return corner + ivec2(number >> SWARD_PYRAMID_SHIFT, number & (BLOCK_SIDE - 1));
}

// Most pixels lose, so all of a thread's are tested before any is painted.
void draw_block(uvec2 block)
{
    face_shape shape = stored_shape(block.x);
    ivec2 corner = ivec2(block.y & 0xffffu, block.y >> 16) * BLOCK_SIDE;
    uint won = 0u;
    for (uint turn = 0u; turn < BLOCK_SIDE * BLOCK_SIDE / BLOCK_THREADS; ++turn) {
        won |= samples_won(shape, block_pixel(corner, turn)) << turn * SWARD_SAMPLES;
    }
    if (won != 0u) {
        face_paint paint = stored_paint(block.x);
        ivec2 bin = corner >> SWARD_BIN_SHIFT;
        touched_bins[bin.y * frame.bin_columns + bin.x] = 1u;
        do {
            uint turn = uint(findLSB(won)) / SWARD_SAMPLES;
            paint_pixel(shape, paint, block_pixel(corner, turn), won >> turn * SWARD_SAMPLES);
            won &= ~0xfu << turn * SWARD_SAMPLES;
        } while (won != 0u);
    }
}

void main()
{
    // Neighbours in the queue are often all full or all hidden, so each group takes from all over
    // it.
    uint group = gl_WorkGroupID.x * SWARD_QUEUE_ROWS + gl_WorkGroupID.y;
    uint entry =
        group + gl_LocalInvocationIndex / PATCH_ROWS * gl_NumWorkGroups.x * SWARD_QUEUE_ROWS;
    bool listed = entry < queue_length(SWARD_PATCH_QUEUE);
    uint face = work[trees.patches + (listed ? 2u * entry : 0u)];
    uint corner = work[trees.patches + (listed ? 2u * entry : 0u) + 1u];
    ivec2 first = ivec2(corner & 0xffffu, (corner >> 16) + gl_LocalInvocationIndex % PATCH_ROWS);

    uint rounds = 1u << patch_growth();
    for (uint round = 0u; round < rounds; ++round, first.y += PATCH_ROWS) {
        if (gl_LocalInvocationIndex == 0u) {
            block_count = 0u;
        }
        barrier();
        list_row(listed && round < 1u << (face >> FACE_BITS), face & ((1u << FACE_BITS) - 1u),
                 first);
        barrier();
        uint count = block_count;
        for (uint i = gl_LocalInvocationIndex / BLOCK_THREADS; i < count;
             i += SWARD_TREE_GROUP / BLOCK_THREADS) {
            draw_block(blocks[i]);
        }
        if (rounds > 1u) {
            barrier();
        }
    }
}
