// What the baselines' C and GLSL share.
#ifndef BENCH_BASELINES_H
#define BENCH_BASELINES_H

#include <sward/shader/params.h>

#define NEAR_BAND_END 12.0f // m. Also where `triangles` changes its level of detail.
#define MIDDLE_BAND_END 40.0f
#define THINNING_START 20.0f // m

#define STRIP_LODS 3
#define STRIPS_PER_INSTANCE 256
#define STRIP_CORNERS 16
#define TILE_BLADES 64
#define TILE_ROWS 32

// Of `triangles`. The first fields are indirect commands.
SWARD_STRUCT(strip_lod)
{
    uint32_t index_count;
    uint32_t instance_count;
    uint32_t first_index;
    int32_t vertex_offset;
    uint32_t first_instance;
    uint32_t first_blade;
    uint32_t room;
    uint32_t count;
};

SWARD_STRUCT(strip_control)
{
    uint32_t groups[3];
    uint32_t tile_count;
    strip_lod lods[STRIP_LODS];
};

#define STORED_GROUP 256

// Of `stored`, in which a chunk of blades is one buffer and one draw.
SWARD_STRUCT(stored_control)
{
    uint32_t visible_count; // The first four are a draw command.
    uint32_t instance_count;
    uint32_t first_vertex;
    uint32_t first_instance;
};

SWARD_STRUCT(stored_chunk_params)
{
    uint32_t blade_count;
    uint32_t first_cell;
    uint32_t blades_per_cell;
    uint32_t unused;
};

#endif
