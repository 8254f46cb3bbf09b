// Trees as plain arrays, for a renderer of your own. Sward's takes the same. sward/shader/tree.glsl
// poses and lights them.
#ifndef SWARD_STANDS_H
#define SWARD_STANDS_H

#include "shader/tree.h"
#include "shader_data.h"

// Neighbouring trees of one species, in the order of their own cluster tree.
typedef struct sward_stand {
    const sward_tree_record *records; // With gaps: see sward_tree_is_standing.
    uint32_t count;
    sward_bounds bounds;             // Inside out while no tree of it has ground.
    float least_size, greatest_size; // m along the longest side of a tree's box
    double origin[3];                // m, where its bounds and its cluster tree start from
    sward_map_area tile;             // That its roots lie in.

    sward_tree_id first_id; // With a record's number shifted in, its tree's id: see shader/tree.h.

    // Cull this to ranges of the records. It has no order, and takes no queries.
    const sward_cluster_tree *tree;
    const float *leaves; // SWARD_PAGE_LEAF_FLOATS for each page.

    uint64_t identity;              // Differs whenever it is another stand. Never 0.
    uint64_t revision;              // Grows whenever its records change,
    const uint64_t *page_revisions; // and when each page of SWARD_PAGE_TREES last did.
} sward_stand;

// A species' stands have numbers below this. It is 0 for a species of another look.
SWARD_API uint32_t sward_world_stand_count(const sward_world *world, sward_species_id species);

// False if it has no trees. Valid until the world next changes.
SWARD_API bool sward_world_stand(const sward_world *world, sward_species_id species,
                                 uint32_t number, sward_stand *stand);

// Grows whenever any of the species' stands changes or goes. It starts at 0.
SWARD_API uint64_t sward_world_stands_revision(const sward_world *world, sward_species_id species);

// Two records of sward_tree_model.packed.
typedef struct sward_tree_vertex {
    float position[3]; // m
    uint8_t normal[3]; // -1..1 as 1..255, and bent toward the open sky
    uint8_t leaf;      // 255 on foliage, and 0 on wood
    float uv[2];
    uint8_t color[4]; // The roots of linear R, G and B, darkened deep in the crown.
    uint32_t layer;
} sward_tree_vertex;

typedef struct sward_tree_mesh {
    sward_tree_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} sward_tree_mesh;

typedef struct sward_tree_model {
    sward_tree_params params;
    float height;                           // m, at a scale of 1
    float density;                          // trees/m2 that are scattered under a full map
    sward_tree_mesh lods[SWARD_MODEL_LODS]; // The first params.mesh_lods of them.
    sward_cull_desc cull;                   // Their limits and the impostor's. Set its origin.
    const sward_texture *materials;         // An array, in which alpha is cut at a half.
    const sward_texture *packed;            // See shader/tree.h.

    // For each direction, a layer of colour and then one of normal and leaf. NULL until an update
    // has baked it, which needs an observer that draws.
    const sward_texture *impostor;
} sward_tree_model;

// Valid until the world next changes.
SWARD_API bool sward_world_tree_model(const sward_world *world, sward_species_id species,
                                      sward_tree_model *model, sward_error *error);

// Bytes that the species' trees take, with their cluster trees and ids. Its model is left out.
SWARD_API size_t sward_world_tree_bytes(const sward_world *world, sward_species_id species);

#endif
