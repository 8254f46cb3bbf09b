#include "grass/layer.h"

#include "base/error.h"

#include <sward/shader/traits.h>

typedef struct plant_search {
    sward_species_params species;
    sward_grid ground;
    sward_samples heights;
    sward_samples density;
    const double *min;
    const double *max;
    sward_plant_visitor *visit;
    void *user;
} plant_search;

sward_species_params sward_layer_params(const sward_layer *layer)
{
    sward_species_params params = layer->species.params;
    params.density_grid = layer->density.grid;
    return params;
}

static double coordinate_of(int32_t cell, uint32_t steps)
{
    return (cell + (double)steps / SWARD_CELL_STEPS) * SWARD_CELL_SIZE;
}

// Returns false once the visitor has had enough.
static bool visit_cell(const plant_search *search, int32_t cell_x, int32_t cell_z)
{
    uint32_t ranks = sward_ranks_below(search->species.rank_limit,
                                       sward_cell_hash(search->species.key, cell_x, cell_z));
    for (uint32_t rank = 0; rank < ranks; ++rank) {
        sward_site site = sward_place(search->species, search->ground, search->heights,
                                      search->density, cell_x, cell_z, rank);
        double x = coordinate_of(cell_x, site.spot.x);
        double z = coordinate_of(cell_z, site.spot.z);
        if (!sward_site_is_grown(site) || x < search->min[0] || x >= search->max[0] ||
            z < search->min[1] || z >= search->max[1]) {
            continue;
        }
        sward_traits traits = sward_traits_of(search->species, site);
        sward_plant plant = {
            .position = {x, site.ground.height, z},
            .height = traits.height,
            .width = traits.width,
            .cell = {cell_x, cell_z},
            .rank = rank,
        };
        if (!search->visit(&plant, search->user)) {
            return false;
        }
    }
    return true;
}

bool sward_layer_visit(const sward_layer *layer, const sward_map *ground, const double min[2],
                       const double max[2], sward_plant_visitor *visit, void *user,
                       sward_error *error)
{
    const sward_range_check checks[] = {
        {"the box's least x", min[0], -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE},
        {"the box's least z", min[1], -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE},
        {"the box's width", max[0] - min[0], 0, SWARD_MAX_QUERY_SIDE},
        {"the box's depth", max[1] - min[1], 0, SWARD_MAX_QUERY_SIDE},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        return false;
    }

    const plant_search search = {
        .species = sward_layer_params(layer),
        .ground = ground->grid,
        .heights = sward_map_samples(ground),
        .density = sward_map_samples(&layer->density),
        .min = min,
        .max = max,
        .visit = visit,
        .user = user,
    };
    for (int32_t z = sward_cell_of(min[1]); coordinate_of(z, 0) < max[1]; ++z) {
        for (int32_t x = sward_cell_of(min[0]); coordinate_of(x, 0) < max[0]; ++x) {
            if (sward_map_touches(ground->grid, x, z) &&
                sward_map_touches(layer->density.grid, x, z) && !visit_cell(&search, x, z)) {
                return true;
            }
        }
    }
    return true;
}

void sward_layer_destroy(sward_texture_store *store, sward_layer *layer)
{
    sward_species_destroy(store, &layer->species);
    sward_map_destroy(store, &layer->density);
}
