// The overlay's one shape: a straight line with square ends. Compiles as both C and GLSL.
#ifndef VIEWER_STROKE_H
#define VIEWER_STROKE_H

#include <sward/shader/dialect.h>

#define VIEWER_BATCH_STROKES 504 // So that a batch fits the least uniform block, of 16 KiB.

SWARD_STRUCT(viewer_stroke)
{
    sward_vec4 ends; // px from the top left: X and Y of one, and of the other
    float width;     // px
    uint32_t color;  // 0xRRGGBBAA, in sRGB
    float pixel_x;   // A pixel's size in clip space.
    float pixel_y;
};

#endif
