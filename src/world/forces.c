// The calls of sward/trampling.h, sward/cutting.h and sward/fire.h.
#include "world/world.h"

#include "base/error.h"
#include "forces/cutting.h"

#include <string.h>

sward_body_id sward_world_add_body(sward_world *world, const sward_body_desc *desc,
                                   sward_error *error)
{
    return sward_bodies_add(&world->store.allocator, &world->bodies, desc, error);
}

bool sward_world_move_body(sward_world *world, sward_body_id body, const sward_body_pose *pose,
                           sward_error *error)
{
    return sward_bodies_move(&world->bodies, body, pose, false, error);
}

bool sward_world_teleport_body(sward_world *world, sward_body_id body, const sward_body_pose *pose,
                               sward_error *error)
{
    return sward_bodies_move(&world->bodies, body, pose, true, error);
}

bool sward_world_remove_body(sward_world *world, sward_body_id body, sward_error *error)
{
    return sward_bodies_remove(&world->bodies, body, error);
}

bool sward_world_set_trail_image(sward_world *world, sward_pixels image, sward_map_area area,
                                 sward_error *error)
{
    sward_texture *kept = &world->trail_image;
    if (!image.data) {
        sward_texture_destroy(&world->store, kept);
        return true;
    }
    if (!sward_check_pixels(image, "the trail image", error) ||
        !sward_check_area(area, "the trail image", error)) {
        return false;
    }
    if (kept->width != image.width || kept->height != image.height) {
        sward_texture fresh;
        if (!sward_texture_create(&world->store, SWARD_TEXEL_RGBA8_UNORM, image.width, image.height,
                                  &fresh, error)) {
            return false;
        }
        sward_texture_destroy(&world->store, kept);
        *kept = fresh;
    }
    memcpy(sward_texture_change(kept,
                                sward_rect_at(0, 0, (int32_t)image.width, (int32_t)image.height)),
           image.data, kept->size);
    world->trail_area = area;
    return true;
}

// Nothing is kept of what lies off the ground, unless a patch could be there.
static bool make_stencil(const sward_world *world, const sward_swath *swath, sward_stencil *stencil,
                         sward_error *error)
{
    bool has_patches = false;
    for (uint32_t i = 0; i < world->layer_count; ++i) {
        has_patches |= world->layers[i].patches != NULL;
    }
    if (!sward_make_stencil(swath, stencil, error)) {
        return false;
    }
    stencil->cells = has_patches ? stencil->cells
                                 : sward_rect_overlap(stencil->cells, world->maps->layout.cells);
    return true;
}

bool sward_world_cut(sward_world *world, const sward_swath *swath, float height,
                     sward_harvest *harvest, sward_error *error)
{
    const sward_land land = sward_world_land(world);
    sward_stencil stencil;
    if (!make_stencil(world, swath, &stencil, error) ||
        !sward_check_ranges(
            &(sward_range_check){"the height of the cut", height, 0, SWARD_MAX_CUT_HEIGHT}, 1,
            error) ||
        (harvest && harvest->capacity > 0 &&
         !sward_check_given(harvest->clippings, "the harvest's list of clippings", error))) {
        return false;
    }
    sward_fire_refuel(&world->fire, stencil.cells);
    return sward_cut(&land, &stencil, height, harvest, error);
}

bool sward_world_set_regrowth(sward_world *world, float speed, sward_error *error)
{
    if (!sward_check_ranges(
            &(sward_range_check){"the speed of regrowth", speed, 0, SWARD_MAX_REGROWTH}, 1,
            error)) {
        return false;
    }
    world->scars.regrowth = llround(speed * 1e9);
    return true;
}

bool sward_world_ignite(sward_world *world, const sward_swath *swath, float *area,
                        sward_error *error)
{
    const sward_land land = sward_world_land(world);
    sward_stencil stencil;
    return make_stencil(world, swath, &stencil, error) &&
           sward_fire_ignite(&world->fire, &land, &stencil, area ? area : &(float){0}, error);
}

bool sward_world_extinguish(sward_world *world, const sward_swath *swath, sward_error *error)
{
    sward_stencil stencil;
    return (!swath || make_stencil(world, swath, &stencil, error)) &&
           sward_fire_extinguish(&world->fire, swath ? &stencil : NULL, error);
}

bool sward_world_burn(sward_world *world, const sward_swath *swath, sward_error *error)
{
    sward_stencil stencil;
    if (!make_stencil(world, swath, &stencil, error)) {
        return false;
    }
    sward_fire_refuel(&world->fire, stencil.cells);
    return sward_burn_stencil(&world->scars, &stencil, error) &&
           sward_fire_extinguish(&world->fire, &stencil, error);
}

bool sward_world_set_fire_speed(sward_world *world, float speed, sward_error *error)
{
    if (!sward_check_ranges(
            &(sward_range_check){"the fire's speed", speed, 0, SWARD_MAX_FIRE_SPEED}, 1, error)) {
        return false;
    }
    world->fire.speed = speed;
    return true;
}

// Returns false once the visitor has.
static bool visit_cell(const sward_world *world, const sward_fire_cell *cell, const double min[2],
                       const double max[2], sward_flame_visitor *visit, void *user)
{
    const float share = (float)SWARD_METRES / SWARD_MARKS;
    const float lead = sward_scars_params(&world->scars).fire_lead;
    sward_flame flames[SWARD_METRES] = {0};
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        const float age =
            (float)sward_ticks_since(&world->fire, cell->embers.lit_at[i]) / SWARD_FIRE_TICKS +
            lead;
        if (cell->embers.lit_at[i] && age < SWARD_EMBER_TIME) {
            flames[sward_metre_of(i)].area += share;
            flames[sward_metre_of(i)].heat += share * sward_fire_heat(age);
        }
    }
    for (size_t i = 0; i < SWARD_METRES; ++i) {
        const double *at = flames[i].position;
        flames[i].species.number = cell->species[i];
        sward_metre_position(cell->embers.key.place, i, cell->roots[i], flames[i].position);
        if (flames[i].area > 0.0f && at[0] >= min[0] && at[0] < max[0] && at[2] >= min[1] &&
            at[2] < max[1] && !visit(&flames[i], user)) {
            return false;
        }
    }
    return true;
}

static bool is_alight_in(const sward_fire_entry *entry, const double min[2], const double max[2])
{
    bool inside = entry->alight;
    for (size_t axis = 0; inside && axis < 2; ++axis) {
        const double corner = sward_coordinate_of(entry->cell->embers.key.place[axis], 0);
        inside = corner < max[axis] && corner + SWARD_CELL_SIZE > min[axis];
    }
    return inside;
}

bool sward_world_visit_flames(const sward_world *world, const double min[2], const double max[2],
                              sward_flame_visitor *visit, void *user, sward_error *error)
{
    const sward_fire *fire = &world->fire;
    if (!sward_check_box(min, max, error) ||
        !(visit || SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the visitor is NULL"))) {
        return false;
    }
    for (uint32_t i = 0; i < fire->count; ++i) {
        if (!fire->entries[i].surveyed && is_alight_in(&fire->entries[i], min, max)) {
            return SWARD_FAIL(error, SWARD_ERROR_NOT_LOADED,
                              "the ground under the fire is not loaded");
        }
    }
    for (uint32_t i = 0; i < fire->count; ++i) {
        if (is_alight_in(&fire->entries[i], min, max) &&
            !visit_cell(world, fire->entries[i].cell, min, max, visit, user)) {
            break;
        }
    }
    return true;
}

bool sward_world_is_burning(const sward_world *world)
{
    bool burning = false;
    for (uint32_t i = 0; !burning && i < world->fire.count; ++i) {
        burning = world->fire.entries[i].alight;
    }
    return burning;
}
