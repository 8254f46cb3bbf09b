// Building the tree, from the leaves up.
#include "forest/cluster_tree.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/task.h"
#include "forest/contents.h"

#include <cglm/util.h>
#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MAX_LEAF_SIZE = 1024,
    LEAST_SHARE = 32768, // Instances that are worth a thread.
};

sward_cluster_tree_desc sward_default_cluster_tree_desc(void)
{
    return (sward_cluster_tree_desc){
        .vertex_count = 4096, .grain = 65536, .min_instances = 16, .threads = 4};
}

static bool complete_desc(sward_cluster_tree_desc *desc, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the tree's ordering", desc->ordering, 0, SWARD_ORDER_HALVING},
        {"the tree's vertex_count", desc->vertex_count, 1, UINT32_MAX},
        {"the tree's min_instances", desc->min_instances, 1, MAX_LEAF_SIZE},
        {"the tree's leaf_size", desc->leaf_size, 0, MAX_LEAF_SIZE},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) ||
        !sward_check_task_hook(&desc->tasks, error)) {
        return false;
    }
    if (!desc->leaf_size) {
        uint32_t worth_culling = desc->grain / desc->vertex_count;
        desc->leaf_size = (uint32_t)fmin(fmax(worth_culling, desc->min_instances), MAX_LEAF_SIZE);
    }
    // Small leaves make many nodes, which a wider tree walks in fewer steps.
    if (!desc->branching) {
        desc->branching = desc->leaf_size < SWARD_LANES ? 2 * SWARD_LANES : SWARD_LANES;
    }
    return desc->branching == 8 || desc->branching == 16 || desc->branching == 32 ||
           SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                      "the tree's branching is %u, but must be 8, 16 or 32", desc->branching);
}

sward_cluster_tree *sward_cluster_tree_create(const sward_cluster_tree_desc *desc,
                                              sward_error *error)
{
    if (!sward_check_given(desc, "the tree description", error)) {
        return NULL;
    }
    sward_cluster_tree_desc complete = *desc;
    sward_cluster_tree *tree = complete_desc(&complete, error)
                                   ? sward_allocate(&desc->allocator, sizeof *tree, error)
                                   : NULL;
    if (tree) {
        tree->desc = complete;
    }
    return tree;
}

void sward_cluster_tree_release_scratch(sward_cluster_tree *tree)
{
    sward_release(&tree->desc.allocator, tree->scratch);
    tree->scratch = NULL;
    tree->scratch_size = 0;
}

void sward_cluster_tree_destroy(sward_cluster_tree *tree)
{
    if (tree) {
        sward_cluster_tree_release_scratch(tree);
        sward_release(&tree->desc.allocator, tree->memory);
        sward_release(&tree->desc.allocator, tree);
    }
}

sward_cluster_tree_info sward_cluster_tree_describe(const sward_cluster_tree *tree)
{
    return (sward_cluster_tree_info){tree->order, tree->count, tree->desc.leaf_size,
                                     tree->desc.branching, tree->memory_size};
}

bool sward_check_boxes(const sward_bounds *boxes, uint32_t count, sward_error *error)
{
    for (size_t i = 0; i < 3 * (size_t)count; ++i) {
        float min = boxes[i / 3].min[i % 3];
        float max = boxes[i / 3].max[i % 3];
        if (!(-SWARD_MAX_TREE_REACH <= min && min <= max && max <= SWARD_MAX_TREE_REACH)) {
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                              "box %zu runs from %g to %g in %c, but must rise, within %g m", i / 3,
                              min, max, "xyz"[i % 3], SWARD_MAX_TREE_REACH);
        }
    }
    return true;
}

static uint32_t groups_of(uint32_t items, uint32_t size)
{
    return (items + size - 1) / size;
}

// Returns the number of blocks that they need.
static size_t plan_levels(sward_cluster_tree *tree, uint32_t capacity)
{
    size_t blocks = 0;
    sward_tree_level level = {NULL, groups_of(capacity, tree->desc.leaf_size),
                              tree->desc.leaf_size};
    for (tree->level_count = 0; level.node_count > 0; level.span *= tree->desc.branching) {
        tree->levels[tree->level_count++] = level;
        blocks += groups_of(level.node_count, SWARD_LANES);
        level.node_count = level.node_count > tree->desc.branching
                               ? groups_of(level.node_count, tree->desc.branching)
                               : 0;
    }
    return blocks;
}

static void set_node(sward_node_block *blocks, uint32_t node, sward_bounds box, float least_size,
                     float greatest_size)
{
    sward_set_node(blocks, node,
                   (sward_contents){sward_load_corners(&box), simde_mm_set1_ps(least_size),
                                    simde_mm_set1_ps(greatest_size)});
}

// From that node to the end of the last block.
static void empty_nodes(const sward_tree_level *level, uint32_t first)
{
    const float far_off = FLT_MAX / 4;
    const sward_bounds nothing = {{far_off, far_off, far_off}, {-far_off, -far_off, -far_off}};
    for (uint32_t node = first; node < level->node_count || node % SWARD_LANES != 0; ++node) {
        set_node(level->blocks, node, nothing, FLT_MAX, 0.0f);
    }
}

uint32_t sward_build_shares(const sward_cluster_tree *tree)
{
    const uint32_t threads = tree->desc.tasks.enqueue ? tree->desc.threads : 1;
    const uint32_t worthwhile = tree->count / LEAST_SHARE;
    return (uint32_t)fmax(fmin(fmin(threads, worthwhile), SWARD_MAX_SHARES), 1);
}

void sward_gather_leaves(const sward_cluster_tree *tree, const sward_bounds *boxes, uint32_t first,
                         uint32_t end)
{
    for (uint32_t leaf = first; leaf < end; ++leaf) {
        const sward_range range = sward_nodes_range(tree, 0, leaf, leaf + 1);
        sward_contents contents = sward_no_contents();
        for (uint32_t place = range.first; place < range.first + range.count; ++place) {
            sward_add_box(&contents, &boxes[tree->order[place]]);
        }
        sward_set_node(tree->levels->blocks, leaf, contents);
    }
}

static void build_parent(const sward_cluster_tree *tree, uint32_t level, uint32_t node)
{
    sward_bounds box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    float least = FLT_MAX;
    float greatest = 0.0f;
    uint32_t first = node * tree->desc.branching;
    for (uint32_t child = first; child < sward_children_end(tree, level - 1, first); ++child) {
        const sward_node_block *block = &tree->levels[level - 1].blocks[child / SWARD_LANES];
        uint32_t lane = child % SWARD_LANES;
        for (size_t axis = 0; axis < 3; ++axis) {
            box.min[axis] =
                glm_min(box.min[axis], block->centres[axis][lane] - block->half_sizes[axis][lane]);
            box.max[axis] =
                glm_max(box.max[axis], block->centres[axis][lane] + block->half_sizes[axis][lane]);
        }
        least = glm_min(least, block->least_size[lane]);
        greatest = glm_max(greatest, block->greatest_size[lane]);
    }
    set_node(tree->levels[level].blocks, node, box, least, greatest);
}

static void place_levels(sward_cluster_tree *tree)
{
    sward_node_block *blocks = sward_next_cache_line(tree->memory);
    for (uint32_t level = 0; level < tree->level_count; ++level) {
        tree->levels[level].blocks = blocks;
        blocks += groups_of(tree->levels[level].node_count, SWARD_LANES);
    }
}

// And empties the lanes past the end of each level.
static void build_parents(const sward_cluster_tree *tree)
{
    for (uint32_t level = 0; level < tree->level_count; ++level) {
        empty_nodes(&tree->levels[level], tree->levels[level].node_count);
        for (uint32_t node = 0; level > 0 && node < tree->levels[level].node_count; ++node) {
            build_parent(tree, level, node);
        }
    }
}

static bool reserve_scratch(sward_cluster_tree *tree, uint32_t count, sward_error *error)
{
    const sward_cluster_tree planned = {.desc = tree->desc, .count = count};
    const uint64_t wanted = tree->desc.ordering == SWARD_ORDER_CURVE
                                ? sward_curve_scratch_size(&planned)
                                : sward_halving_scratch_size(&planned);
    const size_t size = wanted < SIZE_MAX / 2 ? (size_t)wanted : SIZE_MAX / 2;
    if (tree->scratch_size < size) {
        sward_cluster_tree_release_scratch(tree);
        tree->scratch = sward_allocate_uncleared(&tree->desc.allocator, size, error);
        tree->scratch_size = tree->scratch ? size : 0;
    }
    return tree->scratch_size >= size;
}

bool sward_cluster_tree_build(sward_cluster_tree *tree, const sward_bounds *boxes, uint32_t count,
                              sward_error *error)
{
    if (count == 0) {
        tree->count = tree->level_count = 0;
        return true;
    }
    if (!sward_check_given(boxes, "the boxes", error) ||
        !sward_check_ranges(
            &(sward_range_check){"the number of instances", count, 0, SWARD_MAX_INSTANCES}, 1,
            error) ||
        !reserve_scratch(tree, count, error)) {
        return false;
    }
    sward_cluster_tree fresh = *tree;
    fresh.count = count;
    size_t node_bytes = plan_levels(&fresh, count) * sizeof(sward_node_block) + SWARD_CACHE_LINE;
    if (fresh.memory_size < node_bytes + count * sizeof(uint32_t)) {
        fresh.memory_size = node_bytes + count * sizeof(uint32_t);
        fresh.memory = sward_allocate_uncleared(&tree->desc.allocator, fresh.memory_size, error);
    }
    if (!fresh.memory) {
        return false;
    }
    fresh.order = (uint32_t *)((char *)fresh.memory + node_bytes);
    place_levels(&fresh);
    bool ordered =
        (tree->desc.ordering == SWARD_ORDER_CURVE ? sward_build_by_curve
                                                  : sward_build_by_halving)(&fresh, boxes, error);
    if (fresh.memory != tree->memory) {
        sward_release(&tree->desc.allocator, ordered ? tree->memory : fresh.memory);
    }
    if (!ordered) {
        return false;
    }

    *tree = fresh;
    build_parents(tree);
    return true;
}

bool sward_resize_nodes(sward_cluster_tree *tree, uint32_t capacity, sward_error *error)
{
    sward_cluster_tree fresh = *tree;
    fresh.memory_size = plan_levels(&fresh, capacity) * sizeof(sward_node_block) + SWARD_CACHE_LINE;
    if (!(fresh.memory =
              sward_allocate_uncleared(&tree->desc.allocator, fresh.memory_size, error))) {
        return false;
    }
    place_levels(&fresh);
    uint32_t kept = groups_of(tree->count, tree->desc.leaf_size);
    if (kept > 0) {
        memcpy(fresh.levels->blocks, tree->levels->blocks,
               groups_of(kept, SWARD_LANES) * sizeof(sward_node_block));
    }
    empty_nodes(fresh.levels, kept);
    build_parents(&fresh);
    sward_release(&tree->desc.allocator, tree->memory);
    *tree = fresh;
    return true;
}

sward_bounds sward_node_bounds(const sward_tree_level *level, uint32_t node)
{
    const sward_node_block *block = &level->blocks[node / SWARD_LANES];
    sward_bounds box;
    for (size_t axis = 0; axis < 3; ++axis) {
        box.min[axis] =
            block->centres[axis][node % SWARD_LANES] - block->half_sizes[axis][node % SWARD_LANES];
        box.max[axis] =
            block->centres[axis][node % SWARD_LANES] + block->half_sizes[axis][node % SWARD_LANES];
    }
    return box;
}

void sward_widen_nodes(const sward_cluster_tree *tree, uint32_t place, const sward_bounds *box,
                       float least_size, float greatest_size)
{
    for (const sward_tree_level *level = tree->levels; level < tree->levels + tree->level_count;
         ++level) {
        uint32_t node = place / level->span;
        float least = level->blocks[node / SWARD_LANES].least_size[node % SWARD_LANES];
        float greatest = level->blocks[node / SWARD_LANES].greatest_size[node % SWARD_LANES];
        sward_bounds held = sward_node_bounds(level, node);
        bool holds = least <= least_size && greatest >= greatest_size;
        for (size_t axis = 0; axis < 3; ++axis) {
            holds &= (held.min[axis] <= box->min[axis]) & (held.max[axis] >= box->max[axis]);
            held.min[axis] = glm_min(held.min[axis], box->min[axis]);
            held.max[axis] = glm_max(held.max[axis], box->max[axis]);
        }
        if (holds) {
            return;
        }
        set_node(level->blocks, node, held, glm_min(least, least_size),
                 glm_max(greatest, greatest_size));
    }
}
