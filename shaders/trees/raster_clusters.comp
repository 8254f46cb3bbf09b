// A workgroup for each cluster that store_faces.comp had no room for, draws its faces itself. That
// takes each a long time, but by then there are enough of them to keep a GPU busy. Large faces
// still try for a spare place in the store.
#version 450
#include "face_setup.glsl"

shared uvec4 own_faces[SWARD_FACE_FOURS][SWARD_CLUSTER_FACES];
shared uint round_count;

#define STORED_FOUR(number, four) own_faces[four][number]
#include "blocks.glsl"

void main()
{
    if (gl_LocalInvocationIndex == 0u) {
        round_count = 0u;
    }
    barrier();
    uint entry = queue_row_group();
    bool listed = entry < queue_length(SWARD_LEFT_QUEUE);
    face_shape shape;
    face_paint paint;
    bool draws = set_up_face(listed, work[trees.left + (listed ? entry : 0u)], shape, paint);
    if (draws && is_large(shape)) {
        uint spare = atomicAdd(FACE_COUNT(SWARD_SPARE_FACES), 1u);
        draws = !(spare < trees.spare_faces &&
                  queue_patches(trees.face_capacity + spare, shape, paint));
    }

    ivec4 blocks = shape.pixels >> SWARD_PYRAMID_SHIFT;
    if (draws) {
        uvec4 fours[] = pack_face(shape, paint);
        for (uint four = 0u; four < SWARD_FACE_FOURS; ++four) {
            own_faces[four][gl_LocalInvocationIndex] = fours[four];
        }
        atomicMax(round_count,
                  ((blocks.z - blocks.x) / PATCH_COLUMNS + 1) * (blocks.w - blocks.y + 1));
    }
    barrier();
    ivec2 block = blocks.xy;
    for (uint round = round_count; round > 0u; --round) {
        draw_rows(draws, gl_LocalInvocationIndex, block);
        block = next_patch(block, blocks, 1);
        barrier();
    }
}
