#include "host/canopy.h"

#include "host/fail.h"
#include "host/overview.h"

#include <stdlib.h>
#include <sward/stands.h>

enum {
    MAX_SIDE = 768
};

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

// Adds square metres of crown over each of ground.
static void add_crowns(float *crowns, uint32_t side, sward_map_area area, const host_overview *map,
                       float fullest)
{
    for (size_t texel = 0; texel < (size_t)side * side; ++texel) {
        const size_t index[] = {texel % side, texel / side};
        double share[2] = {0.0, 0.0};
        for (size_t axis = 0; axis < 2 && isfinite(map->area.extent[0] + area.extent[0]); ++axis) {
            share[axis] = (area.origin[axis] - map->area.origin[axis] +
                           area.extent[axis] * ((double)index[axis] + 0.5) / side) /
                          map->area.extent[axis];
        }
        if (fmin(share[0], share[1]) >= 0.0 && fmax(share[0], share[1]) < 1.0) {
            const sward_texture *density = &map->texture;
            const uint8_t *row = (const uint8_t *)density->texels +
                                 (size_t)(share[1] * density->height) * density->width;
            crowns[texel] += fullest * (float)row[(size_t)(share[0] * density->width)] / UINT8_MAX;
        }
    }
}

host_canopy host_canopy_create(host_device *host, const sward_world *world,
                               const sward_overview *overviews, sward_map_area ground)
{
    const bool is_endless = ground.extent[0] == 0.0;
    ground = is_endless ? (sward_map_area){.extent = {INFINITY, INFINITY}} : ground;
    host_canopy canopy = {.area = ground, .radius = SWARD_MAX_TREE_RADIUS};
    const uint32_t side = overviews && !is_endless ? MAX_SIDE : 1;
    float *crowns = host_allocate((size_t)side * side, sizeof *crowns);
    for (uint32_t number = 1; overviews && number <= sward_world_species_count(world); ++number) {
        sward_tree_model model;
        const sward_species_id species = {number};
        if (sward_world_tree_model(world, species, &model, NULL) && has_crown(&model)) {
            const host_overview map =
                host_overview_of(world, sward_map_of_density(species), &overviews[number]);
            const float spread = model.params.spread;
            add_crowns(crowns, side, ground, &map, 1.5f * spread * spread * model.density);
            host_overview_destroy(&map);
            canopy.radius = fminf(canopy.radius, model.params.radius);
        }
    }

    uint8_t *cover = host_allocate((size_t)side * side, 1);
    for (size_t i = 0; i < (size_t)side * side; ++i) {
        cover[i] = (uint8_t)(UINT8_MAX * (1.0f - expf(-crowns[i])));
    }
    const sward_texture texture = {cover, (size_t)side * side, side, side, .levels = 1};
    canopy.cover = host->api->image_upload(host, &texture);
    free(cover);
    free(crowns);
    return canopy;
}
