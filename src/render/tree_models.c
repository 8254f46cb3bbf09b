#include "render/tree_models.h"

#include "base/memory.h"
#include "render/indices.h"
#include "trees/tree_passes.h"

enum {
    FEW_MODELS = 32 // That it costs little to upload again.
};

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

static sward_model_copy *find_copy(sward_model_copies *models, sward_species_id species,
                                   uint64_t identity)
{
    uint16_t *usual = &models->usual_copies[species.number];
    for (uint16_t i = 0; models->copies[*usual].identity != identity; *usual = i++) {
        if (i == models->copy_end) {
            return NULL;
        }
    }
    return &models->copies[*usual];
}

static sward_model_copy *claim_copy(sward_gpu *gpu, sward_model_copies *models,
                                    sward_species_id species, const sward_tree_model *model)
{
    sward_model_copy *copy = find_copy(models, species, model->packed->identity);
    copy = copy ? copy : find_copy(models, species, 0);
    if (!copy && models->copy_end == SWARD_MODEL_COPIES) {
        sward_set_error(&gpu->failure, SWARD_ERROR_ARGUMENT,
                        "one frame has had more than %d models of trees", SWARD_MODEL_COPIES);
        return NULL;
    }
    copy = copy ? copy : &models->copies[models->copy_end];
    models->copy_end += copy == &models->copies[models->copy_end];
    copy->identity = model->packed->identity;
    return copy;
}

static sward_model_copy *fetch_indices(sward_gpu *gpu, sward_model_copies *models,
                                       sward_species_id species, const sward_tree_model *model)
{
    sward_model_copy *copy = claim_copy(gpu, models, species, model);
    if (copy && !copy->indices) {
        copy->indices = upload_tree_indices(gpu, model);
    }
    return sward_gpu_failed(gpu) ? NULL : copy;
}

static void upload_once(sward_gpu *gpu, const sward_texture *texture, sward_gpu_object **image)
{
    *image = *image ? *image : gpu->api->upload_texture(gpu, texture);
}

const sward_model_copy *sward_fetch_tree_model(sward_gpu *gpu, sward_model_copies *models,
                                               sward_species_id species,
                                               const sward_tree_model *model)
{
    sward_model_copy *copy = fetch_indices(gpu, models, species, model);
    if (copy) {
        upload_once(gpu, model->packed, &copy->packed);
        upload_once(gpu, model->materials, &copy->materials);
        upload_once(gpu, model->impostor, &copy->impostor);
    }
    return sward_gpu_failed(gpu) ? NULL : copy;
}

// It keeps places for the world's other models, as they are baked or come into view one by one.
// Every set has a copy of its own, so one is free.
static void begin_set(sward_gpu *gpu, sward_model_copies *models, const sward_world *world,
                      sward_model_copy *first, const sward_tree_model *first_model)
{
    uint32_t number = 0;
    while (models->sets[number].side) {
        ++number;
    }
    models->set_end += number == models->set_end;
    first->set = &models->sets[number];
    sward_set_admit(gpu, first->set, first_model, &first->place);
    for (sward_species_id id = {1}; id.number <= sward_world_species_count(world); ++id.number) {
        sward_tree_model model;
        sward_model_copy *copy = sward_world_tree_model(world, id, &model, NULL)
                                     ? claim_copy(gpu, models, id, &model)
                                     : NULL;
        if (copy && !copy->set && sward_set_admit(gpu, first->set, &model, &copy->place)) {
            copy->set = first->set;
        }
    }
}

const sward_model_copy *sward_fetch_tree_model_in_set(sward_gpu *gpu, sward_model_copies *models,
                                                      const sward_world *world,
                                                      sward_species_id species,
                                                      const sward_tree_model *model)
{
    sward_model_copy *copy = fetch_indices(gpu, models, species, model);
    if (copy && !copy->set) {
        begin_set(gpu, models, world, copy, model);
    }
    if (copy && !copy->is_written) {
        sward_set_write(gpu, copy->set, model, copy->place);
        copy->is_written = !sward_gpu_failed(gpu);
    }
    return sward_gpu_failed(gpu) ? NULL : copy;
}

static bool could_take_more(const sward_model_set *set)
{
    return set->side && !set->is_full && set->end.models < FEW_MODELS;
}

// Its models then begin a new one, when they are next drawn.
static void dissolve(sward_gpu *gpu, sward_model_copies *models, sward_model_set *set)
{
    sward_set_release(gpu, set);
    for (sward_model_copy *copy = models->copies; copy < models->copies + models->copy_end;
         ++copy) {
        if (copy->set == set) {
            copy->set = NULL;
            copy->is_written = false;
        }
    }
}

// Dissolves those that have lost half their models, and small ones that could be one.
static void sweep_sets(sward_gpu *gpu, sward_model_copies *models)
{
    for (sward_model_set *set = models->sets; set < models->sets + models->set_end; ++set) {
        uint32_t members = 0;
        for (uint32_t i = 0; set->side && i < models->copy_end; ++i) {
            members += models->copies[i].set == set;
        }
        bool goes = set->side && 2 * members <= set->end.models;
        for (sward_model_set *other = set + 1;
             could_take_more(set) && other < models->sets + models->set_end; ++other) {
            if (other->side == set->side && could_take_more(other)) {
                dissolve(gpu, models, other);
                goes = true;
            }
        }
        if (goes) {
            dissolve(gpu, models, set);
        }
    }
}

void sward_sweep_tree_models(sward_gpu *gpu, sward_model_copies *models, const sward_world *world)
{
    bool used[SWARD_MODEL_COPIES] = {0};
    for (sward_species_id species = {1};
         world && species.number <= sward_world_species_count(world); ++species.number) {
        sward_tree_model model;
        const sward_model_copy *copy = sward_world_tree_model(world, species, &model, NULL)
                                           ? find_copy(models, species, model.packed->identity)
                                           : NULL;
        if (copy) {
            used[copy - models->copies] = true;
        }
    }
    for (size_t i = 0; i < models->copy_end; ++i) {
        if (!used[i] && models->copies[i].identity) {
            release_copy(gpu, &models->copies[i]);
        }
    }
    sweep_sets(gpu, models);
}
