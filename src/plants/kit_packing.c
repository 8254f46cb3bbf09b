// A kit's two forms: merged cell meshes for hosts, and packed records for shaders.
#include "plants/kit.h"

#include "base/color.h"
#include "base/error.h"
#include "base/memory.h"
#include "plants/faces.h"

#include <assert.h>
#include <string.h>
#include <sward/shader/packed.h>

static_assert(SWARD_FIRST_VERTEX == 2 * SWARD_MAX_CELL_PLANTS, "two records a slot");

static sward_draft_shape shape_of(const sward_draft_plant *plant, uint32_t lod)
{
    return lod <= sward_last_lod(plant->slot) ? plant->shapes[lod] : (sward_draft_shape){0};
}

static bool merge_cell(sward_texture_store *store, const sward_draft *draft, uint32_t lod,
                       sward_cell_mesh *mesh, sward_error *error)
{
    size_t vertex_count = 0;
    size_t index_count = 0;
    size_t busiest = 0;
    for (uint32_t i = 0; i < draft->plant_count; ++i) {
        sward_draft_shape shape = shape_of(&draft->plants[i], lod);
        vertex_count += shape.vertex_count;
        index_count += shape.index_count;
        busiest = shape.index_count > busiest ? shape.index_count : busiest;
    }
    const sward_range_check checks[] = {
        {"the number of triangles in one plant", (double)busiest / 3, 0, SWARD_MAX_PLANT_TRIANGLES},
        {"the number of triangles in a square metre (each model's, times its count)",
         (double)index_count / 3, 0, SWARD_MAX_CELL_TRIANGLES},
        {"the number of vertices in a square metre", (double)vertex_count, 0,
         3 * SWARD_MAX_CELL_TRIANGLES},
    };
    size_t size = vertex_count * sizeof(sward_cell_vertex) + (index_count + 1) * sizeof(uint32_t);
    sward_cell_vertex *vertices = sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)
                                      ? sward_allocate(&store->allocator, size, error)
                                      : NULL;
    if (!vertices) {
        return false;
    }
    uint32_t *indices = (uint32_t *)(vertices + vertex_count);
    *mesh = (sward_cell_mesh){
        .vertices = vertices, .indices = indices, .identity = sward_new_identity(store)};
    for (const sward_draft_plant *plant = draft->plants; plant < draft->plants + draft->plant_count;
         ++plant) {
        sward_draft_shape shape = shape_of(plant, lod);
        for (uint32_t i = 0; i < shape.index_count; ++i) {
            indices[mesh->index_count++] =
                mesh->vertex_count + draft->indices[shape.first_index + i];
        }
        for (uint32_t i = 0; i < shape.vertex_count; ++i) {
            vertices[mesh->vertex_count] = draft->vertices[shape.first_vertex + i];
            vertices[mesh->vertex_count++].slot = plant->slot;
        }
    }
    return true;
}

bool sward_kit_merge_cells(sward_texture_store *store, const sward_draft *draft, sward_kit *kit,
                           sward_error *error)
{
    bool merged = true;
    for (uint32_t lod = 0; merged && lod < SWARD_MODEL_LODS; ++lod) {
        merged = merge_cell(store, draft, lod, &kit->meshes[lod], error);
    }
    return merged;
}

static uint32_t to_half_word(float share)
{
    return (uint32_t)lroundf(UINT16_MAX * sward_saturate(share));
}

static uint32_t pack_normal(const float normal[3])
{
    float scale =
        copysignf(127.0f, normal[1]) / (fabsf(normal[0]) + fabsf(normal[1]) + fabsf(normal[2]));
    return (uint32_t)(lroundf(normal[0] * scale) + 127) |
           (uint32_t)(lroundf(normal[2] * scale) + 127) << 8;
}

static void pack_vertex(const sward_model_params *model, const sward_cell_vertex *source,
                        uint32_t words[4])
{
    const sward_vertex *vertex = &source->vertex;
    uint32_t place[3];
    words[3] = (uint32_t)source->layer << 24;
    for (uint32_t i = 0; i < 3; ++i) {
        place[i] = to_half_word(0.5f + 0.5f * vertex->position[i] / model->size);
        words[3] |= (uint32_t)sward_to_byte(sqrtf(vertex->color[i])) << (8 * i);
    }
    words[0] = place[0] | place[1] << 16;
    words[1] = place[2] | pack_normal(vertex->normal) << 16;
    words[2] = to_half_word((vertex->uv[0] - model->uv_range.x) / model->uv_range.z) |
               to_half_word((vertex->uv[1] - model->uv_range.y) / model->uv_range.w) << 16;
}

bool sward_kit_pack(sward_texture_store *store, const sward_draft *draft, sward_kit *kit,
                    sward_error *error)
{
    const uint32_t first_face = SWARD_FIRST_VERTEX + draft->vertex_count;
    sward_packed_record *records = sward_texture_create_packed(
        store, first_face + draft->index_count / 3, &kit->packed, error);
    if (!records) {
        return false;
    }
    for (uint32_t i = 0; i < draft->vertex_count; ++i) {
        pack_vertex(&kit->params, &draft->vertices[i], records[SWARD_FIRST_VERTEX + i]);
    }
    float most_faces[SWARD_MODEL_LODS] = {0};
    for (size_t slot = 0; slot < draft->plant_count; ++slot) {
        memcpy(records[2 * slot], &draft->plants[slot].slot, sizeof(sward_slot));
        for (uint32_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
            sward_draft_shape shape = shape_of(&draft->plants[slot], lod);
            uint32_t first = first_face + shape.first_index / 3;
            uint32_t count = sward_make_faces(draft, shape, records + first);
            records[2 * slot + 1][lod] = first | count << SWARD_FACE_SHIFT;
            most_faces[lod] = fmaxf(most_faces[lod], (float)count);
        }
    }
    memcpy(&kit->params.faces, most_faces, sizeof most_faces);
    return true;
}
