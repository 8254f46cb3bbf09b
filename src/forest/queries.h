// Finding instances by place: one walk, nearest first, for every kind of query.
#ifndef SWARD_FOREST_QUERIES_H
#define SWARD_FOREST_QUERIES_H

#include "forest/cluster_tree.h"

// In a tree with no order, an instance's number is its place.
typedef struct sward_search {
    const sward_cluster_tree *tree;
    sward_bounds (*box_of)(const void *boxes, uint32_t number);
    const void *boxes;
    sward_bounds from; // A region, or a point or a ray's start as a box of no size.
    bool is_ray;
    float direction[3]; // A unit vector.
    float reach;        // Shrinks as nearer instances are found. Negative ends the search.

    sward_instance_visitor *visit; // Or else the nearest is wanted.
    sward_instance_distance *refine;
    void *user;
    sward_instance_hit hit;
} sward_search;

// INFINITY for a miss.
float sward_search_distance(const sward_search *query, sward_bounds box);
sward_instance_hit sward_search_run(sward_search query);

#endif
