// Lists the cells of grass in a view, nearest first, as cull_cells.comp and cull_squares.comp do.
#include "render/canvas.h"

#include "base/rect.h"

#include <string.h>
#include <sward/shader/model.h>
#include <sward/shader/thinning.h>

// More blades than this in a view are thinned, as a frame of them would take too long.
static const double most_blades = 4e6;
static const double most_exact_blades = SWARD_MAX_CANDIDATES;

typedef struct lister {
    sward_canvas *canvas;
    const sward_scene_params *scene;
    sward_observer_id observer;
    const sward_view_layer *layer;
    float share;   // Of the budget; 0 while it only surveys.
    double demand; // blades
} lister;

static void list_blades(lister *work, sward_cell cell, uint32_t key)
{
    const sward_view_params *view = &work->scene->view;
    const sward_species_params *species = &work->layer->params.species;
    const sward_quality *quality = &work->canvas->quality;
    const float pixel = sward_pixel_at(*view, sward_box_distance(cell.roots, view->lod_eye));
    const float reach =
        sward_thinning_reach(sward_kept_share(species->width, quality->thinning_width * pixel));
    work->demand += sward_ranks_in(cell, reach);
    if (work->share == 0.0f) {
        return;
    }
    const uint32_t ranks = sward_ranks_in(cell, fminf(reach * work->share, 1.0f));
    const float segments = sward_segments_at(species->max_height, quality->segment_length * pixel);
    const bool is_wide = species->width > quality->triangle_width * pixel;
    sward_draw_list *list = &work->canvas->list;
    sward_bin *bin = &list->bins[is_wide ? 0 : SWARD_BINS - (int)ceilf(segments)];
    for (uint32_t first = 0; first < ranks; first += SWARD_ENTRY_PLANTS) {
        sward_bin_add(work->canvas->renderer->gpu, bin, key, first);
    }
    list->stats.grass_drawn += ranks;
}

static void list_squares(const lister *work, sward_cell cell)
{
    const sward_view_params *view = &work->scene->view;
    const sward_species_params *species = &work->layer->params.species;
    sward_draw_list *list = &work->canvas->list;
    for (uint32_t square = 0; square < SWARD_SQUARES; ++square) {
        const sward_box roots = sward_square_roots(cell, square);
        if (sward_square_shows(*view, *species, roots)) {
            const uint32_t lod =
                sward_model_lod(*view, *species, sward_box_distance(roots, view->lod_eye));
            sward_bin_add(work->canvas->renderer->gpu, &list->bins[lod],
                          (uint32_t)(int32_t)roots.low_x, (uint32_t)(int32_t)roots.low_z);
            list->stats.grass_drawn += (uint64_t)sward_of_lod(species->model.plants, lod);
        }
    }
}

static void list_cell(lister *work, sward_cell cell, uint32_t key)
{
    const sward_view_params *view = &work->scene->view;
    const sward_species_params *species = &work->layer->params.species;
    cell.roots.low_y -= work->canvas->ground_margin;
    cell.roots.high_y += work->canvas->ground_margin;
    if (cell.limit == 0 || sward_box_distance(cell.roots, view->lod_eye) >= species->radius ||
        !sward_box_in_frustum(*view, cell.roots, species->reach)) {
        return;
    }
    if (work->layer->kind == SWARD_MODELS) {
        list_squares(work, cell);
    } else {
        list_blades(work, cell, key);
    }
}

static const sward_texture *texture_of(const lister *work, sward_texture_slot slot)
{
    return sward_world_texture(work->canvas->renderer->world, work->observer, work->layer->species,
                               slot);
}

static sward_vec4 record_of(const sward_texture *records, const sward_grid *grid, int32_t x,
                            int32_t z)
{
    const size_t row = (size_t)sward_grid_record(grid->z, z);
    return ((const sward_vec4 *)
                records->texels)[row * records->width + (size_t)sward_grid_record(grid->x, x)];
}

static void walk_cells(lister *work)
{
    const sward_scene_params *scene = work->scene;
    const sward_species_params *species = &work->layer->params.species;
    const sward_texture *ground = texture_of(work, SWARD_TEXTURE_GROUND_CELLS);
    const sward_texture *density = texture_of(work, SWARD_TEXTURE_DENSITY_CELLS);
    for (int32_t ring = 0; ring <= work->layer->params.cell_reach; ++ring) {
        SWARD_FOR_EACH_IN_RING (ring, across, along) {
            const int32_t x = scene->view.origin_cell_x + across;
            const int32_t z = scene->view.origin_cell_z + along;
            if (sward_map_touches(scene->ground, x, z)) {
                list_cell(work,
                          sward_cell_from(*scene, *species, x, z,
                                          record_of(ground, &scene->ground, x, z),
                                          record_of(density, &species->density_grid, x, z)),
                          (uint16_t)across | (uint32_t)along << 16);
            }
        }
    }
}

// shader/packed.h lays the groups out.
static void walk_roots(lister *work)
{
    const int32_t *words = texture_of(work, SWARD_TEXTURE_PLANTS)->texels;
    for (uint32_t group = 0; group < work->layer->params.species.root_groups; ++group, words += 8) {
        list_cell(work,
                  sward_cell_of_roots(work->scene->view, words[0], words[1], words[4], words[5],
                                      (uint32_t)words[3], (uint32_t)words[7]),
                  group);
    }
}

static void walk(lister *work, const sward_view_layer *layer)
{
    work->layer = layer;
    (layer->kind == SWARD_ROOTED_BLADES ? walk_roots : walk_cells)(work);
}

static void add_draws(const lister *work)
{
    sward_canvas *canvas = work->canvas;
    const sward_view_layer *layer = work->layer;
    sward_draw draw = {.bindings.uniforms[SWARD_UNIFORM_LAYER] = layer->uniforms,
                       .indices = layer->indices,
                       .entries_each = 1};
    memcpy(draw.bindings.textures, layer->textures, sizeof layer->textures);
    for (uint32_t bin = 0; bin < SWARD_BINS; ++bin) {
        const uint32_t segments = bin ? SWARD_BINS - bin : SWARD_MAX_SEGMENTS;
        draw.pipeline = sward_pipeline_for(&canvas->pipelines, layer->kind, layer->masked, bin > 0);
        draw.order = bin;
        draw.part = (sward_part_params){
            .route = bin, .budget_share = work->share, .id_low = layer->species.number};
        if (layer->kind != SWARD_MODELS) {
            draw.first_index = sward_strip_first_index(layer->masked, segments);
            draw.index_count = SWARD_ENTRY_PLANTS * sward_strip_indices(layer->masked, segments);
        } else if (bin < SWARD_LODS) {
            draw.first_index = layer->params.lods[bin].first;
            draw.index_count = layer->params.lods[bin].count;
            draw.entries_each = layer->params.lods[bin].squares;
        }
        sward_draw_list_add(canvas->renderer->gpu, &canvas->list, draw, &canvas->list.bins[bin]);
    }
}

void sward_list_grass(sward_canvas *canvas, const sward_view *view, const sward_scene_params *scene)
{
    lister work = {canvas, scene,
                   .observer = sward_world_observer_for(canvas->renderer->world, view, NULL)};
    const sward_view_layer *const end = canvas->layers + canvas->layer_count;
    for (const sward_view_layer *layer = canvas->layers; layer < end; ++layer) {
        if (layer->kind != SWARD_MODELS) {
            walk(&work, layer);
        }
    }
    work.share = (float)fmin(
        (canvas->quality.exact ? most_exact_blades : most_blades) / (work.demand + 1.0), 1.0);
    for (const sward_view_layer *layer = canvas->layers; layer < end; ++layer) {
        walk(&work, layer);
        add_draws(&work);
    }
    canvas->list.stats.budget_share = work.share;
    canvas->list.stats.grass_as_triangles = canvas->list.stats.grass_drawn;
}
