#include "command/stage.h"

#include "host/daylight.h"
#include "host/fail.h"
#include "host/file_overviews.h"
#include "host_shaders.h"

#include <math.h>

// Shapes and scars show on the ground as far off as it is held, so more is held if there may be
// any.
static const double mark_reach = 1000.0; // m, and samples

static const float trail_radius = 200.0f; // m

static bool may_have_marks(const app_source *source)
{
    sward_world_file_info info;
    sward_error error;
    host_require(sward_world_file_describe(source->file, &info, &error), &error);
    return source->scene->exclusion_count > 0 || source->scene->event_count > 0 || info.saves > 0;
}

static void set(app_stage *stage, app_source *source, bool will_have_marks)
{
    const sward_scene *scene = source->scene;
    *stage = (app_stage){.scene = scene};
    sward_error error;
    stage->world = open_world(source);
    host_read_overviews(source->file, stage->overviews);

    // The terrain is drawn with a species' textures, so it needs one even if nothing grows.
    if (scene->species_count == 0) {
        sward_species_desc nothing = sward_default_species_desc(SWARD_LOOK_NATURAL);
        nothing.density = 0.0f;
        host_require(sward_world_add_species(stage->world, &nothing, &error).number, &error);
    }

    sward_observer_desc observer = sward_default_observer_desc();
    observer.radius = (float)((will_have_marks || may_have_marks(source) ? mark_reach : 100.0) *
                              fmin(finest_spacing(stage->world), 1.0));
    observer.trail_radius = trail_radius;
    stage->observer = sward_world_add_observer(stage->world, &observer, &error);
    host_require(stage->observer.number, &error);
}

void stage_set(app_stage *stage, app_source *source)
{
    set(stage, source, false);
}

void stage_set_for_edits(app_stage *stage, app_source *source)
{
    set(stage, source, true);
}

host_scenery_desc stage_scenery(const app_stage *stage, const render_options *options)
{
    return (host_scenery_desc){
        .scene = stage->scene,
        .world = stage->world,
        .observer = stage->observer,
        .overviews = stage->overviews,
        .tier = options->tier,
        .size = {options->width, options->height},
    };
}

static sward_vulkan_target label_formats(void)
{
    sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_1_BIT, true);
    formats.color_formats[0] = formats.color_formats[1] = VK_FORMAT_R32G32B32A32_SFLOAT;
    formats.color_formats[2] = VK_FORMAT_R32G32B32A32_UINT;
    formats.canvas.pass = SWARD_PASS_OWN;
    formats.fragment =
        (sward_spirv){sward_shader_plant_labels_frag.spirv, sward_shader_plant_labels_frag.size};
    return formats;
}

static void set_quality(const host_grass *grass, const render_options *options)
{
    sward_quality quality = sward_default_quality();
    quality.exact = options->exact;
    sward_canvas_set_quality(grass->canvas, &quality, NULL);
}

// The compute tier lists its plants in any order, which shows where depths tie. Frames that may be
// drawn in different runs must not.
static sward_tier tier_for(const host_device *host, const render_options *options)
{
    const bool is_sequence = options->frames.given || options->poses;
    const bool has_raster = !options->opengl && host->shared.int64_atomics;
    return options->tier == SWARD_TIER_BEST && is_sequence && !has_raster ? SWARD_TIER_PORTABLE
                                                                          : options->tier;
}

void stage_light(app_stage *stage, const render_options *options)
{
    host_device *host = &stage->host;
    if (options->opengl) {
        host_opengl_create(host, HOST_OPENGL_NEWEST, false);
    } else {
        host_device_create(host, false);
    }
    bool has_labels = false;
    for (size_t kind = 0; kind < LABEL_KINDS; ++kind) {
        has_labels |= options->labels[kind] != NULL;
    }
    const sward_vulkan_target labels = label_formats();
    host_scenery_desc desc = stage_scenery(stage, options);
    desc.tier = tier_for(host, options);
    desc.labels = has_labels ? &labels : NULL;
    stage->light = host_daylight(options->sun.value[0], options->sun.value[1]);
    stage->scenery = host_scenery_create(host, &desc);
    stage->scenery.backdrop.lod.tolerance *= options->exact ? 0.0f : 1.0f;
    set_quality(&stage->scenery.grass, options);
    if (has_labels) {
        stage->label_target = host->api->target_create(host, labels, desc.size);
        stage->labeller =
            host_grass_with_canvas(host, &stage->scenery.grass, labels,
                                   (host_hooks){.fragment = sward_shader_labels_glsl.glsl});
        set_quality(&stage->labeller, options);
    }
}

uint8_t *stage_draw(app_stage *stage, sward_stats *stats)
{
    host_scenery_draw(&stage->scenery, &stage->view, &stage->light, false);
    *stats = host_grass_stats(&stage->scenery.grass);
    return host_target_read(&stage->host, host_scenery_picture(&stage->scenery));
}

label_images stage_label(app_stage *stage)
{
    host_device *host = &stage->host;
    const host_target *target = &stage->label_target;
    host->api->begin(host);
    host_grass_prepare(host, &stage->labeller, &stage->view, &stage->light, NULL);
    host->api->begin_pass(host, target, true);
    host_scenery_draw_land(&stage->scenery, HOST_LOOK_LABELS, &stage->view, &stage->light);
    host_grass_draw(host, &stage->labeller);
    host->api->end_pass(host);
    host->api->submit(host);
    return (label_images){host->api->read(host, target, 0), host->api->read(host, target, 1),
                          host->api->read(host, target, 2)};
}

void stage_strike(app_stage *stage)
{
    host_device *host = &stage->host;
    sward_canvas_destroy(stage->labeller.canvas);
    host_scenery_destroy(&stage->scenery);
    host->api->target_destroy(host, &stage->label_target);
    host->api->destroy(host);
}
