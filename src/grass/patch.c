#include "grass/patch.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "ground/layout.h"

#include <cglm/cglm.h>
#include <string.h>
#include <sward/shader/packed.h>

typedef struct planter {
    const sward_patch_desc *desc;
    uint32_t key;
    float density;
    int32_t middle_cell[2];
    sward_root *roots; // NULL while counting.
    sward_keyed *cells;
    uint32_t count;
} planter;

sward_patch_desc sward_default_patch_desc(void)
{
    return (sward_patch_desc){.max_slope = SWARD_TAU / 6.0f};
}

static float *position_of(const sward_patch_desc *desc, size_t vertex)
{
    return (float *)((const char *)desc->positions +
                     vertex * (desc->stride ? desc->stride : sizeof(vec3)));
}

static bool check_desc(const sward_patch_desc *desc, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the patch's planting", desc->planting, 0, SWARD_PLANT_AT_VERTICES},
        {"the patch's density", desc->density, 0, SWARD_MAX_DENSITY},
        {"the patch's max_slope in radians", desc->max_slope, 0, 0.5f * SWARD_TAU},
        {"the patch's number of vertices", desc->vertex_count, 1, UINT32_MAX},
        {"the patch's number of indices", desc->index_count, desc->planting ? 0 : 3, UINT32_MAX},
        {"what is left over of the patch's indices in threes", desc->index_count % 3, 0, 0},
        {"the patch's stride", (double)desc->stride, desc->stride ? sizeof(vec3) : 0, 4096},
    };
    bool valid =
        sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
        sward_check_place("the patch's origin", desc->origin, 3, error) &&
        sward_check_given(desc->positions, "the patch's positions", error) &&
        (!desc->index_count || sward_check_given(desc->indices, "the patch's indices", error));
    for (uint32_t i = 0; valid && i < desc->vertex_count; ++i) {
        const float *at = position_of(desc, i);
        const sward_range_check place[] = {
            {"a vertex's x from the patch's origin", at[0], -SWARD_MAX_PATCH_SIZE,
             SWARD_MAX_PATCH_SIZE},
            {"a vertex's z from the patch's origin", at[2], -SWARD_MAX_PATCH_SIZE,
             SWARD_MAX_PATCH_SIZE},
            {"a vertex's height", desc->origin[1] + at[1], -SWARD_MAX_HEIGHT, SWARD_MAX_HEIGHT},
        };
        valid = sward_check_ranges(place, SWARD_COUNT_OF(place), error);
    }
    for (uint32_t i = 0; valid && i < desc->index_count; ++i) {
        valid = sward_check_ranges(&(sward_range_check){"an index of the patch", desc->indices[i],
                                                        0, desc->vertex_count - 1},
                                   1, error);
    }
    return valid;
}

// Its length is twice the area.
static void triangle_normal(const sward_patch_desc *desc, const uint32_t corners[3], vec3 edges[2],
                            vec3 normal)
{
    glm_vec3_sub(position_of(desc, corners[1]), position_of(desc, corners[0]), edges[0]);
    glm_vec3_sub(position_of(desc, corners[2]), position_of(desc, corners[0]), edges[1]);
    glm_vec3_cross(edges[0], edges[1], normal);
}

// What the roots are sorted by.
static uint32_t cell_key(const int32_t middle[2], int32_t cell_x, int32_t cell_z)
{
    return ((uint32_t)(cell_x - middle[0]) & 0xffffu) | (uint32_t)(cell_z - middle[1]) << 16;
}

static void plant(planter *sower, const float place[3], vec3 normal)
{
    const double *origin = sower->desc->origin;
    uint32_t number = sower->count++;
    sward_spot spot = sward_spot_of(origin[0] + place[0], origin[2] + place[2]);
    sward_root *root = &sower->roots[number];
    *root = (sward_root){
        .steps = spot.x | spot.z << 16,
        .height = (int32_t)lround((origin[1] + place[1]) * SWARD_HEIGHT_STEPS),
        .hash = sward_hash(sower->key + number * 0x9e3779b9u),
    };
    float length = glm_vec3_norm(normal);
    for (uint32_t i = 0; i < 3; ++i) {
        float part = length > 0.0f ? normal[i] / length : (float)(i == 1);
        root->normal |= (uint32_t)(lroundf(511.0f * part) + 511) << (10 * i);
    }
    sower->cells[number] =
        sward_with_key(cell_key(sower->middle_cell, spot.cell_x, spot.cell_z), number);
}

// Each triangle carries its fraction of a blade over to the next, so small ones get their share.
// Returns the number of blades. With no roots to fill, that is all it does.
static double plant_over_area(planter *sower)
{
    const sward_patch_desc *desc = sower->desc;
    double due = 0.5;
    for (uint32_t first = 0; first < desc->index_count; first += 3) {
        vec3 edges[2];
        vec3 normal;
        triangle_normal(desc, desc->indices + first, edges, normal);
        float length = glm_vec3_norm(normal);
        if (normal[1] < length * (cosf(desc->max_slope) - 1e-6f)) {
            continue;
        }
        due += 0.5 * length * sower->density;
        while (sower->roots && sower->count + 1.0 <= due) {
            uint32_t luck = sward_hash_point(sower->key, first, sower->count);
            vec2 shares = {sward_hash_share(luck), sward_hash_share(sward_hash(luck))};
            vec3 place;
            glm_vec3_copy(position_of(desc, desc->indices[first]), place);
            for (size_t i = 0; i < 2; ++i) {
                glm_vec3_muladds(
                    edges[i], shares[0] + shares[1] > 1.0f ? 1.0f - shares[i] : shares[i], place);
            }
            plant(sower, place, normal);
        }
    }
    return floor(due);
}

static void plant_at_vertices(planter *sower, vec3 *normals)
{
    const sward_patch_desc *desc = sower->desc;
    memset(normals, 0, desc->vertex_count * sizeof *normals);
    for (uint32_t i = 0; i < desc->index_count; ++i) {
        vec3 edges[2];
        vec3 normal;
        triangle_normal(desc, desc->indices + (i - i % 3), edges, normal);
        glm_vec3_add(normals[desc->indices[i]], normal, normals[desc->indices[i]]);
    }
    for (uint32_t i = 0; i < desc->vertex_count; ++i) {
        plant(sower, position_of(desc, i), normals[i]);
    }
}

// By cell, and at random within each.
static const sward_keyed *order_roots(const planter *sower, uint32_t count)
{
    for (uint32_t i = 0; i + 1 < count; ++i) {
        uint32_t other = i + sward_hash(sower->key ^ i) % (count - i);
        sward_keyed chosen = sower->cells[other];
        sower->cells[other] = sower->cells[i];
        sower->cells[i] = chosen;
    }
    return sward_sort(sower->cells, sower->cells + count, count);
}

// Returns how many groups there are. With no array for them, that is all it does.
static uint32_t form_groups(const planter *sower, const sward_keyed *order, sward_patch *patch)
{
    uint32_t count = 0;
    sward_root_group group = {0};
    for (uint32_t i = 0; i < patch->root_count; ++i) {
        uint32_t key = sward_key_of(order[i]);
        const sward_root *root = &sower->roots[(uint32_t)order[i]];
        if (i == 0 || key != sward_key_of(order[i - 1]) || group.count == SWARD_GROUP_ROOTS) {
            group = (sward_root_group){
                .cell = {sower->middle_cell[0] + (int16_t)key,
                         sower->middle_cell[1] + (int16_t)(key >> 16)},
                .first = i,
                .low = root->height,
                .high = root->height,
                .rank_limit = sward_rank_limit_of(sower->density),
                .hash = sward_hash(root->hash),
            };
            ++count;
        }
        ++group.count;
        group.low = sward_least(group.low, root->height);
        group.high = sward_most(group.high, root->height);
        if (patch->groups) {
            patch->groups[count - 1] = group;
            patch->roots[i] = *root;
        }
    }
    return count;
}

static bool fill_patch(const sward_allocator *allocator, planter *sower, sward_patch *patch,
                       sward_error *error)
{
    size_t count = patch->root_count;
    sower->cells = sward_allocate_uncleared(
        allocator, count * (2 * sizeof(sward_keyed) + sizeof(sward_root) + sizeof(vec3)) + 1,
        error);
    if (!sower->cells) {
        return false;
    }
    sower->roots = (sward_root *)(sower->cells + 2 * count);
    if (sower->desc->planting == SWARD_PLANT_OVER_AREA) {
        plant_over_area(sower);
    } else {
        plant_at_vertices(sower, (vec3 *)(sower->roots + count));
    }
    const sward_keyed *order = order_roots(sower, patch->root_count);
    patch->group_count = form_groups(sower, order, patch);
    patch->groups =
        sward_allocate(allocator, patch->group_count * sizeof *patch->groups + 1, error);
    form_groups(sower, order, patch);
    sward_release(allocator, sower->cells);
    return patch->groups;
}

sward_patch *sward_patch_create(const sward_allocator *allocator, const sward_species *species,
                                const sward_patch_desc *desc, uint32_t room, sward_error *error)
{
    if (!sward_check_given(desc, "the patch description", error) || !check_desc(desc, error)) {
        return NULL;
    }
    sward_spot middle = sward_spot_of(desc->origin[0], desc->origin[2]);
    planter sower = {
        .desc = desc,
        .key = sward_hash_point(species->params.key, (uint32_t)middle.cell_x << 16 | middle.x,
                                (uint32_t)middle.cell_z << 16 | middle.z),
        .density = desc->density > 0.0f ? desc->density : species->desc.density,
        .middle_cell = {middle.cell_x, middle.cell_z},
    };
    double count =
        desc->planting == SWARD_PLANT_OVER_AREA ? plant_over_area(&sower) : desc->vertex_count;
    if (count > room) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT,
                        "the patch would have %.0f blades, but the species has room for %u more",
                        count, room);
        return NULL;
    }
    sward_patch *patch =
        sward_allocate(allocator, sizeof *patch + (size_t)count * sizeof(sward_root), error);
    if (patch) {
        patch->root_count = (uint32_t)count;
        memcpy(patch->middle_cell, sower.middle_cell, sizeof patch->middle_cell);
    }
    if (patch && !fill_patch(allocator, &sower, patch, error)) {
        sward_patch_destroy(allocator, patch);
        return NULL;
    }
    return patch;
}

void sward_patch_destroy(const sward_allocator *allocator, sward_patch *patch)
{
    sward_release(allocator, patch->groups);
    sward_release(allocator, patch);
}

const sward_root_group *sward_patch_find(const sward_patch *patch, int32_t cell_x, int32_t cell_z)
{
    const uint32_t key = cell_key(patch->middle_cell, cell_x, cell_z);
    uint32_t first = 0;
    for (uint32_t end = patch->group_count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        const int32_t *cell = patch->groups[middle].cell;
        const bool before = cell_key(patch->middle_cell, cell[0], cell[1]) < key;
        first = before ? middle + 1 : first;
        end = before ? end : middle;
    }
    const sward_root_group *group = patch->groups + first;
    return first < patch->group_count && group->cell[0] == cell_x && group->cell[1] == cell_z
               ? group
               : NULL;
}
