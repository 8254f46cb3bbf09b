#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"

#include "plants/scatter_noise.h"

sward_world_desc sward_default_world_desc(void)
{
    return (sward_world_desc){.seed = 1,
                              .max_tasks = 4,
                              .memory_budget = 512 << 20,
                              .memory_limit = (uint64_t)4 << 30,
                              .update_budget = 1e-4f};
}

static bool check_desc(const sward_world_desc *desc, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the world's max_tasks", desc->max_tasks, 1, SWARD_MAX_TASKS},
        {"the world's update_budget", desc->update_budget, 0, 1},
    };
    return sward_check_task_hook(&desc->tasks, error) &&
           sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

sward_world *sward_world_create(const sward_world_desc *desc, sward_error *error)
{
    if (!sward_check_given(desc, "the world description", error) || !check_desc(desc, error)) {
        return NULL;
    }
    sward_world *world = sward_allocate(&desc->allocator, sizeof *world, error);
    if (!world) {
        return NULL;
    }
    world->meter.source = desc->allocator;
    world->meter.limit = desc->memory_limit;
    world->store.allocator = sward_metered(&world->meter);
    world->seed = desc->seed;
    world->identity = desc->identity;
    sward_journal_open(world);
    world->pool = (sward_pool){.store = &world->store, .budget = desc->memory_budget};
    world->loader.pool = &world->pool;
    world->loader.hook = desc->tasks;
    world->loader.job_count = desc->max_tasks;
    world->update_budget = desc->update_budget;
    world->exclusions.allocator = &world->store.allocator;
    world->forest = (sward_forest){.loader = &world->loader,
                                   .maps = world->maps,
                                   .exclusions = &world->exclusions,
                                   .stamp = &world->stamp};

    world->scars.pool = &world->pool;
    world->scars.stamp = &world->stamp;
    world->fire = (sward_fire){&world->scars, world->maps, .speed = SWARD_DEFAULT_FIRE_SPEED};

    const sward_map_desc flat = sward_default_map_desc(sward_map_of_heights());
    if (!sward_map_create(&world->pool, sward_map_of_heights(), &flat, world->maps, error) ||
        !sward_weather_create(&world->store, &world->weather, error) ||
        !sward_world_set_scatter_noise(world, (sward_pixels){0}, error) ||
        !sward_world_make_blanks(world, error)) {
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
    sward_loader_destroy(&world->loader);
    for (uint32_t i = 0; i < world->observer_end; ++i) {
        if (world->observers[i]) {
            sward_world_remove_observer(world, world->observers[i]->id, NULL);
        }
    }
    sward_journal_close(world);
    sward_fire_destroy(&world->fire);
    sward_scars_destroy(&world->scars);
    sward_release(&world->store.allocator, world->bodies.slots);
    sward_texture_destroy(&world->store, &world->trail_image);
    sward_forest_destroy(&world->forest);
    for (uint32_t i = 0; i < world->layer_count; ++i) {
        sward_layer_destroy(&world->store, &world->loader.hook, &world->layers[i]);
    }
    for (uint32_t i = 0; i <= world->layer_count; ++i) {
        sward_map_destroy(&world->maps[i]);
    }
    for (size_t slot = 0; slot < SWARD_TEXTURE_SLOT_COUNT; ++slot) {
        sward_texture_destroy(&world->store, &world->blanks[slot]);
    }
    sward_exclusions_destroy(&world->exclusions);
    sward_pool_trim(&world->pool);
    sward_texture_destroy(&world->store, &world->weather.noise.texture);
    sward_texture_destroy(&world->store, &world->scatter_noise);
    sward_release(&world->meter.source, world);
}

bool sward_world_set_scatter_noise(sward_world *world, sward_pixels noise, sward_error *error)
{
    return sward_set_scatter_noise(&world->store, noise, &world->scatter_noise, error);
}

sward_exclusion_id sward_world_add_exclusion(sward_world *world, const sward_shape *shape,
                                             sward_error *error)
{
    sward_fire_refuel(&world->fire, SWARD_EVERYWHERE);
    return sward_exclusions_add(&world->exclusions, shape, world->maps, error);
}

bool sward_world_remove_exclusion(sward_world *world, sward_exclusion_id exclusion,
                                  sward_error *error)
{
    sward_fire_refuel(&world->fire, SWARD_EVERYWHERE);
    return sward_exclusions_remove(&world->exclusions, exclusion, world->maps, error);
}
