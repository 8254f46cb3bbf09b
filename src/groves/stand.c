#include "groves/stand.h"

#include "base/memory.h"

#include <assert.h>
#include <cglm/cglm.h>
#include <string.h>

static_assert(SWARD_PAGE_LEAVES == SWARD_LANES, "a page's leaves are one block");
static_assert(SWARD_PAGE_TREES == SWARD_PAGE_LEAVES * SWARD_LEAF_TREES, "of full leaves");
static_assert(sizeof(sward_node_block) == SWARD_PAGE_LEAF_FLOATS * sizeof(float), "of floats");

static const sward_bounds nothing = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

void sward_stand_init(const sward_allocator *allocator, sward_stand_state *stand)
{
    stand->tree.desc = (sward_cluster_tree_desc){
        .leaf_size = SWARD_LEAF_TREES, .branching = SWARD_LANES, .allocator = *allocator};
    stand->bounds = nothing;
    stand->least_size = FLT_MAX;
    stand->distance = INFINITY;
}

static uint64_t revise(sward_stand_state *stand)
{
    return stand->revision = ++*stand->grove_revision;
}

void sward_stand_empty(sward_stand_state *stand)
{
    sward_release(&stand->tree.desc.allocator, stand->page_revisions);
    sward_release(&stand->tree.desc.allocator, stand->tree.memory);
    stand->tree = (sward_cluster_tree){.desc = stand->tree.desc};
    stand->page_revisions = NULL;
    stand->records = NULL;
    stand->count = stand->capacity = stand->gaps = 0;
    stand->bounds = nothing;
    stand->least_size = FLT_MAX;
    stand->greatest_size = 0.0f;
    stand->untidy = false;
    revise(stand);
}

static size_t revision_bytes(uint32_t trees)
{
    return (trees + SWARD_PAGE_TREES - 1) / SWARD_PAGE_TREES * sizeof(uint64_t);
}

bool sward_stand_reserve(sward_stand_state *stand, uint32_t capacity, sward_error *error)
{
    const sward_allocator *allocator = &stand->tree.desc.allocator;
    char *memory = sward_allocate_uncleared(
        allocator, revision_bytes(capacity) + capacity * sizeof *stand->records, error);
    if (!memory || !sward_resize_nodes(&stand->tree, capacity, error)) {
        sward_release(allocator, memory);
        return false;
    }
    if (stand->count > 0) {
        memcpy(memory, stand->page_revisions, revision_bytes(stand->count));
        memcpy(memory + revision_bytes(capacity), stand->records,
               stand->count * sizeof *stand->records);
    }
    sward_release(allocator, stand->page_revisions);
    stand->page_revisions = (uint64_t *)memory;
    stand->records = (sward_tree_record *)(memory + revision_bytes(capacity));
    stand->capacity = capacity;
    return true;
}

bool sward_stand_fill(sward_stand_state *stand, const sward_tree_params *model,
                      const sward_tree_record *records, uint32_t count, uint32_t spare,
                      sward_error *error)
{
    sward_stand_state fresh = {0};
    sward_stand_init(&stand->tree.desc.allocator, &fresh);
    if (count > 0 && !sward_stand_reserve(&fresh, count + spare, error)) {
        return false;
    }
    sward_stand_empty(stand);
    if (count > 0) {
        stand->tree = fresh.tree;
        stand->page_revisions = fresh.page_revisions;
        stand->records = memcpy(fresh.records, records, count * sizeof *records);
        stand->capacity = fresh.capacity;
        stand->count = count;
        sward_stand_cover_new(stand, model);
    }
    return true;
}

sward_bounds sward_stand_box(const sward_stand_state *stand, const sward_tree_params *model,
                             sward_tree_record record)
{
    sward_box box = sward_tree_box(*model, record, stand->cell[0], stand->cell[1], 0.0f);
    return sward_tree_is_standing(record) ? (sward_bounds){{box.low_x, box.low_y, box.low_z},
                                                           {box.high_x, box.high_y, box.high_z}}
                                          : nothing;
}

static void widen(sward_bounds *bounds, sward_bounds box)
{
    glm_vec3_minv(bounds->min, box.min, bounds->min);
    glm_vec3_maxv(bounds->max, box.max, bounds->max);
}

void sward_stand_cover(sward_stand_state *stand, const sward_tree_params *model, uint32_t first,
                       uint32_t end)
{
    revise(stand);
    for (uint32_t place = first; place < end;) {
        sward_bounds leaf = nothing;
        float least = FLT_MAX;
        float greatest = 0.0f;
        do {
            sward_bounds box = sward_stand_box(stand, model, stand->records[place]);
            float size = glm_max(glm_max(box.max[0] - box.min[0], box.max[1] - box.min[1]),
                                 box.max[2] - box.min[2]);
            widen(&leaf, box);
            least = size >= 0.0f ? glm_min(least, size) : least;
            greatest = glm_max(greatest, size);
        } while (++place < end && place % SWARD_LEAF_TREES != 0);

        stand->page_revisions[(place - 1) / SWARD_PAGE_TREES] = stand->revision;
        if (least <= greatest) {
            sward_widen_nodes(&stand->tree, place - 1, &leaf, least, greatest);
            widen(&stand->bounds, leaf);
            stand->least_size = glm_min(stand->least_size, least);
            stand->greatest_size = glm_max(stand->greatest_size, greatest);
        }
    }
    stand->tree.count = end > stand->tree.count ? end : stand->tree.count;
}

void sward_stand_remove(sward_stand_state *stand, uint32_t place)
{
    stand->records[place].scale = 0;
    stand->page_revisions[place / SWARD_PAGE_TREES] = revise(stand);
    ++stand->gaps;
}

size_t sward_stand_bytes(const sward_stand_state *stand)
{
    return sizeof *stand + revision_bytes(stand->capacity) +
           stand->capacity * sizeof *stand->records + stand->tree.memory_size;
}
