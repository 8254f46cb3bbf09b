#include "forces.h"

#include "crowd.h"
#include "host/clock.h"
#include "host/fail.h"
#include "method.h"

#include <stdlib.h>
#include <string.h>
#include <sward/shader/hash.h>

enum {
    RUNS = 2000,
    FIRE_STEPS = 1200,
    MAX_FRAMES = 200,
};

static const double front_length = 1000.0; // m

static void set_time(sward_world *world, double time)
{
    sward_error error;
    host_require(sward_world_set_time(world, time, &error), &error);
}

static void update(sward_world *world)
{
    sward_error error;
    host_require(sward_world_update(world, &error), &error);
}

static size_t run_trample(sward_world *world, bench_force_result *results)
{
    static bench_crowd crowd;
    static double times[RUNS];
    bench_crowd_add(&crowd, world);
    for (int frame = 0; frame < RUNS; ++frame) {
        bench_crowd_pose(&crowd, world, frame / 60.0);
        const double start = host_now();
        bench_crowd_move(&crowd, world);
        set_time(world, frame / 60.0);
        update(world);
        times[frame] = host_now() - start;
    }
    results[0] =
        (bench_force_result){"sward", bench_summarise(times, RUNS), "bodies", BENCH_BODIES};
    return 1;
}

// A circle of radius 2 m, at some place within `reach` metres along each axis.
static float cut_somewhere(sward_world *world, uint32_t number, double reach)
{
    static sward_clipping clippings[64];
    static sward_harvest harvest = {.clippings = clippings, .capacity = COUNT_OF(clippings)};
    const sward_swath circle = {
        .position = {reach * (2.0 * sward_hash_share(sward_hash(2 * number + 1)) - 1.0),
                     reach * (2.0 * sward_hash_share(sward_hash(2 * number + 2)) - 1.0)},
        .radius = 2.0f};
    sward_error error;
    host_require(sward_world_cut(world, &circle, 0.1f, &harvest, &error), &error);
    return harvest.totals[0].plants;
}

static size_t run_cut(sward_world *world, bench_force_result *results)
{
    static double times[2][RUNS];
    double plants = 0.0;
    for (uint32_t i = 0; i < RUNS; ++i) {
        const double start = host_now();
        plants += cut_somewhere(world, i, 150.0);
        times[0][i] = host_now() - start;
        update(world);
        times[1][i] = host_now() - start - times[0][i];
    }
    results[0] =
        (bench_force_result){"sward", bench_summarise(times[0], RUNS), "plants", plants / RUNS};
    results[1] =
        (bench_force_result){"update", bench_summarise(times[1], RUNS), "plants", plants / RUNS};
    return 2;
}

// A line across the default wind, which passes `upwind` metres from the origin.
static void light_front(sward_world *world, double length, double upwind)
{
    const sward_wind wind = sward_default_wind();
    const double x = wind.direction[0];
    const double z = wind.direction[1];
    const sward_swath line = {SWARD_SWATH_SEGMENT,
                              {-upwind * x - 0.5 * length * z, -upwind * z + 0.5 * length * x},
                              {-upwind * x + 0.5 * length * z, -upwind * z - 0.5 * length * x},
                              .width = 0.5f};
    sward_swath firebreak = line;
    for (size_t axis = 0; axis < 2; ++axis) {
        const double across = axis ? -100.0 * x : 100.0 * z;
        firebreak.position[axis] -= 1.5 * wind.direction[axis] + across;
        firebreak.end[axis] -= 1.5 * wind.direction[axis] - across;
    }
    firebreak.width = 2.0f;
    sward_error error;
    host_require(sward_world_cut(world, &firebreak, 0.0f, NULL, &error) &&
                     sward_world_ignite(world, &line, NULL, &error),
                 &error);
}

static bool add_flame(const sward_flame *flame, void *area)
{
    *(double *)area += flame->area;
    return true;
}

static size_t run_fire(sward_world *world, bench_force_result *results)
{
    static double times[2][FIRE_STEPS];
    const int warming = (int)(10.0 / SWARD_FIRE_STEP);
    light_front(world, front_length, 50.0);
    for (int step = -warming; step < FIRE_STEPS; ++step) {
        const double start = host_now();
        set_time(world, (warming + step + 1) * SWARD_FIRE_STEP);
        const double stepped = host_now();
        update(world);
        times[0][step < 0 ? 0 : step] = stepped - start;
        times[1][step < 0 ? 0 : step] = host_now() - stepped;
    }
    double area = 0.0;
    sward_error error;
    host_require(sward_world_visit_flames(world, (double[]){-INFINITY, -INFINITY},
                                          (double[]){INFINITY, INFINITY}, add_flame, &area, &error),
                 &error);
    results[0] =
        (bench_force_result){"sward", bench_summarise(times[0], FIRE_STEPS), "m2_alight", area};
    results[1] =
        (bench_force_result){"update", bench_summarise(times[1], FIRE_STEPS), "m2_alight", area};
    return 2;
}

size_t bench_run_forces(const char *name, bench_force_result results[BENCH_FORCE_ROWS])
{
    const bench_case prairie = {name, BENCH_PRAIRIE};
    sward_observer_id observer;
    sward_world *world = bench_world_create(&prairie, NULL, true, &observer);
    const size_t count = (strcmp(name, "trample") == 0 ? run_trample
                          : strcmp(name, "cut") == 0   ? run_cut
                                                       : run_fire)(world, results);
    sward_world_destroy(world);
    return count;
}

size_t bench_run_disturbed(host_device *host, const bench_case *work,
                           const bench_settings *settings,
                           bench_force_result results[BENCH_FORCE_ROWS])
{
    static const char *const names[] = {"sward", "undisturbed", "record", "record-undisturbed"};
    static bench_crowd crowd;
    static double times[COUNT_OF(names)][MAX_FRAMES];
    bench_scene scenes[] = {bench_scene_create(host, work, settings->scene),
                            bench_scene_create(host, work, settings->scene)};
    bench_method *methods[] = {bench_create_sward(&scenes[0], names[0], SWARD_TIER_BEST),
                               bench_create_sward(&scenes[1], names[1], SWARD_TIER_BEST)};
    const sward_camera shape = sward_default_camera();
    const host_target target =
        host_target_create(host, scenes->formats, (VkExtent2D){shape.width, shape.height});
    sward_world *world = scenes->world;
    set_time(world, -6.0);
    light_front(world, front_length, 25.0);
    bench_crowd_add(&crowd, world);

    // The first frames lay the trails, and are not drawn. The next two upload and compile.
    const int laying = 150;
    const int warming = 2;
    const int frames = settings->quick ? 4 : MAX_FRAMES;
    double plants[2] = {0};
    for (int frame = -laying; frame < frames; ++frame) {
        const sward_camera camera = bench_scene_walk(&scenes[0], frame);
        const sward_view view = bench_view(&camera);
        bench_scene_walk(&scenes[1], frame);
        bench_crowd_pose(&crowd, world, sward_world_time(world));
        bench_crowd_move(&crowd, world);
        if (frame >= 0) {
            cut_somewhere(world, (uint32_t)frame, 60.0);
        }
        update(world);
        for (size_t i = 0; i < 2 && frame >= -warming; ++i) {
            host_backdrop_refresh(host, &scenes[i].backdrop);
            bench_scene_draw_backdrop(&scenes[i], &target, &view);
            const bench_frame drawn = bench_run_frame(methods[i], &target, &view);
            times[i][frame < 0 ? 0 : frame] = drawn.milliseconds;
            times[2 + i][frame < 0 ? 0 : frame] = drawn.recording_milliseconds;
            plants[i] += frame < 0 ? 0.0 : (double)drawn.plants / frames;
            if (frame == frames - 1 && settings->pictures) {
                free(bench_save_picture(methods[i], &target, settings->pictures));
            }
        }
    }
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        results[i] = (bench_force_result){names[i], bench_summarise(times[i], frames),
                                          "grass_drawn", plants[i % 2]};
    }
    for (size_t i = 0; i < 2; ++i) {
        methods[i]->destroy(methods[i]);
        bench_scene_destroy(&scenes[i]);
    }
    host_target_destroy(host, &target);
    return COUNT_OF(names);
}
