#include "forest/queries.h"

#include <math.h>

static float distance_between(const sward_search *query, const sward_bounds *box)
{
    float square = 0.0f;
    for (size_t axis = 0; axis < 3; ++axis) {
        float below = box->min[axis] - query->from.max[axis];
        float above = query->from.min[axis] - box->max[axis];
        float gap = below > above ? below : above;
        square += gap > 0.0f ? gap * gap : 0.0f;
    }
    return sqrtf(square);
}

static float distance_along_ray(const sward_search *query, const sward_bounds *box)
{
    float enters = 0.0f;
    float leaves = INFINITY;
    for (size_t axis = 0; axis < 3; ++axis) {
        float to_min = box->min[axis] - query->from.min[axis];
        float to_max = box->max[axis] - query->from.min[axis];
        float way = query->direction[axis];
        if (way == 0.0f) {
            leaves = to_min > 0.0f || to_max < 0.0f ? -1.0f : leaves;
            continue;
        }
        float nearer = (way > 0.0f ? to_min : to_max) / way;
        float farther = (way > 0.0f ? to_max : to_min) / way;
        enters = nearer > enters ? nearer : enters;
        leaves = farther < leaves ? farther : leaves;
    }
    return enters <= leaves ? enters : INFINITY;
}

float sward_search_distance(const sward_search *query, sward_bounds box)
{
    return query->is_ray ? distance_along_ray(query, &box) : distance_between(query, &box);
}

static bool is_in_reach(const sward_search *query, float distance)
{
    return distance <= query->reach && distance < INFINITY;
}

static void search_leaf(sward_search *query, uint32_t leaf)
{
    sward_range range = sward_nodes_range(query->tree, 0, leaf, leaf + 1);
    for (uint32_t place = range.first; place < range.first + range.count; ++place) {
        uint32_t number = query->tree->order ? query->tree->order[place] : place;
        float distance = sward_search_distance(query, query->box_of(query->boxes, number));
        if (query->refine && is_in_reach(query, distance)) {
            distance = query->refine(number, distance, query->user);
        }
        if (!is_in_reach(query, distance)) {
            continue;
        }
        if (query->visit) {
            query->reach = query->visit(number, query->user) ? query->reach : -1.0f;
        } else {
            query->hit = (sward_instance_hit){true, number, distance};
            query->reach = distance;
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree.
static void search_children(sward_search *query, uint32_t level, uint32_t first)
{
    struct {
        float distance;
        uint32_t node;
    } nearest[4 * SWARD_LANES];
    size_t count = 0;
    for (uint32_t node = first; node < sward_children_end(query->tree, level, first); ++node) {
        float distance =
            sward_search_distance(query, sward_node_bounds(&query->tree->levels[level], node));
        if (!is_in_reach(query, distance)) {
            continue;
        }
        size_t place = count++;
        for (; place > 0 && nearest[place - 1].distance > distance; --place) {
            nearest[place] = nearest[place - 1];
        }
        nearest[place].distance = distance;
        nearest[place].node = node;
    }
    for (size_t i = 0; i < count && is_in_reach(query, nearest[i].distance); ++i) {
        if (level == 0) {
            search_leaf(query, nearest[i].node);
        } else {
            search_children(query, level - 1, nearest[i].node * query->tree->desc.branching);
        }
    }
}

sward_instance_hit sward_search_run(sward_search query)
{
    bool sound = query.tree->count > 0;
    for (size_t axis = 0; axis < 3; ++axis) {
        sound &= query.from.min[axis] <= query.from.max[axis] && !isnan(query.direction[axis]);
    }
    if (sound) {
        search_children(&query, query.tree->level_count - 1, 0);
    }
    return query.hit;
}

static sward_bounds listed_box(const void *boxes, uint32_t number)
{
    return ((const sward_bounds *)boxes)[number];
}

static sward_bounds box_at(const float point[3])
{
    return (sward_bounds){{point[0], point[1], point[2]}, {point[0], point[1], point[2]}};
}

void sward_cluster_tree_visit_box(const sward_cluster_tree *tree, const sward_bounds *boxes,
                                  sward_bounds region, sward_instance_visitor *visit, void *user)
{
    sward_search_run((sward_search){tree, listed_box, boxes, region, .visit = visit, .user = user});
}

void sward_cluster_tree_visit_sphere(const sward_cluster_tree *tree, const sward_bounds *boxes,
                                     const float centre[3], float radius,
                                     sward_instance_visitor *visit, void *user)
{
    sward_search_run((sward_search){tree, listed_box, boxes, box_at(centre), .reach = radius,
                                    .visit = visit, .user = user});
}

sward_instance_hit sward_cluster_tree_cast_ray(const sward_cluster_tree *tree,
                                               const sward_bounds *boxes, const float start[3],
                                               const float direction[3], float reach,
                                               sward_instance_distance *refine, void *user)
{
    float length = hypotf(hypotf(direction[0], direction[1]), direction[2]);
    return sward_search_run(
        (sward_search){tree,
                       listed_box,
                       boxes,
                       box_at(start),
                       true,
                       {direction[0] / length, direction[1] / length, direction[2] / length},
                       reach,
                       .refine = refine,
                       .user = user});
}

sward_instance_hit sward_cluster_tree_nearest(const sward_cluster_tree *tree,
                                              const sward_bounds *boxes, const float point[3],
                                              float reach, sward_instance_distance *refine,
                                              void *user)
{
    return sward_search_run((sward_search){tree, listed_box, boxes, box_at(point), .reach = reach,
                                           .refine = refine, .user = user});
}
