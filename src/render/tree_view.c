#include "render/canvas.h"

#include "base/memory.h"

#include <float.h>
#include <string.h>

bool sward_reserve_order(sward_gpu *gpu, sward_tree_view *trees, size_t count)
{
    sward_keyed *order = sward_grow(&gpu->allocator, trees->order, sizeof *order,
                                    &trees->order_capacity, count, &gpu->failure);
    trees->order = order ? order : trees->order;
    return order;
}

typedef struct lookout {
    sward_canvas *canvas;
    const sward_view_params *view;
    sward_species_id species;
} lookout;

// Its key is its distance, whose bits sort as it does.
static void note_stand(uint32_t number, const sward_box *box, float distance, void *user)
{
    const lookout *own = user;
    sward_renderer *renderer = own->canvas->renderer;
    sward_tree_view *trees = &own->canvas->trees;
    uint32_t key;
    memcpy(&key, &distance, sizeof key);
    trees->order[trees->stand_count++] = sward_with_key(key, number << 8 | own->species.number);
    sward_tree_pool_keep(&renderer->tree_pool, renderer->frame, own->species, number);

    const float nearest = sward_box_distance(*box, own->view->camera);
    sward_seen_species *species = &trees->species[own->species.number - 1];
    species->nearest = sward_min(species->nearest, nearest);
    species->farthest = sward_max(species->farthest, nearest + 3.0f * sward_longest_side(*box));
}

static void look_for_stands(sward_canvas *canvas, sward_species_id species,
                            const sward_view_params *view)
{
    sward_renderer *renderer = canvas->renderer;
    sward_tree_view *trees = &canvas->trees;
    sward_tree_model model;
    const uint32_t count = sward_world_stand_count(renderer->world, species);
    if (count == 0 || !sward_world_tree_model(renderer->world, species, &model, NULL) ||
        !model.impostor) {
        return;
    }
    if (sward_reserve_order(renderer->gpu, trees, 2 * ((size_t)trees->stand_count + count))) {
        sward_world_visit_stands(renderer->world, species, view, note_stand,
                                 &(lookout){canvas, view, species});
    }
}

static uint32_t cells_between(double from, double to)
{
    return (uint16_t)(int32_t)((to - from) / SWARD_CELL_SIZE);
}

// Returns false if the pool is full.
static bool pool_stand(sward_canvas *canvas, const sward_stand *stand, const double origin[3],
                       sward_seen_stand *seen)
{
    sward_renderer *renderer = canvas->renderer;
    seen->pages = sward_tree_pool_fetch(renderer->gpu, &renderer->tree_pool, renderer->frame,
                                        seen->species, seen->number, stand);
    if (!seen->pages) {
        return false;
    }
    seen->cell = cells_between(origin[0], stand->origin[0]) |
                 cells_between(origin[2], stand->origin[2]) << 16;
    sward_seen_species *species = &canvas->trees.species[seen->species.number - 1];
    species->page_count += sward_pages_for(stand->count);
    species->least_size = sward_min(species->least_size, stand->least_size);
    species->greatest_size = sward_max(species->greatest_size, stand->greatest_size);
    return true;
}

// Nearest first, until the budget or the pool is full.
static void take_stands(sward_canvas *canvas, const sward_view *view)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    sward_tree_view *trees = &canvas->trees;
    sward_seen_stand *stands =
        sward_grow(&gpu->allocator, trees->stands, sizeof *stands, &trees->stand_capacity,
                   trees->stand_count, &gpu->failure);
    trees->stands = stands ? stands : trees->stands;
    trees->stand_count = stands ? trees->stand_count : 0;
    const sward_keyed *order =
        sward_sort(trees->order, trees->order + trees->stand_count, trees->stand_count);
    double origin[3];
    sward_shader_origin(view, origin);
    size_t pages = 0;
    for (uint32_t i = 0; i < trees->stand_count; ++i) {
        sward_seen_stand *seen = &trees->stands[i];
        *seen =
            (sward_seen_stand){.species = {(uint8_t)order[i]}, .number = (uint32_t)order[i] >> 8};
        sward_stand stand;
        sward_world_stand(canvas->renderer->world, seen->species, seen->number, &stand);
        seen->tree_count = stand.count;
        pages += sward_pages_for(stand.count);
        if (pages * SWARD_PAGE_TREES > canvas->quality.max_trees ||
            (canvas->tier != SWARD_TIER_PORTABLE && !pool_stand(canvas, &stand, origin, seen))) {
            const uint32_t key = sward_key_of(order[i]);
            memcpy(&trees->reach, &key, sizeof key);
            trees->stand_count = i;
        }
    }
}

void sward_gather_trees(sward_canvas *canvas, const sward_view *view, sward_frame_params *frame)
{
    sward_tree_view *trees = &canvas->trees;
    trees->layer_count = trees->stand_count = 0;
    trees->reach = INFINITY;
    trees->species_count = sward_world_species_count(canvas->renderer->world);
    for (sward_species_id species = {1}; species.number <= trees->species_count; ++species.number) {
        trees->species[species.number - 1] =
            (sward_seen_species){.nearest = FLT_MAX, .least_size = FLT_MAX};
        if (sward_view_shows(view, species)) {
            look_for_stands(canvas, species, &frame->scene.view);
        }
    }
    if (trees->stand_count > 0) {
        take_stands(canvas, view);
    }
    if (trees->stand_count > 0 && canvas->tier != SWARD_TIER_PORTABLE) {
        sward_lay_out_trees(canvas, view, frame);
    }
}

void sward_tree_view_release(sward_gpu *gpu, sward_tree_view *trees)
{
    gpu->api->release(gpu, trees->work);
    sward_release(&gpu->allocator, trees->order);
    sward_release(&gpu->allocator, trees->stands);
    sward_release(&gpu->allocator, trees->words);
}
