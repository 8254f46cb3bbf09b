#include <sward/shader_data.h>

#include "base/error.h"
#include "forces/wind.h"
#include "world/light.h"
#include "world/view.h"
#include "world/world.h"

#include <assert.h>

// std140 starts every struct on a multiple of 16 bytes, where C would pack it.
static_assert(sizeof(sward_grid_axis) % 16 == 0, "std140");
static_assert(sizeof(sward_wind_params) % 16 == 0, "std140");
static_assert(sizeof(sward_view_params) % 16 == 0, "std140");
static_assert(sizeof(sward_species_params) % 16 == 0, "std140");

bool sward_world_scene_params(const sward_world *world, const sward_view *view,
                              const sward_light *light, sward_scene_params *params,
                              sward_error *error)
{
    if (!sward_check_given(view, "the view", error) ||
        !sward_check_given(light, "the light", error) ||
        !sward_make_view_params(view, &params->view, error) ||
        !sward_make_light_params(light, &params->light, error)) {
        return false;
    }
    double origin[3];
    sward_shader_origin(view, origin);
    params->wind = sward_wind_params_at(&world->wind, world->time, origin);
    params->ground = world->ground.grid;
    return true;
}

bool sward_world_species_params(const sward_world *world, sward_species_id species,
                                sward_species_params *params, sward_error *error)
{
    if (!sward_world_check_species(world, species, error)) {
        return false;
    }
    *params = sward_layer_params(&world->layers[species.number - 1]);
    return true;
}

const sward_texture *sward_world_texture(const sward_world *world, sward_species_id species,
                                         sward_texture_slot slot)
{
    if (slot >= SWARD_TEXTURE_DENSITY && !sward_world_check_species(world, species, NULL)) {
        return NULL;
    }
    switch (slot) {
    case SWARD_TEXTURE_HEIGHT:
        return &world->ground.samples;
    case SWARD_TEXTURE_HEIGHT_BOUNDS:
        return &world->ground.bounds;
    case SWARD_TEXTURE_WIND_NOISE:
        return &world->wind_noise;
    case SWARD_TEXTURE_DENSITY:
        return &world->layers[species.number - 1].density.samples;
    case SWARD_TEXTURE_DENSITY_BOUNDS:
        return &world->layers[species.number - 1].density.bounds;
    case SWARD_TEXTURE_GRADIENT:
        return &world->layers[species.number - 1].species.gradient;
    case SWARD_TEXTURE_MASK:
        return &world->layers[species.number - 1].species.mask;
    default:
        return NULL;
    }
}
