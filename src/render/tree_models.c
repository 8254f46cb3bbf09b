#include "render/tree_models.h"

#include "base/memory.h"
#include "render/indices.h"
#include "trees/tree_passes.h"

// An index is the record of its vertex.
static sward_gpu_object *upload_tree_indices(sward_gpu *gpu, const sward_tree_model *model)
{
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    size_t count = SWARD_COUNT_OF(corners) * SWARD_QUAD_GROUP;
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        count += model->lods[lod].index_count;
    }
    uint32_t *indices =
        sward_allocate_uncleared(&gpu->allocator, count * sizeof *indices, &gpu->failure);
    if (!indices) {
        return NULL;
    }
    uint32_t *next = indices;
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        const uint32_t *triangles = (const uint32_t *)model->packed->texels +
                                    4 * (size_t)(&model->params.first_triangles.x)[lod];
        for (size_t i = 0; i < model->lods[lod].index_count; ++i) {
            *next++ = triangles[i / 3 * 4 + i % 3];
        }
    }
    for (uint32_t i = 0; next < indices + count; ++i) {
        *next++ = 4 * (i / 6) + corners[i % 6];
    }
    sward_gpu_object *buffer = sward_upload_indices(gpu, indices, count * sizeof *indices);
    sward_release(&gpu->allocator, indices);
    return buffer;
}

static void release_copy(sward_gpu *gpu, sward_model_copy *copy)
{
    gpu->api->release(gpu, copy->packed);
    gpu->api->release(gpu, copy->materials);
    gpu->api->release(gpu, copy->impostor);
    gpu->api->release(gpu, copy->indices);
    *copy = (sward_model_copy){0};
}

// After a sweep there is a free place for each model that has no copy.
const sward_model_copy *sward_fetch_tree_model(sward_gpu *gpu, sward_model_copies *models,
                                               const sward_tree_model *model)
{
    sward_model_copy *copy = models->copies;
    for (sward_model_copy *known = models->copies; known < models->copies + SWARD_MAX_SPECIES;
         ++known) {
        if (known->identity == model->packed->identity) {
            return known;
        }
        copy = known->identity ? copy : known;
    }
    copy->identity = model->packed->identity;
    copy->packed = gpu->api->upload_texture(gpu, model->packed);
    copy->materials = gpu->api->upload_texture(gpu, model->materials);
    copy->impostor = gpu->api->upload_texture(gpu, model->impostor);
    copy->indices = upload_tree_indices(gpu, model);
    if (sward_gpu_failed(gpu)) {
        release_copy(gpu, copy);
        return NULL;
    }
    return copy;
}

void sward_sweep_tree_models(sward_gpu *gpu, sward_model_copies *models, const sward_world *world)
{
    bool used[SWARD_MAX_SPECIES] = {0};
    for (sward_species_id species = {1};
         world && species.number <= sward_world_species_count(world); ++species.number) {
        sward_tree_model model;
        bool has_model = sward_world_tree_model(world, species, &model, NULL);
        for (size_t i = 0; has_model && i < SWARD_MAX_SPECIES; ++i) {
            used[i] |= models->copies[i].identity == model.packed->identity;
        }
    }
    for (size_t i = 0; i < SWARD_MAX_SPECIES; ++i) {
        if (!used[i] && models->copies[i].identity) {
            release_copy(gpu, &models->copies[i]);
        }
    }
}
