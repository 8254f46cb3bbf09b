#include "host/scenery.h"

#include "host/fail.h"
#include "host_shaders.h"

#include <string.h>

const char *const host_step_names[HOST_STEPS] = {"shadows", "ground", "prepare", "draw", "develop"};

static const double cloud_period = 4000.0; // s
static const double haze_height = 600.0;   // m

static sward_vulkan_target radiance_formats(void)
{
    sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_4_BIT, true);
    formats.color_formats[0] = VK_FORMAT_R16G16B16A16_SFLOAT;
    return formats;
}

static sward_vulkan_target picture_formats(void)
{
    return host_target_formats(VK_SAMPLE_COUNT_1_BIT, true);
}

static void create_targets(host_scenery *scenery, VkExtent2D size)
{
    host_device *host = scenery->host;
    const uint32_t shadow_side = (uint32_t)fmin(fmax(1.5 * size.height, 256.0), 2048.0);
    scenery->radiance = host->api->target_create(host, radiance_formats(), size);
    scenery->picture = host->api->target_create(host, picture_formats(), size);
    host_shadows_resize(host, &scenery->shadows, shadow_side);
}

static void destroy_targets(const host_scenery *scenery)
{
    scenery->host->api->target_destroy(scenery->host, &scenery->radiance);
    scenery->host->api->target_destroy(scenery->host, &scenery->picture);
}

host_scenery host_scenery_create(host_device *host, const host_scenery_desc *desc)
{
    const sward_vulkan_target shadow_formats = host_shadow_formats();
    const host_looks looks = {radiance_formats(), &shadow_formats, desc->labels};
    const host_pipeline_desc develop = {.vertex = HOST_SHADER(screen_vert),
                                        .fragment = HOST_SHADER(develop_frag),
                                        .target = picture_formats(),
                                        .ignores_depth = true};
    host_scenery scenery = {
        .host = host,
        .world = desc->world,
        .grass = host_grass_create(host, desc->world, desc->tier, looks.lit),
        .backdrop = host_backdrop_create(host, desc->world, desc->observer, desc->overviews, looks),
        .props = host_props_create(host, desc->scene, looks),
        .develop = host->api->pipeline_create(host, &develop),
    };
    scenery.shadows = host_shadows_create(host, desc->world, &scenery.grass);
    create_targets(&scenery, desc->size);
    return scenery;
}

void host_scenery_resize(host_scenery *scenery, VkExtent2D size)
{
    destroy_targets(scenery);
    create_targets(scenery, size);
}

void host_scenery_destroy(const host_scenery *scenery)
{
    const host_device *host = scenery->host;
    host_shadows_destroy(host, &scenery->shadows);
    host_grass_destroy(&scenery->grass);
    host_props_destroy(host, &scenery->props);
    host_backdrop_destroy(host, &scenery->backdrop);
    host->api->pipeline_destroy(host, scenery->develop);
    destroy_targets(scenery);
}

static const host_field *field_of(const host_scenery *scenery)
{
    return &scenery->backdrop.covers->field;
}

// Ends a step's commands, and begins the next's.
static void finish(host_scenery *scenery, host_step step)
{
    scenery->milliseconds[step] += scenery->host->api->submit(scenery->host);
    scenery->host->api->begin(scenery->host);
}

static void draw_cascade(host_scenery *scenery, const sward_view *view, const sward_light *light)
{
    const host_device *host = scenery->host;
    const host_shadows *shadows = &scenery->shadows;
    const VkRect2D part = {{(int32_t)view->x, (int32_t)view->y}, {view->width, view->height}};
    host_grass_prepare(host, &shadows->casters, view, light, NULL);
    host->api->begin_pass(host, &shadows->atlas, false);
    host->api->set_viewport(host, part);
    host->api->fill_depth(host, part, 0.0f);
    host_backdrop_draw_as(host, &scenery->backdrop, HOST_LOOK_CASTER, view);
    host_props_draw(host, &scenery->props, HOST_LOOK_CASTER, field_of(scenery), NULL);
    host_grass_draw(host, &shadows->casters);
    host->api->end_pass(host);
    finish(scenery, HOST_STEP_SHADOWS);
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

static void draw_ground(host_scenery *scenery, const sward_view *view, const sward_light *light)
{
    const host_device *host = scenery->host;
    host_backdrop *backdrop = &scenery->backdrop;
    const double turns = sward_world_time(scenery->world) / cloud_period;
    backdrop->around.cloud_drift = (float)(turns - floor(turns));
    backdrop->shadow_map = &scenery->shadows.atlas.depth;
    host_shadows_describe(&scenery->shadows, view, &backdrop->around);

    host->api->begin_pass(host, &scenery->radiance, true);
    host_backdrop_draw(host, backdrop, view, light);
    host_props_draw(host, &scenery->props, HOST_LOOK_LIT, field_of(scenery), backdrop->shadow_map);
    host->api->end_pass(host);
    finish(scenery, HOST_STEP_GROUND);
}

static void draw_plants(host_scenery *scenery, const sward_view *view, const sward_light *light)
{
    const host_device *host = scenery->host;
    host_grass_prepare(host, &scenery->grass, view, light, &scenery->radiance);
    finish(scenery, HOST_STEP_PREPARE);
    host->api->begin_pass(host, &scenery->radiance, false);
    host_grass_draw(host, &scenery->grass);
    host->api->end_pass(host);
    finish(scenery, HOST_STEP_DRAW);
}

static void develop(const host_scenery *scenery)
{
    const host_device *host = scenery->host;
    const host_bindings bindings = {field_of(scenery), .textures = {&scenery->radiance.resolved}};
    host->api->resolve(host, &scenery->radiance);
    host->api->begin_pass(host, &scenery->picture, true);
    host->api->draw(host, scenery->develop, &bindings, NULL, 3, 1);
    host->api->end_pass(host);
}

void host_scenery_draw(host_scenery *scenery, const sward_view *view, const sward_light *light,
                       bool reuses_shadows)
{
    host_device *host = scenery->host;
    sward_canvas *canvas = scenery->grass.canvas;
    memset(scenery->milliseconds, 0, sizeof scenery->milliseconds);
    host_backdrop_refresh(host, &scenery->backdrop);
    host_props_aim(host, &scenery->props, view);

    // Air thins with height, so a flyer looks through less of it.
    const double clearance = clearance_of(scenery, view);
    sward_light lofted = *light;
    lofted.haze_density /= (float)(1.0 + fmax(clearance, 0.0) / haze_height);
    light = &lofted;

    host->api->begin(host);
    draw_shadows(scenery, view, light, clearance, reuses_shadows);
    host->api->lend_depth(host, canvas, SWARD_LOAN_SHADOWS, &scenery->shadows.atlas);
    draw_ground(scenery, view, light);
    draw_plants(scenery, view, light);
    host->api->take_back(host, canvas, SWARD_LOAN_SHADOWS, &scenery->shadows.atlas);
    develop(scenery);
    scenery->milliseconds[HOST_STEP_DEVELOP] = host->api->submit(host);
}
