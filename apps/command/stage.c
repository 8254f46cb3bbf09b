#include "command/stage.h"

#include "host/fail.h"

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

void stage_set(app_stage *stage, app_source *source)
{
    static const uint8_t none = 0;
    const sward_overview bare = {{&none, SWARD_VALUE_DENSITY8, 1, 1, 0}, 1};
    const sward_scene *scene = stage->scene = source->scene;
    sward_error error;
    stage->world = open_world(source);
    for (uint32_t i = 0; i <= scene->species_count; ++i) {
        host_require(sward_world_file_overview(source->file, (sward_map_id){i + 1},
                                               &stage->overviews[i], &error),
                     &error);
        if (i > 0 && !scene->species[i - 1].desc.on_ground) {
            stage->overviews[i] = bare;
        }
    }

    // The terrain is drawn with a species' textures, so it needs one even if nothing grows.
    if (scene->species_count == 0) {
        sward_species_desc nothing = sward_default_species_desc(SWARD_LOOK_NATURAL);
        nothing.density = 0.0f;
        host_require(sward_world_add_species(stage->world, &nothing, &error).number, &error);
        stage->overviews[1] = bare;
    }

    sward_observer_desc observer = sward_default_observer_desc();
    observer.radius = (float)((may_have_marks(source) ? mark_reach : 100.0) *
                              fmin(finest_spacing(stage->world), 1.0));
    observer.trail_radius = trail_radius;
    stage->observer = sward_world_add_observer(stage->world, &observer, &error);
    host_require(stage->observer.number, &error);
}

void stage_light(app_stage *stage, const sward_view *view, sward_tier tier)
{
    host_device *host = &stage->host;
    host_device_create(host, false);
    const sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_4_BIT, true);
    stage->view = *view;
    stage->target = host_target_create(host, formats, (VkExtent2D){view->width, view->height});
    stage->backdrop =
        host_backdrop_create(host, stage->world, stage->observer, stage->overviews, formats);
    stage->props = host_props_create(host, stage->scene, view, formats);
    stage->grass = host_grass_create(host, stage->world, tier, formats);
}

uint8_t *stage_draw(app_stage *stage, sward_stats *stats)
{
    host_device *host = &stage->host;
    const sward_light light = sward_default_light();
    host_backdrop_refresh(host, &stage->backdrop);

    VkCommandBuffer commands = host_begin(host);
    host_target_begin(host, &stage->target, VK_ATTACHMENT_LOAD_OP_CLEAR);
    host_backdrop_draw(host, &stage->backdrop, &stage->view, &light);
    host_props_draw(host, &stage->props, &stage->backdrop.covers->field);
    vkCmdEndRendering(commands);
    host_grass_prepare(host, &stage->grass, &stage->view, &light, &stage->target);
    host_barrier(host);
    host_target_begin(host, &stage->target, VK_ATTACHMENT_LOAD_OP_LOAD);
    host_grass_draw(host, &stage->grass);
    vkCmdEndRendering(commands);
    host_submit(host);

    *stats = host_grass_stats(&stage->grass);
    return host_target_read(host, &stage->target);
}

void stage_strike(app_stage *stage)
{
    host_grass_destroy(&stage->grass);
    host_props_destroy(&stage->host, &stage->props);
    host_backdrop_destroy(&stage->host, &stage->backdrop);
    host_target_destroy(&stage->host, &stage->target);
    host_device_destroy(&stage->host);
}
