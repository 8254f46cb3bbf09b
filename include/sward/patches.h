// Blades on a host's own triangles, such as a ledge or a roof.
#ifndef SWARD_PATCHES_H
#define SWARD_PATCHES_H

#include "grass.h"

#define SWARD_MAX_PATCH_BLADES 4000000 // In all of one species' patches.
#define SWARD_MAX_PATCH_SIZE 16000     // m from a patch's origin to any of its vertices

typedef enum sward_planting {
    SWARD_PLANT_OVER_AREA,
    SWARD_PLANT_AT_VERTICES, // One blade at each, however steep.
} sward_planting;

typedef struct sward_patch_desc {
    double origin[3];       // m; the positions are from here. Default 0.
    const float *positions; // m, X, Y and Z of each vertex
    uint32_t vertex_count;
    size_t stride;           // Bytes from one position to the next. 0, the default, is 12.
    const uint32_t *indices; // Three for each triangle, anticlockwise from the side that grows.
    uint32_t index_count;    // May be 0 when planting at vertices.
    sward_planting planting; // Default SWARD_PLANT_OVER_AREA.
    float density;   // blades/m2 of surface, 0..SWARD_MAX_DENSITY. 0, the default, is the species'.
    float max_slope; // rad from level past which a triangle is bare, 0..pi. Default 60 degrees.
} sward_patch_desc;

SWARD_API sward_patch_desc sward_default_patch_desc(void);

// Zero is no patch.
typedef struct sward_patch_id {
    uint64_t number;
} sward_patch_id;

// Roots blades of the species on the mesh, and keeps only the roots. Maps, habitat and exclusion
// shapes do not affect them. Queries see the change at once, and views after the next update.
SWARD_API sward_patch_id sward_world_add_patch(sward_world *world, sward_species_id species,
                                               const sward_patch_desc *desc, sward_error *error);
SWARD_API bool sward_world_remove_patch(sward_world *world, sward_patch_id patch,
                                        sward_error *error);

#endif
