#include "render/canvas.h"

#include "base/memory.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    UPLOAD_WORDS = 16384,
    MAX_GROUPS = 65535, // In a dispatch.

    MAX_CLUSTERS = 131072, // In a wave.
    MAX_TILES = 524288,    // The same.
    FULL_QUEUES = 5,       // Species in a view that have all of those. More of them share.
    LEAST_TILE_PIXELS = 512,
    VIEW_TILES = 4096, // At most cover a view once, so that the same queue serves any size.
    SPARE_IMPOSTOR_THREADS = 524288,
};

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
                (sward_seen_stand){distance, species, number, sward_pages_of(&stand), NULL};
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

// Nearest first, until the budget or the pool is full.
static void fetch_stands(sward_canvas *canvas)
{
    sward_renderer *renderer = canvas->renderer;
    sward_tree_view *trees = &canvas->trees;
    qsort(trees->stands, trees->stand_count, sizeof *trees->stands, compare_stands);
    size_t pages = 0;
    for (uint32_t i = 0; i < trees->stand_count; ++i) {
        sward_seen_stand *seen = &trees->stands[i];
        sward_stand stand;
        sward_world_stand(renderer->world, seen->species, seen->number, &stand);
        pages += seen->page_count;
        const bool fits = pages * SWARD_PAGE_TREES <= canvas->quality.max_trees;
        const bool is_pooled = canvas->tier != SWARD_TIER_PORTABLE;
        if (fits && is_pooled) {
            seen->pages =
                sward_tree_pool_fetch(renderer->gpu, &renderer->tree_pool, renderer->frame,
                                      seen->species, seen->number, &stand);
        }
        if (!fits || (is_pooled && !seen->pages)) {
            trees->reach = seen->distance;
            trees->stand_count = i;
        }
    }
}

static uint32_t take_words(size_t *end, size_t count)
{
    *end += count;
    return (uint32_t)(*end - count);
}

static uint32_t least(size_t a, size_t b)
{
    return (uint32_t)(a < b ? a : b);
}

static void lay_out_lists(sward_tree_pass_params *params, bool raster, uint32_t layers, size_t *end)
{
    const uint32_t sharers = sward_groups_for(layers, FULL_QUEUES);
    const size_t candidates = (size_t)params->page_count * SWARD_PAGE_TREES;
    params->counters = take_words(end, SWARD_COUNTER_WORDS);
    params->pages = take_words(end, (size_t)params->page_count * SWARD_LISTED_PAGE_WORDS);
    params->leaves = take_words(end, (size_t)params->page_count * SWARD_PAGE_LEAVES);
    const size_t clusters =
        2 * candidates *
        sward_groups_for((uint32_t)params->model.triangle_counts.x, SWARD_CLUSTER_FACES);
    params->cluster_capacity = raster ? least(clusters, MAX_CLUSTERS / sharers) : 0;
    params->clusters = take_words(end, (size_t)2 * SWARD_WAVES * params->cluster_capacity);
    params->kept = take_words(end, params->cluster_capacity);
    params->tile_capacity = raster ? MAX_TILES / sharers : 0;
    params->tiles = take_words(end, 2 * (size_t)params->tile_capacity);
    params->impostor_capacity =
        raster ? least(candidates + least(64 * candidates, SPARE_IMPOSTOR_THREADS / sharers),
                       (size_t)MAX_GROUPS * SWARD_TREE_GROUP)
               : 0;
    params->impostors = take_words(end, params->impostor_capacity);
    params->draws = take_words(end, candidates * (params->model.mesh_lods + 1));
}

static void write_counters(const sward_tree_model *model, uint32_t *words)
{
    memset(words, 0, SWARD_COUNTER_WORDS * sizeof *words);
    for (uint32_t queue = 0; queue < SWARD_WAVES * SWARD_QUEUES; ++queue) {
        bool has_rows =
            queue % SWARD_QUEUES == SWARD_KEPT_QUEUE || queue % SWARD_QUEUES == SWARD_TILE_QUEUE;
        const sward_dispatch_command none = {0, has_rows ? SWARD_QUEUE_ROWS : 1, 1};
        memcpy(words + sward_queue_word(0, queue) + SWARD_QUEUE_GROUPS, &none, sizeof none);
    }
    sward_draw_command draw = {0};
    for (size_t lod = 0; lod <= model->params.mesh_lods; ++lod) {
        draw.first_index += draw.index_count;
        draw.index_count =
            lod < model->params.mesh_lods ? model->lods[lod].index_count : 6 * SWARD_QUAD_GROUP;
        memcpy(words + (size_t)SWARD_FIRST_DRAW_WORD + lod * SWARD_DRAW_WORDS + 1, &draw,
               sizeof draw);
    }
}

static void write_pages(const sward_canvas *canvas, sward_species_id species,
                        const sward_view_params *view, const double origin[3],
                        sward_tree_layer *layer, uint32_t *words)
{
    const sward_tree_view *trees = &canvas->trees;
    for (const sward_seen_stand *seen = trees->stands; seen < trees->stands + trees->stand_count;
         ++seen) {
        sward_stand stand;
        if (seen->species.number != species.number ||
            !sward_world_stand(canvas->renderer->world, species, seen->number, &stand)) {
            continue;
        }
        sward_box box = box_in_view(&stand, origin);
        float nearest = sward_box_distance(box, view->camera);
        layer->first_wave =
            least(layer->first_wave, sward_wave_at(view->camera.w * nearest - 0.01f));
        uint32_t last_wave =
            sward_wave_at(view->camera.w * (nearest + 3.0f * sward_longest_side(box)));
        layer->last_wave = last_wave > layer->last_wave ? last_wave : layer->last_wave;
        layer->least_size = fminf(layer->least_size, stand.least_size);
        layer->greatest_size = fmaxf(layer->greatest_size, stand.greatest_size);
        for (uint32_t page = 0; page < seen->page_count; ++page) {
            *words++ = seen->pages[page];
            *words++ = least(stand.count - page * SWARD_PAGE_TREES, SWARD_PAGE_TREES);
            *words++ = (uint32_t)(int32_t)((stand.origin[0] - origin[0]) / SWARD_CELL_SIZE);
            *words++ = (uint32_t)(int32_t)((stand.origin[2] - origin[2]) / SWARD_CELL_SIZE);
        }
    }
}

// A view whose LODs are not its camera's own runs every pass in every wave.
static void bound_lod_waves(const sward_view_params *view, sward_tree_layer *layer)
{
    sward_tree_pass_params *params = &layer->params;
    const sward_vec4 eye = view->lod_eye;
    const sward_box at_eye = {eye.x, eye.y, eye.z, eye.x, eye.y, eye.z};
    const bool is_plain = view->camera.w > 0.0f && view->pixel_size == 0.0f && !view->for_shadows;
    const float apart = sward_box_distance(at_eye, view->camera) + 0.1f;
    const float per_size =
        1.0f / ((&params->model.lod_ends.x)[params->model.mesh_lods - 1] * view->pixel_angle);
    params->last_mesh_wave =
        is_plain ? sward_wave_at(layer->greatest_size * per_size * (1.0f + SWARD_TREE_FADE) + apart)
                 : SWARD_WAVES - 1;
    params->first_impostor_wave =
        is_plain ? sward_wave_at(layer->least_size * per_size - apart) : 0;
}

static void upload_layer(sward_canvas *canvas, sward_species_id species,
                         const sward_view_params *view, const double origin[3],
                         sward_tree_layer *layer)
{
    sward_renderer *renderer = canvas->renderer;
    sward_gpu *gpu = renderer->gpu;
    sward_tree_view *trees = &canvas->trees;
    const size_t count = layer->params.leaves - layer->params.counters;
    uint32_t *words = sward_grow(&gpu->allocator, trees->words, sizeof *words,
                                 &trees->word_capacity, count, &gpu->failure);
    if (!words) {
        return;
    }
    trees->words = words;
    sward_tree_model model;
    sward_world_tree_model(renderer->world, species, &model, NULL);
    write_counters(&model, words);
    write_pages(canvas, species, view, origin, layer, words + SWARD_COUNTER_WORDS);
    for (size_t done = 0; done < count; done += UPLOAD_WORDS) {
        gpu->api->copy(gpu,
                       gpu->api->upload_for_frame(
                           gpu, words + done, least(count - done, UPLOAD_WORDS) * sizeof *words),
                       trees->work, (layer->params.counters + done) * sizeof *words);
    }
    bound_lod_waves(view, layer);
    layer->model = sward_fetch_tree_model(gpu, &renderer->tree_models, &model);
    layer->uniforms = gpu->api->upload_for_frame(gpu, &layer->params, sizeof layer->params);
}

static void reserve_work(sward_gpu *gpu, sward_tree_view *trees, size_t words)
{
    const size_t most = gpu->max_storage_bytes / sizeof(uint32_t);
    if (words > most) {
        sward_set_error(
            &gpu->failure, SWARD_ERROR_UNSUPPORTED,
            "the view's trees need a buffer of %zu bytes, past the device's limit: lower max_trees",
            words * sizeof(uint32_t));
    } else if (words > trees->work_words) {
        gpu->api->release(gpu, trees->work);
        words = least(words + words / 4, most);
        trees->work =
            gpu->api->create_buffer(gpu, words * sizeof(uint32_t), SWARD_GPU_MEMORY_DEVICE);
        trees->work_words = trees->work ? words : 0;
    }
}

void sward_gather_trees(sward_canvas *canvas, const sward_view *view, sward_frame_params *frame)
{
    const sward_renderer *renderer = canvas->renderer;
    const bool raster = canvas->tier == SWARD_TIER_RASTER;
    sward_tree_view *trees = &canvas->trees;
    double origin[3];
    sward_shader_origin(view, origin);
    trees->layer_count = trees->stand_count = 0;
    trees->reach = INFINITY;
    for (sward_species_id species = {1};
         species.number <= sward_world_species_count(renderer->world); ++species.number) {
        if (sward_view_shows(view, species)) {
            look_for_stands(canvas, species, &frame->scene.view, origin);
        }
    }
    if (trees->stand_count == 0) {
        return;
    }
    fetch_stands(canvas);
    if (canvas->tier == SWARD_TIER_PORTABLE) {
        return;
    }
    uint32_t page_counts[1 + SWARD_MAX_SPECIES] = {0};
    uint32_t layers = 0;
    for (uint32_t i = 0; i < trees->stand_count; ++i) {
        layers += page_counts[trees->stands[i].species.number] == 0;
        page_counts[trees->stands[i].species.number] += trees->stands[i].page_count;
    }

    size_t end = (size_t)canvas->scratch.bin_columns *
                 sward_groups_for(view->height, SWARD_BIN_SIZE) * SWARD_PYRAMID_BIN_WORDS;
    frame->host_depth_word = take_words(
        &end, canvas->loans[SWARD_LOAN_OCCLUDERS] ? (size_t)view->width * view->height : 0);
    sward_species_id listed[SWARD_MAX_SPECIES];
    for (sward_species_id species = {1}; species.number <= SWARD_MAX_SPECIES; ++species.number) {
        sward_tree_model model;
        if (page_counts[species.number] == 0 ||
            !sward_world_tree_model(renderer->world, species, &model, NULL)) {
            continue;
        }
        listed[trees->layer_count] = species;
        sward_tree_layer *layer = &trees->layers[trees->layer_count++];
        *layer = (sward_tree_layer){
            .first_wave = SWARD_WAVES,
            .least_size = FLT_MAX,
            .params = {
                .model = model.params,
                .page_count = page_counts[species.number],
                .tile_pixels =
                    fmaxf((float)view->width * (float)view->height / VIEW_TILES, LEAST_TILE_PIXELS),
                .occlusion = canvas->quality.occlusion && !canvas->debug.is_frozen &&
                             (raster || canvas->loans[SWARD_LOAN_OCCLUDERS]),
            }};
        layer->params.model.radius = sward_tree_view_radius(trees, &model);
        lay_out_lists(&layer->params, raster, layers, &end);
    }
    reserve_work(renderer->gpu, trees, end);
    for (uint32_t i = 0; i < trees->layer_count; ++i) {
        upload_layer(canvas, listed[i], &frame->scene.view, origin, &trees->layers[i]);
    }
    trees->layer_count = sward_gpu_failed(renderer->gpu) ? 0 : trees->layer_count;
}

void sward_tree_view_release(sward_gpu *gpu, sward_tree_view *trees)
{
    gpu->api->release(gpu, trees->work);
    sward_release(&gpu->allocator, trees->stands);
    sward_release(&gpu->allocator, trees->words);
}
