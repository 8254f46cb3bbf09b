// The uniform blocks, laid out alike in C and in std140. sward/shader_data.h fills them.
// Positions are metres from the shader origin, the corner of the cell under the LOD eye.
#ifndef SWARD_SHADER_PARAMS_H
#define SWARD_SHADER_PARAMS_H

#include "dialect.h"

#define SWARD_CELL_SIZE 4.0f       // m
#define SWARD_CELL_STEPS 65536.0f  // Root positions along a cell's side.
#define SWARD_HOLE (-131072.0f)    // m, the height that stands for a hole
#define SWARD_HEIGHT_STEPS 4096.0f // In a metre, where heights and slopes are integers.
#define SWARD_MAX_SLOPE 8.0f       // m per m along an axis; steeper ground counts as this
#define SWARD_RANK_BITS 8u         // Fraction bits of a rank threshold.
#define SWARD_MAX_SEGMENTS 5       // In a blade.
#define SWARD_MAX_BLADE_WIDTH 1.0f // m, however far it is widened
#define SWARD_GRADIENT_SIZE 64     // texels from root to tip
#define SWARD_MASK_SIZE 128        // texels each way; row 0 is the root

#define SWARD_VIEW_WIND_SOURCES 16

// Trails, cuts and burns are kept for squares of 25 cm: 2^this along a cell's side.
#define SWARD_MARK_SHIFT 4
#define SWARD_MARK_SIDE (1 << SWARD_MARK_SHIFT)

// A cell that exclusion shapes touch has a tile in the texture of clearings.
#define SWARD_CLEARING_SHIFT 5     // A tile is 2^this texels a side,
#define SWARD_CLEARING_ROW_SHIFT 7 // and 2^this of them make a row.
#define SWARD_OPEN_TILE 0
#define SWARD_CLEARED_TILE 1

// Takes a place in a cell to a place among a window's samples, as 16.16 fixed point. Every window
// that holds the place gives the same two samples and the same fraction.
SWARD_STRUCT(sward_grid_axis)
{
    int32_t first_cell;
    uint32_t cells;
    int32_t phase;           // The first cell's corner,
    uint32_t phase_fraction; // and its next 16 bits.
    uint32_t cell_step;      // One cell's length,
    uint32_t step_fraction;  // and its next 16 bits.
    int32_t margin;          // How far the map reaches past its outer samples.
    int32_t steepest_rise;   // In height steps from one sample to the next.
    int32_t first_sample;    // In the map.
    int32_t last_sample;     // Counted from the first.

    // Both textures wrap round, so that a window can move without moving what it keeps.
    int32_t first_texel;
    int32_t texels;
    int32_t first_record;
    int32_t records;
    int32_t unused0;
    int32_t unused1;
};

SWARD_STRUCT(sward_grid)
{
    sward_grid_axis x;
    sward_grid_axis z;
    uint32_t triangulation; // A sward_triangulation.
    int32_t unused0;
    int32_t unused1;
    int32_t unused2;
};

// Limits on a height or a slope, in height steps. Plants give out over the fade inside each.
SWARD_STRUCT(sward_tolerance)
{
    int32_t low;
    uint32_t low_fade;
    int32_t high;
    uint32_t high_fade;
};

// A wave and its gusts. While the wind changes, one fades into another.
SWARD_STRUCT(sward_wind_pattern)
{
    float waves_x; // In a metre along each axis.
    float waves_z;
    float wave_phase; // turns, at the origin
    float share;      // 0..1
    float noise_u;    // The origin's place in the noise texture.
    float noise_v;
    float tiles_per_metre;
    float unused;
};

// A ring that blows outward.
SWARD_STRUCT(sward_wind_source_params)
{
    float x;
    float y;
    float z;
    float strength;
    float ring;       // m, its radius
    float per_width;  // 1/m, of its reach to either side
    float per_height; // 1/m, of its reach up and down
    float ripple;     // 0..1
};

SWARD_STRUCT(sward_wind_params)
{
    sward_wind_pattern first;
    sward_wind_pattern second;
    float push_x; // The direction times the strength.
    float push_z;
    float gustiness;
    float flutter_phase; // turns
    int32_t source_count;
    int32_t unused0;
    int32_t unused1;
    int32_t unused2;
    sward_wind_source_params sources[SWARD_VIEW_WIND_SOURCES];
};

// Where an observer's texture of scars lies, and its clocks. See scar.h.
SWARD_STRUCT(sward_scar_params)
{
    int32_t first_x; // Its first square, counted from the origin,
    int32_t first_z;
    int32_t side;         // and its squares along a side. 0 if it has none.
    int32_t table_shift;  // Its table of cells is 2^this a side,
    int32_t first_word_x; // and starts here.
    int32_t first_word_z;
    int32_t grown; // Growth steps since the texels were written.
    uint32_t fire_tick;
    float fire_lead;  // s since that tick
    uint32_t burning; // Whether there may be a fire anywhere.
    int32_t unused0;
    int32_t unused1;
};

// The same for its trail map. See trail.h.
SWARD_STRUCT(sward_trail_params)
{
    sward_vec4
        image_place; // The host's image's U and V at the origin, and their change in a metre.
    int32_t first_x;
    int32_t first_z;
    int32_t side;
    uint32_t tick;
    float lead; // s since that tick
    int32_t first_texel_x;
    int32_t first_texel_z;
    float per_radius; // 1/m; trails fade out toward that far from the centre.
    float centre_x;
    float centre_z;
    int32_t unused0;
    int32_t unused1;
};

SWARD_STRUCT(sward_light_params)
{
    sward_vec4 sun_direction;
    sward_vec4 sun_color;
    sward_vec4 sky_color;
    sward_vec4 haze; // Colour, and density in 1/m.
    sward_vec4 ember_color;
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
    uint32_t for_shadows;
    float dither_offset; // px
    float mip_bias;
    uint32_t exact; // Whether plants keep their true shapes, for labels.
    uint32_t lod_colors;
};

SWARD_STRUCT(sward_scene_params)
{
    sward_view_params view;
    sward_light_params light;
    sward_wind_params wind;
    sward_scar_params scar;
    sward_trail_params trail;
    sward_grid ground;
};

// Of a modelled species. The first four have a value for each LOD.
SWARD_STRUCT(sward_model_params)
{
    sward_vec4 plants; // In a square metre. They are the first slots.
    sward_vec4 widening;
    sward_vec4 faces;      // In its busiest plant.
    sward_vec4 edges;      // m along its longest, before widening
    sward_vec4 color_rise; // Mean colour goes as 1 + this * the share of the height, in RGB.
    sward_vec4 uv_range;   // The least U and V, and their spans.
    float size;            // m from a root that no vertex passes on any axis, before scaling
    float height;          // m, the tallest plant's, before scaling
    float spread;          // m sideways that a plant can reach on a slope, before widening
    float lod_pixel;       // m that a pixel covers where the second LOD begins
    float min_scale;
    float max_scale;
    uint32_t variation; // 0..65536
    uint32_t own_normals;
    uint32_t textured;
    float largest_face; // m along a square as large
    float unused0;
    float unused1;
};

// The rest of the fields are as in sward_species_desc.
SWARD_STRUCT(sward_species_params)
{
    sward_grid density_grid;
    sward_tolerance altitude;
    sward_tolerance slope;
    sward_vec4 color_place; // The colour map's U and V at the origin, and their change in a metre.
    sward_model_params model;
    uint32_t key;        // Hash of the world's seed and the species.
    uint32_t rank_limit; // Under a full map: blades in a cell, with SWARD_RANK_BITS of fraction, or
                         // 65536 for models.
    uint32_t clumps_per_cell;
    uint32_t look; // A sward_look.
    float radius;
    float min_height;
    float max_height;
    float width;
    float lean;
    float flexibility; // 1 / stiffness
    float clumping;
    float color_variation;
    float gloss;
    float reach;     // m from its root that a plant can get, in any wind
    float leaf_area; // m2 of leaves, seen from the side, over each m2 of ground, for each 1 of rank
    uint32_t root_groups; // On patches.
    float recovery_rate;  // 1 / recovery_time, or 0 if it is never trampled
    uint32_t cuttable;
    uint32_t burns;

    // From the side, its leaves hide as much as this share of them would, if they thinned out
    // evenly from the roots to this height in metres.
    float screen_share;
    float screen_height;
    uint32_t unused0;
    uint32_t unused1;
    uint32_t unused2;
};

#endif
