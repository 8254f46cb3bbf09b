// What the renderer and its compute passes tell each other. Compiles as both C and GLSL.
#ifndef SWARD_PASSES_H
#define SWARD_PASSES_H

#include <sward/pass/params.h>

#define SWARD_LAYERS 128  // Two for each species: on the ground, and on patches.
#define SWARD_TREE_LODS 5 // With the impostor.

// A blade takes one of three routes, by its distance. In the compute tier they are strips of five,
// three and one segments. In the raster tier they are these:
#define SWARD_ROUTES 3
#define SWARD_ROUTE_TRIANGLES 0 // Listed, and drawn as a strip of five.
#define SWARD_ROUTE_SEGMENTS 1  // Listed, and rasterised by several threads.
#define SWARD_ROUTE_DIRECT 2    // Rasterised by the thread that grew it, and never stored.

#define SWARD_CELL_GROUP 64     // Cells that a workgroup culls.
#define SWARD_BATCH_SIZE 64     // Ranks that a workgroup grows.
#define SWARD_SEGMENT_GROUP 64  // Threads in a workgroup of the segment pass.
#define SWARD_SEGMENT_THREADS 4 // Threads that share a segment's lines of pixels.
#define SWARD_STRIP_GROUP 256   // Blades in one instance of a draw: tiny instances are slow.
#define SWARD_BLADE_BYTES 48    // A sward_blade_record, or a listed model.

// Indirect dispatches have this many rows, since an axis may hold only 65,535 workgroups.
#define SWARD_DISPATCH_ROWS 32

// The most ranks of one species grown in a view, and the batches that they and the part-filled last
// one of each cell in the largest radius can need.
#define SWARD_MAX_CANDIDATES 48000000
#define SWARD_MAX_BATCHES (SWARD_MAX_CANDIDATES / SWARD_BATCH_SIZE + 800000)

// Each route's room beyond its expected need, as every cell rounds its own count at random.
#define SWARD_ROUTE_SLACK 1024

#define SWARD_SAMPLES 4    // In a pixel of the raster tier.
#define SWARD_TILE_SHIFT 5 // 2^this samples of a column are neighbours in memory.
#define SWARD_TILE_HEIGHT ((1 << SWARD_TILE_SHIFT) / SWARD_SAMPLES) // px
#define SWARD_BIN_SHIFT 5 // The screen is composited in bins of 2^this pixels a side.
#define SWARD_BIN_SIZE (1 << SWARD_BIN_SHIFT)

// The horizon is a fan of columns over the view. Each has rings, from the camera outward.
#define SWARD_HORIZON_COLUMNS 128
#define SWARD_HORIZON_RINGS 64
#define SWARD_HORIZON_PLACES (SWARD_HORIZON_COLUMNS * SWARD_HORIZON_RINGS)

SWARD_STRUCT(sward_dispatch_command)
{
    uint32_t x;
    uint32_t y;
    uint32_t z;
};

SWARD_STRUCT(sward_draw_command)
{
    uint32_t index_count;
    uint32_t instance_count;
    uint32_t first_index;
    int32_t vertex_offset;
    uint32_t first_instance;
};

// Can pass 32 bits at the greatest density and radius.
SWARD_STRUCT(sward_wide_count)
{
    uint32_t low;
    uint32_t high;
};

SWARD_STRUCT(sward_route_state)
{
    sward_wide_count demand;
    uint32_t first; // Its part of the blade list.
    uint32_t room;
    uint32_t count;
    sward_draw_command draw;
};

SWARD_STRUCT(sward_layer_state)
{
    sward_wide_count candidates;
    uint32_t batch_count;
    sward_dispatch_command grow;
    sward_dispatch_command segments;
    sward_route_state routes[SWARD_ROUTES];
    sward_route_state lods[SWARD_LODS]; // Of models that are drawn as triangles.
};

// One for each dispatch row, on a cache line of its own, so that cores do not fight over it.
SWARD_STRUCT(sward_tally)
{
    uint32_t drawn;
    uint32_t triangles;
    uint32_t trees[SWARD_TREE_LODS];
    uint32_t tree_triangles;
    uint32_t padding[8];
};

SWARD_STRUCT(sward_report)
{
    sward_tally tallies[SWARD_DISPATCH_ROWS];
    float budget_share;
};

// The head of the control buffer. Each layer's state follows it, and then a flag for each screen
// bin. It has no array of many structs, as OpenGL would list every member of every one when it
// links.
SWARD_STRUCT(sward_control)
{
    sward_report report;
    uint32_t listed_routes; // As planned: the frame's, or one fewer.

    // See horizon.glsl.
    float ground_slopes[SWARD_HORIZON_PLACES];
    float top_slopes[SWARD_HORIZON_PLACES];
    float leaf_depths[SWARD_HORIZON_PLACES];
    float horizon[SWARD_HORIZON_PLACES];
};

SWARD_FUNCTION uint32_t sward_groups_for(uint32_t items, uint32_t group_size)
{
    return (items + group_size - 1u) / group_size;
}

SWARD_FUNCTION uint32_t sward_route_segments(uint32_t route)
{
    return SWARD_UINT(SWARD_MAX_SEGMENTS) - 2u * route;
}

SWARD_FUNCTION uint32_t sward_strip_indices(uint32_t stylised, uint32_t segments)
{
    return 3u * (2u * segments - 1u + stylised);
}

// The index buffer holds a group of strips for each look and number of segments, in that order.
SWARD_FUNCTION uint32_t sward_strip_first_index(uint32_t stylised, uint32_t segments)
{
    return (stylised * SWARD_UINT(SWARD_MAX_SEGMENTS) + segments - 1u) *
           SWARD_UINT(SWARD_STRIP_GROUP * SWARD_MAX_SEGMENTS * 6);
}

#endif
