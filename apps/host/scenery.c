#include "host/scenery.h"

#include "host/clock.h"
#include "host/fail.h"

#include <assert.h>
#include <string.h>

const char *const host_step_names[HOST_STEPS] = {"shadows", "depth",  "prepare",
                                                 "draw",    "ground", "develop"};

static_assert((int)HOST_STEPS <= HOST_MAX_LAPS, "each step is a lap");

static const double cloud_period = 4000.0; // s
static const double haze_height = 600.0;   // m

host_scenery host_scenery_create(host_device *host, const host_scenery_desc *desc)
{
    const sward_vulkan_target shadow_formats = host_shadow_formats();
    const host_looks looks = {host_deferred_formats(), &shadow_formats, desc->labels,
                              .defers = true};
    host_scenery scenery = {
        .host = host,
        .world = desc->world,
        .grass = host_grass_create(host, desc->world, desc->tier, looks.lit),
        .backdrop = host_backdrop_create(host, desc->world, desc->observer, desc->overviews, looks),
        .props = host_props_create(host, desc->scene, looks),
        .deferred = host_deferred_create(host),
    };
    scenery.shadows = host_shadows_create(host, desc->world, &scenery.grass);
    host_scenery_resize(&scenery, desc->size);
    return scenery;
}

void host_scenery_resize(host_scenery *scenery, VkExtent2D size)
{
    host_device *host = scenery->host;
    const uint32_t shadow_side = (uint32_t)fmin(fmax(1.5 * size.height, 256.0), 2048.0);
    host->api->target_destroy(host, &scenery->radiance);
    scenery->radiance = host->api->target_create(host, host_deferred_formats(), size);
    host_deferred_resize(host, &scenery->deferred, size);
    host_shadows_resize(host, &scenery->shadows, shadow_side);
}

void host_scenery_destroy(const host_scenery *scenery)
{
    const host_device *host = scenery->host;
    host_shadows_destroy(host, &scenery->shadows);
    host_grass_destroy(&scenery->grass);
    host_props_destroy(host, &scenery->props);
    host_backdrop_destroy(host, &scenery->backdrop);
    host_deferred_destroy(host, &scenery->deferred);
    host->api->target_destroy(host, &scenery->radiance);
}

static void prepare_plants(host_scenery *scenery, const host_grass *grass, const sward_view *view,
                           const sward_light *light, const host_target *occluders)
{
    const double start = host_now();
    host_grass_prepare_view(scenery->host, grass, view, light, occluders);
    scenery->in_sward += host_now() - start;
}

static void draw_plants(host_scenery *scenery, const host_grass *grass)
{
    const double start = host_now();
    host_grass_draw(scenery->host, grass);
    scenery->in_sward += host_now() - start;
}

void host_scenery_draw_land(const host_scenery *scenery, host_look look, const sward_view *view,
                            const sward_light *light)
{
    const host_backdrop *backdrop = &scenery->backdrop;
    host_backdrop_aim(backdrop, view, light);
    host_backdrop_draw_as(scenery->host, backdrop, look, view);
    host_props_draw(scenery->host, &scenery->props, look, &backdrop->covers->field, NULL);
}

static void draw_cascade(host_scenery *scenery, const sward_view *view, const sward_light *light)
{
    const host_device *host = scenery->host;
    const host_shadows *shadows = &scenery->shadows;
    const VkRect2D part = {{(int32_t)view->x, (int32_t)view->y}, {view->width, view->height}};
    prepare_plants(scenery, &shadows->casters, view, light, NULL);
    host->api->begin_pass(host, &shadows->atlas, false);
    host->api->set_viewport(host, part);
    host->api->fill_depth(host, part, 0.0f);
    host_scenery_draw_land(scenery, HOST_LOOK_CASTER, view, light);
    draw_plants(scenery, &shadows->casters);
    host->api->end_pass(host);
}

// m from the ground up to the eye.
static double clearance_of(const host_scenery *scenery, const sward_view *view)
{
    const double *eye = view->lod.position;
    float ground = NAN;
    sward_world_ground_height(scenery->world, eye[0], eye[2], &ground, NULL);
    return eye[1] - (isnan(ground) ? host_terrain_whole(&scenery->backdrop.lod).lowest : ground);
}

static void draw_shadows(host_scenery *scenery, const sward_view *view, const sward_light *light,
                         double clearance, bool reuses)
{
    for (uint32_t i = 0; i < HOST_CASCADES; ++i) {
        if (host_shadows_aim(&scenery->shadows, i, view, light, clearance, reuses)) {
            draw_cascade(scenery, &scenery->shadows.cascades[i].view, light);
        }
    }
    const sward_cascades cascades = host_shadows_for_plants(&scenery->shadows);
    sward_error error;
    host_require(sward_canvas_set_cascades(scenery->grass.canvas, &cascades, &error), &error);
}

// The props come after the terrain's depth is kept, since they have their own colour.
static void draw_depth(const host_scenery *scenery, const sward_view *view,
                       const sward_light *light)
{
    const host_device *host = scenery->host;
    const host_backdrop *backdrop = &scenery->backdrop;
    const host_target *radiance = &scenery->radiance;
    host_target depth_alone = *radiance;
    depth_alone.formats = host_without_color(radiance->formats);
    host_backdrop_aim(backdrop, view, light);
    host->api->begin_pass(host, &depth_alone, true);
    host_backdrop_draw_depth(host, backdrop, view);
    host->api->end_pass(host);

    host_deferred_keep_depth(host, &scenery->deferred, backdrop, radiance);
    if (scenery->props.corner_count > 0) {
        host->api->begin_pass(host, radiance, false);
        host_props_draw(host, &scenery->props, HOST_LOOK_LIT, &backdrop->covers->field,
                        backdrop->shadow_map);
        host->api->end_pass(host);
    }
}

static void draw_view(host_scenery *scenery, const sward_view *view, const sward_light *light)
{
    host_device *host = scenery->host;
    const host_api *api = host->api;
    const host_target *radiance = &scenery->radiance;
    draw_depth(scenery, view, light);
    api->lap(host);

    prepare_plants(scenery, &scenery->grass, view, light, radiance);
    api->lap(host);
    api->begin_pass(host, radiance, false);
    draw_plants(scenery, &scenery->grass);
    api->end_pass(host);
    api->lap(host);

    host_deferred_shade(host, &scenery->deferred, &scenery->backdrop, radiance);
    api->lap(host);
    host_deferred_develop(host, &scenery->deferred, &scenery->backdrop, radiance);
}

// The steps are laps, in their order.
static void record(host_scenery *scenery, const sward_view *view, sward_light light,
                   bool reuses_shadows)
{
    host_device *host = scenery->host;
    host_backdrop *backdrop = &scenery->backdrop;
    const host_target *atlas = &scenery->shadows.atlas;
    const double start = host_now();
    host_grass_begin_frame(host, &scenery->grass);
    scenery->in_sward = host_now() - start;

    // Air thins with height, so a flyer looks through less of it.
    const double clearance = clearance_of(scenery, view);
    light.haze_density /= (float)(1.0 + fmax(clearance, 0.0) / haze_height);
    const double turns = sward_world_time(scenery->world) / cloud_period;
    backdrop->around.cloud_drift = (float)(turns - floor(turns));

    draw_shadows(scenery, view, &light, clearance, reuses_shadows);
    host->api->lap(host);

    host_shadows_describe(&scenery->shadows, view, &backdrop->around);
    host->api->lend_depth(host, scenery->grass.canvas, SWARD_LOAN_SHADOWS, atlas);
    backdrop->shadow_map = &atlas->depth;
    draw_view(scenery, view, &light);
    backdrop->shadow_map = NULL;
    host->api->take_back(host, scenery->grass.canvas, SWARD_LOAN_SHADOWS, atlas);
    host->api->lap(host);
}

void host_scenery_draw(host_scenery *scenery, const sward_view *view, const sward_light *light,
                       bool reuses_shadows)
{
    host_device *host = scenery->host;
    const double start = host_now() - host->waited;
    host_backdrop_refresh(host, &scenery->backdrop);
    host_props_aim(host, &scenery->props, view);
    host->api->begin(host);
    record(scenery, view, *light, reuses_shadows);
    host->api->submit(host);
    memcpy(scenery->milliseconds, host->laps, sizeof scenery->milliseconds);
    scenery->in_host = host_now() - host->waited - start - scenery->in_sward;
}
