#include "render/canvas.h"

#include "base/memory.h"

#include <float.h>
#include <stdlib.h>

static sward_box box_in_view(const sward_stand *stand, const double origin[3])
{
    const float shift[] = {(float)(stand->origin[0] - origin[0]), (float)-origin[1],
                           (float)(stand->origin[2] - origin[2])};
    const sward_bounds *box = &stand->bounds;
    return (sward_box){box->min[0] + shift[0], box->min[1] + shift[1], box->min[2] + shift[2],
                       box->max[0] + shift[0], box->max[1] + shift[1], box->max[2] + shift[2]};
}

static void look_for_stands(sward_canvas *canvas, sward_species_id species,
                            const sward_view_params *view, const double origin[3])
{
    sward_renderer *renderer = canvas->renderer;
    sward_tree_view *trees = &canvas->trees;
    sward_tree_model model;
    const uint32_t count = sward_world_stand_count(renderer->world, species);
    if (count == 0 || !sward_world_tree_model(renderer->world, species, &model, NULL) ||
        !model.impostor) {
        return;
    }
    sward_seen_stand *stands =
        sward_grow(&renderer->gpu->allocator, trees->stands, sizeof *stands, &trees->stand_capacity,
                   trees->stand_count + count, &renderer->gpu->failure);
    trees->stands = stands ? stands : trees->stands;
    for (uint32_t number = 0; stands && number < count; ++number) {
        sward_stand stand;
        if (!sward_world_stand(renderer->world, species, number, &stand)) {
            continue;
        }
        sward_box box = box_in_view(&stand, origin);
        float distance = sward_box_distance(
            box, (sward_vec4){view->lod_eye.x, box.low_y, view->lod_eye.z, 1.0f});
        if (distance < model.params.radius && sward_box_in_frustum(*view, box, 0.01f)) {
            stands[trees->stand_count++] =
                (sward_seen_stand){distance, species, number, .tree_count = stand.count};
            sward_tree_pool_keep(&renderer->tree_pool, renderer->frame, species, number);
        }
    }
}

static int compare_stands(const void *a, const void *b)
{
    float first = ((const sward_seen_stand *)a)->distance;
    float second = ((const sward_seen_stand *)b)->distance;
    return (first > second) - (first < second);
}

static uint32_t cells_between(double from, double to)
{
    return (uint16_t)(int32_t)((to - from) / SWARD_CELL_SIZE);
}

// Returns false if the pool is full.
static bool pool_stand(sward_canvas *canvas, const sward_view_params *view, const double origin[3],
                       sward_seen_stand *seen)
{
    sward_renderer *renderer = canvas->renderer;
    sward_stand stand;
    sward_world_stand(renderer->world, seen->species, seen->number, &stand);
    seen->pages = sward_tree_pool_fetch(renderer->gpu, &renderer->tree_pool, renderer->frame,
                                        seen->species, seen->number, &stand);
    if (!seen->pages) {
        return false;
    }
    seen->cell =
        cells_between(origin[0], stand.origin[0]) | cells_between(origin[2], stand.origin[2]) << 16;

    const sward_box box = box_in_view(&stand, origin);
    const float nearest = sward_box_distance(box, view->camera);
    sward_seen_species *species = &canvas->trees.species[seen->species.number - 1];
    species->page_count += sward_pages_for(stand.count);
    species->nearest = sward_min(species->nearest, nearest);
    species->farthest = sward_max(species->farthest, nearest + 3.0f * sward_longest_side(box));
    species->least_size = sward_min(species->least_size, stand.least_size);
    species->greatest_size = sward_max(species->greatest_size, stand.greatest_size);
    return true;
}

// Nearest first, until the budget or the pool is full.
static void take_stands(sward_canvas *canvas, const sward_view_params *view, const double origin[3])
{
    sward_tree_view *trees = &canvas->trees;
    qsort(trees->stands, trees->stand_count, sizeof *trees->stands, compare_stands);
    size_t pages = 0;
    for (uint32_t i = 0; i < trees->stand_count; ++i) {
        sward_seen_stand *seen = &trees->stands[i];
        pages += sward_pages_for(seen->tree_count);
        if (pages * SWARD_PAGE_TREES > canvas->quality.max_trees ||
            (canvas->tier != SWARD_TIER_PORTABLE && !pool_stand(canvas, view, origin, seen))) {
            trees->reach = seen->distance;
            trees->stand_count = i;
        }
    }
}

void sward_gather_trees(sward_canvas *canvas, const sward_view *view, sward_frame_params *frame)
{
    sward_tree_view *trees = &canvas->trees;
    double origin[3];
    sward_shader_origin(view, origin);
    trees->layer_count = trees->stand_count = 0;
    trees->reach = INFINITY;
    trees->species_count = sward_world_species_count(canvas->renderer->world);
    for (sward_species_id species = {1}; species.number <= trees->species_count; ++species.number) {
        trees->species[species.number - 1] =
            (sward_seen_species){.nearest = FLT_MAX, .least_size = FLT_MAX};
        if (sward_view_shows(view, species)) {
            look_for_stands(canvas, species, &frame->scene.view, origin);
        }
    }
    if (trees->stand_count > 0) {
        take_stands(canvas, &frame->scene.view, origin);
    }
    if (trees->stand_count > 0 && canvas->tier != SWARD_TIER_PORTABLE) {
        sward_lay_out_trees(canvas, view, frame);
    }
}

void sward_tree_view_release(sward_gpu *gpu, sward_tree_view *trees)
{
    gpu->api->release(gpu, trees->work);
    sward_release(&gpu->allocator, trees->stands);
    sward_release(&gpu->allocator, trees->words);
}
