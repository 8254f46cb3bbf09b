// The calls of sward/shader_data.h and sward/cells.h.
#include "base/error.h"
#include "grass/cell_list.h"
#include "world/light.h"
#include "world/view.h"
#include "world/world.h"

#include <assert.h>

// std140 starts every struct on a multiple of 16 bytes, where C would pack it.
static_assert(sizeof(sward_grid_axis) % 16 == 0, "std140");
static_assert(sizeof(sward_grid) % 16 == 0, "std140");
static_assert(sizeof(sward_wind_params) % 16 == 0, "std140");
static_assert(sizeof(sward_scar_params) % 16 == 0, "std140");
static_assert(sizeof(sward_trail_params) % 16 == 0, "std140");
static_assert(sizeof(sward_view_params) % 16 == 0, "std140");
static_assert(sizeof(sward_model_params) % 16 == 0, "std140");
static_assert(sizeof(sward_species_params) % 16 == 0, "std140");

sward_vec4 sward_image_place(sward_map_area area, const double origin[3])
{
    return (sward_vec4){(float)((origin[0] - area.origin[0]) / area.extent[0]),
                        (float)((origin[2] - area.origin[1]) / area.extent[1]),
                        (float)(1.0 / area.extent[0]), (float)(1.0 / area.extent[1])};
}

static const sward_observer *observer_for(const sward_world *world, const sward_view *view,
                                          sward_error *error)
{
    sward_observer_id id = sward_world_observer_for(world, view, error);
    return id.number ? sward_world_find_observer(world, id, error) : NULL;
}

static sward_grid grid_of(const sward_observer *observer, size_t map)
{
    const sward_window *window = &observer->holds[map].window;
    return window->map ? window->grid : SWARD_EMPTY_GRID;
}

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
    const sward_observer *observer = observer_for(world, view, error);
    if (!observer) {
        return false;
    }
    double origin[3];
    sward_shader_origin(view, origin);
    params->wind = (sward_wind_params){0};
    sward_weather_params(&world->weather, world->time, origin, &params->wind);
    sward_wind_sources_params(&world->wind_sources, origin, SWARD_MAX_TREE_RADIUS, &params->wind);
    params->scar = sward_scar_window_params(&observer->scars, &world->scars, origin);
    params->trail = sward_trail_map_params(&observer->trails, world->clock, origin);
    params->trail.image_place = world->trail_image.texels
                                    ? sward_image_place(world->trail_area, origin)
                                    : (sward_vec4){.x = -1.0f};
    params->ground = grid_of(observer, 0);
    return true;
}

bool sward_world_species_params(const sward_world *world, const sward_view *view,
                                sward_species_id species, sward_species_params *params,
                                sward_error *error)
{
    const sward_observer *observer = observer_for(world, view, error);
    if (!observer || !sward_world_check_species(world, species, error)) {
        return false;
    }
    const sward_layer *layer = &world->layers[species.number - 1];
    double origin[3];
    sward_shader_origin(view, origin);
    *params = sward_layer_params(layer);
    params->density_grid = grid_of(observer, species.number);
    params->color_place = sward_image_place(layer->species.desc.color_area, origin);
    return true;
}

bool sward_world_make_blanks(sward_world *world, sward_error *error)
{
    for (size_t slot = 0; slot < SWARD_TEXTURE_SLOT_COUNT; ++slot) {
        const bool whole_numbers = slot == SWARD_TEXTURE_PLANTS || slot == SWARD_TEXTURE_SCARS ||
                                   slot == SWARD_TEXTURE_TRAILS;
        world->blanks[slot] = (sward_texture){
            .width = 1 << SWARD_CLEARING_SHIFT,
            .height = 1 << SWARD_CLEARING_SHIFT,
            .layers = slot == SWARD_TEXTURE_MODEL,
            .levels = 1,
            .format = whole_numbers ? SWARD_TEXEL_RGBA32_UINT : SWARD_TEXEL_RGBA8_UNORM,
        };
        if (!sward_texture_allocate(&world->store, &world->blanks[slot], error)) {
            return false;
        }
    }
    return true;
}

static const sward_texture *observer_texture(const sward_observer *observer,
                                             sward_species_id species, sward_texture_slot slot)
{
    const sward_window *window =
        &observer->holds[sward_slot_follows_species(slot) ? species.number : 0].window;
    if (slot == SWARD_TEXTURE_SCARS || slot == SWARD_TEXTURE_TRAILS) {
        return slot == SWARD_TEXTURE_SCARS ? &observer->scars.atlas.texture
                                           : &observer->trails.texture;
    }
    if (slot == SWARD_TEXTURE_CLEARINGS) {
        return &window->clearings.texture;
    }
    return slot == SWARD_TEXTURE_HEIGHT || slot == SWARD_TEXTURE_DENSITY ? &window->samples
                                                                         : &window->records;
}

static const sward_texture *species_texture(const sward_layer *layer, sward_texture_slot slot)
{
    switch (slot) {
    case SWARD_TEXTURE_GRADIENT:
        return layer->kit ? &layer->kit->gradient : &layer->species.gradient;
    case SWARD_TEXTURE_MASK:
        return &layer->species.mask;
    case SWARD_TEXTURE_COLOR_MAP:
        return &layer->species.color_map;
    case SWARD_TEXTURE_PLANTS:
        return layer->kit ? &layer->kit->packed : &layer->roots;
    default:
        return layer->kit ? &layer->kit->texture : NULL;
    }
}

const sward_texture *sward_world_texture(const sward_world *world, sward_observer_id observer,
                                         sward_species_id species, sward_texture_slot slot)
{
    const sward_observer *owner = sward_world_find_observer(world, observer, NULL);
    if ((unsigned)slot >= SWARD_TEXTURE_SLOT_COUNT ||
        (sward_slot_follows_observer(slot) && !owner) ||
        (sward_slot_follows_species(slot) && !sward_world_check_species(world, species, NULL))) {
        return NULL;
    }
    const sward_texture *shared[] = {&world->weather.noise.texture, &world->scatter_noise,
                                     &world->trail_image};
    const sward_texture *texture = slot >= SWARD_TEXTURE_WIND_NOISE
                                       ? shared[slot - SWARD_TEXTURE_WIND_NOISE]
                                   : sward_slot_follows_observer(slot)
                                       ? observer_texture(owner, species, slot)
                                       : species_texture(&world->layers[species.number - 1], slot);
    return texture && texture->texels ? texture : &world->blanks[slot];
}

static const sward_kit *find_kit(const sward_world *world, sward_species_id species,
                                 sward_error *error)
{
    if (!sward_world_check_species(world, species, error)) {
        return NULL;
    }
    const sward_layer *layer = &world->layers[species.number - 1];
    if (sward_layer_check_loaded(layer, error) && !layer->kit) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "species %u is not modelled", species.number);
    }
    return layer->kit;
}

bool sward_world_cell_mesh(const sward_world *world, sward_species_id species, uint32_t lod,
                           sward_cell_mesh *mesh, sward_error *error)
{
    const sward_kit *kit = find_kit(world, species, error);
    if (!kit || !sward_check_ranges(&(sward_range_check){"the LOD", lod, 0, SWARD_MODEL_LODS - 1},
                                    1, error)) {
        return false;
    }
    *mesh = kit->meshes[lod];
    return true;
}

bool sward_world_list_cells(const sward_world *world, const sward_view *view,
                            sward_species_id species, sward_cell_list *list, sward_error *error)
{
    const sward_light light = sward_default_light();
    sward_scene_params scene;
    sward_species_params params;
    if (!find_kit(world, species, error) ||
        !sward_world_scene_params(world, view, &light, &scene, error) ||
        !sward_world_species_params(world, view, species, &params, error)) {
        return false;
    }
    const sward_hold *holds = observer_for(world, view, error)->holds;
    return sward_list_cells(&scene, &params, &holds->window, &holds[species.number].window, list,
                            error);
}
