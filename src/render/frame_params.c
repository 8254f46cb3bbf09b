// Turns a view and a canvas's settings into what every pass reads.
#include "render/canvas.h"

#include <string.h>

static float brightest(sward_vec4 color)
{
    return fmaxf(color.x, fmaxf(color.y, color.z));
}

// No shading passes a white blade with the driest tint, lit from both sides.
static float peak_color(const sward_scene_params *scene)
{
    const sward_light_params *light = &scene->light;
    float lit = 2.5f * brightest(light->sun_color) + 2.0f * brightest(light->sky_color);
    lit = fmaxf(lit, scene->scar.burning ? brightest(light->ember_color) : 0.0f);
    return fmaxf(fmaxf(lit, brightest(light->haze)), 1e-6f);
}

static sward_vec4 raster_column(sward_vec4 clip, const sward_view *view, bool reversed_depth)
{
    return (sward_vec4){
        .x = 0.5f * (clip.x + clip.w) * (float)view->width,
        .y = 0.5f * (clip.y + clip.w) * (float)(view->height * SWARD_SAMPLES),
        .z = reversed_depth ? clip.z : clip.w - clip.z,
        .w = clip.w,
    };
}

static bool add_cascades(const sward_canvas *canvas, const sward_view *view,
                         const sward_light *light, sward_frame_params *frame, sward_error *error)
{
    const sward_cascades *cascades = &canvas->cascades;
    const sward_vec4 sun = frame->scene.light.sun_direction;
    frame->cascade_count = canvas->loans[SWARD_LOAN_SHADOWS] ? (int32_t)cascades->count : 0;
    frame->shadow_sign = cascades->reversed_depth ? -1.0f : 1.0f;
    frame->shadow_offset = (sward_vec4){sun.x * cascades->offset, sun.y * cascades->offset,
                                        sun.z * cascades->offset, 0.0f};
    for (int32_t i = 0; i < frame->cascade_count; ++i) {
        sward_view from_sun = cascades->views[i];
        sward_scene_params scene;
        from_sun.lod = view->lod;
        if (!sward_world_scene_params(canvas->renderer->world, &from_sun, light, &scene, error)) {
            sward_prefix_error(error, "cascade %d", i);
            return false;
        }
        const float half[] = {0.5f * scene.view.width, 0.5f * scene.view.height};
        memcpy(frame->cascades[i].clip_from_world, scene.view.clip_from_world,
               sizeof scene.view.clip_from_world);
        frame->cascades[i].half_size_and_middle = (sward_vec4){
            half[0], half[1], (float)from_sun.x + half[0], (float)from_sun.y + half[1]};
    }
    return true;
}

static bool set_planes(const sward_canvas *canvas, const sward_light *light,
                       sward_view_params *params, sward_error *error)
{
    if (canvas->debug.is_frozen) {
        sward_scene_params frozen;
        if (!sward_world_scene_params(canvas->renderer->world, &canvas->debug.frozen, light,
                                      &frozen, error)) {
            sward_prefix_error(error, "the frozen view");
            return false;
        }
        memcpy(params->planes, frozen.view.planes, sizeof params->planes);
    }
    for (size_t i = 0; i < SWARD_COUNT_OF(params->planes); ++i) {
        params->planes[i].w += canvas->quality.frustum_culling ? canvas->ground_margin : 1e30f;
    }
    return true;
}

bool sward_make_frame_params(const sward_canvas *canvas, const sward_view *view,
                             const sward_light *light, sward_frame_params *frame,
                             sward_error *error)
{
    if (canvas->loans[SWARD_LOAN_TRAILS] && canvas->trail_area.extent[0] == 0.0) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "the trail image needs sward_canvas_set_trail_area");
    }
    if (!sward_world_scene_params(canvas->renderer->world, view, light, &frame->scene, error) ||
        !set_planes(canvas, light, &frame->scene.view, error)) {
        return false;
    }
    sward_view_params *params = &frame->scene.view;
    bool raster = canvas->tier == SWARD_TIER_RASTER;
    params->exact = canvas->quality.exact;
    params->lod_colors = canvas->debug.lod_colors;
    for (size_t i = 0; i < SWARD_COUNT_OF(params->clip_from_world); ++i) {
        frame->raster_from_world[i] =
            raster_column(params->clip_from_world[i], view, canvas->target->reversed_depth);
    }

    // The raster tier's routes differ only in cost, which the camera decides and not the LOD eye.
    frame->route_eye = raster ? params->camera : params->lod_eye;
    frame->listed_routes = raster ? SWARD_ROUTE_DIRECT : SWARD_ROUTES;

    float ahead_x = -view->view_from_world[2];
    float ahead_z = -view->view_from_world[10];
    if (fabsf(ahead_x) > fabsf(ahead_z)) {
        frame->ahead_x = ahead_x > 0.0f ? 1 : -1;
    } else {
        frame->ahead_z = ahead_z > 0.0f ? 1 : -1;
    }

    double origin[3];
    sward_shader_origin(view, origin);
    frame->from_view_origin = sward_way_between(view->origin, origin);
    if (canvas->loans[SWARD_LOAN_TRAILS]) {
        frame->scene.trail.image_place = sward_image_place(canvas->trail_area, origin);
    }
    frame->thinning_width = canvas->quality.thinning_width;
    frame->segment_length = canvas->quality.segment_length;
    frame->shading_filter = canvas->quality.shading_filter;
    frame->peak_color = peak_color(&frame->scene);
    frame->viewport_x = (int32_t)view->x;
    frame->viewport_y = (int32_t)view->y;

    frame->reversed_depth = canvas->target->reversed_depth;
    frame->depth_step = canvas->target->depth_step;

    sward_lod_eye camera = sward_view_lod_eye(view);
    frame->camera_pixel_angle = camera.pixel_angle;
    frame->camera_pixel_size = camera.pixel_size;
    sward_aim_horizon(canvas, view, frame);
    return add_cascades(canvas, view, light, frame, error);
}
