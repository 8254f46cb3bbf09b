// Decides, from a view and the quality settings, which route each distance of a layer takes.
#include "render/canvas.h"

#include <float.h>
#include <sward/shader/model.h>

// In the raster tier, a blade longer than this shares its segments out among threads,
static const float direct_length = 64.0f; // px
// and one longer than this is left to the triangle hardware however thin it is.
static const float segments_length = 512.0f; // px

// So is a model with a face larger than a square of this side, or half that with a texture.
static const float face_side = 64.0f; // px

// The rasteriser reads a model's texture at every sample, so triangles win this much sooner.
static const float texture_cost = 3.0f;

// The distance from which `metres` take up at most `pixels`.
static float distance_at(sward_lod_eye eye, float metres, float pixels)
{
    float shortfall = pixels > 0.0f ? metres / pixels - eye.pixel_size : FLT_MAX;
    if (shortfall <= 0.0f) {
        return 0.0f;
    }
    return eye.pixel_angle > 0.0f ? fminf(shortfall / eye.pixel_angle, FLT_MAX) : FLT_MAX;
}

// A face's corners can lie this many of its longest edge apart, once two are paired and it is bent.
static const float face_stretch = 2.0f;

// The rasteriser cannot clip, so a face in view must not reach behind the camera. That holds for
// faces of this size, on plants of this size beyond this distance.
static float unclipped_distance(const sward_view *view, float face, float plant)
{
    const float *projection = view->clip_from_view;
    float perspective = fabsf(projection[11]);
    if (perspective == 0.0f) {
        return 0.0f;
    }
    float widest_x = (perspective + fabsf(projection[8])) / fabsf(projection[0]);
    float widest_y = (perspective + fabsf(projection[9])) / fabsf(projection[5]);
    return plant + face * hypotf(1.0f, hypotf(widest_x, widest_y));
}

// How far from the camera the raster tier leaves plants of that LOD to triangles.
static float triangle_range(const sward_view *view, const sward_species_params *species,
                            float triangle_width, uint32_t lod)
{
    const sward_model_params *model = &species->model;
    const bool is_model = species->look == SWARD_LOOK_MODELLED;
    const float widening = is_model ? sward_of_lod(model->widening, lod) : 1.0f;
    sward_lod_eye camera = sward_view_lod_eye(view);
    float wide = distance_at(camera, species->width * widening,
                             triangle_width / (model->textured ? texture_cost : 1.0f));
    float large = distance_at(camera, model->largest_face * sqrtf(widening),
                              face_side * (model->textured ? 0.5f : 1.0f));
    float tall = distance_at(camera, species->max_height, segments_length);
    float size = species->max_height + fmaxf(species->width, 2.0f * model->spread * widening);
    float face =
        is_model ? fminf(face_stretch * widening * sward_of_lod(model->edges, lod), size) : size;
    float reach = species->max_height + fmaxf(species->width, model->spread * widening);
    return fmaxf(fmaxf(wide, large), fmaxf(tall, unclipped_distance(view, face, reach)));
}

// A model's later LODs are wider, which counts if they begin within the range that they would need.
static float model_triangle_range(const sward_view *view, const sward_species_params *species,
                                  float triangle_width)
{
    const sward_lod_eye camera = sward_view_lod_eye(view);
    const double *eye = view->lod.position;
    float apart = (float)hypot(hypot(camera.position[0] - eye[0], camera.position[1] - eye[1]),
                               camera.position[2] - eye[2]);
    float range = 0.0f;
    for (uint32_t lod = 0; lod < SWARD_LODS; ++lod) {
        float needed = triangle_range(view, species, triangle_width, lod);
        float begins = distance_at(
            view->lod, species->model.lod_pixel * exp2f((float)lod - 1.0f - SWARD_LOD_FADE), 1.0f);
        range = lod == 0 || needed + apart > begins ? needed : range;
    }
    return range;
}

sward_layer_pass_params sward_make_layer_pass_params(const sward_canvas *canvas,
                                                     const sward_view *view,
                                                     const sward_species_params *species)
{
    sward_layer_pass_params params = {.species = *species,
                                      .index = canvas->layer_count,
                                      .cell_reach =
                                          (int32_t)ceilf(species->radius / SWARD_CELL_SIZE)};
    bool raster = canvas->tier == SWARD_TIER_RASTER;
    float triangle_width = canvas->quality.triangle_width;
    if (species->look == SWARD_LOOK_MODELLED) {
        params.first_route_end =
            raster ? model_triangle_range(view, species, triangle_width) : FLT_MAX;
    } else if (raster) {
        params.first_route_end = triangle_range(view, species, triangle_width, 0);
        params.second_route_end =
            fmaxf(distance_at(sward_view_lod_eye(view), species->max_height, direct_length),
                  params.first_route_end);
    } else {
        float length = canvas->quality.segment_length;
        params.first_route_end =
            distance_at(view->lod, species->max_height, length * (float)sward_route_segments(1));
        params.second_route_end =
            distance_at(view->lod, species->max_height, length * (float)sward_route_segments(2));
    }
    return params;
}
