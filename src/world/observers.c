#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

sward_observer_desc sward_default_observer_desc(void)
{
    return (sward_observer_desc){.refresh_distance = 5.0f, .draws = true, .trail_radius = 48.0f};
}

sward_observer *sward_world_find_observer(const sward_world *world, sward_observer_id id,
                                          sward_error *error)
{
    sward_observer *observer = world->observers[sward_observer_index(id)];
    if (!observer || observer->id.number != id.number) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "the world has no observer %u", id.number);
        return NULL;
    }
    return observer;
}

sward_observer_id sward_world_add_observer(sward_world *world, const sward_observer_desc *desc,
                                           sward_error *error)
{
    if (!sward_check_given(desc, "the observer description", error)) {
        return (sward_observer_id){0};
    }
    uint32_t index = 0;
    while (index < SWARD_MAX_OBSERVERS && world->observers[index]) {
        ++index;
    }
    const sward_range_check checks[] = {
        {"the observer's refresh_distance", desc->refresh_distance, 0, 1000},
        {"the observer's radius", desc->radius, 0, SWARD_MAX_RADIUS},
        {"the observer's trail_radius", desc->trail_radius, 0, SWARD_MAX_TRAIL_RADIUS},
        {"the number of observers", index + 1, 0, SWARD_MAX_OBSERVERS},
    };
    sward_observer *observer =
        sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
                sward_check_place("the observer's position", desc->position, 3, error)
            ? sward_allocate(&world->store.allocator, sizeof *observer, error)
            : NULL;
    if (!observer) {
        return (sward_observer_id){0};
    }
    world->observers_added = world->observers_added % (UINT32_MAX / SWARD_MAX_OBSERVERS) + 1;
    observer->id.number = world->observers_added * SWARD_MAX_OBSERVERS + index;
    observer->desc = *desc;
    world->observers[index] = observer;
    world->forest.needs_plan = true;
    world->observer_end += index == world->observer_end;
    return observer->id;
}

bool sward_world_move_observer(sward_world *world, sward_observer_id observer,
                               const double position[3], sward_error *error)
{
    sward_observer *found = sward_world_find_observer(world, observer, error);
    if (!found || !sward_check_place("the observer's position", position, 3, error)) {
        return false;
    }
    memcpy(found->desc.position, position, sizeof found->desc.position);
    return true;
}

bool sward_world_remove_observer(sward_world *world, sward_observer_id observer, sward_error *error)
{
    sward_observer *found = sward_world_find_observer(world, observer, error);
    if (!found) {
        return false;
    }
    for (size_t i = 0; i < SWARD_MAPS; ++i) {
        sward_hold_release(&found->holds[i]);
    }
    sward_scar_window_close(&found->scars, &world->pool);
    sward_pool_destroy_texture(&world->pool, &found->trails.texture);
    world->observers[sward_observer_index(observer)] = NULL;
    world->forest.needs_plan = true;
    sward_release(&world->store.allocator, found);
    return true;
}

void sward_world_release_map(sward_world *world, size_t index)
{
    for (uint32_t i = 0; i < world->observer_end; ++i) {
        if (world->observers[i]) {
            sward_hold_release(&world->observers[i]->holds[index]);
        }
    }
    sward_forest_release_map(&world->forest, index);
    sward_fire_release_map(&world->fire, index);
}

sward_observer_id sward_world_observer_for(const sward_world *world, const sward_view *view,
                                           sward_error *error)
{
    sward_observer_id nearest = {0};
    double least = INFINITY;
    for (uint32_t i = 0; view && i < world->observer_end; ++i) {
        const sward_observer *observer = world->observers[i];
        if (!observer || !observer->desc.draws) {
            continue;
        }
        double distance = hypot(observer->desc.position[0] - view->lod.position[0],
                                observer->desc.position[2] - view->lod.position[2]);
        if (distance < least || !nearest.number) {
            least = distance;
            nearest = observer->id;
        }
    }
    if (sward_check_given(view, "the view", error) && !nearest.number) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT,
                        "a view needs an observer that draws: see sward_world_add_observer");
    }
    return nearest;
}
