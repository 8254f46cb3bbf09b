// A square of terrain quads. Compiles as both C and GLSL.
#ifndef HOST_TERRAIN_PATCH_H
#define HOST_TERRAIN_PATCH_H

#include <sward/shader/dialect.h>

#define TERRAIN_PATCH_QUADS 16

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
    float error;    // m by which it and a neighbour can differ
};

// Past the observer's windows the terrain is drawn from overviews of the whole maps.
SWARD_STRUCT(terrain_params)
{
    sward_vec4
        density_place; // The overview's U and V at the shader origin, and their change in a metre.
    int32_t first_column; // Of the samples that are drawn.
    int32_t first_row;
    int32_t last_column;
    int32_t last_row;
    int32_t overview_stride;
    int32_t relief_stride; // The least of a patch that takes its normals from the relief.
    float tree_radius;     // m
    int32_t unused;
    sward_vec4 relief_place;
};

#define TERRAIN_BATCH_PATCHES 254

// One draw's uniforms.
SWARD_STRUCT(terrain_batch)
{
    terrain_params params;
    terrain_patch patches[TERRAIN_BATCH_PATCHES];
};

#endif
