// A square of terrain quads. Compiles as both C and GLSL.
#ifndef HOST_TERRAIN_PATCH_H
#define HOST_TERRAIN_PATCH_H

#include <sward/shader/dialect.h>

#define TERRAIN_PATCH_QUADS 32

// Along a side. The outer ring hangs down as a skirt, to close cracks between levels of detail.
#define TERRAIN_PATCH_CORNERS (TERRAIN_PATCH_QUADS + 3)

SWARD_STRUCT(terrain_patch)
{
    float x; // Its first sample, in metres from the shader origin.
    float z;
    float spacing_x; // m between samples
    float spacing_z;
    int32_t column; // Its first sample.
    int32_t row;
    int32_t stride; // Samples along a quad.
};

#endif
