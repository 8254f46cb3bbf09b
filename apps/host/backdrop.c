#include "host/backdrop.h"

#include "host/fail.h"
#include "host_shaders.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>
#include <sward/shader/ground.h>
#include <sward/stands.h>

enum {
    QUADS = TERRAIN_PATCH_CORNERS - 1, // Along a side, with the skirts.
    PATCH_INDICES = QUADS * QUADS * 6,
    PARTS = HOST_COVER_PARTS,
};

// m2 of leaf over each of ground, below which a species does not colour it.
static const float least_leaf_area = 0.12f;

// A patch's first quad, in its skirt, is as even as the first of the map.
static host_buffer upload_indices(host_device *host, sward_triangulation triangulation)
{
    enum {
        ROW = TERRAIN_PATCH_CORNERS
    };
    static const int corners[2][6] = {{0, 1, ROW + 1, 0, ROW + 1, ROW},
                                      {0, 1, ROW, 1, ROW + 1, ROW}};
    uint16_t indices[PATCH_INDICES];
    uint16_t *index = indices;
    for (int quad = 0; quad < QUADS * QUADS; ++quad) {
        bool anti = sward_is_split_anti(triangulation, (quad / QUADS + quad % QUADS) % 2);
        for (int i = 0; i < 6; ++i) {
            *index++ = (uint16_t)(quad / QUADS * ROW + quad % QUADS + corners[anti][i]);
        }
    }
    return host->api->buffer_upload(host, indices, sizeof indices);
}

static void add_ground(host_device *host, const sward_world *world, const sward_overview *overviews,
                       host_backdrop *backdrop)
{
    sward_map_desc ground;
    sward_world_get_map(world, sward_map_of_heights(), &ground, NULL);
    const host_overview heights = host_overview_of(world, sward_map_of_heights(), overviews);
    backdrop->lod = host_terrain_lod_create(&ground, &heights);
    backdrop->overview = host->api->image_upload(host, &heights.texture);
    backdrop->relief = host_relief_create(host, world, &heights, overviews);
    host_overview_destroy(&heights);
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
        .is_exact = overview.stride == 1,
        .grows = host_allocate(PARTS, PARTS),
    };
    const sward_texture *density = &overview.texture;
    for (size_t row = 0; row < density->height; ++row) {
        const uint8_t *texels = (const uint8_t *)density->texels + row * density->width;
        uint8_t *parts = cover.grows + row * PARTS / density->height * PARTS;
        for (size_t column = 0; column < density->width; ++column) {
            parts[column * PARTS / density->width] |= texels[column];
        }
    }
    cover.texel = 1.0 / fmin(density->width, density->height);
    host_overview_destroy(&overview);
    return cover;
}

static void add_pipelines(const host_device *host, host_looks looks, host_backdrop *backdrop)
{
    host_pipeline_desc depth = {.vertex = HOST_SHADER(terrain_depth_vert), .clips = true};
    host_pipeline_desc lit = {.vertex = HOST_SHADER(terrain_vert),
                              .fragment = HOST_SHADER(terrain_frag),
                              .target = looks.lit};
    host_pipeline_desc descs[HOST_LOOKS] = {
        lit, depth, {.vertex = lit.vertex, .fragment = HOST_SHADER(ground_labels_frag)}};

    // Sunlight that a hill stops would leave by its far side, and few slopes face that way.
    descs[HOST_LOOK_CASTER].culls = VK_CULL_MODE_FRONT_BIT;
    if (looks.defers) {
        looks.lit = depth.target = host_without_color(looks.lit);
        descs[HOST_LOOK_LIT] = depth;
    }
    host_looks_create(host, looks, descs, backdrop->terrain);
    if (looks.defers) {
        depth.culls = VK_CULL_MODE_BACK_BIT;
        backdrop->upper_side = host->api->pipeline_create(host, &depth);
        return;
    }
    lit.overlays = true;
    if (backdrop->cover_count > 1) {
        backdrop->overlay = host->api->pipeline_create(host, &lit);
    }
    lit.vertex = HOST_SHADER(screen_vert);
    lit.fragment = HOST_SHADER(sky_frag);
    backdrop->sky = host->api->pipeline_create(host, &lit);
}

host_backdrop host_backdrop_create(host_device *host, const sward_world *world,
                                   sward_observer_id observer, const sward_overview *overviews,
                                   host_looks looks)
{
    host_backdrop backdrop = {.around.far_depth = looks.lit.reversed_depth ? 0.0f : 1.0f};
    add_ground(host, world, overviews, &backdrop);
    backdrop.indices = upload_indices(host, backdrop.lod.ground.triangulation);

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
    add_pipelines(host, looks, &backdrop);
    return backdrop;
}

void host_backdrop_refresh(host_device *host, host_backdrop *backdrop)
{
    const host_field *first = &backdrop->covers->field;
    host_terrain_lod_follow(&backdrop->lod,
                            sward_world_texture(first->world, first->observer, first->species,
                                                SWARD_TEXTURE_GROUND_CELLS));
    for (uint32_t i = 0; i < backdrop->cover_count; ++i) {
        host_field_refresh(host, &backdrop->covers[i].field);
    }
}

void host_backdrop_destroy(const host_device *host, const host_backdrop *backdrop)
{
    for (uint32_t i = 0; i < backdrop->cover_count; ++i) {
        host_field_destroy(host, &backdrop->covers[i].field);
        host->api->image_destroy(host, &backdrop->covers[i].overview);
        free(backdrop->covers[i].grows);
    }
    free(backdrop->covers);
    host->api->image_destroy(host, &backdrop->overview);
    host->api->pipeline_destroy(host, backdrop->sky);
    host_looks_destroy(host, backdrop->terrain);
    host->api->pipeline_destroy(host, backdrop->overlay);
    host->api->pipeline_destroy(host, backdrop->upper_side);
    host->api->buffer_destroy(host, &backdrop->indices);
    host->api->image_destroy(host, &backdrop->relief.image);
    host_terrain_lod_destroy(&backdrop->lod);
}

// Finds whether any of the cover's parts that a box can touch has plants, or with `sows` says so.
static bool visit_parts(const host_cover *cover, const double min[2], const double max[2],
                        bool sows)
{
    if (!isfinite(cover->area.extent[0])) {
        return true;
    }
    size_t ends[2][2];
    for (size_t i = 0; i < 4; ++i) {
        const double share =
            ((i < 2 ? min : max)[i % 2] - cover->area.origin[i % 2]) / cover->area.extent[i % 2];
        ends[i / 2][i % 2] = (size_t)fmin(
            fmax(PARTS * (share + (i < 2 ? -2.0 : 1.0) * cover->texel), 0.0), PARTS - 1);
    }
    for (size_t row = ends[0][1]; row <= ends[1][1]; ++row) {
        for (size_t column = ends[0][0]; column <= ends[1][0]; ++column) {
            if (sows) {
                cover->grows[row * PARTS + column] = 1;
            } else if (cover->grows[row * PARTS + column]) {
                return true;
            }
        }
    }
    return false;
}

void host_backdrop_note_growth(const host_backdrop *backdrop, sward_species_id species,
                               const double min[2], const double max[2])
{
    for (uint32_t i = 0; i < backdrop->cover_count; ++i) {
        if (backdrop->covers[i].field.species.number == species.number) {
            visit_parts(&backdrop->covers[i], min, max, true);
        }
    }
}

static bool may_grow_on(const host_cover *cover, const terrain_patch *patch, const double origin[3])
{
    const float span = (float)(TERRAIN_PATCH_QUADS * patch->stride);
    const float far[] = {patch->x + span * patch->spacing_x, patch->z + span * patch->spacing_z};
    const float held =
        0.5f * SWARD_CELL_SIZE * (float)host_field_species(&cover->field)->density_grid.x.cells;
    const bool in_window = fmaxf(patch->x, patch->z) < held && fminf(far[0], far[1]) > -held;
    return (in_window && !cover->is_exact) ||
           visit_parts(cover, (double[]){origin[0] + patch->x, origin[2] + patch->z},
                       (double[]){origin[0] + far[0], origin[2] + far[1]}, false);
}

static void aim_cover(const host_backdrop *backdrop, const host_cover *cover,
                      const sward_view *view, const sward_light *light)
{
    host_field_set_view(&cover->field, view, light);
    const sward_scene_params *scene = host_field_scene(&cover->field);
    double origin[3];
    sward_shader_origin(view, origin);

    host_surroundings around = backdrop->around;
    mat4 matrix;
    memcpy(matrix, scene->view.clip_from_world, sizeof matrix);
    glm_mat4_inv(matrix, matrix);
    memcpy(around.world_from_clip, matrix, sizeof matrix);
    around.terrain = host_terrain_params(&backdrop->lod, &scene->ground, origin);
    around.terrain.density_place = sward_image_place(cover->area, origin);
    around.terrain.relief_place = sward_image_place(backdrop->relief.area, origin);
    around.terrain.tree_radius = backdrop->relief.tree_radius;
    around.terrain.has_soil = cover == backdrop->covers;
    host_field_set_surroundings(&cover->field, &around);
}

void host_backdrop_aim(const host_backdrop *backdrop, const sward_view *view,
                       const sward_light *light)
{
    for (uint32_t i = 0; i < (view->for_shadows ? 1 : backdrop->cover_count); ++i) {
        aim_cover(backdrop, &backdrop->covers[i], view, light);
    }
}

bool host_backdrop_shows(const host_backdrop *backdrop, uint32_t cover)
{
    const sward_species_params *species = host_field_species(&backdrop->covers[cover].field);
    return cover == 0 || species->leaf_area * (float)species->rank_limit > least_leaf_area;
}

host_bindings host_backdrop_bindings(const host_backdrop *backdrop, uint32_t cover)
{
    const host_cover *own = &backdrop->covers[cover];
    return (host_bindings){&own->field,
                           .textures = {&backdrop->overview, &own->overview, backdrop->shadow_map,
                                        &backdrop->relief.image}};
}

static void draw_cover(const host_device *host, const host_backdrop *backdrop, uint32_t cover,
                       host_pipeline pipeline, host_patch_list list, const double origin[3])
{
    terrain_patch batch[TERRAIN_BATCH_PATCHES] = {0};
    host_bindings bindings = host_backdrop_bindings(backdrop, cover);
    bindings.uniforms = &(host_buffer){.bytes = batch, .size = sizeof batch};
    for (const terrain_patch *patch = list.patches; patch < list.patches + list.count;) {
        uint32_t count = 0;
        for (; patch < list.patches + list.count && count < TERRAIN_BATCH_PATCHES; ++patch) {
            if (cover == 0 || may_grow_on(&backdrop->covers[cover], patch, origin)) {
                batch[count++] = *patch;
            }
        }
        host->api->draw(host, pipeline, &bindings, &backdrop->indices, PATCH_INDICES, count);
    }
}

static void draw_covers(const host_device *host, const host_backdrop *backdrop, host_pipeline first,
                        const sward_view *view, uint32_t count)
{
    double origin[3];
    sward_shader_origin(view, origin);
    const host_patch_list list =
        host_terrain_patches(&backdrop->lod, host_field_scene(&backdrop->covers->field), origin);
    for (uint32_t i = 0; i < count; ++i) {
        if (host_backdrop_shows(backdrop, i)) {
            draw_cover(host, backdrop, i, i == 0 ? first : backdrop->overlay, list, origin);
        }
    }
}

void host_backdrop_draw(const host_device *host, const host_backdrop *backdrop,
                        const sward_view *view, const sward_light *light)
{
    host_backdrop_aim(backdrop, view, light);
    draw_covers(host, backdrop, backdrop->terrain[HOST_LOOK_LIT], view, backdrop->cover_count);
    host->api->draw(host, backdrop->sky, &(host_bindings){.field = &backdrop->covers->field}, NULL,
                    3, 1);
}

void host_backdrop_draw_as(const host_device *host, const host_backdrop *backdrop, host_look look,
                           const sward_view *view)
{
    draw_covers(host, backdrop, backdrop->terrain[look], view, 1);
}

void host_backdrop_draw_depth(const host_device *host, const host_backdrop *backdrop,
                              const sward_view *view)
{
    // The underside shows only through a hole, from past an edge, or from below.
    const host_field *field = &backdrop->covers->field;
    const double *eye = view->lod.position;
    float ground = NAN;
    sward_world_ground_height(field->world, eye[0], eye[2], &ground, NULL);
    const bool is_hidden = eye[1] > ground && host_field_scene(field)->view.camera.w > 0.0f &&
                           !backdrop->lod.has_holes;
    draw_covers(host, backdrop, is_hidden ? backdrop->upper_side : backdrop->terrain[HOST_LOOK_LIT],
                view, 1);
}
