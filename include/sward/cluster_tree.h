// A tree over the instances of one mesh. It puts them in an order in which every node is one range,
// and culls them to a few ranges for each LOD. It needs no world and no GPU.
//
// Calls that take a const tree may run at once from any threads.
#ifndef SWARD_CLUSTER_TREE_H
#define SWARD_CLUSTER_TREE_H

#include "view.h"

#define SWARD_MAX_INSTANCES (1u << 27)
#define SWARD_MAX_LODS 8
#define SWARD_MAX_RANGES 1024
#define SWARD_MAX_TREE_REACH 1e7 // m from a tree's origin, on any axis

// An instance's box, in metres from the tree's origin.
typedef struct sward_bounds {
    float min[3];
    float max[3];
} sward_bounds;

typedef enum sward_ordering {
    SWARD_ORDER_CURVE,   // Along a Hilbert curve on the two longest axes: fast, and for surfaces.
    SWARD_ORDER_HALVING, // By halving on the longest axis: for any spread in three dimensions.
} sward_ordering;

typedef struct sward_cluster_tree_desc {
    sward_ordering ordering; // Default SWARD_ORDER_CURVE.

    // A leaf holds grain / vertex_count instances, but at least min_instances and at most 1024.
    uint32_t vertex_count;  // Of the mesh; at least 1. Default 4096.
    uint32_t grain;         // Vertices that are worth culling on their own. Default 65536.
    uint32_t min_instances; // 1..1024. Default 16.

    // With 0, the default, these follow from the above.
    uint32_t leaf_size; // instances, 1..1024
    uint32_t branching; // 8, 16 or 32
    sward_allocator allocator;

    // Optional. A large build is then shared among `threads`, the caller's included, and gives the
    // same tree. Halving itself is not shared.
    sward_task_hook tasks;
    uint32_t threads; // Any number; at most 16 are used. Default 4.
} sward_cluster_tree_desc;

SWARD_API sward_cluster_tree_desc sward_default_cluster_tree_desc(void);

typedef struct sward_cluster_tree sward_cluster_tree;

// A new tree is empty.
SWARD_API sward_cluster_tree *sward_cluster_tree_create(const sward_cluster_tree_desc *desc,
                                                        sward_error *error);

// Accepts NULL.
SWARD_API void sward_cluster_tree_destroy(sward_cluster_tree *tree);

// Replaces the tree's instances, or leaves them as they were. Keeps no boxes. It does keep its
// scratch memory, up to about 50 bytes an instance, so that building as many again allocates
// nothing.
SWARD_API bool sward_cluster_tree_build(sward_cluster_tree *tree, const sward_bounds *boxes,
                                        uint32_t count, sward_error *error);
SWARD_API void sward_cluster_tree_release_scratch(sward_cluster_tree *tree);

typedef struct sward_cluster_tree_info {
    const uint32_t *order; // For each place in your instance buffer, the number of its box.
    uint32_t count;
    uint32_t leaf_size;
    uint32_t branching;
    size_t bytes; // The order and the nodes.
} sward_cluster_tree_info;

// Valid until the next build.
SWARD_API sward_cluster_tree_info sward_cluster_tree_describe(const sward_cluster_tree *tree);

typedef enum sward_lod_measure {
    SWARD_LOD_BY_DISTANCE,    // m from the LOD eye to the box. Limits rise, and may be INFINITY.
    SWARD_LOD_BY_SCREEN_SIZE, // px along the box's longest side. Limits fall, and may be 0.
} sward_lod_measure;

typedef struct sward_cull_desc {
    double origin[3]; // m, where the tree's origin is in the world
    sward_lod_measure measure;
    uint32_t lod_count;               // 1..SWARD_MAX_LODS
    float lod_limits[SWARD_MAX_LODS]; // Where each LOD ends. Past the last, nothing is drawn.
    uint32_t max_gap; // Ranges are joined over up to this many instances that are out of view.
    float margin;     // m by which an instance may stray from its box, 0..1e30
} sward_cull_desc;

// Places in the order.
typedef struct sward_range {
    uint32_t first, count;
} sward_range;

typedef struct sward_range_list {
    sward_range *ranges; // Yours. Receives the first LOD's, then the second's, and so on.

    // 1..SWARD_MAX_RANGES. More ranges are joined where that costs least, in the finer LOD.
    uint32_t capacity;
    uint32_t range_counts[SWARD_MAX_LODS];
    uint32_t instance_counts[SWARD_MAX_LODS];
} sward_range_list;

// Every instance in view is in exactly one range. A leaf takes the finest LOD of any part of it.
SWARD_API bool sward_cluster_tree_cull(const sward_cluster_tree *tree, const sward_view *view,
                                       const sward_cull_desc *desc, sward_range_list *list,
                                       sward_error *error);

// For APIs with no base instance: writes every place in the ranges, LOD after LOD.
SWARD_API void sward_range_list_unpack(const sward_range_list *list, uint32_t *places);

// The queries take the boxes that the tree was built from, and work in its space. One whose
// arguments are NaN finds nothing.

// Takes a box's number. Return false to end the search.
typedef bool sward_instance_visitor(uint32_t number, void *user);

SWARD_API void sward_cluster_tree_visit_box(const sward_cluster_tree *tree,
                                            const sward_bounds *boxes, sward_bounds region,
                                            sward_instance_visitor *visit, void *user);
SWARD_API void sward_cluster_tree_visit_sphere(const sward_cluster_tree *tree,
                                               const sward_bounds *boxes, const float centre[3],
                                               float radius, sward_instance_visitor *visit,
                                               void *user);

// Optional. Takes the distance to an instance's box, and returns that to the thing inside it, or
// INFINITY to pass it over.
typedef float sward_instance_distance(uint32_t number, float to_box, void *user);

typedef struct sward_instance_hit {
    bool found;
    uint32_t number;
    float distance; // m
} sward_instance_hit;

// Both find the nearest instance within `reach` metres. The direction may have any length but zero.
SWARD_API sward_instance_hit sward_cluster_tree_cast_ray(
    const sward_cluster_tree *tree, const sward_bounds *boxes, const float start[3],
    const float direction[3], float reach, sward_instance_distance *refine, void *user);
SWARD_API sward_instance_hit sward_cluster_tree_nearest(const sward_cluster_tree *tree,
                                                        const sward_bounds *boxes,
                                                        const float point[3], float reach,
                                                        sward_instance_distance *refine,
                                                        void *user);

#endif
