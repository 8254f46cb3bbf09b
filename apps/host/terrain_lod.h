// Choosing the terrain's patches for a view: as coarse as they can be without a visible error.
#ifndef HOST_TERRAIN_LOD_H
#define HOST_TERRAIN_LOD_H

#include "host/overview.h"
#include "host/shaders/terrain_patch.h"

enum {
    HOST_MAX_PATCHES = 128 * TERRAIN_BATCH_PATCHES,
    HOST_TERRAIN_LEVELS = 12,
};

typedef struct host_terrain_node {
    float lowest, highest; // m
    float error;           // m by which a patch over it can miss the ground
} host_terrain_node;

typedef struct host_terrain_lod {
    sward_map_desc ground;
    uint32_t overview_stride;
    bool has_holes;  // In the overview.
    float tolerance; // px of error that is let pass

    // A quadtree over the overview, from patches of its own samples up to a single one.
    host_terrain_node *levels[HOST_TERRAIN_LEVELS];
    uint32_t columns[HOST_TERRAIN_LEVELS];
    uint32_t level_count;
    terrain_patch *patches;

    bool is_level;       // Of endless ground: the window has nothing but its one height,
    uint64_t version[2]; // as of this identity and revision.
} host_terrain_lod;

host_terrain_lod host_terrain_lod_create(const sward_map_desc *ground,
                                         const host_overview *heights);
void host_terrain_lod_destroy(const host_terrain_lod *lod);

// Optional. Takes the observer's SWARD_TEXTURE_GROUND_CELLS, so that level ground needs few
// patches.
void host_terrain_lod_follow(host_terrain_lod *lod, const sward_texture *cells);

static inline host_terrain_node host_terrain_whole(const host_terrain_lod *lod)
{
    return *lod->levels[lod->level_count - 1];
}

typedef struct host_patch_list {
    const terrain_patch *patches; // Nearest first. Valid until the next list is made.
    uint32_t count;
} host_patch_list;

// `origin` is the view's shader origin. This fills in all that follows from the ground's grid.
terrain_params host_terrain_params(const host_terrain_lod *lod, const sward_grid *window,
                                   const double origin[3]);
host_patch_list host_terrain_patches(const host_terrain_lod *lod, const sward_scene_params *scene,
                                     const double origin[3]);

#endif
