// Lists the trees in a view: one by one where they may be meshes, and in ranges beyond that.
#include "render/canvas.h"

#include <string.h>

enum {
    RANGES_PER_STAND = 64
};

typedef struct lister {
    sward_canvas *canvas;
    const sward_view_params *view;
    sward_tree_model model;
    sward_stand stand;
    sward_stand_place copy;
    uint32_t mesh_count; // Of the stand's, which wait in the view's `order`.
} lister;

// Neighbours share an entry.
static void list_impostors(const lister *work, sward_range range)
{
    sward_bin *bin = &work->canvas->list.bins[work->model.params.mesh_lods];
    range.first += work->copy.first_record;
    while (range.count > 0) {
        uint32_t *last = bin->count ? bin->entries[bin->count - 1].words : NULL;
        const bool joins = last && last[0] + last[1] == range.first && last[1] < SWARD_ENTRY_PLANTS;
        const uint32_t room = SWARD_ENTRY_PLANTS - (joins ? last[1] : 0);
        const uint32_t taken = range.count < room ? range.count : room;
        if (joins) {
            last[1] += taken;
        } else {
            sward_bin_add(work->canvas->renderer->gpu, bin, range.first, taken);
        }
        range = (sward_range){range.first + taken, range.count - taken};
    }
}

static void count(const lister *work, uint32_t lod, uint32_t trees)
{
    sward_stats *stats = &work->canvas->list.stats;
    stats->trees_by_lod[lod] += trees;
    stats->trees_drawn += trees;
    stats->trees_as_triangles += trees;
}

// Nearest first, so that the depth test spares the crowns behind.
static void list_meshes(lister *work)
{
    sward_canvas *canvas = work->canvas;
    const sward_keyed *order =
        sward_sort(canvas->trees.order, canvas->trees.order + work->mesh_count, work->mesh_count);
    for (uint32_t i = 0; i < work->mesh_count; ++i) {
        sward_bin_add(canvas->renderer->gpu, &canvas->list.bins[(uint8_t)order[i]],
                      work->copy.first_record + ((uint32_t)order[i] >> 8), 1);
    }
    work->mesh_count = 0;
}

static void list_tree(lister *work, uint32_t place)
{
    const sward_view_params *view = work->view;
    const sward_tree_params *model = &work->model.params;
    const sward_tree_record record = work->stand.records[place];
    const sward_box box = sward_tree_box(*model, record, view->origin_cell_x, view->origin_cell_z,
                                         view->origin_height);
    const float range = hypotf(sward_tree_offset(record.x, view->origin_cell_x) - view->lod_eye.x,
                               sward_tree_offset(record.z, view->origin_cell_z) - view->lod_eye.z);
    if (!sward_tree_is_standing(record) || range >= model->radius ||
        !sward_box_in_frustum(*view, box, 0.0f)) {
        return;
    }
    const float level = sward_tree_lod(*model, sward_box_pixels(*view, box), view->for_shadows);
    for (uint32_t lod = (uint32_t)level; (float)lod < level + 1.0f; ++lod) {
        if (lod < model->mesh_lods) {
            work->canvas->trees.order[work->mesh_count++] =
                sward_with_distance(range, place << 8 | lod);
        } else {
            list_impostors(work, (sward_range){place, 1});
        }
    }
    count(work, (uint32_t)level, 1);
}

static void list_stand(lister *work, const sward_view *view)
{
    const sward_canvas *canvas = work->canvas;
    const sward_tree_params *model = &work->model.params;
    sward_cull_desc cull = {
        .measure = SWARD_LOD_BY_SCREEN_SIZE,
        .lod_count = 2,
        .lod_limits = {work->model.cull.lod_limits[model->mesh_lods - 1] /
                       (1.01f + SWARD_TREE_FADE)},
        .margin = canvas->quality.frustum_culling ? canvas->ground_margin : 1e30f,
    };
    memcpy(cull.origin, work->stand.origin, sizeof cull.origin);
    sward_range ranges[RANGES_PER_STAND];
    sward_range_list found = {.ranges = ranges, .capacity = RANGES_PER_STAND};
    sward_cluster_tree_cull(work->stand.tree, sward_culling_view(canvas, view), &cull, &found,
                            &canvas->renderer->gpu->failure);

    const sward_range *range = ranges;
    for (uint32_t i = 0; i < found.range_counts[0]; ++i, ++range) {
        for (uint32_t place = range->first; place < range->first + range->count; ++place) {
            list_tree(work, place);
        }
    }
    list_meshes(work);
    for (uint32_t i = 0; i < found.range_counts[1]; ++i, ++range) {
        list_impostors(work, *range);
        count(work, model->mesh_lods, range->count);
    }
}

static void add_draws(const lister *work, const sward_seen_stand *seen, sward_gpu_range uniforms)
{
    sward_canvas *canvas = work->canvas;
    sward_renderer *renderer = canvas->renderer;
    const sward_model_copy *copy =
        sward_fetch_tree_model(renderer->gpu, &renderer->tree_models, seen->species, &work->model);
    const uint64_t id = work->stand.first_id.number;
    sward_draw draw = {.bindings.uniforms[SWARD_UNIFORM_LAYER] = uniforms, .entries_each = 1};
    draw.bindings.textures[SWARD_TEXTURE_SCARS] = work->copy.image;

    // Surfaces have these for grass, and Vulkan wants them to be of whole numbers even so.
    draw.bindings.textures[SWARD_TEXTURE_TRAILS] =
        draw.bindings.textures[SWARD_TEXTURE_DENSITY_CELLS] =
            draw.bindings.textures[SWARD_TEXTURE_SCARS];
    for (uint32_t lod = 0; copy && lod <= work->model.params.mesh_lods; ++lod) {
        const bool is_mesh = lod < work->model.params.mesh_lods;
        draw.bindings.textures[SWARD_TEXTURE_PLANTS] = copy->packed;
        draw.bindings.textures[SWARD_TEXTURE_MODEL] = is_mesh ? copy->materials : copy->impostor;
        draw.pipeline = sward_pipeline_for(&canvas->pipelines,
                                           is_mesh ? SWARD_TREES : SWARD_IMPOSTORS, true, false);
        draw.indices = (sward_gpu_indices){copy->indices, sizeof(uint32_t)};
        draw.first_index += draw.index_count;
        draw.index_count = is_mesh ? work->model.lods[lod].index_count : 6 * SWARD_ENTRY_PLANTS;
        draw.order = SWARD_BINS + lod;
        draw.part = (sward_part_params){
            .route = lod, .id_low = (uint32_t)id, .id_high = (uint32_t)(id >> 32)};
        sward_draw_list_add(renderer->gpu, &canvas->list, draw, &canvas->list.bins[lod]);
    }
}

void sward_list_trees(sward_canvas *canvas, const sward_view *view, const sward_view_params *params)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_world *world = canvas->renderer->world;
    sward_gpu_range uniforms[1 + SWARD_MAX_SPECIES] = {0};
    lister work = {.canvas = canvas, .view = params};
    for (uint32_t i = 0; i < canvas->trees.stand_count && !sward_gpu_failed(gpu); ++i) {
        const sward_seen_stand *seen = &canvas->trees.stands[i];
        sward_world_tree_model(world, seen->species, &work.model, NULL);
        sward_world_stand(world, seen->species, seen->number, &work.stand);
        work.model.params.radius = sward_tree_view_radius(&canvas->trees, &work.model);
        if (!uniforms[seen->species.number].buffer) {
            const sward_layer_pass_params layer = {.tree = work.model.params};
            uniforms[seen->species.number] = gpu->api->upload_for_frame(gpu, &layer, sizeof layer);
        }

        work.copy = sward_fetch_stand_texture(gpu, &canvas->renderer->stand_textures, seen->species,
                                              seen->number, &work.stand);

        // A tree has at most two LODs, and the sort needs as much room again.
        if (sward_reserve_order(gpu, &canvas->trees, (size_t)4 * work.stand.count)) {
            list_stand(&work, view);
            add_draws(&work, seen, uniforms[seen->species.number]);
        }
    }
}
