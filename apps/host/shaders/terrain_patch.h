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
    // Each is a place at the shader origin, and its change in a metre.
    sward_vec4 density_place; // U and V in the overview,
    sward_vec4 relief_place;  // and in the relief.
    sward_vec4 window_place;  // Samples from the first that the observer holds.

    int32_t first_column; // Of the samples that are drawn.
    int32_t first_row;
    int32_t last_column;
    int32_t last_row;
    int32_t overview_stride;
    float finer_within; // m that a pixel spans where the relief takes over from the window
    float tree_radius;  // m
    uint32_t has_soil;  // Whether this is the first cover, which the others lie over.
};

#define TERRAIN_BATCH_PATCHES 256 // In one draw's uniforms.

#endif
