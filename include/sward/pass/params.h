// The uniform blocks of Sward's own passes. Compiles as both C and GLSL. A host's shaders reach
// this through surface_vertex.glsl and surface_fragment.glsl, and are compiled anew for each
// release.
#ifndef SWARD_PASS_PARAMS_H
#define SWARD_PASS_PARAMS_H

#include "../shader/tree.h"

// The kinds of plant. A species is drawn as one of the first three, or with patches as two.
#define SWARD_BLADES 0u
#define SWARD_ROOTED_BLADES 1u
#define SWARD_MODELS 2u
#define SWARD_TREES 3u
#define SWARD_IMPOSTORS 4u
#define SWARD_PLANT_KINDS 5u

#define SWARD_LODS 4           // Of a modelled species.
#define SWARD_STRIP_CORNERS 16 // Vertex numbers that each blade takes up.
#define SWARD_QUAD_GROUP 256u  // Impostors in one instance of a draw: tiny instances are slow.
#define SWARD_MAX_CASCADES 4

// In the portable tier a draw's part is followed by this many entries, of two words each:
//   blades     a cell's offset in two halves, or a group of roots; and the first rank
//   models     a square metre's X and Z
//   trees      the first record in their stand's texture, and their number
#define SWARD_DRAW_ENTRIES 512
#define SWARD_ENTRY_PLANTS 32u // Blades or impostors in one.
#define SWARD_ROW_TREES 256u   // In a row of the stands' textures, at three texels each.

SWARD_STRUCT(sward_cascade_params)
{
    sward_vec4 clip_from_world[4];
    sward_vec4 half_size_and_middle; // texels
};

SWARD_STRUCT(sward_frame_params)
{
    // If a shader reads a block's first word, lavapipe 22.3 compiles it afresh for every draw.
    sward_vec4 unread;
    sward_scene_params scene;
    sward_scene_params previous;     // At the canvas's last prepare.
    sward_vec4 from_view_origin;     // m to the shader origin,
    sward_vec4 from_previous_origin; // and the same from the last one.
    sward_vec4 jitter_change;        // px

    sward_cascade_params cascades[SWARD_MAX_CASCADES];
    sward_vec4 shadow_offset; // m toward the sun from which plants look for shadows

    // Columns of a matrix to (pixel column, sample row, nearness, 1) times w. Nearness is depth
    // with 1 near, whichever way the host has it.
    sward_vec4 raster_from_world[4];
    sward_vec4 route_eye;

    // The camera's heading as X and Z, or 0 for no horizon; then how far aside its first column is
    // for each metre ahead, and the columns in each 1 of that.
    sward_vec4 horizon_axes;

    float thinning_width; // See sward_quality.
    float segment_length;
    float shading_filter;
    float peak_color; // The brightest that a sample can hold.

    int32_t ahead_x; // The cell axis nearest to the line of sight.
    int32_t ahead_z;
    int32_t viewport_x;
    int32_t viewport_y;

    uint32_t layer_count;
    uint32_t listed_routes; // How many, from the first, can use the blade list.
    uint32_t list_capacity; // blades
    uint32_t reversed_depth;

    int32_t bin_columns;
    float camera_pixel_angle; // As in sward_lod_eye.
    float camera_pixel_size;
    float depth_step; // The most by which the target rounds a depth.

    uint32_t host_depth_word; // In the trees' work buffer.
    float shadow_sign;        // 1 if depth grows away from the sun, or else -1
    int32_t cascade_count;
    float opaque_depth; // The optical depth of leaves behind which nothing is drawn.
};

// One LOD's part of a modelled species' index buffer, which holds several square metres so that no
// instance is tiny. An index is a vertex's number and, from bit 16, its slot and then its square.
SWARD_STRUCT(sward_lod_indices)
{
    uint32_t first;
    uint32_t count;
    uint32_t slot_bits;
    uint32_t squares;
};

SWARD_STRUCT(sward_layer_pass_params)
{
    sward_species_params species;
    sward_tree_params tree; // Only in the portable tier.
    sward_lod_indices lods[SWARD_LODS];
    uint32_t index;
    int32_t cell_reach; // Cells each way from the origin's that the radius can touch.
    float first_route_end;
    float second_route_end;
};

// The part of the work that one dispatch or draw does.
SWARD_STRUCT(sward_part_params)
{
    int32_t band_top; // px. Each band of rows has its own sample buffer.
    int32_t band_bottom;
    uint32_t route;      // Or LOD, or wave.
    uint32_t blend_pass; // Of the layered composite.

    // These are for the portable tier.
    uint32_t entry_count;
    float budget_share;
    uint32_t id_low; // What all its plants' ids share.
    uint32_t id_high;
};

// `length` is the metres that a segment is to span.
SWARD_FUNCTION float sward_segments_at(float height, float length)
{
    return sward_clamp(height / sward_max(length, 1e-9f), 1.0f, SWARD_FLOAT(SWARD_MAX_SEGMENTS));
}

#endif
