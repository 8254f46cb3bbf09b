#include "host/backdrop.h"

#include "host/fail.h"
#include "host/overview.h"
#include "host/shaders/terrain_patch.h"
#include "host_shaders.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sward/shader/bounds.h>
#include <sward/shader/ground.h>
#include <sward/stands.h>

enum {
    MAX_BATCHES = 128,
    MAX_PATCHES = MAX_BATCHES * TERRAIN_BATCH_PATCHES,
    ENDLESS_REACH = 4096, // Samples that are drawn each way on ground that has no edge.
    QUADS = TERRAIN_PATCH_CORNERS - 1, // Along a side, with the skirts.
    PATCH_INDICES = QUADS * QUADS * 6,
};

static_assert(sizeof(terrain_batch) % 256 == 0, "the most that a device aligns uniforms to");

// Roots follow the full-detail surface, so a quad is merged only when it is too small to show a
// gap.
static const float max_quad_pixels = 5.0f;

typedef struct patch_search {
    const host_backdrop *backdrop;
    sward_view_params view;
    double map_origin[2]; // m from the shader origin
    double spacing[2];    // m
    int32_t first[2];     // sample
    int32_t last[2];
    terrain_patch *patches;
    uint32_t count;
} patch_search;

// A patch's first quad, in its skirt, is as even as the first of the map.
static void write_indices(sward_triangulation triangulation, uint16_t *index)
{
    enum {
        ROW = TERRAIN_PATCH_CORNERS
    };
    static const int corners[2][6] = {{0, 1, ROW + 1, 0, ROW + 1, ROW},
                                      {0, 1, ROW, 1, ROW + 1, ROW}};
    for (int quad = 0; quad < QUADS * QUADS; ++quad) {
        bool anti = sward_is_split_anti(triangulation, (quad / QUADS + quad % QUADS) % 2);
        for (int i = 0; i < 6; ++i) {
            *index++ = (uint16_t)(quad / QUADS * ROW + quad % QUADS + corners[anti][i]);
        }
    }
}

static void add_ground(host_device *host, const sward_world *world, const sward_overview *given,
                       host_backdrop *backdrop)
{
    sward_world_get_map(world, sward_map_of_heights(), &backdrop->ground, NULL);
    host_overview overview = host_overview_of(world, sward_map_of_heights(), given);
    const float *heights = overview.texture.texels;
    for (size_t i = 0; i < overview.texture.size / sizeof(float); ++i) {
        backdrop->lowest =
            heights[i] == SWARD_HOLE ? backdrop->lowest : fminf(backdrop->lowest, heights[i]);
        backdrop->highest = fmaxf(backdrop->highest, heights[i]);
    }

    // An overview can miss a peak between its samples, and an endless one any edit.
    float margin = backdrop->ground.columns
                       ? 2.0f * (float)((overview.stride - 1) * backdrop->ground.spacing[0])
                       : 100.0f;
    backdrop->lowest -= margin;
    backdrop->highest += margin;
    backdrop->overview = host->api->image_upload(host, &overview.texture);
    backdrop->overview_stride = overview.stride;
    host_overview_destroy(&overview);
}

static host_cover create_cover(host_device *host, const sward_world *world,
                               sward_observer_id observer, sward_species_id species,
                               const sward_overview *given)
{
    host_overview overview = host_overview_of(world, sward_map_of_density(species), given);
    host_cover cover = {
        .field = host_field_create(host, world, observer, species),
        .overview = host->api->image_upload(host, &overview.texture),
        .area = overview.area,
        .batches = host->api->buffer_create_mapped(host, MAX_BATCHES * sizeof(terrain_batch)),
    };
    const sward_texture *density = &overview.texture;
    for (size_t row = 0; row < density->height; ++row) {
        const uint8_t *texels = (const uint8_t *)density->texels + row * density->width;
        for (size_t column = 0; column < density->width; ++column) {
            cover.grows[row * 64 / density->height] |= (uint64_t)(texels[column] > 0)
                                                       << (column * 64 / density->width);
        }
    }
    host_overview_destroy(&overview);
    return cover;
}

host_backdrop host_backdrop_create(host_device *host, const sward_world *world,
                                   sward_observer_id observer, const sward_overview *overviews,
                                   host_looks looks)
{
    const host_pipeline_desc sky = {
        .vertex = HOST_SHADER(screen_vert),
        .fragment = HOST_SHADER(sky_frag),
        .target = looks.lit,
        .overlays = true,
    };
    host_pipeline_desc terrain = {
        .vertex = HOST_SHADER(terrain_vert),
        .fragment = HOST_SHADER(terrain_frag),
        .target = looks.lit,
    };
    host_backdrop backdrop = {
        .lowest = INFINITY,
        .highest = -INFINITY,
        .sky = host->api->pipeline_create(host, &sky),
        .indices = host->api->buffer_create_mapped(host, PATCH_INDICES * sizeof(uint16_t)),
        .patches = host_allocate(MAX_PATCHES, sizeof(terrain_patch)),
        .around.far_depth = looks.lit.reversed_depth ? 0.0f : 1.0f,
    };
    host_looks_create(host, looks, terrain, backdrop.terrain);
    terrain.overlays = true;
    backdrop.overlay = sward_world_species_count(world) > 1
                           ? host->api->pipeline_create(host, &terrain)
                           : (host_pipeline){0};
    add_ground(host, world, overviews, &backdrop);
    backdrop.canopy =
        host_canopy_create(host, world, overviews, sward_map_area_of(&backdrop.ground));
write_indices(backdrop.ground.triangulation, backdrop.indices.bytes);

    // Trees do not colour the ground, but the first cover also draws the soil.
    backdrop.covers = host_allocate(sward_world_species_count(world), sizeof *backdrop.covers);
    for (sward_species_id species = {1}; species.number <= sward_world_species_count(world);
         ++species.number) {
        if (species.number == 1 ||
            !sward_world_tree_model(world, species, &(sward_tree_model){0}, NULL)) {
            backdrop.covers[backdrop.cover_count++] = create_cover(
                host, world, observer, species, overviews ? &overviews[species.number] : NULL);
        }
    }
    return backdrop;
}

void host_backdrop_refresh(host_device *host, const host_backdrop *backdrop)
{
    for (uint32_t i = 0; i < backdrop->cover_count; ++i) {
        host_field_refresh(host, &backdrop->covers[i].field);
    }
}

void host_backdrop_destroy(const host_device *host, const host_backdrop *backdrop)
{
    for (uint32_t i = 0; i < backdrop->cover_count; ++i) {
        host_field_destroy(host, &backdrop->covers[i].field);
        host->api->image_destroy(host, &backdrop->covers[i].overview);
        host->api->buffer_destroy(host, &backdrop->covers[i].batches);
    }
    free(backdrop->covers);
    host->api->image_destroy(host, &backdrop->overview);
    host->api->pipeline_destroy(host, backdrop->sky);
    host_looks_destroy(host, backdrop->terrain);
    host->api->pipeline_destroy(host, backdrop->overlay);
    host->api->buffer_destroy(host, &backdrop->indices);
    host->api->image_destroy(host, &backdrop->canopy.cover);
    free(backdrop->patches);
}

// Lists the patch, or its quarters if its quads would be too large on the screen.
// NOLINTNEXTLINE(misc-no-recursion): at most a dozen deep.
static void find_patches(patch_search *search, int32_t column, int32_t row, int32_t stride)
{
    const sward_view_params *view = &search->view;
    int32_t span = TERRAIN_PATCH_QUADS * stride;
    const sward_box box = {
        .low_x = (float)(search->map_origin[0] + column * search->spacing[0]),
        .low_y = search->backdrop->lowest - view->origin_height,
        .low_z = (float)(search->map_origin[1] + row * search->spacing[1]),
        .high_x = (float)(search->map_origin[0] + (column + span) * search->spacing[0]),
        .high_y = search->backdrop->highest - view->origin_height,
        .high_z = (float)(search->map_origin[1] + (row + span) * search->spacing[1]),
    };
    if (column >= search->last[0] || row >= search->last[1] || search->count == MAX_PATCHES ||
        !sward_box_in_frustum(*view, box, 0.0f)) {
        return;
    }

    float pixel = sward_pixel_at(*view, sward_box_distance(box, view->lod_eye));
    if (stride > 1 &&
        stride * fmax(search->spacing[0], search->spacing[1]) > max_quad_pixels * pixel) {
        for (int32_t quarter = 0; quarter < 4; ++quarter) {
            find_patches(search, column + quarter % 2 * span / 2, row + quarter / 2 * span / 2,
                         stride / 2);
        }
        return;
    }
    search->patches[search->count++] = (terrain_patch){
        .x = box.low_x,
        .z = box.low_z,
        .spacing_x = (float)search->spacing[0],
        .spacing_z = (float)search->spacing[1],
        .column = column,
        .row = row,
        .stride = stride,
    };
}

static patch_search list_patches(const host_backdrop *backdrop, const double origin[3])
{
    const sward_map_desc *ground = &backdrop->ground;
    double inset = ground->position == SWARD_SAMPLES_IN_CENTRES ? 0.5 : 0.0;
    patch_search search = {
        .backdrop = backdrop,
        .view = host_field_scene(&backdrop->covers->field)->view,
        .last = {(int32_t)ground->columns - 1, (int32_t)ground->rows - 1},
        .patches = backdrop->patches,
    };
    for (size_t axis = 0; axis < 2; ++axis) {
        search.spacing[axis] = ground->spacing[axis];
        search.map_origin[axis] =
            ground->origin[axis] + inset * ground->spacing[axis] - origin[2 * axis];
        if (!ground->columns) {
            search.first[axis] =
                2 * (int32_t)(-0.5 * search.map_origin[axis] / search.spacing[axis]) -
                ENDLESS_REACH;
            search.last[axis] = search.first[axis] + 2 * ENDLESS_REACH;
        }
    }
    find_patches(&search, search.first[0], search.first[1],
                 SWARD_MAX_MAP_IMAGE_SIDE / TERRAIN_PATCH_QUADS);
    return search;
}

// Edits are not in the overview, so ground that the window may hold always counts.
static bool may_grow_on(const host_cover *cover, const terrain_patch *patch, sward_vec4 place)
{
    const sward_grid *window = &host_field_species(&cover->field)->density_grid;
    const float span = (float)(TERRAIN_PATCH_QUADS * patch->stride);
    const float low[] = {patch->x, patch->z};
    const float high[] = {patch->x + span * patch->spacing_x, patch->z + span * patch->spacing_z};
    const float held = 0.5f * SWARD_CELL_SIZE * (float)window->x.cells;
    if (!isfinite(cover->area.extent[0]) ||
        (fmaxf(low[0], low[1]) < held && fminf(high[0], high[1]) > -held)) {
        return true;
    }
    int parts[2][2];
    for (size_t i = 0; i < 4; ++i) {
        const float share = (&place.x)[i % 2] + (i < 2 ? low : high)[i % 2] * (&place.z)[i % 2];
        parts[i / 2][i % 2] = (int)sward_clamp(64.0f * share + (i < 2 ? -0.5f : 0.5f), 0.0f, 63.0f);
    }
    uint64_t columns = 0;
    for (int row = parts[0][1]; row <= parts[1][1]; ++row) {
        columns |= cover->grows[row];
    }
    return columns >> parts[0][0] << (63 - parts[1][0] + parts[0][0]) != 0;
}

static void draw_cover(const host_device *host, const host_cover *cover, host_pipeline pipeline,
                       const patch_search *search, const double origin[3])
{
    const host_backdrop *backdrop = search->backdrop;
    const terrain_params params = {
        .density_place = sward_image_place(cover->area, origin),
        .first_column = search->first[0],
        .first_row = search->first[1],
        .last_column = search->last[0],
        .last_row = search->last[1],
        .overview_stride = (int32_t)backdrop->overview_stride,
        .overlay = cover > backdrop->covers,
        .tree_radius = backdrop->canopy.radius,
        .canopy_place = sward_image_place(backdrop->canopy.area, origin),
    };
    const terrain_patch *patch = search->patches;
    for (size_t offset = 0; patch < search->patches + search->count;
         offset += sizeof(terrain_batch)) {
        const host_buffer part = host_buffer_part(cover->batches, offset, sizeof(terrain_batch));
        terrain_batch *batch = part.bytes;
        uint32_t count = 0;
        batch->params = params;
        for (; patch < search->patches + search->count && count < TERRAIN_BATCH_PATCHES; ++patch) {
            if (!params.overlay || may_grow_on(cover, patch, params.density_place)) {
                batch->patches[count++] = *patch;
            }
        }

        // A caster must not read the map that it is drawn to.
        const host_image *shadow_map = search->view.for_shadows ? NULL : backdrop->shadow_map;
        const host_bindings bindings = {&cover->field, &part,
                                        .textures = {&backdrop->overview, &cover->overview,
                                                     shadow_map, &backdrop->canopy.cover}};
        host->api->draw(host, pipeline, &bindings, &backdrop->indices, PATCH_INDICES, count);
    }
}

static void draw_covers(const host_device *host, const host_backdrop *backdrop,
                        const sward_view *view, const sward_light *light, host_look look)
{
    const uint32_t count = look == HOST_LOOK_LIT ? backdrop->cover_count : 1;
    double origin[3];
    sward_shader_origin(view, origin);
    for (uint32_t i = 0; i < count; ++i) {
        host_field_set_view(&backdrop->covers[i].field, view, light);
        host_field_set_surroundings(&backdrop->covers[i].field, &backdrop->around);
    }
    const patch_search search = list_patches(backdrop, origin);
    for (uint32_t i = 0; i < count; ++i) {
        draw_cover(host, &backdrop->covers[i], i ? backdrop->overlay : backdrop->terrain[look],
                   &search, origin);
    }
}

void host_backdrop_draw(const host_device *host, const host_backdrop *backdrop,
                        const sward_view *view, const sward_light *light)
{
    draw_covers(host, backdrop, view, light, HOST_LOOK_LIT);
    host->api->draw(host, backdrop->sky, &(host_bindings){.field = &backdrop->covers->field}, NULL,
                    3, 1);
}

void host_backdrop_draw_as(const host_device *host, const host_backdrop *backdrop, host_look look,
                           const sward_view *view)
{
    const sward_light light = sward_default_light();
    draw_covers(host, backdrop, view, &light, look);
}
