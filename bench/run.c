#include "run.h"

#include "godot.h"
#include "host/clock.h"
#include "host/shadows.h"
#include "method.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FRAMES = 200,
    CASCADE_SIDE = 2048,
};

// How much of a case is run. All methods draw the same frames, for as long as the time lasts.
typedef struct bench_effort {
    int min_frames;
    int max_frames;
    double milliseconds;
    uint32_t reference_strips; // With none, no picture is judged and no baseline drawn.
    uint32_t strip_width;      // px
    bool has_flicker;
    bool has_every_tier;
} bench_effort;

static const bench_effort quick_effort = {1, 20, 4e3, 2, 64, true, false};
static const bench_effort full_effort = {3, MAX_FRAMES, 40e3, 6, 64, true, true};

// A few strips of a forest hold too few trees to judge by. But each has tens of millions of
// triangles, which a CPU takes a minute over.
static const bench_effort full_gpu_forest_effort = {3, MAX_FRAMES, 40e3, 30, 64, true, true};
static const bench_effort quick_cpu_forest_effort = {1, 20, 4e3, 3, 4, false, false};

// Godot draws the same frames afterward, and takes seconds over each on a CPU.
static const bench_effort quick_opengl_effort = {3, 3, 0.0, 2, 64, false, false};
static const bench_effort full_opengl_effort = {15, 15, 0.0, 6, 64, true, false};

// A survey has many cases, and draws each in many ways.
static const bench_effort full_survey_effort = {3, MAX_FRAMES, 5e3, 6, 64, false, true};
static const bench_effort quick_gpu_survey_effort = {3, 20, 300.0, 2, 64, false, true};
static const bench_effort quick_cpu_survey_efforts[] = {
    [BENCH_LIGHT] = {1, 20, 3e3, 1, 64, false, true},
    [BENCH_HEAVY] = {1, 20, 3e3, 0, 0, false, false},
};

static bench_effort effort_for(const host_device *host, const bench_case *work, bool quick)
{
    if (host->opengl) {
        return quick ? quick_opengl_effort : full_opengl_effort;
    }
    const bool forest = work->look == SWARD_LOOK_TREE;
    const bool on_cpu = host->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    if (work->surveyed) {
        bench_effort effort = !quick   ? full_survey_effort
                              : on_cpu ? quick_cpu_survey_efforts[work->weight]
                                       : quick_gpu_survey_effort;

        // The baselines draw one species, lit, from one place.
        if (work->species || work->pass != SWARD_PASS_LIT || work->leap > 0.0f || work->restarts) {
            effort.reference_strips = 0;
        }
        if (work->rows) {
            effort.strip_width = effort.strip_width * work->rows / 1080; // To span the same angle.
        }
        return effort;
    }
    if (quick) {
        return forest && on_cpu ? quick_cpu_forest_effort : quick_effort;
    }
    return forest && !on_cpu ? full_gpu_forest_effort : full_effort;
}

bool bench_is_too_slow(const host_device *host, const char *name, bench_weight weight, bool hurried)
{
    if (host->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) {
        return false;
    }
    if (weight == BENCH_GPU_ONLY) {
        fprintf(stderr, "%s is skipped: it needs a GPU\n", name);
        return true;
    }
    if (weight == BENCH_HEAVY && hurried) {
        fprintf(stderr, "%s is skipped to keep the run quick: name it to run it\n", name);
        return true;
    }
    return false;
}

// A scene, and what it is drawn into.
typedef struct stage {
    bench_scene scene;
    host_target target;
} stage;

// A method, and how to make it: by a function, or else as a tier of the product.
typedef struct entrant {
    stage *on;
    bench_method *(*create)(const bench_scene *scene);
    const char *name;
    sward_tier tier;
    bench_method *method;
} entrant;

static bench_method *create_baseline(const bench_scene *scene)
{
    return bench_create_peer(scene, BENCH_BASELINE);
}

static entrant product(stage *on, const char *name, sward_tier tier)
{
    return (entrant){on, .name = name, .tier = tier};
}

// The twin has one sample a pixel.
static size_t enter_methods(stage *own, stage *twin, const bench_effort *effort, entrant *entrants)
{
    const bench_scene *scene = &own->scene;
    size_t count = 0;
    if (scene->host->shared.int64_atomics && effort->has_every_tier) {
        entrants[count++] = product(twin, "sward-1x", SWARD_TIER_RASTER);
        entrants[count++] = product(own, "sward-compute", SWARD_TIER_COMPUTE);
    }
    if (effort->has_every_tier) {
        entrants[count++] = product(own, "sward-portable", SWARD_TIER_PORTABLE);
    }
    entrants[count++] = (entrant){own, .create = create_baseline};
    if (scene->host->geometry_shaders && scene->work->look < SWARD_LOOK_MODELLED) {
        entrants[count++] = (entrant){own, .create = bench_create_stored};
    }
    return count;
}

// The twin is OpenGL's. Only the lit pass differs from tier to tier.
static size_t enter_tiers(stage *own, stage *twin, const bench_effort *effort, entrant *entrants)
{
    size_t count = 0;
    const bool is_lit = own->scene.work->pass == SWARD_PASS_LIT;
    if (is_lit) {
        entrants[count++] = product(own, "sward-compute", SWARD_TIER_COMPUTE);
    }
    if (is_lit && effort->has_every_tier) {
        entrants[count++] = product(own, "sward-portable", SWARD_TIER_PORTABLE);
        entrants[count++] = product(twin, "opengl-portable", SWARD_TIER_PORTABLE);
    }
    if (effort->has_every_tier) {
        entrants[count++] = product(twin, "opengl", SWARD_TIER_BEST);
    }
    if (effort->reference_strips) {
        entrants[count++] = (entrant){own, .create = create_baseline};
    }
    return count;
}

static size_t enter(stage *own, stage *twin, const bench_settings *settings,
                    const bench_effort *effort, entrant entrants[BENCH_MAX_METHODS])
{
    // A driver may give more than OpenGL 3.3, and so a better tier.
    const bool portable = own->scene.host->opengl;
    const bool surveyed = own->scene.work->surveyed;
    size_t count = 0;
    entrants[count++] = product(own, "sward", portable ? SWARD_TIER_PORTABLE : SWARD_TIER_BEST);
    if (!portable && !settings->alone) {
        count += (surveyed ? enter_tiers : enter_methods)(own, twin, effort, entrants + count);
    }
    if (surveyed) {
        entrants[count++] = (entrant){own, .create = bench_create_floor};
    }
    return count;
}

static void create_method(entrant *who)
{
    who->method = who->create ? who->create(&who->on->scene)
                              : bench_create_sward(&who->on->scene, who->name, who->tier);
}

static bench_frame draw_view(bench_method *method, const host_target *target,
                             const sward_view *view)
{
    bench_scene_draw_backdrop(method->scene, target, view);
    return bench_run_frame(method, target, view);
}

// Each has the whole target in turn. The widest has no plants.
static bench_frame draw_cascades(bench_method *method, const host_target *target,
                                 const sward_view *camera)
{
    host_shadows shadows = {.world = method->scene->world,
                            .atlas.size = {2 * target->size.width, 2 * target->size.height}};
    bench_frame all = {0};
    for (uint32_t i = 0; i < HOST_CASCADES - 1; ++i) {
        host_shadows_aim(&shadows, i, camera, &method->scene->light, 0.0, false);
        sward_view view = shadows.cascades[i].view;
        view.x = view.y = 0;
        memset(view.hidden_species, 0, sizeof view.hidden_species); // Here grass casts too.
        const bench_frame one = draw_view(method, target, &view);
        all.milliseconds += one.milliseconds;
        all.recording_milliseconds += one.recording_milliseconds;
        all.plants += one.plants;
    }
    return all;
}

static bench_frame draw(entrant *who, const sward_camera *camera)
{
    const bench_case *work = who->on->scene.work;
    const host_target *target = &who->on->target;
    const sward_view view = bench_view(camera);
    if (work->leap > 0.0f) {
        host_backdrop_refresh(who->on->scene.host, &who->on->scene.backdrop);
    }
    if (who->method && !work->restarts) {
        return (work->pass == SWARD_PASS_DEPTH ? draw_cascades : draw_view)(who->method, target,
                                                                            &view);
    }
    bench_scene_draw_backdrop(&who->on->scene, target, &view);
    if (who->method) {
        who->method->destroy(who->method);
    }
    const double start = host_now();
    create_method(who);
    bench_frame frame = bench_run_frame(who->method, target, &view);
    frame.milliseconds = host_now() - start;
    return frame;
}

// Drivers compile a shader when it first runs. A glance at the ground runs them all on few blades.
static void warm_up(entrant *who)
{
    const bench_scene *scene = &who->on->scene;
    sward_camera camera = bench_scene_walk(scene, scene->work->leap > 0.0f); // The other place.
    if (scene->work->look == SWARD_LOOK_TREE || scene->host->opengl || scene->work->surveyed) {
        camera.width = camera.height / 100; // A sliver has every LOD, and few plants.
    } else {
        camera.target[1] -= 3.0;
    }
    create_method(who);
    draw(who, &camera);
}

// The target has the method's first frame. This draws over it.
static void judge(bench_method *method, const host_target *target, const bench_reference *reference,
                  const char *folder, bool with_flicker, bench_result *result)
{
    uint8_t *rgb = bench_save_picture(method, target, folder);
    if (reference->rgb) {
        result->error = bench_measure_error(reference, rgb);
    }
    if (with_flicker) {
        const sward_camera camera = bench_scene_step(method->scene);
        const sward_view view = bench_view(&camera);
        draw_view(method, target, &view);
        uint8_t *next_rgb = host_target_read(method->scene->host, target);
        result->flicker = bench_measure_flicker(reference, rgb, next_rgb);
        free(next_rgb);
        bench_scene_walk(method->scene, 0);
    }
    free(rgb);
}

// It takes Vulkan and four samples, so other scenes need a stand-in.
static bench_reference create_reference(host_device *vulkan, const bench_scene *scene,
                                        const bench_effort *effort, const char *plants)
{
    if (!effort->reference_strips) {
        return (bench_reference){0};
    }
    bench_case work = *scene->work;
    work.samples = VK_SAMPLE_COUNT_4_BIT;
    const bool stands_in = scene->host != vulkan || scene->formats.samples != work.samples;
    const bench_scene drawn = stands_in ? bench_scene_create(vulkan, &work, plants) : *scene;
    const bench_reference reference = bench_reference_create(
        &drawn, effort->reference_strips, effort->strip_width, effort->has_flicker);
    if (stands_in) {
        bench_scene_destroy(&drawn);
    }
    return reference;
}

static stage create_stage(bench_scene scene)
{
    const sward_camera camera = bench_scene_walk(&scene, 0);
    const VkExtent2D size = scene.work->pass == SWARD_PASS_DEPTH
                                ? (VkExtent2D){CASCADE_SIDE, CASCADE_SIDE}
                                : (VkExtent2D){camera.width, camera.height};
    return (stage){scene, scene.host->api->target_create(scene.host, scene.formats, size)};
}

// Returns how many frames each drew.
static int race(entrant *entrants, size_t count, const bench_effort *effort,
                const bench_reference *reference, const bench_settings *settings,
                bench_result *results)
{
    const bench_scene *scene = &entrants->on->scene;
    double times[BENCH_MAX_METHODS][MAX_FRAMES];
    double recordings[BENCH_MAX_METHODS][MAX_FRAMES];
    double spent = 0.0;
    int frames = 0;
    for (; frames < effort->min_frames ||
           (frames < effort->max_frames && spent < effort->milliseconds);
         ++frames) {
        const sward_camera camera = bench_scene_walk(scene, frames);
        for (size_t i = 0; i < count; ++i) {
            const bench_frame frame = draw(&entrants[i], &camera);
            bench_method *method = entrants[i].method;
            times[i][frames] = frame.milliseconds;
            recordings[i][frames] = frame.recording_milliseconds;
            spent += frame.milliseconds;
            if (frames > 0) {
                continue;
            }
            results[i] = (bench_result){method->name, .plants = frame.plants,
                                        .gpu_bytes = method->gpu_bytes};
            if (entrants[i].create != bench_create_floor && scene->work->pass == SWARD_PASS_LIT) {
                judge(method, &entrants[i].on->target, reference, settings->pictures,
                      reference->next_rgb &&
                          !(settings->quick && entrants[i].create == bench_create_stored),
                      &results[i]);
            }
        }
    }
    for (size_t i = 0; i < count; ++i) {
        results[i].times = bench_summarise(times[i], frames);
        results[i].recording_ms = bench_summarise(recordings[i], frames).median_ms;
    }
    return frames;
}

size_t bench_run_case(host_device *vulkan, host_device *opengl, const bench_case *work,
                      const bench_settings *settings, bench_result results[BENCH_MAX_METHODS])
{
    host_device *host = opengl && !work->surveyed ? opengl : vulkan;
    const bench_effort effort = effort_for(host, work, settings->quick);
    stage own = create_stage(bench_scene_create(host, work, settings->scene));
    stage twin = create_stage(opengl && work->surveyed
                                  ? bench_scene_twin(&own.scene, opengl, own.scene.formats.samples)
                                  : bench_scene_twin(&own.scene, host, VK_SAMPLE_COUNT_1_BIT));
    bench_reference reference = create_reference(vulkan, &own.scene, &effort, settings->scene);

    entrant entrants[BENCH_MAX_METHODS];
    size_t count = enter(&own, &twin, settings, &effort, entrants);
    for (size_t i = 0; i < count && !work->restarts; ++i) {
        warm_up(&entrants[i]);
    }
    const int frames = race(entrants, count, &effort, &reference, settings, results);
    for (size_t i = 0; i < count; ++i) {
        entrants[i].method->destroy(entrants[i].method);
    }
    if (host->opengl && !settings->alone) {
        count += bench_run_godot(&own.scene, &own.target, &reference, frames, settings->pictures,
                                 results + count);
    }
    bench_reference_destroy(&reference);
    host->api->target_destroy(host, &own.target);
    twin.scene.host->api->target_destroy(twin.scene.host, &twin.target);
    host_backdrop_destroy(twin.scene.host, &twin.scene.backdrop);
    bench_scene_destroy(&own.scene);
    return count;
}
