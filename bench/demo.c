#include "demo.h"

#include "demo/demo.h"
#include "host/clock.h"
#include "host/daylight.h"
#include "host/fail.h"
#include "host/file_overviews.h"
#include "host/workers.h"
#include "method.h"

#include <stdlib.h>

enum {
    MAX_FRAMES = 240,
    WARM_FRAMES = 1,
    CPU_ROW = 1 + HOST_STEPS,
    CPU_PARTS = BENCH_DEMO_ROWS - CPU_ROW - 1,
};

static const double pace = 1.5;              // m/s
static const double frame_time = 1.0 / 60.0; // s

static sward_world_file *open_valley(host_workers *workers)
{
    sward_scene_species species[SWARD_MAX_SPECIES] = {
        {.desc = sward_ready_species_desc(SWARD_READY_MEADOW)}};
    sward_scene scene = sward_default_scene();
    scene.species = species;
    demo_memory *memory = build_demo(&scene, species);
    sward_world_desc desc = sward_default_world_desc();
    desc.tasks = host_workers_hook(workers);
    sward_error error;
    sward_world_file *file = sward_world_file_open_scene(&scene, &desc, &error);
    host_require(file, &error);
    free(memory);
    return file;
}

// Down the valley from the first picture's place. Returns the milliseconds of the update.
static double walk(const host_scenery_desc *desc, sward_world *world, int frame, sward_view *view)
{
    sward_camera camera = sward_default_camera();
    for (size_t axis = 0; axis < 3; ++axis) {
        const double way = desc->scene->look_at[axis] - desc->scene->camera[axis];
        camera.position[axis] = desc->scene->camera[axis] + way / 30.0 * pace * frame_time * frame;
        camera.target[axis] = camera.position[axis] + way;
    }
    *view = bench_view(&camera);
    sward_error error;
    const double start = host_now();
    host_require(sward_world_move_observer(world, desc->observer, camera.position, &error) &&
                     sward_world_set_time(world, frame * frame_time, &error) &&
                     sward_world_update(world, &error) &&
                     (frame > 0 || sward_world_load(world, INFINITY, &error)),
                 &error);
    return host_now() - start;
}

// The first row takes their sum.
static void add_parts(double (*rows)[MAX_FRAMES], int frame, const double *parts, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        rows[0][frame] += rows[1 + i][frame] = parts[i];
    }
}

static const char *name_of(size_t row)
{
    static const char *const cpu[1 + CPU_PARTS] = {"cpu", "cpu-update", "cpu-sward", "cpu-host"};
    return row == 0 ? "sward" : row < CPU_ROW ? host_step_names[row - 1] : cpu[row - CPU_ROW];
}

void bench_run_demo(host_device *host, const bench_settings *settings,
                    bench_force_result results[BENCH_DEMO_ROWS])
{
    host_workers *workers = host_workers_create(2);
    sward_world_file *file = open_valley(workers);
    sward_world *world = sward_world_file_world(file);
    sward_overview overviews[1 + SWARD_MAX_SPECIES];
    const sward_observer_desc walker = sward_default_observer_desc();
    sward_error error;
    const host_scenery_desc desc = {sward_world_file_scene(file), world,
                                    sward_world_add_observer(world, &walker, &error), overviews,
                                    .size = {1920, 1080}};
    host_require(desc.observer.number, &error);
    host_read_overviews(file, overviews);
    host_scenery scenery = host_scenery_create(host, &desc);
    const sward_light light = host_daylight(HOST_SUN_AZIMUTH, HOST_SUN_ELEVATION);

    double times[BENCH_DEMO_ROWS][MAX_FRAMES] = {0};
    const double end = host_now() + (settings->quick ? 10e3 : 40e3);
    int frames = 0;
    for (; frames <= WARM_FRAMES || (frames < MAX_FRAMES && host_now() < end); ++frames) {
        sward_view view;
        const double update = walk(&desc, world, frames, &view);
        host_scenery_draw(&scenery, &view, &light, true);
        const double cpu[CPU_PARTS] = {update, scenery.in_sward, scenery.in_host};
        add_parts(times, frames, scenery.milliseconds, HOST_STEPS);
        add_parts(times + CPU_ROW, frames, cpu, CPU_PARTS);
    }
    const sward_stats stats = host_grass_stats(&scenery.grass);
    for (size_t row = 0; row < BENCH_DEMO_ROWS; ++row) {
        results[row] = (bench_force_result){
            name_of(row), bench_summarise(times[row] + WARM_FRAMES, frames - WARM_FRAMES),
            "plants_drawn", (double)(stats.grass_drawn + stats.trees_drawn)};
    }
    host_scenery_destroy(&scenery);
    sward_world_file_close(file);
    host_workers_destroy(workers);
}
