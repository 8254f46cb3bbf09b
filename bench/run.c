#include "run.h"

#include "godot.h"
#include "method.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FRAMES = 200
};

// How much of a case is run. All methods draw the same frames, for as long as the time lasts.
typedef struct bench_effort {
    int min_frames;
    int max_frames;
    double milliseconds;
    uint32_t reference_strips;
    uint32_t strip_width; // px
    bool has_flicker;
} bench_effort;

static const bench_effort quick_effort = {1, 20, 4e3, 2, 64, true};
static const bench_effort full_effort = {3, MAX_FRAMES, 40e3, 6, 64, true};

// A few strips of a forest hold too few trees to judge by. But each has tens of millions of
// triangles, which a CPU takes a minute over.
static const bench_effort full_gpu_forest_effort = {3, MAX_FRAMES, 40e3, 30, 64, true};
static const bench_effort quick_cpu_forest_effort = {1, 20, 4e3, 3, 4, false};

// Godot draws the same frames afterward, and takes seconds over each on a CPU.
static const bench_effort quick_opengl_effort = {3, 3, 0.0, 2, 64, false};
static const bench_effort full_opengl_effort = {15, 15, 0.0, 6, 64, true};

static const bench_effort *effort_for(const host_device *host, const bench_case *work, bool quick)
{
    if (host->opengl) {
        return quick ? &quick_opengl_effort : &full_opengl_effort;
    }
    const bool forest = work->look == SWARD_LOOK_TREE;
    const bool on_cpu = host->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    if (quick) {
        return forest && on_cpu ? &quick_cpu_forest_effort : &quick_effort;
    }
    return forest && !on_cpu ? &full_gpu_forest_effort : &full_effort;
}

static size_t create_methods(const bench_scene *scene, const bench_scene *without_msaa,
                             const bench_settings *settings,
                             bench_method *methods[BENCH_MAX_METHODS])
{
    size_t count = 0;
    if (scene->host->opengl) {
        // A driver may give more than 3.3, and so a better tier.
        methods[count++] = bench_create_sward(scene, "sward", SWARD_TIER_PORTABLE);
        return count;
    }
    methods[count++] = bench_create_sward(scene, "sward", SWARD_TIER_BEST);
    if (settings->alone) {
        return count;
    }
    if (scene->host->shared.int64_atomics && !settings->quick) {
        methods[count++] = bench_create_sward(without_msaa, "sward-1x", SWARD_TIER_RASTER);
        methods[count++] = bench_create_sward(scene, "sward-compute", SWARD_TIER_COMPUTE);
    }
    if (!settings->quick) {
        methods[count++] = bench_create_sward(scene, "sward-portable", SWARD_TIER_PORTABLE);
    }
    methods[count++] = bench_create_peer(scene, BENCH_BASELINE);
    if (scene->host->geometry_shaders && scene->work->look < SWARD_LOOK_MODELLED) {
        methods[count++] = bench_create_stored(scene);
    }
    return count;
}

// Drivers compile a shader when it first runs. A glance at the ground runs them all on few blades.
static void warm_up(bench_method *method, const host_target *target)
{
    sward_camera camera = bench_scene_walk(method->scene, 0);
    camera.target[1] -= 3.0;
    if (method->scene->work->look == SWARD_LOOK_TREE || method->scene->host->opengl) {
        camera = bench_scene_walk(method->scene, 0);
        camera.width = camera.height / 100; // A sliver has every LOD, and few plants.
    }
    sward_view view = bench_view(&camera);
    bench_scene_draw_backdrop(method->scene, target, &view);
    bench_run_frame(method, target, &view);
}

// The target has the method's first frame. This draws over it.
static void judge(bench_method *method, const host_target *target, const bench_reference *reference,
                  const char *folder, bool with_flicker, bench_result *result)
{
    uint8_t *rgb = bench_save_picture(method, target, folder);
    result->error = bench_measure_error(reference, rgb);
    if (with_flicker) {
        const sward_camera camera = bench_scene_step(method->scene);
        const sward_view view = bench_view(&camera);
        bench_scene_draw_backdrop(method->scene, target, &view);
        bench_run_frame(method, target, &view);
        uint8_t *next_rgb = host_target_read(method->scene->host, target);
        result->flicker = bench_measure_flicker(reference, rgb, next_rgb);
        free(next_rgb);
        bench_scene_walk(method->scene, 0);
    }
    free(rgb);
}

// Only Vulkan can draw it, so a scene in OpenGL needs a twin.
static bench_reference create_reference(host_device *vulkan, const bench_scene *scene,
                                        const bench_effort *effort)
{
    const bool twinned = scene->host != vulkan;
    const bench_scene drawn = twinned ? bench_scene_create(vulkan, scene->work, NULL) : *scene;
    const bench_reference reference = bench_reference_create(
        &drawn, effort->reference_strips, effort->strip_width, effort->has_flicker);
    if (twinned) {
        bench_scene_destroy(&drawn);
    }
    return reference;
}

size_t bench_run_case(host_device *vulkan, host_device *host, const bench_case *work,
                      const bench_settings *settings, bench_result results[BENCH_MAX_METHODS])
{
    const bench_effort *effort = effort_for(host, work, settings->quick);

    bench_scene scene = bench_scene_create(host, work, settings->scene);
    sward_camera camera = bench_scene_walk(&scene, 0);
    sward_view view = bench_view(&camera);
    host_target target =
        host->api->target_create(host, scene.formats, (VkExtent2D){view.width, view.height});
    bench_reference reference = create_reference(vulkan, &scene, effort);

    const bench_scene without_msaa = bench_scene_without_msaa(&scene);
    const host_target single = host->api->target_create(host, without_msaa.formats, target.size);

    bench_method *methods[BENCH_MAX_METHODS];
    size_t count = create_methods(&scene, &without_msaa, settings, methods);
    for (size_t i = 0; i < count; ++i) {
        methods[i]->target = methods[i]->scene == &scene ? &target : &single;
        warm_up(methods[i], methods[i]->target);
    }

    double times[BENCH_MAX_METHODS][MAX_FRAMES];
    double spent = 0.0;
    int frames = 0;
    for (; frames < effort->min_frames ||
           (frames < effort->max_frames && spent < effort->milliseconds);
         ++frames) {
        camera = bench_scene_walk(&scene, frames);
        view = bench_view(&camera);
        for (size_t i = 0; i < count; ++i) {
            const host_target *own = methods[i]->target;
            bench_scene_draw_backdrop(methods[i]->scene, own, &view);
            bench_frame frame = bench_run_frame(methods[i], own, &view);
            times[i][frames] = frame.milliseconds;
            spent += frame.milliseconds;
            if (frames == 0) {
                results[i] = (bench_result){
                    .method = methods[i]->name,
                    .plants = frame.plants,
                    .gpu_bytes = methods[i]->gpu_bytes,
                };
                judge(methods[i], own, &reference, settings->pictures,
                      reference.next_rgb &&
                          !(settings->quick && strcmp(methods[i]->name, "stored") == 0),
                      &results[i]);
            }
        }
    }

    for (size_t i = 0; i < count; ++i) {
        results[i].times = bench_summarise(times[i], frames);
        methods[i]->destroy(methods[i]);
    }
    if (host->opengl && !settings->alone) {
        count += bench_run_godot(&scene, &target, &reference, frames, settings->pictures,
                                 results + count);
    }
    bench_reference_destroy(&reference);
    host->api->target_destroy(host, &target);
    host->api->target_destroy(host, &single);
    host_backdrop_destroy(host, &without_msaa.backdrop);
    bench_scene_destroy(&scene);
    return count;
}
