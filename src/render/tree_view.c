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

static sward_box box_in_view(const sward_stand_outline *stand, const sward_view_params *view)
{
    const float x = (float)((int64_t)stand->cell[0] - view->origin_cell_x) * SWARD_CELL_SIZE;
    const float y = -view->origin_height;
    const float z = (float)((int64_t)stand->cell[1] - view->origin_cell_z) * SWARD_CELL_SIZE;
    const sward_bounds *box = &stand->bounds;
    return (sward_box){box->min[0] + x, box->min[1] + y, box->min[2] + z,
                       box->max[0] + x, box->max[1] + y, box->max[2] + z};
}

static sward_box group_in_view(const sward_stand_group *group, const sward_view_params *view)
{
    const double x = (double)view->origin_cell_x * SWARD_CELL_SIZE;
    const double y = view->origin_height;
    const double z = (double)view->origin_cell_z * SWARD_CELL_SIZE;
    return (sward_box){(float)(group->min[0] - x), (float)(group->min[1] - y),
                       (float)(group->min[2] - z), (float)(group->max[0] - x),
                       (float)(group->max[1] - y), (float)(group->max[2] - z)};
}

static float ground_distance(sward_box box, const sward_view_params *view)
{
    return sward_box_distance(box, (sward_vec4){view->lod_eye.x, box.low_y, view->lod_eye.z, 1.0f});
}

static inline bool is_seen(sward_box box, const sward_view_params *view, float radius)
{
    return ground_distance(box, view) < radius && sward_box_in_frustum(*view, box, 0.01f);
}

static uint32_t cells_between(int32_t from, int32_t to)
{
    return ((uint32_t)to - (uint32_t)from) & UINT16_MAX;
}

static void add_stand(sward_canvas *canvas, sward_species_id id, const sward_stand_outline *stand,
                      sward_box box, const sward_view_params *view)
{
    sward_renderer *renderer = canvas->renderer;
    sward_tree_view *trees = &canvas->trees;
    trees->stands[trees->stand_count++] = (sward_seen_stand){
        .distance = ground_distance(box, view),
        .species = id,
        .number = stand->number,
        .tree_count = stand->count,
        .pages = sward_tree_pool_keep(&renderer->tree_pool, renderer->frame, id, stand),
        .cell = cells_between(view->origin_cell_x, stand->cell[0]) |
                cells_between(view->origin_cell_z, stand->cell[1]) << 16,
    };

    sward_seen_species *species = &trees->species[id.number - 1];
    const float nearest = sward_box_distance(box, view->camera);
    species->nearest = sward_min(species->nearest, nearest);
    species->farthest = sward_max(species->farthest, nearest + 3.0f * sward_longest_side(box));
    species->least_size = sward_min(species->least_size, stand->least_size);
    species->greatest_size = sward_max(species->greatest_size, stand->greatest_size);
}

static void look_for_stands(sward_canvas *canvas, sward_species_id species,
                            const sward_view_params *view)
{
    sward_renderer *renderer = canvas->renderer;
    sward_gpu *gpu = renderer->gpu;
    sward_tree_view *trees = &canvas->trees;
    sward_outlines *outlines = &renderer->outlines[species.number - 1];
    sward_tree_model model;
    sward_refresh_outlines(gpu, renderer->world, species, outlines);
    if (outlines->count == 0 || !sward_world_tree_model(renderer->world, species, &model, NULL) ||
        !model.impostor) {
        return;
    }
    sward_seen_stand *stands =
        sward_grow(&gpu->allocator, trees->stands, sizeof *stands, &trees->stand_capacity,
                   2 * ((size_t)trees->stand_count + outlines->count), &gpu->failure);
    trees->stands = stands ? stands : trees->stands;
    for (uint32_t i = 0; stands && i < outlines->count; ++i) {
        if (i % SWARD_GROUP_STANDS == 0 &&
            !is_seen(group_in_view(&outlines->groups[i / SWARD_GROUP_STANDS], view), view,
                     model.params.radius)) {
            i += SWARD_GROUP_STANDS - 1;
            continue;
        }
        const sward_box box = box_in_view(&outlines->stands[i], view);
        if (is_seen(box, view, model.params.radius)) {
            add_stand(canvas, species, &outlines->stands[i], box, view);
        }
    }
}

// The stands' array has room for them twice.
static void sort_stands(sward_gpu *gpu, sward_tree_view *trees)
{
    const uint32_t count = trees->stand_count;
    if (!sward_reserve_order(gpu, trees, 2 * (size_t)count)) {
        trees->stand_count = 0;
        return;
    }
    for (uint32_t i = 0; i < count; ++i) {
        trees->order[i] = sward_with_distance(trees->stands[i].distance, i);
    }
    const sward_keyed *order = sward_sort(trees->order, trees->order + count, count);
    const sward_seen_stand *unsorted =
        memcpy(trees->stands + count, trees->stands, count * sizeof *unsorted);
    for (uint32_t i = 0; i < count; ++i) {
        trees->stands[i] = unsorted[(uint32_t)order[i]];
    }
}

// Returns false if the pool is full.
static bool pool_stand(sward_renderer *renderer, sward_seen_stand *seen)
{
    sward_stand stand;
    if (!seen->pages && sward_world_stand(renderer->world, seen->species, seen->number, &stand)) {
        seen->pages = sward_tree_pool_fetch(renderer->gpu, &renderer->tree_pool, renderer->frame,
                                            seen->species, seen->number, &stand);
    }
    return seen->pages;
}

// Nearest first, until the budget or the pool is full.
static void take_stands(sward_canvas *canvas)
{
    sward_renderer *renderer = canvas->renderer;
    sward_tree_view *trees = &canvas->trees;
    size_t pages = 0;
    for (uint32_t i = 0; i < trees->stand_count; ++i) {
        sward_seen_stand *seen = &trees->stands[i];
        pages += sward_pages_for(seen->tree_count);
        if (pages * SWARD_PAGE_TREES > canvas->quality.max_trees ||
            (canvas->tier != SWARD_TIER_PORTABLE && !pool_stand(renderer, seen))) {
            trees->reach = floorf(seen->distance);
            trees->stand_count = i;
        } else {
            trees->species[seen->species.number - 1].page_count +=
                sward_pages_for(seen->tree_count);
        }
    }
    sward_tree_pool_flush(renderer->gpu, &renderer->tree_pool);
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
        sort_stands(canvas->renderer->gpu, trees);
        take_stands(canvas);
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
