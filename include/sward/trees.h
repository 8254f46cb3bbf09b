// Trees, bushes and rocks: plants with identity. Add a species with SWARD_LOOK_TREE, and it is
// scattered round the observers by its density map. Plant and fell on top of that.
#ifndef SWARD_TREES_H
#define SWARD_TREES_H

#include "grass.h"

#define SWARD_MAX_PLANTED 2000000000u // Trees of one species that are ever planted.
#define SWARD_MAX_TREE_GROUP 50000000 // Trees that are planted in one call.

// Names a tree for good, on every machine and in every save. A scattered tree's follows from its
// place, so no map changes it. Zero is no tree.
typedef struct sward_tree_id {
    uint64_t number;
} sward_tree_id;

// What a tree that is planted takes at random from its species, as a scattered one would.
enum {
    SWARD_VARY_YAW = 1,
    SWARD_VARY_SCALE = 2,
    SWARD_VARY_TINT = 4,
    SWARD_VARY_ALL = 7,
};

// A model is scaled, turned by its yaw, and then tipped from +Y to `up`. Positions are kept to 1
// mm, angles to 0.2 degrees, heights to 0.03%, widths to 2% and tints to 1/16.
typedef struct sward_tree {
    double position[3]; // m, the root. Default 0.
    float yaw;          // rad about +Y, which takes +Z toward +X. Default 0.
    float up[3];        // Any length but zero. Default (0, 1, 0).

    // Y is 0.01..100, and X and Z are 1/16 to 15 times that, or negative to mirror. Default 1.
    float scale[3];
    float tint[3];  // Multiplies linear colour, 0..1.94. Default 1.
    bool on_ground; // It takes its Y from the ground, and follows edits to it. Default true.
    uint32_t vary;  // SWARD_VARY_ bits. Default none.

    // Only in trees that Sward gives you.
    sward_tree_id id;
    sward_species_id species;
    float height; // m from the root to the top
} sward_tree;

SWARD_API sward_tree sward_default_tree(void);

// Trees that were planted in one call.
typedef struct sward_tree_group {
    sward_tree_id first;
    uint32_t count;
} sward_tree_group;

SWARD_API sward_tree_id sward_tree_in_group(sward_tree_group group, uint32_t index);

// Queries see these five calls' changes at once, and views in the next frame.

// Plants them all or none. They stay in memory, whatever maps, shapes and observers do. One that
// is on the ground shows only once that is loaded, and not over a hole. `group` may be NULL.
SWARD_API bool sward_world_plant(sward_world *world, sward_species_id species,
                                 const sward_tree *trees, uint32_t count, sward_tree_group *group,
                                 sward_error *error);

// An orchard or a crop. One of its rows runs through the polygon's first point.
typedef struct sward_rows_desc {
    const double *points; // m, X and Z of each corner. It may be concave.
    uint32_t point_count; // 3..SWARD_MAX_SHAPE_POINTS
    float bearing;        // rad about +Y. At 0, the default, rows run along +Z.
    float row_spacing;    // m from one row to the next, 0.01..10000. Default 6.
    float spacing;        // m along a row, 0.01..10000. Default 4.
    float jitter;         // m that a tree may stray on each axis, 0..100. Default 0.
} sward_rows_desc;

SWARD_API sward_rows_desc sward_default_rows_desc(void);
SWARD_API bool sward_world_plant_rows(sward_world *world, sward_species_id species,
                                      const sward_rows_desc *desc, sward_tree_group *group,
                                      sward_error *error);

// Gives a planted tree a new pose, and keeps its id. A scattered one is refused: fell it, and plant
// its like.
SWARD_API bool sward_world_move_tree(sward_world *world, sward_tree_id id, const sward_tree *tree,
                                     sward_error *error);

// Any tree, loaded or not. It never comes back, and nothing grows in its place.
SWARD_API bool sward_world_fell(sward_world *world, sward_tree_id id, sward_error *error);

// Those of the group that still stand.
SWARD_API bool sward_world_fell_group(sward_world *world, sward_tree_group group,
                                      sward_error *error);

// Queries take one species, or with zero all trees. They fail with SWARD_ERROR_NOT_LOADED where the
// answer depends on trees that no update has grown yet. Trees follow an edit to a map or a shape
// over the next updates. No query spans more than SWARD_MAX_QUERY_SIDE.

SWARD_API bool sward_world_find_tree(const sward_world *world, sward_tree_id id, sward_tree *tree,
                                     sward_error *error);

// Return false to end the search. It must not change the world.
typedef bool sward_tree_visitor(const sward_tree *tree, void *user);

// Those whose roots have min <= (x, z) < max.
SWARD_API bool sward_world_visit_trees(const sward_world *world, sward_species_id species,
                                       const double min[2], const double max[2],
                                       sward_tree_visitor *visit, void *user, sward_error *error);

// Those whose boxes come within `radius` metres of a box. For a sphere, give its centre twice.
SWARD_API bool sward_world_overlap_trees(const sward_world *world, sward_species_id species,
                                         const double min[3], const double max[3], float radius,
                                         sward_tree_visitor *visit, void *user, sward_error *error);

// Takes the distance to a tree's box, and returns that to its trunk, say, or INFINITY to pass it
// by.
typedef float sward_tree_distance(const sward_tree *tree, float to_box, void *user);

typedef struct sward_tree_probe {
    sward_species_id species;
    double start[3];             // m
    float direction[3];          // Of a ray, of any length. With all 0 it looks every way.
    float reach;                 // m
    sward_tree_distance *refine; // Optional.
    void *user;
} sward_tree_probe;

typedef struct sward_tree_hit {
    sward_tree tree; // Its id is zero if there is none in reach.
    float distance;  // m
} sward_tree_hit;

SWARD_API bool sward_world_nearest_tree(const sward_world *world, const sward_tree_probe *probe,
                                        sward_tree_hit *hit, sward_error *error);

// A small part of what was felled and planted, the same on every machine. A world file keeps these
// for you. Otherwise keep the last one that you were given for each species and key.
typedef struct sward_tree_change {
    sward_species_id species;
    int32_t key[3];
    const void *bytes;
    size_t size; // At most SWARD_MAX_TREE_CHANGE_BYTES.
} sward_tree_change;

#define SWARD_MAX_TREE_CHANGE_BYTES ((size_t)28 * 4096)

typedef bool sward_tree_store(const sward_tree_change *change, void *user, sward_error *error);

// Hands over a species' parts that changed since you last stored them; grass has none. One that
// fails stays unstored. It takes nothing from a world file's saves, nor they from it.
SWARD_API bool sward_world_store_trees(sward_world *world, sward_species_id species,
                                       sward_tree_store *store, void *user, sward_error *error);

// Into a world with the same seed and species, in any order, before it plants. Safe on any bytes.
SWARD_API bool sward_world_restore_trees(sward_world *world, const sward_tree_change *change,
                                         sward_error *error);

#endif
