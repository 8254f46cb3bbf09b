#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "forces/wind.h"

sward_world_desc sward_default_world_desc(void)
{
    return (sward_world_desc){.seed = 1};
}

sward_world *sward_world_create(const sward_world_desc *desc, sward_error *error)
{
    if (!sward_check_given(desc, "the world description", error)) {
        return NULL;
    }
    sward_world *world = sward_allocate(&desc->allocator, sizeof *world, error);
    if (!world) {
        return NULL;
    }
    world->store.allocator = desc->allocator;
    world->seed = desc->seed;
    world->wind = sward_default_wind();
    if (!sward_world_set_heightmap(world, NULL, error) ||
        !sward_make_wind_noise(&world->store, &world->wind_noise, error)) {
        sward_world_destroy(world);
        return NULL;
    }
    return world;
}

void sward_world_destroy(sward_world *world)
{
    if (!world) {
        return;
    }
    for (uint32_t i = 0; i < world->layer_count; ++i) {
        sward_layer_destroy(&world->store, &world->layers[i]);
    }
    sward_map_destroy(&world->store, &world->ground);
    sward_texture_destroy(&world->store, &world->wind_noise);
    sward_release(&world->store.allocator, world);
}

bool sward_world_set_heightmap(sward_world *world, const sward_heightmap *map, sward_error *error)
{
    return sward_map_set_heights(&world->store, &world->ground, map, error);
}

bool sward_world_ground_height(const sward_world *world, double x, double z, float *height)
{
    if (!(fabs(x) <= SWARD_MAX_COORDINATE && fabs(z) <= SWARD_MAX_COORDINATE)) {
        return false;
    }
    sward_ground_point point =
        sward_ground_at(world->ground.grid, sward_map_samples(&world->ground), sward_spot_of(x, z));
    if (point.inside) {
        *height = point.height;
    }
    return point.inside;
}

bool sward_world_set_wind(sward_world *world, const sward_wind *wind, sward_error *error)
{
    if (!sward_check_given(wind, "the wind", error) || !sward_check_wind(wind, error)) {
        return false;
    }
    world->wind = *wind;
    return true;
}

bool sward_world_set_time(sward_world *world, double seconds, sward_error *error)
{
    if (!sward_check_ranges(&(sward_range_check){"the time", seconds, -1e10, 1e10}, 1, error)) {
        return false;
    }
    world->time = seconds;
    return true;
}

bool sward_world_check_species(const sward_world *world, sward_species_id species,
                               sward_error *error)
{
    return (species.number >= 1 && species.number <= world->layer_count) ||
           SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the world has no species %u", species.number);
}

static bool describe_species(sward_world *world, uint32_t number, const sward_species_desc *desc,
                             sward_error *error)
{
    uint32_t key = sward_hash(sward_hash(world->seed) + number);
    return sward_species_set(&world->store, &world->layers[number - 1].species, key, desc, error);
}

sward_species_id sward_world_add_species(sward_world *world, const sward_species_desc *desc,
                                         sward_error *error)
{
    if (world->layer_count == SWARD_MAX_SPECIES) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "a world holds at most %d species",
                        SWARD_MAX_SPECIES);
        return (sward_species_id){0};
    }
    sward_layer *layer = &world->layers[world->layer_count];
    if (!describe_species(world, world->layer_count + 1, desc, error) ||
        !sward_map_set_density(&world->store, &layer->density, NULL, error)) {
        sward_layer_destroy(&world->store, layer);
        return (sward_species_id){0};
    }
    return (sward_species_id){++world->layer_count};
}

bool sward_world_change_species(sward_world *world, sward_species_id species,
                                const sward_species_desc *desc, sward_error *error)
{
    return sward_world_check_species(world, species, error) &&
           describe_species(world, species.number, desc, error);
}

uint32_t sward_world_species_count(const sward_world *world)
{
    return world->layer_count;
}

bool sward_world_set_density_map(sward_world *world, sward_species_id species,
                                 const sward_density_map *map, sward_error *error)
{
    return sward_world_check_species(world, species, error) &&
           sward_map_set_density(&world->store, &world->layers[species.number - 1].density, map,
                                 error);
}

bool sward_world_visit_plants(const sward_world *world, sward_species_id species,
                              const double min[2], const double max[2], sward_plant_visitor *visit,
                              void *user, sward_error *error)
{
    if (!visit) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the visitor is NULL");
    }
    return sward_world_check_species(world, species, error) &&
           sward_layer_visit(&world->layers[species.number - 1], &world->ground, min, max, visit,
                             user, error);
}
