#include "host/relief.h"

#include "host/fail.h"

#include <stdlib.h>
#include <sward/stands.h>

static uint8_t signed_byte(float value)
{
    return (uint8_t)(128.0f + 127.0f * sward_clamp(value, -1.0f, 1.0f));
}

// m by which a sample that many places away lies higher. Past an edge, and in a hole, it is level.
static float rise_to(const sward_texture *heights, size_t column, size_t row, int across, int down)
{
    const float *own = (const float *)heights->texels + row * heights->width + column;
    if (column + (size_t)across >= heights->width || row + (size_t)down >= heights->height) {
        return 0.0f;
    }
    const float other = own[across + down * (ptrdiff_t)heights->width];
    return other == SWARD_HOLE ? 0.0f : other - *own;
}

static void add_shape(const host_overview *overview, uint8_t (*texels)[4])
{
    const sward_texture *heights = &overview->texture;
    const float spacing[] = {(float)(overview->area.extent[0] / heights->width),
                             (float)(overview->area.extent[1] / heights->height)};

    // Two samples each way smooth over the steps of a fine 8-bit map.
    const int near = spacing[0] < 3.0f ? 2 : 1;
    const int far = 5 * near;
    for (size_t row = 0; row < heights->height; ++row) {
        for (size_t column = 0; column < heights->width; ++column, ++texels) {
            float falls[2];
            float hollow = 0.0f;
            for (int axis = 0; axis < 2; ++axis) {
                const int x = !axis;
                falls[axis] = (rise_to(heights, column, row, -near * x, -near * axis) -
                               rise_to(heights, column, row, near * x, near * axis)) /
                              (2.0f * (float)near * spacing[axis]);
                hollow += (rise_to(heights, column, row, -far * x, -far * axis) +
                           rise_to(heights, column, row, far * x, far * axis)) /
                          ((float)far * spacing[axis]);
            }
            const float length = sqrtf(1.0f + falls[0] * falls[0] + falls[1] * falls[1]);
            (*texels)[0] = signed_byte(falls[0] / length);
            (*texels)[1] = signed_byte(falls[1] / length);
            (*texels)[2] = signed_byte(-hollow);
        }
    }
}

static bool has_crown(const sward_tree_model *model)
{
    const sward_tree_mesh *mesh = model->lods;
    for (uint32_t i = 0; model->height > 4.0f && i < mesh->vertex_count; ++i) {
        if (mesh->vertices[i].leaf) {
            return true;
        }
    }
    return false;
}

// The map's column or row under one of the ground's, or SIZE_MAX.
static size_t index_under(const host_overview *map, const host_overview *ground, size_t axis,
                          size_t index)
{
    const uint32_t counts[] = {axis ? map->texture.height : map->texture.width,
                               axis ? ground->texture.height : ground->texture.width};
    if (!isfinite(map->area.extent[0] + ground->area.extent[0])) {
        return 0;
    }
    const double share = (ground->area.origin[axis] - map->area.origin[axis] +
                          ground->area.extent[axis] * ((double)index + 0.5) / counts[1]) /
                         map->area.extent[axis];
    return share >= 0.0 && share < 1.0 ? (size_t)(share * counts[0]) : SIZE_MAX;
}

// `fullest` is the square metres of crown over each of ground under a full map.
static void add_crowns(const host_overview *ground, const host_overview *map, float fullest,
                       uint8_t (*texels)[4])
{
    float covers[UINT8_MAX + 1];
    for (size_t i = 0; i <= UINT8_MAX; ++i) {
        covers[i] = 1.0f - expf(-fullest * (float)i / UINT8_MAX);
    }
    size_t columns[SWARD_MAX_OVERVIEW_SIDE];
    for (size_t i = 0; i < ground->texture.width; ++i) {
        columns[i] = index_under(map, ground, 0, i);
    }
    for (size_t row = 0; row < ground->texture.height; ++row) {
        const size_t own_row = index_under(map, ground, 1, row);
        for (size_t i = 0; own_row != SIZE_MAX && i < ground->texture.width; ++i) {
            const uint8_t *density =
                (const uint8_t *)map->texture.texels + own_row * map->texture.width;
            uint8_t *cover = &texels[row * ground->texture.width + i][3];
            *cover += (uint8_t)((float)(UINT8_MAX - *cover) *
                                covers[columns[i] == SIZE_MAX ? 0 : density[columns[i]]]);
        }
    }
}

host_relief host_relief_create(host_device *host, const sward_world *world,
                               const host_overview *heights, const sward_overview *overviews)
{
    host_relief relief = {.area = heights->area, .tree_radius = SWARD_MAX_TREE_RADIUS};
    sward_texture texture = heights->texture;
    uint8_t(*texels)[4] = host_allocate(texture.size, 1);
    add_shape(heights, texels);
    for (uint32_t number = 1; overviews && number <= sward_world_species_count(world); ++number) {
        sward_tree_model model;
        const sward_species_id species = {number};
        if (sward_world_tree_model(world, species, &model, NULL) && has_crown(&model)) {
            const host_overview map =
                host_overview_of(world, sward_map_of_density(species), &overviews[number]);
            const float spread = model.params.spread;
            add_crowns(heights, &map, 1.5f * spread * spread * model.density, texels);
            host_overview_destroy(&map);
            relief.tree_radius = fminf(relief.tree_radius, model.params.radius);
        }
    }
    texture.format = SWARD_TEXEL_RGBA8_UNORM;
    texture.texels = texels;
    relief.image = host->api->image_upload(host, &texture);
    free(texels);
    return relief;
}
