// Sorts a view's species into layers, lays out their work buffer, and uploads what it starts with.
#include "render/canvas.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>
#include <sward/shader/packed.h>

enum {
    UPLOAD_WORDS = 65536,
    MAX_GROUPS = 65535, // In a dispatch.
    SPECIES_WORDS = 4 * SWARD_SPECIES_FOURS,

    MAX_POSED_TREES = 32768,
    MAX_CLUSTERS = MAX_GROUPS * SWARD_QUEUE_ROWS, // In a wave.
    FULL_LAYERS = 2, // In a view, that have all of those two. More of them share.

    // The other lists serve one wave of one layer at a time, and follow the view's size.
    LEAST_PIXELS = 1 << 19,
    MOST_PIXELS = 1 << 22,
    BUFFER_BYTES_PER_PIXEL = 64, // So that they leave most of the largest buffer to the rest.
    PIXELS_PER_FACE = 20,
    PIXELS_PER_SPARE_FACE = 64,
    PIXELS_PER_PATCH = 3,
    PIXELS_PER_IMPOSTOR_THREAD = 2,
};

static_assert(sizeof(sward_listed_species) == SPECIES_WORDS * sizeof(uint32_t), "as it is read");
static_assert(MAX_POSED_TREES <= 1 << SWARD_POSED_TREE_BITS, "a cluster can name any");

static uint32_t least(size_t a, size_t b)
{
    return (uint32_t)(a < b ? a : b);
}

static uint32_t greatest(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

// Any part may be read in fours.
static uint32_t take_words(size_t *end, size_t count)
{
    const size_t first = (*end + 3) / 4 * 4;
    *end = first + count;
    return (uint32_t)first;
}

static sward_tree_layer *layer_of(sward_tree_view *trees, const sward_model_set *set)
{
    sward_tree_layer *layer = trees->layers;
    while (layer < trees->layers + trees->layer_count && layer->set != set) {
        ++layer;
    }
    if (layer == trees->layers + trees->layer_count) {
        ++trees->layer_count;
        *layer = (sward_tree_layer){
            .set = set, .first_wave = SWARD_WAVES, .params.first_impostor_wave = SWARD_WAVES};
    }
    return layer;
}

// A view whose LODs are not its camera's own runs every pass in every wave.
static void widen_waves(const sward_view_params *view, const sward_seen_species *seen,
                        const sward_tree_params *model)
{
    sward_tree_layer *layer = seen->layer;
    layer->first_wave =
        least(layer->first_wave, sward_wave_at(view->camera.w * seen->nearest - 0.01f));
    layer->last_wave = greatest(layer->last_wave, sward_wave_at(view->camera.w * seen->farthest));

    const sward_vec4 eye = view->lod_eye;
    const sward_box at_eye = {eye.x, eye.y, eye.z, eye.x, eye.y, eye.z};
    const bool is_plain = view->camera.w > 0.0f && view->pixel_size == 0.0f && !view->for_shadows;
    const float apart = sward_box_distance(at_eye, view->camera) + 0.1f;
    const float per_size = 1.0f / ((&model->lod_ends.x)[model->mesh_lods - 1] * view->pixel_angle);
    const float last_mesh = seen->greatest_size * per_size * (1.0f + SWARD_TREE_FADE) + apart;
    sward_tree_pass_params *params = &layer->params;
    params->last_mesh_wave =
        greatest(params->last_mesh_wave, is_plain ? sward_wave_at(last_mesh) : SWARD_WAVES - 1);
    params->first_impostor_wave =
        least(params->first_impostor_wave,
              is_plain ? sward_wave_at(seen->least_size * per_size - apart) : 0);
}

// Returns the number of species in view.
static uint32_t find_layers(sward_canvas *canvas, const sward_view_params *view)
{
    sward_renderer *renderer = canvas->renderer;
    sward_tree_view *trees = &canvas->trees;
    uint32_t count = 0;
    for (sward_species_id id = {1}; id.number <= trees->species_count; ++id.number) {
        sward_seen_species *seen = &trees->species[id.number - 1];
        sward_tree_model model;
        if (seen->page_count == 0 || !sward_world_tree_model(renderer->world, id, &model, NULL)) {
            continue;
        }
        seen->model = sward_fetch_tree_model_in_set(renderer->gpu, &renderer->tree_models,
                                                    renderer->world, id, &model);
        if (!seen->model) {
            continue;
        }
        seen->place = count++;
        seen->mesh_lods = model.params.mesh_lods;
        seen->layer = layer_of(trees, seen->model->set);
        seen->layer->params.page_count += seen->page_count;
        seen->layer->clusters +=
            (size_t)2 * seen->page_count * SWARD_PAGE_TREES *
            sward_groups_for((uint32_t)model.params.triangle_counts.x, SWARD_CLUSTER_FACES);
        widen_waves(view, seen, &model.params);
    }
    return count;
}

// Those that the layers take turns with.
static void lay_out_shared_lists(const sward_canvas *canvas, sward_tree_pass_params *params,
                                 size_t *end)
{
    const sward_tree_view *trees = &canvas->trees;
    size_t pages = 0;
    size_t clusters = 0;
    for (uint32_t i = 0; i < trees->layer_count; ++i) {
        pages += trees->layers[i].params.page_count;
        clusters += trees->layers[i].clusters;
        params->first_wave = least(params->first_wave, trees->layers[i].first_wave);
    }
    params->leaves = take_words(end, pages * SWARD_PAGE_LEAVES);
    if (canvas->tier != SWARD_TIER_RASTER) {
        return;
    }
    const size_t most =
        least(canvas->renderer->gpu->max_storage_bytes / BUFFER_BYTES_PER_PIXEL, MOST_PIXELS);
    const uint32_t pixels =
        greatest(least((size_t)canvas->scratch.width * canvas->scratch.height, most), LEAST_PIXELS);
    params->kept = take_words(end, least(clusters, MAX_CLUSTERS));
    params->left = take_words(end, least(clusters, MAX_CLUSTERS));
    params->face_capacity = pixels / PIXELS_PER_FACE;
    params->spare_faces = greatest(pixels, 4 * LEAST_PIXELS) / PIXELS_PER_SPARE_FACE;
    params->faces = take_words(end, (size_t)4 * SWARD_FACE_FOURS *
                                        (params->face_capacity + params->spare_faces));
    params->patch_capacity = pixels / PIXELS_PER_PATCH;
    params->patches = take_words(end, 2 * (size_t)params->patch_capacity);
    params->impostor_capacity =
        least(pages * SWARD_PAGE_TREES + pixels / PIXELS_PER_IMPOSTOR_THREAD,
              (size_t)MAX_GROUPS * SWARD_TREE_GROUP);
    params->impostors = take_words(end, params->impostor_capacity);
}

// `params` are those that the layers share.
static void lay_out_own_lists(const sward_canvas *canvas, sward_tree_pass_params params,
                              sward_tree_layer *layer, size_t *end)
{
    params.page_count = layer->params.page_count;
    params.last_mesh_wave = layer->params.last_mesh_wave;
    params.first_impostor_wave = layer->params.first_impostor_wave;
    if (canvas->tier == SWARD_TIER_RASTER) {
        const uint32_t sharers = sward_groups_for(canvas->trees.layer_count, FULL_LAYERS);
        params.posed_capacity =
            least((size_t)2 * params.page_count * SWARD_PAGE_TREES, MAX_POSED_TREES / sharers);
        params.posed_trees =
            take_words(end, (size_t)4 * SWARD_POSED_TREE_FOURS * params.posed_capacity);
        params.cluster_capacity = least(layer->clusters, MAX_CLUSTERS / sharers);
        params.clusters =
            take_words(end, (size_t)(params.last_mesh_wave + 1) * params.cluster_capacity);
    }
    layer->params = params;
}

// The part of the work buffer that is uploaded.
typedef struct opening {
    uint32_t *words;
    uint32_t first;
} opening;

static uint32_t *word_at(opening upload, uint32_t place)
{
    return upload.words + (place - upload.first);
}

static void write_draw(uint32_t *words, sward_draw_command command, uint32_t pages, size_t *end)
{
    words[SWARD_DRAW_LIST] = take_words(end, (size_t)pages * SWARD_PAGE_TREES);
    memcpy(words + SWARD_DRAW_COMMAND, &command, sizeof command);
}

static void write_species(const sward_canvas *canvas, sward_species_id id, opening upload,
                          size_t *end)
{
    const sward_seen_species *seen = &canvas->trees.species[id.number - 1];
    sward_tree_layer *layer = seen->layer;
    sward_tree_model model;
    sward_world_tree_model(canvas->renderer->world, id, &model, NULL);
    const sward_set_place place = seen->model->place;
    sward_listed_species listed = {
        model.params, .first_picture = place.models * SWARD_MODEL_STRIPS * SWARD_STRIP_PICTURES};
    listed.model.radius = sward_tree_view_radius(&canvas->trees, &model);
    listed.model.first_record = place.rows << SWARD_PACKED_ROW_SHIFT;
    listed.model.first_layer = place.layers;
    memcpy(word_at(upload, layer->params.species + seen->place * SPECIES_WORDS), &listed,
           sizeof listed);

    sward_draw_command draw = {.vertex_offset = (int32_t)(seen->place << SWARD_VERTEX_BITS)};
    for (uint32_t lod = 0; lod < seen->mesh_lods; ++lod) {
        draw.index_count = model.lods[lod].index_count;
        write_draw(
            word_at(upload, layer->params.mesh_draws + sward_mesh_draw_word(seen->place, lod)),
            draw, seen->page_count, end);
        draw.first_index += draw.index_count;
    }
    layer->quad_indices = (sward_gpu_indices){seen->model->indices, sizeof(uint32_t)};
    layer->first_quad_index = draw.first_index;
}

static void write_counters(const sward_tree_layer *layer, uint32_t *words, size_t *end)
{
    for (uint32_t queue = 0; queue < SWARD_WAVES * SWARD_QUEUES; ++queue) {
        const bool has_rows =
            queue % SWARD_QUEUES >= SWARD_KEPT_QUEUE && queue % SWARD_QUEUES <= SWARD_PATCH_QUEUE;
        const sward_dispatch_command none = {0, has_rows ? SWARD_QUEUE_ROWS : 1, 1};
        words[sward_queue_word(0, queue) + SWARD_QUEUE_END] = UINT32_MAX;
        memcpy(words + sward_queue_word(0, queue) + SWARD_QUEUE_GROUPS, &none, sizeof none);
    }
    const sward_draw_command draw = {.index_count = 6 * SWARD_QUAD_GROUP,
                                     .first_index = layer->first_quad_index};
    write_draw(words + SWARD_IMPOSTOR_DRAW_WORD, draw, layer->params.page_count, end);
}

static void write_pages(const sward_tree_view *trees, const sward_seen_stand *stand, opening upload)
{
    const sward_seen_species *species = &trees->species[stand->species.number - 1];
    sward_tree_layer *layer = species->layer;
    uint32_t *words =
        word_at(upload, layer->params.pages + layer->written_pages * SWARD_LISTED_PAGE_WORDS);
    const uint32_t count = sward_pages_for(stand->tree_count);
    for (uint32_t page = 0; page < count; ++page) {
        *words++ = stand->pages[page] |
                   least(stand->tree_count - page * SWARD_PAGE_TREES, SWARD_PAGE_TREES) << 16 |
                   species->place << 24;
        *words++ = stand->cell;
    }
    layer->written_pages += count;
}

// The draws' lists go at the end.
static void write_opening(const sward_canvas *canvas, opening upload, size_t *end)
{
    const sward_tree_view *trees = &canvas->trees;
    for (sward_species_id id = {1}; id.number <= trees->species_count; ++id.number) {
        if (trees->species[id.number - 1].model) {
            write_species(canvas, id, upload, end);
        }
    }
    for (const sward_tree_layer *layer = trees->layers; layer < trees->layers + trees->layer_count;
         ++layer) {
        write_counters(layer, word_at(upload, layer->params.counters), end);
    }
    for (uint32_t i = 0; i < trees->stand_count; ++i) {
        write_pages(trees, &trees->stands[i], upload);
    }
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
        words = least(words + words / 8, most);
        trees->work =
            gpu->api->create_buffer(gpu, words * sizeof(uint32_t), SWARD_GPU_MEMORY_DEVICE);
        trees->work_words = trees->work ? words : 0;
    }
}

static void upload_opening(sward_canvas *canvas, uint32_t first, size_t end)
{
    const size_t count = end - first;
    sward_gpu *gpu = canvas->renderer->gpu;
    sward_tree_view *trees = &canvas->trees;
    uint32_t *words = sward_grow(&gpu->allocator, trees->words, sizeof *words,
                                 &trees->word_capacity, count, &gpu->failure);
    trees->words = words ? words : trees->words;
    if (sward_gpu_failed(gpu)) {
        return;
    }
    memset(trees->words, 0, count * sizeof *words);
    write_opening(canvas, (opening){trees->words, first}, &end);
    reserve_work(gpu, trees, end);
    for (size_t done = 0; done < count; done += UPLOAD_WORDS) {
        gpu->api->copy(
            gpu,
            gpu->api->upload_for_frame(gpu, trees->words + done,
                                       least(count - done, UPLOAD_WORDS) * sizeof *words),
            trees->work, (first + done) * sizeof *words);
    }
}

void sward_lay_out_trees(sward_canvas *canvas, const sward_view *view, sward_frame_params *frame)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    sward_tree_view *trees = &canvas->trees;
    const uint32_t species = find_layers(canvas, &frame->scene.view);
    const bool has_depth = canvas->loans[SWARD_LOAN_OCCLUDERS];
    const size_t pyramid_words = (size_t)canvas->scratch.bin_columns *
                                 sward_groups_for(view->height, SWARD_BIN_SIZE) *
                                 SWARD_PYRAMID_BIN_WORDS;
    const size_t depth_words = has_depth ? (size_t)view->width * view->height : 0;

    // A view that is huge for its device does without, so that the lists still fit.
    const bool has_room =
        (pyramid_words + depth_words) * sizeof(uint32_t) <= gpu->max_storage_bytes / 2;
    sward_tree_pass_params shared = {
        .occlusion = canvas->quality.occlusion && !canvas->debug.is_frozen && has_room &&
                     (canvas->tier == SWARD_TIER_RASTER || has_depth),
        .first_wave = SWARD_WAVES,
    };

    size_t end = shared.occlusion ? pyramid_words : 0;
    frame->host_depth_word = take_words(&end, shared.occlusion ? depth_words : 0);
    lay_out_shared_lists(canvas, &shared, &end);
    for (uint32_t i = 0; i < trees->layer_count; ++i) {
        lay_out_own_lists(canvas, shared, &trees->layers[i], &end);
    }

    const uint32_t first = take_words(&end, (size_t)species * SPECIES_WORDS);
    const uint32_t mesh_draws = take_words(&end, sward_mesh_draw_word(species, 0));
    for (sward_tree_layer *layer = trees->layers; layer < trees->layers + trees->layer_count;
         ++layer) {
        sward_tree_pass_params *params = &layer->params;
        params->species = first;
        params->mesh_draws = mesh_draws;
        params->counters = take_words(&end, SWARD_COUNTER_WORDS);
        params->pages = take_words(&end, (size_t)params->page_count * SWARD_LISTED_PAGE_WORDS);
        layer->uniforms = gpu->api->upload_for_frame(gpu, params, sizeof *params);
    }
    upload_opening(canvas, first, end);
    trees->layer_count = sward_gpu_failed(gpu) ? 0 : trees->layer_count;
}
