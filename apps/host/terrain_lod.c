#include "host/terrain_lod.h"

#include "host/fail.h"

#include <float.h>
#include <stdlib.h>
#include <sward/shader/bounds.h>

enum {
    ENDLESS_REACH = 16384 // Samples that are drawn each way on ground that has no edge.
};

// Roots follow the full-detail surface. A quad this small shows no gap, whatever its error.
static const float least_quad_pixels = 6.0f;

static float height_at(const sward_texture *heights, uint32_t column, uint32_t row)
{
    column = column < heights->width ? column : heights->width - 1;
    row = row < heights->height ? row : heights->height - 1;
    return ((const float *)heights->texels)[(size_t)row * heights->width + column];
}

static uint32_t nodes_along(uint32_t samples, uint32_t level)
{
    return (samples - 1) / ((uint32_t)TERRAIN_PATCH_QUADS << level) + 1;
}

// Its error is how far the next finer level's samples lie from its quads' sides and diagonals.
static host_terrain_node measure(const sward_texture *heights, uint32_t level, uint32_t column,
                                 uint32_t row)
{
    const uint32_t span = (uint32_t)TERRAIN_PATCH_QUADS << level;
    const uint32_t half = 1u << level >> 1;
    host_terrain_node node = {INFINITY, -INFINITY, 0.0f};
    for (uint32_t z = row * span; z <= (row + 1) * span; z += half + !half) {
        for (uint32_t x = column * span; x <= (column + 1) * span; x += half + !half) {
            const float height = height_at(heights, x, z);
            const float between = height_at(heights, x - (x & half), z - (z & half)) +
                                  height_at(heights, x + (x & half), z + (z & half));
            node.error = sward_max(node.error, fabsf(height - 0.5f * between));
            node.lowest = height == SWARD_HOLE ? node.lowest : sward_min(node.lowest, height);
            node.highest = sward_max(node.highest, height);
        }
    }
    return node;
}

static void add_level(host_terrain_lod *lod, const sward_texture *heights, uint32_t level)
{
    const uint32_t columns = lod->columns[level] = nodes_along(heights->width, level);
    const uint32_t count = columns * nodes_along(heights->height, level);
    host_terrain_node *nodes = lod->levels[level] = host_allocate(count, sizeof *nodes);
    for (uint32_t i = 0; i < count; ++i) {
        nodes[i] = measure(heights, level, i % columns, i / columns);
    }
    for (uint32_t row = 0; level > 0 && row < nodes_along(heights->height, level - 1); ++row) {
        for (uint32_t column = 0; column < lod->columns[level - 1]; ++column) {
            const host_terrain_node *child =
                &lod->levels[level - 1][row * lod->columns[level - 1] + column];
            host_terrain_node *parent = &nodes[row / 2 * columns + column / 2];
            *parent = (host_terrain_node){fminf(parent->lowest, child->lowest),
                                          fmaxf(parent->highest, child->highest),
                                          fmaxf(parent->error, child->error)};
        }
    }
}

host_terrain_lod host_terrain_lod_create(const sward_map_desc *ground, const host_overview *heights)
{
    host_terrain_lod lod = {*ground, heights->stride, .tolerance = 1.5f,
                            .patches = host_allocate(HOST_MAX_PATCHES, sizeof(terrain_patch))};
    const uint32_t side = heights->texture.width > heights->texture.height
                              ? heights->texture.width
                              : heights->texture.height;
    do {
        add_level(&lod, &heights->texture, lod.level_count);
    } while (nodes_along(side, lod.level_count++) > 1);
    const float *samples = heights->texture.texels;
    for (size_t i = 0; i < heights->texture.size / sizeof *samples; ++i) {
        lod.has_holes |= samples[i] == SWARD_HOLE;
    }
    return lod;
}

void host_terrain_lod_destroy(const host_terrain_lod *lod)
{
    for (uint32_t level = 0; level < lod->level_count; ++level) {
        free(lod->levels[level]);
    }
    free(lod->patches);
}

void host_terrain_lod_follow(host_terrain_lod *lod, const sward_texture *cells)
{
    if (lod->ground.columns ||
        (lod->version[0] == cells->identity && lod->version[1] == cells->revision)) {
        return;
    }
    lod->version[0] = cells->identity;
    lod->version[1] = cells->revision;
    lod->is_level = true;
    const float level = host_terrain_whole(lod).lowest;
    const sward_vec4 *records = cells->texels;
    for (size_t i = 0; i < cells->size / sizeof *records; ++i) {
        lod->is_level &= records[i].w == 0.0f || (records[i].x == level && records[i].y == level);
    }
}

// Of the patch with that first sample and stride. Where the observer's window holds finer samples
// than the overview has, it may have any error.
static host_terrain_node node_at(const host_terrain_lod *lod, int32_t column, int32_t row,
                                 int32_t stride, bool is_held)
{
    host_terrain_node node = host_terrain_whole(lod);
    uint32_t level = 0;
    while (lod->overview_stride << level < (uint32_t)stride) {
        ++level;
    }
    if (lod->ground.columns && level < lod->level_count) {
        const uint32_t span = TERRAIN_PATCH_QUADS * lod->overview_stride << level;
        node = lod->levels[level]
                          [(uint32_t)row / span * lod->columns[level] + (uint32_t)column / span];
    }

    // An overview can miss a peak between its samples, and an endless one any edit.
    const float unseen = lod->ground.columns
                             ? 2.0f * (float)((lod->overview_stride - 1) * lod->ground.spacing[0])
                             : 100.0f;
    const bool has_finer = !lod->ground.columns || (level == 0 && lod->overview_stride > 1);
    const bool is_measured = has_finer ? !is_held || lod->is_level : level < lod->level_count;
    return (host_terrain_node){node.lowest - unseen, node.highest + unseen,
                               is_measured ? node.error : INFINITY};
}

static bool is_in_window(const sward_grid_axis *axis, int32_t first, int32_t span)
{
    return first <= axis->first_sample + axis->last_sample && first + span >= axis->first_sample;
}

typedef struct patch_search {
    const host_terrain_lod *lod;
    const sward_view_params *view;
    const sward_grid *window;
    double map_origin[2]; // m from the shader origin
    terrain_params drawn;
    host_patch_list list;
} patch_search;

// Lists the patch or its quarters. `coarser` is the error of the patch that it is a quarter of.
// NOLINTNEXTLINE(misc-no-recursion): at most twenty deep.
static void find_patches(patch_search *search, int32_t column, int32_t row, int32_t stride,
                         float coarser)
{
    if (column >= search->drawn.last_column || row >= search->drawn.last_row ||
        search->list.count == HOST_MAX_PATCHES) {
        return;
    }
    const sward_view_params *view = search->view;
    const double *spacing = search->lod->ground.spacing;
    const int32_t span = TERRAIN_PATCH_QUADS * stride;
    const sward_grid *window = search->window;
    const bool is_held =
        is_in_window(&window->x, column, span) && is_in_window(&window->z, row, span);
    const host_terrain_node node = node_at(search->lod, column, row, stride, is_held);
    const sward_box box = {
        .low_x = (float)(search->map_origin[0] + column * spacing[0]),
        .low_y = node.lowest - view->origin_height,
        .low_z = (float)(search->map_origin[1] + row * spacing[1]),
        .high_x = (float)(search->map_origin[0] + (column + span) * spacing[0]),
        .high_y = node.highest - view->origin_height,
        .high_z = (float)(search->map_origin[1] + (row + span) * spacing[1]),
    };
    const float quad = (float)(stride * fmax(spacing[0], spacing[1]));
    if (box.low_y > box.high_y ||
        !sward_box_in_frustum(*view, box, view->for_shadows ? quad : 0.01f)) {
        return;
    }

    const float pixel = sward_pixel_at(*view, sward_box_distance(box, view->lod_eye));
    if (stride > 1 && quad > least_quad_pixels * pixel &&
        node.error > search->lod->tolerance * pixel) {
        const int32_t nearest = (2.0f * view->lod_eye.x > box.low_x + box.high_x) +
                                2 * (2.0f * view->lod_eye.z > box.low_z + box.high_z);
        for (int32_t i = 0; i < 4; ++i) {
            find_patches(search, column + (i ^ nearest) % 2 * span / 2,
                         row + (i ^ nearest) / 2 * span / 2, stride / 2, node.error);
        }
        return;
    }

    // A neighbour may miss by what the eye lets pass, and this patch by its own error.
    const float farthest = pixel + view->pixel_angle * 1.5f * quad * TERRAIN_PATCH_QUADS;
    const float miss = fmaxf(search->lod->tolerance * farthest, fminf(coarser, 2.0f * quad));
    search->lod->patches[search->list.count++] =
        (terrain_patch){box.low_x,
                        box.low_z,
                        (float)spacing[0],
                        (float)spacing[1],
                        column,
                        row,
                        stride,
                        .error = fminf(miss, least_quad_pixels * farthest)};
}

// m from the shader origin to the map's first sample, along X or Z.
static double map_origin(const sward_map_desc *ground, const double origin[3], size_t axis)
{
    const double inset = ground->position == SWARD_SAMPLES_IN_CENTRES ? 0.5 : 0.0;
    return ground->origin[axis] + inset * ground->spacing[axis] - origin[2 * axis];
}

terrain_params host_terrain_params(const host_terrain_lod *lod, const sward_grid *window,
                                   const double origin[3])
{
    const sward_map_desc *ground = &lod->ground;
    const double *spacing = ground->spacing;
    const double at[] = {-map_origin(ground, origin, 0) / spacing[0],
                         -map_origin(ground, origin, 1) / spacing[1]};
    terrain_params params = {
        .window_place = {(float)(at[0] - window->x.first_sample),
                         (float)(at[1] - window->z.first_sample), (float)(1.0 / spacing[0]),
                         (float)(1.0 / spacing[1])},
        .last_column = (int32_t)ground->columns - 1,
        .last_row = (int32_t)ground->rows - 1,
        .overview_stride = (int32_t)lod->overview_stride,
    };
    if (!ground->columns) {
        params.first_column = 2 * (int32_t)(0.5 * at[0]) - ENDLESS_REACH;
        params.first_row = 2 * (int32_t)(0.5 * at[1]) - ENDLESS_REACH;
        params.last_column = params.first_column + 2 * ENDLESS_REACH;
        params.last_row = params.first_row + 2 * ENDLESS_REACH;
        params.finer_within = lod->is_level ? 0.0f : FLT_MAX;
    } else if (lod->overview_stride > 1) {
        params.finer_within =
            (float)(lod->overview_stride * fmax(spacing[0], spacing[1])) / least_quad_pixels;
    }
    return params;
}

host_patch_list host_terrain_patches(const host_terrain_lod *lod, const sward_scene_params *scene,
                                     const double origin[3])
{
    patch_search search = {
        lod,
        &scene->view,
        &scene->ground,
        {map_origin(&lod->ground, origin, 0), map_origin(&lod->ground, origin, 1)},
        host_terrain_params(lod, &scene->ground, origin),
        {lod->patches, 0}};
    find_patches(&search, search.drawn.first_column, search.drawn.first_row,
                 SWARD_MAX_MAP_IMAGE_SIDE / TERRAIN_PATCH_QUADS, INFINITY);
    return search.list;
}
