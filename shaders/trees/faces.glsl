// A face that is set up to be drawn.
#include "rasteriser.glsl"

// It is cut into patches, of blocks that are the pyramid's finest squares.
const int BLOCK_SIDE = 1 << SWARD_PYRAMID_SHIFT; // px
const int PATCH_COLUMNS = 8;                     // blocks
const int PATCH_ROWS = 4;
const int GROUP_PATCHES = SWARD_TREE_GROUP / PATCH_ROWS;
const uint FACE_BITS = 24u;

#define FACE_COUNT(word)                                                                           \
    work[trees.counters + SWARD_FACE_COUNTS_WORD + part.route * SWARD_FACE_COUNTS + (word)]

// Large faces' patches grow taller by this power of two as more are asked for, so fast that they
// fill only about half their queue.
uint patch_growth(uint demand)
{
    return min(2u * uint(findMSB(1u + demand / (trees.patch_capacity / 3u))), 7u);
}

struct face_shape {
    // Each corner's weight over w, and then the nearness: at the centre of its first pixel, for
    // each column and for each row.
    mat3x4 planes;
    ivec4 pixels; // The first and last.
    float nearest;
};

// What only the pixels that show need.
struct face_paint {
    uint bytes; // Its dither range, its luck in cuts, and its mip.
    vec2 first_uv;
    mat2 uv_steps;           // To the other corners.
    uint layer_and_softness; // The rest are halves.
    uint haze_and_blue;
    uvec4 lights; // Over the frame's peak: each corner's red and green, and the other two blues.
};

#define FACE_FOUR(number, four) work_fours[trees.faces / 4u + (number)*SWARD_FACE_FOURS + (four)]

uvec4[SWARD_FACE_FOURS] pack_face(face_shape shape, face_paint paint)
{
    return uvec4[](
        floatBitsToUint(shape.planes[0]), floatBitsToUint(shape.planes[1]),
        floatBitsToUint(shape.planes[2]),
        uvec4(shape.pixels.xz | shape.pixels.yw << 16, floatBitsToUint(shape.nearest), paint.bytes),
        floatBitsToUint(vec4(paint.uv_steps)),
        uvec4(floatBitsToUint(paint.first_uv), paint.layer_and_softness, paint.haze_and_blue),
        paint.lights);
}
