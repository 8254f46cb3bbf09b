// A frame's streaming: follow the observers, move chunks, refresh windows.
#include "world/world.h"

#include "base/error.h"

static size_t map_count(const sward_world *world)
{
    return 1 + (size_t)world->layer_count;
}

static double radius_for(const sward_observer_desc *observer, double species_radius)
{
    return observer->draws || observer->radius == 0.0f ? fmax(observer->radius, species_radius)
                                                       : observer->radius;
}

static void follow(sward_world *world, sward_observer *observer)
{
    sward_error cause;
    double farthest = 0.0;
    const double *position = observer->desc.position;
    world->forest.needs_plan |=
        hypot(position[0] - observer->forest_centre[0], position[2] - observer->forest_centre[1]) >
        SWARD_FOREST_SLACK;
    for (size_t i = 1; i < map_count(world); ++i) {
        const sward_species_desc *species = &world->layers[i - 1].species.desc;
        if (!species->on_ground || species->look == SWARD_LOOK_TREE) {
            sward_hold_release(&observer->holds[i]);
            continue;
        }
        farthest = fmax(farthest, species->radius);
        if (!sward_hold_follow(&observer->holds[i], &world->maps[i], NULL, &observer->desc,
                               radius_for(&observer->desc, species->radius), &cause)) {
            sward_keep_failure(&world->loader.failure, &cause);
            world->loaded = false;
        }
    }
    if (!sward_hold_follow(observer->holds, world->maps, &world->exclusions, &observer->desc,
                           radius_for(&observer->desc, farthest), &cause)) {
        sward_keep_failure(&world->loader.failure, &cause);
        world->loaded = false;
    }
}

static void update_layers(sward_world *world, bool blocking)
{
    sward_loader *loader = &world->loader;
    for (sward_layer *layer = world->layers; layer < world->layers + world->layer_count; ++layer) {
        sward_error cause;
        if (!sward_layer_pack_roots(&world->store, layer, &cause)) {
            sward_keep_failure(&loader->failure, &cause);
        }
        world->loaded &= !sward_plant_request_update(&layer->request, &loader->hook, loader->update,
                                                     blocking, &layer->kit, &loader->failure);
    }
}

static void plan_forest(sward_world *world)
{
    sward_forest_observer observers[SWARD_MAX_OBSERVERS];
    uint32_t count = 0;
    for (sward_observer **observer = world->observers;
         observer < world->observers + world->observer_end; ++observer) {
        if (*observer) {
            const sward_observer_desc *desc = &(*observer)->desc;
            (*observer)->forest_centre[0] = desc->position[0];
            (*observer)->forest_centre[1] = desc->position[2];
            observers[count++] = (sward_forest_observer){{desc->position[0], desc->position[2]},
                                                         desc->radius,
                                                         desc->draws || desc->radius == 0.0f};
        }
    }
    sward_error cause;
    if (!sward_forest_plan(&world->forest, observers, count, &cause)) {
        sward_keep_failure(&world->loader.failure, &cause);
    }
}

// Returns whether they are all baked.
static bool bake_impostors(sward_world *world, bool blocking)
{
    sward_loader *loader = &world->loader;
    bool baked = true;
    SWARD_FOR_EACH_GROVE (&world->forest, grove) {
        sward_tree_kit_bake(grove->kit, &loader->hook, loader->update, blocking, &loader->failure);
        baked &= sward_tree_kit_is_baked(grove->kit);
    }
    return baked;
}

// Returns whether a watched chunk is still to come.
static bool tidy_maps(sward_world *world)
{
    bool loading = false;
    for (size_t i = 0; i < map_count(world); ++i) {
        loading |= sward_loader_tidy(&world->loader, &world->maps[i]);
    }
    return loading;
}

static void move_chunks(sward_world *world, double deadline, bool blocking)
{
    sward_loader *loader = &world->loader;
    sward_loader_collect(loader);
    tidy_maps(world);
    while (sward_loader_start_next(loader, world->maps, map_count(world), blocking)) {
        sward_loader_collect(loader);
        if (sward_clock() > deadline) {
            break;
        }
    }
    if (blocking) {
        sward_loader_drain(loader, NULL);
    }
    world->loaded &= !tidy_maps(world);
}

// The window whose next work is nearest to its observer. Shows any edits on the way.
static sward_window *most_due(sward_world *world)
{
    sward_window *nearest = NULL;
    for (size_t i = 0; i < map_count(world); ++i) {
        for (sward_map_listener *listener = world->maps[i].listeners; listener;
             listener = listener->next) {
            sward_window *window = sward_window_of(listener);
            if (!window) {
                continue;
            }
            sward_window_show_edits(window, &world->loader.failure);
            if (sward_window_is_due(window) && (!nearest || window->ring < nearest->ring)) {
                nearest = window;
            }
        }
    }
    return nearest;
}

static void refresh_windows(sward_world *world, double deadline)
{
    bool progressed = false;
    sward_window *window = most_due(world);
    for (; window && !(progressed && sward_clock() > deadline); window = most_due(world)) {
        uint64_t before = window->cells_refreshed;
        sward_window_refresh_ring(window, deadline, &world->loader.failure);
        progressed |= window->cells_refreshed != before;
    }
    world->loaded &= !window;
}

static double farthest_grass(const sward_world *world)
{
    double farthest = 0.0;
    for (uint32_t i = 0; i < world->layer_count; ++i) {
        const sward_species_desc *species = &world->layers[i].species.desc;
        farthest = species->look == SWARD_LOOK_TREE ? farthest : fmax(farthest, species->radius);
    }
    return farthest;
}

// Shows what feet, blades and fire have done.
static void update_marks(sward_world *world)
{
    const sward_land land = sward_world_land(world);
    sward_error cause;
    if (!sward_fire_prepare(&world->fire, &land, &cause)) {
        sward_world_note_fire_failure(world, &cause);
        world->loaded = false;
    }
    sward_scars_tidy(&world->scars);

    sward_trail_map *maps[SWARD_MAX_OBSERVERS];
    size_t count = 0;
    for (uint32_t i = 0; i < world->observer_end; ++i) {
        sward_observer *observer = world->observers[i];
        if (!observer) {
            continue;
        }
        const sward_observer_desc *desc = &observer->desc;
        const double centre[] = {desc->position[0], desc->position[2]};
        if (desc->draws) {
            sward_scar_window_update(&observer->scars, &world->scars, centre,
                                     radius_for(desc, farthest_grass(world)) +
                                         desc->refresh_distance,
                                     &world->loader.failure);
        }
        if (desc->trail_radius > 0.0f) {
            sward_trail_map_follow(&observer->trails, centre, desc->trail_radius, world->clock);
            maps[count++] = &observer->trails;
        }
    }
    sward_bodies_sweep(&world->bodies, &land.flora, &world->pool, maps, count, world->clock,
                       &world->loader.failure);
}

static bool update(sward_world *world, double deadline, bool blocking, sward_error *error)
{
    ++world->loader.update;
    world->loaded = true;
    bool draws = false;
    for (uint32_t i = 0; i < world->observer_end; ++i) {
        if (world->observers[i]) {
            follow(world, world->observers[i]);
            draws |= world->observers[i]->desc.draws;
        }
    }
    if (sward_forest_needs_plan(&world->forest)) {
        plan_forest(world);
    }
    if (draws) {
        bake_impostors(world, false);
    }
    update_layers(world, blocking);
    move_chunks(world, deadline, blocking);
    refresh_windows(world, deadline);
    world->loaded &= sward_forest_work(&world->forest, deadline, &world->loader.failure);

    update_marks(world);

    // A load waits for impostors last, so that they are baked while it does the rest.
    if (draws) {
        world->loaded &= bake_impostors(world, blocking && world->loaded);
    }
    return sward_report_failure(&world->loader.failure, error);
}

bool sward_world_update(sward_world *world, sward_error *error)
{
    return update(world, sward_clock() + world->update_budget, false, error);
}

bool sward_world_load(sward_world *world, double timeout, sward_error *error)
{
    if (!sward_check_ranges(&(sward_range_check){"the timeout", timeout, 0, INFINITY}, 1, error)) {
        return false;
    }
    double deadline = sward_clock() + timeout;
    world->loader.update += SWARD_RETRY_UPDATES;
    while (update(world, deadline, true, error)) {
        if (world->loaded) {
            return true;
        }
        if (sward_clock() > deadline) {
            return SWARD_FAIL(error, SWARD_ERROR_NOT_LOADED, "the world is not loaded after %g s",
                              timeout);
        }
    }
    return false;
}

bool sward_world_flush(sward_world *world, sward_error *error)
{
    sward_error first = {0};
    for (size_t i = 0; i < map_count(world); ++i) {
        sward_error cause;
        if (!sward_loader_flush(&world->loader, &world->maps[i], &cause)) {
            sward_keep_failure(&first, &cause);
        }
    }
    return sward_report_failure(&first, error);
}

sward_stream_stats sward_world_stream_stats(const sward_world *world)
{
    sward_stream_stats stats = {.bytes = world->pool.held,
                                .total_bytes = atomic_load(&world->meter.held),
                                .loaded = world->loaded};
    for (const sward_map *map = world->maps; map < world->maps + map_count(world); ++map) {
        for (const sward_map_entry *entry = sward_map_next(map, NULL); entry;
             entry = sward_map_next(map, entry)) {
            stats.chunks_resident += entry->loaded;
            stats.chunks_watched += entry->watchers > 0;
            stats.chunks_unsaved += entry->dirty;
        }
        for (sward_map_listener *listener = map->listeners; listener; listener = listener->next) {
            const sward_window *window = sward_window_of(listener);
            stats.cells_refreshed += window ? window->cells_refreshed : 0;
        }
    }
    return stats;
}
