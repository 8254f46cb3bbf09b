// The uniform blocks, laid out alike in C and in std140. sward/shader_data.h fills them.
// Positions are metres from the shader origin, the corner of the cell under the LOD eye.
#ifndef SWARD_SHADER_PARAMS_H
#define SWARD_SHADER_PARAMS_H

#include "dialect.h"

#define SWARD_CELL_SIZE 4.0f       // m
#define SWARD_CELL_STEPS 65536.0f  // Root positions along a cell's side.
#define SWARD_HOLE (-131072.0f)    // m, the height that stands for a hole
#define SWARD_RANK_BITS 8u         // Fraction bits of a rank threshold.
#define SWARD_MAX_SEGMENTS 5       // In a blade.
#define SWARD_MAX_BLADE_WIDTH 1.0f // m, however far it is widened
#define SWARD_GRADIENT_SIZE 64     // texels from root to tip
#define SWARD_MASK_SIZE 128        // texels each way; row 0 is the root

// Takes a place in a cell to a place in a map, in samples as 16.16 fixed point.
SWARD_STRUCT(sward_grid_axis)
{
    int32_t first_cell;
    uint32_t cell_span;     // Cells after the first that the map touches.
    int32_t phase;          // The first cell's corner.
    uint32_t cell_step;     // One cell's length,
    uint32_t step_fraction; // and its next 16 bits.
    int32_t margin;         // How far the map reaches past its outer samples.
    int32_t last_sample;
    int32_t block_shift; // A texel of the bounds texture covers 2^this samples.
};

SWARD_STRUCT(sward_grid)
{
    sward_grid_axis x;
    sward_grid_axis z;
};

SWARD_STRUCT(sward_wind_params)
{
    float direction_x;
    float direction_z;
    float strength;
    float waves_per_metre;
    float wave_phase;    // turns, at the origin
    float flutter_phase; // turns
    float noise_u;       // The origin's place in the noise texture.
    float noise_v;
};

SWARD_STRUCT(sward_light_params)
{
    sward_vec4 sun_direction;
    sward_vec4 sun_color;
    sward_vec4 sky_color;
    sward_vec4 haze; // Colour, and density in 1/m.
};

SWARD_STRUCT(sward_view_params)
{
    sward_vec4 clip_from_world[4]; // Columns.
    sward_vec4 planes[6];          // Unit normals that point inward.
    sward_vec4 camera;             // A position and 1, or the way to an orthographic camera and 0.
    sward_vec4 lod_eye;
    float pixel_angle; // See sward_lod_eye.
    float pixel_size;
    int32_t origin_cell_x;
    int32_t origin_cell_z;
    float origin_height; // m
    float width;         // px
    float height;        // px
    float unused;
};

SWARD_STRUCT(sward_scene_params)
{
    sward_view_params view;
    sward_light_params light;
    sward_wind_params wind;
    sward_grid ground;
};

// The rest of the fields are as in sward_species_desc.
SWARD_STRUCT(sward_species_params)
{
    sward_grid density_grid;
    uint32_t key;        // Hash of the world's seed and the species.
    uint32_t rank_limit; // Plants in a full cell, with SWARD_RANK_BITS of fraction.
    uint32_t clumps_per_cell;
    uint32_t stylised; // 0 or 1
    float radius;
    float min_height;
    float max_height;
    float width;
    float lean;
    float flexibility; // 1 / stiffness
    float clumping;
    float color_variation;
    float gloss;
    float unused0;
    float unused1;
    float unused2;
};

#endif
