#include "halving.h"

#include "host/fail.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_RANGES = 65536
};

typedef struct point {
    float at[3];
    uint32_t number;
} point;

// The first child follows its parent.
typedef struct node {
    sward_bounds box;
    uint32_t first, count;
    uint32_t second_child; // 0 in a leaf.
} node;

struct halving_tree {
    uint32_t count;
    point *points;
    node *nodes;
    uint32_t node_count;
    sward_range ranges[BENCH_TREE_LODS][MAX_RANGES];
    uint32_t range_counts[BENCH_TREE_LODS];
    uint32_t instances;
};

halving_tree *halving_create(uint32_t count)
{
    halving_tree *tree = host_allocate(1, sizeof *tree);
    tree->count = count;
    tree->points = host_allocate(count, sizeof *tree->points);
    tree->nodes = host_allocate(4 * (size_t)count / BENCH_LEAF_SIZE + 1, sizeof *tree->nodes);
    return tree;
}

void halving_destroy(halving_tree *tree)
{
    free(tree->points);
    free(tree->nodes);
    free(tree);
}

static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static float greater(float a, float b)
{
    return a > b ? a : b;
}

static void extend(sward_bounds *box, const float min[3], const float max[3])
{
    for (size_t axis = 0; axis < 3; ++axis) {
        box->min[axis] = lesser(box->min[axis], min[axis]);
        box->max[axis] = greater(box->max[axis], max[axis]);
    }
}

static void quickselect(point *low, point *high, const point *wanted, size_t axis)
{
    while (low < high) {
        float pivot = wanted->at[axis];
        point *left = low;
        point *right = high;
        do {
            for (; left->at[axis] < pivot; ++left) {
            }
            for (; pivot < right->at[axis]; --right) {
            }
            if (left <= right) {
                point kept = *left;
                *left++ = *right;
                *right-- = kept;
            }
        } while (left <= right);
        low = right < wanted ? left : low;
        high = wanted < left ? right : high;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree.
static uint32_t build_node(halving_tree *tree, const sward_bounds *boxes, uint32_t first,
                           uint32_t count)
{
    const sward_bounds empty = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    uint32_t number = tree->node_count++;
    node made = {empty, first, count, 0};
    point *points = tree->points + first;
    if (count <= BENCH_LEAF_SIZE) {
        for (uint32_t i = 0; i < count; ++i) {
            extend(&made.box, boxes[points[i].number].min, boxes[points[i].number].max);
        }
    } else {
        sward_bounds spread = empty;
        for (uint32_t i = 0; i < count; ++i) {
            extend(&spread, points[i].at, points[i].at);
        }
        size_t axis = 0;
        for (size_t other = 1; other < 3; ++other) {
            axis = spread.max[other] - spread.min[other] > spread.max[axis] - spread.min[axis]
                       ? other
                       : axis;
        }
        uint32_t half = (count / BENCH_LEAF_SIZE + 1) / 2 * BENCH_LEAF_SIZE;
        quickselect(points, points + count - 1, points + half, axis);
        made.box = tree->nodes[build_node(tree, boxes, first, half)].box;
        made.second_child = build_node(tree, boxes, first + half, count - half);
        extend(&made.box, tree->nodes[made.second_child].box.min,
               tree->nodes[made.second_child].box.max);
    }
    tree->nodes[number] = made;
    return number;
}

void halving_build(halving_tree *tree, const sward_bounds *boxes)
{
    for (uint32_t i = 0; i < tree->count; ++i) {
        tree->points[i].number = i;
        for (size_t axis = 0; axis < 3; ++axis) {
            tree->points[i].at[axis] = boxes[i].min[axis] + boxes[i].max[axis];
        }
    }
    tree->node_count = 0;
    build_node(tree, boxes, 0, tree->count);
}

// Clears the bits of the planes that the box is wholly inside. Returns false if it is outside one.
static inline bool test_planes(const bench_frustum *view, const sward_bounds *box, uint32_t *open)
{
    for (uint32_t i = 0; *open >> i; ++i) {
        if (!(*open >> i & 1)) {
            continue;
        }
        const float *plane = view->planes[i];
        float middle = 2.0f * plane[3];
        float reach = 0.0f;
        for (size_t axis = 0; axis < 3; ++axis) {
            middle += plane[axis] * (box->min[axis] + box->max[axis]);
            reach += fabsf(plane[axis]) * (box->max[axis] - box->min[axis]);
        }
        if (middle < -reach) {
            return false;
        }
        *open &= ~((uint32_t)(middle >= reach) << i);
    }
    return true;
}

// Narrows the finest and coarsest LOD that anything in the box can have.
static inline void test_lods(const bench_frustum *view, const sward_bounds *box, uint32_t lods[2])
{
    float squares[2] = {0};
    for (size_t axis = 0; axis < 3; ++axis) {
        float below = box->min[axis] - view->eye[axis];
        float above = view->eye[axis] - box->max[axis];
        float nearest = greater(greater(below, above), 0.0f);
        squares[0] += nearest * nearest;
        squares[1] += lesser(below, above) * lesser(below, above);
    }
    while (lods[0] < lods[1] && squares[0] >= view->lod_ends[lods[0]] * view->lod_ends[lods[0]]) {
        ++lods[0];
    }
    while (lods[0] < lods[1] &&
           squares[1] < view->lod_ends[lods[1] - 1] * view->lod_ends[lods[1] - 1]) {
        --lods[1];
    }
}

bool bench_box_shows(const bench_frustum *view, const sward_bounds *box)
{
    uint32_t lods[] = {0, BENCH_TREE_LODS};
    test_lods(view, box, lods);
    return lods[0] < BENCH_TREE_LODS && test_planes(view, box, &(uint32_t){63});
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree.
static void cull_node(halving_tree *tree, const bench_frustum *view, const node *at,
                      uint32_t planes, uint32_t finest, uint32_t coarsest)
{
    uint32_t lods[] = {finest, coarsest};
    if (!test_planes(view, &at->box, &planes)) {
        return;
    }
    if (finest < coarsest) {
        test_lods(view, &at->box, lods);
    }
    if (lods[0] == BENCH_TREE_LODS) {
        return;
    }
    if (at->second_child && (planes || lods[0] < lods[1])) {
        cull_node(tree, view, at + 1, planes, lods[0], lods[1]);
        cull_node(tree, view, &tree->nodes[at->second_child], planes, lods[0], lods[1]);
        return;
    }
    uint32_t *count = &tree->range_counts[lods[0]];
    sward_range *next = &tree->ranges[lods[0]][*count];
    tree->instances += at->count;
    if (*count > 0 && next[-1].first + next[-1].count == at->first) {
        next[-1].count += at->count;
    } else if (*count < MAX_RANGES) {
        *next = (sward_range){at->first, at->count};
        ++*count;
    }
}

void halving_cull(halving_tree *tree, const bench_frustum *view, uint32_t *ranges,
                  uint32_t *instances)
{
    tree->instances = 0;
    for (size_t lod = 0; lod < BENCH_TREE_LODS; ++lod) {
        tree->range_counts[lod] = 0;
    }
    cull_node(tree, view, tree->nodes, 63, 0, BENCH_TREE_LODS);
    *instances = tree->instances;
    *ranges = 0;
    for (size_t lod = 0; lod < BENCH_TREE_LODS; ++lod) {
        *ranges += tree->range_counts[lod];
    }
}
