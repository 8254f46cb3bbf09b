// A workgroup draws several patches of stored faces, with a thread for each row of blocks.
#version 450
#include "faces.glsl"

#define STORED_FOUR FACE_FOUR
#include "blocks.glsl"

void main()
{
    // Neighbours in the queue are often all full or all hidden, so a group takes from all over it.
    uint entry = queue_row_group() +
                 gl_LocalInvocationIndex / PATCH_ROWS * gl_NumWorkGroups.x * SWARD_QUEUE_ROWS;
    bool listed = entry < queue_length(SWARD_PATCH_QUEUE);
    uint face = work[trees.patches + (listed ? 2u * entry : 0u)];
    uint corner = work[trees.patches + (listed ? 2u * entry : 0u) + 1u];
    ivec2 first = ivec2(corner & 0xffffu, (corner >> 16) + gl_LocalInvocationIndex % PATCH_ROWS);

    uint rounds = 1u << patch_growth(FACE_COUNT(SWARD_PATCH_DEMAND));
    for (uint round = 0u; round < rounds; ++round, first.y += PATCH_ROWS) {
        draw_rows(listed && round < 1u << (face >> FACE_BITS), face & ((1u << FACE_BITS) - 1u),
                  first);
        if (rounds > 1u) {
            barrier();
        }
    }
}
