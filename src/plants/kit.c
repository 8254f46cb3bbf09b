#include "plants/kit.h"

#include "base/color.h"
#include "base/error.h"
#include "base/memory.h"
#include "plants/blade_textures.h"
#include "plants/model_texture.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
    TEXTURE_SIDE = 512
};

// What a pixel covers for each metre of distance, at 1080p and 60 degrees.
static const float usual_pixel_angle = 1.069e-3f;

// The second LOD begins this many plant sizes away.
static const float lod_sizes = 25.0f;

static bool fill_draft(sward_draft *draft, const sward_plant_set *set,
                       const sward_species_desc *desc, sward_error *error)
{
    bool merged = set->merged[0].mesh_count > 0;
    if (merged && set->prototype_count) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "give prototypes or merged LODs, not both");
    }
    if (merged) {
        return sward_draft_split(draft, set->merged, error);
    }
    if (!set->prototype_count) {
        return sward_draft_herb(draft, desc->modelled.herb, desc->density, error);
    }
    return sward_check_given(set->prototypes, "the prototypes", error) &&
           sward_draft_scatter(draft, set->prototypes, set->prototype_count, error);
}

static void put_survivors_first(sward_draft *draft)
{
    for (uint32_t i = 1; i < draft->plant_count; ++i) {
        sward_draft_plant plant = draft->plants[i];
        uint32_t place = i;
        for (; place > 0 &&
               sward_last_lod(draft->plants[place - 1].slot) < sward_last_lod(plant.slot);
             --place) {
            draft->plants[place] = draft->plants[place - 1];
        }
        draft->plants[place] = plant;
    }
}

static void measure_vertices(const sward_draft *draft, sward_model_params *params)
{
    vec2 low = {0.0f, 0.0f};
    vec2 high = {1.0f, 1.0f};
    params->size = params->height = 0.001f;
    for (uint32_t i = 0; i < draft->vertex_count; ++i) {
        sward_vertex vertex = draft->vertices[i].vertex;
        glm_vec2_minv(low, vertex.uv, low);
        glm_vec2_maxv(high, vertex.uv, high);
        params->height = fmaxf(params->height, fabsf(vertex.position[1]));
        params->spread = fmaxf(params->spread, hypotf(vertex.position[0], vertex.position[2]));
    }
    params->size = fmaxf(params->height, params->spread);
    params->uv_range = (sward_vec4){low[0], low[1], high[0] - low[0], high[1] - low[1]};
}

static float longest_edge(const sward_draft *draft, uint32_t lod)
{
    float longest = 0.0f;
    for (const sward_draft_plant *plant = draft->plants; plant < draft->plants + draft->plant_count;
         ++plant) {
        const sward_draft_shape *shape = &plant->shapes[lod];
        const uint32_t *indices = draft->indices + shape->first_index;
        sward_cell_vertex *vertices = draft->vertices + shape->first_vertex;
        for (uint32_t i = 0; lod <= sward_last_lod(plant->slot) && i < shape->index_count; ++i) {
            longest = fmaxf(
                longest,
                glm_vec3_distance(vertices[indices[i]].vertex.position,
                                  vertices[indices[i - i % 3 + (i + 1) % 3]].vertex.position));
        }
    }
    return longest;
}

enum {
    HEIGHT_BANDS = 4
};

typedef struct leaf_sums {
    float area;                // m2 that is not cut out
    float width;               // m, times that area
    float largest;             // m2, of one triangle
    vec4 colors[HEIGHT_BANDS]; // From the root up: colour times area, and that area.
    float sides[HEIGHT_BANDS]; // m2 that show from the side
} leaf_sums;

// Looks at the texture in a few places spread over the triangle.
static void add_triangle(const sward_kit *kit, const sward_cell_vertex *corners[3], float chance,
                         leaf_sums *sums)
{
    enum {
        PLACES = 6
    };
    vec3 edges[3];
    float longest = 1e-9f;
    for (size_t i = 0; i < 3; ++i) {
        glm_vec3_sub((float *)corners[i]->vertex.position,
                     (float *)corners[(i + 1) % 3]->vertex.position, edges[i]);
        longest = fmaxf(longest, glm_vec3_norm(edges[i]));
    }
    glm_vec3_cross(edges[0], edges[1], edges[2]);
    float area = 0.5f * glm_vec3_norm(edges[2]);
    sums->largest = fmaxf(sums->largest, area);
    const float sideways = hypotf(edges[2][0], edges[2][2]) / (GLM_PIf * area + 1e-12f);

    for (size_t place = 0; place < PLACES; ++place) {
        const sward_vertex *nearest = &corners[place % 3]->vertex;
        const sward_vertex *next = &corners[(place + 1 + place / 3) % 3]->vertex;
        const sward_vertex *last = &corners[(place + 2 - place / 3) % 3]->vertex;
        float uv[2];
        float texel[4];
        for (size_t i = 0; i < 2; ++i) {
            uv[i] = 0.6f * nearest->uv[i] + 0.3f * next->uv[i] + 0.1f * last->uv[i];
        }
        sward_model_texel(&kit->texture, (uint32_t)corners[0]->layer, uv, texel);
        float shown = chance * area * texel[3] / PLACES;
        sums->area += shown;
        sums->width += shown * 2.0f * area / longest;
        float height =
            0.6f * nearest->position[1] + 0.3f * next->position[1] + 0.1f * last->position[1];
        const int32_t band = sward_clamp_int((int32_t)(HEIGHT_BANDS * height / kit->params.height),
                                             0, HEIGHT_BANDS - 1);
        sums->sides[band] += shown * sideways;
        float *color = sums->colors[band];
        for (size_t i = 0; i < 4; ++i) {
            color[i] += shown * (i < 3 ? texel[i] * nearest->color[i] : 1.0f);
        }
    }
}

// A band with few leaves takes after the whole plant.
static bool fit_colors(sward_texture_store *store, leaf_sums *sums, sward_kit *kit,
                       sward_error *error)
{
    vec4 whole = {0.0f, 0.0f, 0.0f, 1e-9f};
    for (size_t band = 0; band < HEIGHT_BANDS; ++band) {
        glm_vec4_muladds(sums->colors[band], 0.01f, whole);
    }
    float means[HEIGHT_BANDS * 3];
    uint8_t bytes[HEIGHT_BANDS * 3];
    for (size_t i = 0; i < sizeof bytes; ++i) {
        const float *color = sums->colors[i / 3];
        means[i] = (color[i % 3] + whole[i % 3]) / (color[3] + whole[3]);
        bytes[i] = sward_srgb_from_linear(means[i]);
    }
    vec4 rise = {0};
    for (size_t i = 0; i < 3; ++i) {
        // The top band may be all seed heads, and is seldom the one that shows.
        const float slope = 0.5f * HEIGHT_BANDS * (means[6 + i] - means[i]);
        rise[i] =
            glm_clamp(slope / fmaxf(means[i] - 0.5f * slope / HEIGHT_BANDS, 1e-4f), -0.5f, 4.0f);
    }
    memcpy(&kit->params.color_rise, rise, sizeof rise);
    return sward_make_gradient(store, SWARD_LOOK_NATURAL, (sward_pixels){bytes, HEIGHT_BANDS, 1},
                               &kit->gradient, error);
}

// A ray can pass under a crown, so a band counts for no more than those below it do.
static void fit_screen(const leaf_sums *sums, sward_kit *kit)
{
    float least = sums->sides[0];
    float area = 1e-9f;
    float moment = 0.0f;
    for (size_t band = 0; band < HEIGHT_BANDS; ++band) {
        least = fminf(least, sums->sides[band]);
        area += least;
        moment += least * ((float)band + 0.5f) * kit->params.height / HEIGHT_BANDS;
    }
    const float height = fmaxf(3.0f * moment / area, 1e-6f);
    kit->screen_height = fminf(height, kit->mean_height);

    // Leaves come in bunches, and so partly hide only one another.
    kit->screen_share = 0.6f * area / kit->leaf_area * kit->screen_height / height;
}

static sward_kit_plant measure_plant(const sward_draft *draft, const sward_draft_plant *plant,
                                     const sward_kit *kit, leaf_sums *sums)
{
    sward_kit_plant measured = {.slot = plant->slot, .prototype = plant->prototype};
    const sward_draft_shape *shape = &plant->shapes[0];
    const sward_cell_vertex *vertices = draft->vertices + shape->first_vertex;
    for (const sward_cell_vertex *at = vertices; at < vertices + shape->vertex_count; ++at) {
        measured.height = fmaxf(measured.height, at->vertex.position[1]);
        measured.width =
            fmaxf(measured.width, 2.0f * hypotf(at->vertex.position[0], at->vertex.position[2]));
    }
    const uint32_t *first = draft->indices + shape->first_index;
    for (const uint32_t *index = first; index < first + shape->index_count; index += 3) {
        add_triangle(kit,
                     (const sward_cell_vertex *[]){&vertices[index[0]], &vertices[index[1]],
                                                   &vertices[index[2]]},
                     sward_slot_chance(plant->slot), sums);
    }
    return measured;
}

static bool measure_plants(sward_texture_store *store, sward_draft *draft, sward_kit *kit,
                           sward_error *error)
{
    leaf_sums sums = {.area = 1e-9f, .width = 1e-11f};
    float plants[SWARD_MODEL_LODS] = {0};

    for (uint32_t i = 0; i < draft->plant_count; ++i) {
        sward_draft_plant *plant = &draft->plants[i];
        kit->plants[kit->plant_count++] = measure_plant(draft, plant, kit, &sums);
        plant->slot.rank |= (uint32_t)lroundf(UINT16_MAX * sward_saturate(kit->plants[i].height /
                                                                          kit->params.height))
                            << 16;
        kit->density += sward_slot_chance(plant->slot);
        kit->mean_height += sward_slot_chance(plant->slot) * kit->plants[i].height;
        for (uint32_t lod = 0; lod <= sward_last_lod(plant->slot); ++lod) {
            plants[lod] += 1.0f;
        }
    }
    memcpy(&kit->params.plants, plants, sizeof plants);
    kit->mean_height /= fmaxf(kit->density, 1e-9f);

    for (uint32_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        (&kit->params.edges.x)[lod] = longest_edge(draft, lod);
    }
    memcpy(&kit->params.widening, draft->widening, sizeof draft->widening);

    // A leaf that faces any way shows half of its area, and most stand more upright than that.
    kit->leaf_area = 0.6f * sums.area;
    fit_screen(&sums, kit);
    kit->leaf_width = sums.width / sums.area;
    kit->params.largest_face = sqrtf(2.0f * sums.largest);
    kit->params.textured = kit->texture.width > 1;
    return fit_colors(store, &sums, kit, error);
}

sward_kit *sward_kit_create(sward_texture_store *store, const sward_species_desc *desc,
                            const sward_plant_set *set, sward_error *error)
{
    sward_kit *kit = sward_allocate(&store->allocator, sizeof *kit, error);
    sward_draft *draft = kit ? sward_allocate(&store->allocator, sizeof *draft, error) : NULL;
    if (!draft) {
        sward_kit_destroy(store, kit);
        return NULL;
    }
    draft->allocator = &store->allocator;
    draft->limits = (sward_mesh_limits){SWARD_MAX_MODEL_SIZE, SWARD_MAX_MODEL_VERTICES,
                                        SWARD_MAX_CELL_TRIANGLES, SWARD_MAX_MODEL_VERTICES,
                                        SWARD_MODEL_LODS * SWARD_MAX_CELL_TRIANGLES};
    draft->own_normals = desc->modelled.own_normals;
    bool whole = fill_draft(draft, set, desc, error);
    if (whole) {
        put_survivors_first(draft);
        measure_vertices(draft, &kit->params);
        whole = sward_make_model_texture(store, draft->materials, draft->material_count,
                                         TEXTURE_SIDE, &kit->texture, error) &&
                measure_plants(store, draft, kit, error) &&
                sward_kit_merge_cells(store, draft, kit, error) &&
                sward_kit_pack(store, draft, kit, error);
    }
    sward_draft_release(draft);
    sward_release(&store->allocator, draft);
    if (!whole) {
        sward_kit_destroy(store, kit);
        return NULL;
    }
    return kit;
}

void sward_kit_destroy(sward_texture_store *store, sward_kit *kit)
{
    if (!kit) {
        return;
    }
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        sward_release(&store->allocator, kit->meshes[lod].vertices);
    }
    sward_texture_destroy(store, &kit->packed);
    sward_texture_destroy(store, &kit->texture);
    sward_texture_destroy(store, &kit->gradient);
    sward_release(&store->allocator, kit);
}

void sward_kit_complete_params(const sward_kit *kit, const sward_modelled_desc *desc,
                               sward_species_params *params)
{
    float mean_scale = 0.5f * (desc->min_scale + desc->max_scale);
    float size = fmaxf(kit->params.height, 2.0f * kit->params.spread) * mean_scale;
    float on_slope = hypotf(1.0f, SWARD_MAX_SHEAR);

    sward_model_params *model = &params->model;
    *model = kit->params;
    model->spread *= desc->max_scale * on_slope;
    model->lod_pixel =
        usual_pixel_angle * (desc->lod_distance > 0.0f ? desc->lod_distance : lod_sizes * size);
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        (&model->edges.x)[lod] *= desc->max_scale;
    }
    model->largest_face *= desc->max_scale;
    model->min_scale = desc->min_scale;
    model->max_scale = desc->max_scale;
    model->variation = (uint32_t)lroundf(desc->variation * 65536.0f);
    model->own_normals = desc->own_normals;

    params->clumps_per_cell = 6; // For the ground's colour alone, in which they stand for plants.
    params->clumping = 0.4f;
    params->rank_limit = kit->plant_count ? 65536 : 0;
    params->min_height = model->height * desc->min_scale;
    params->max_height = model->height * desc->max_scale;
    params->width = kit->leaf_width * mean_scale;
    params->screen_share = kit->screen_share;
    params->screen_height = kit->screen_height * mean_scale;
    params->reach = params->max_height + model->spread * model->widening.w;
    params->leaf_area = kit->leaf_area * mean_scale * mean_scale / 65536.0f;
}
