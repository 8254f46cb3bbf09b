#include "render/tree_sets.h"

#include "base/memory.h"
#include "trees/tree_passes.h"

#include <assert.h>
#include <string.h>

enum {
    MODEL_PICTURES = SWARD_MODEL_STRIPS * SWARD_STRIP_PICTURES,
    MODEL_STRIP_LAYERS = 2 * SWARD_MODEL_STRIPS,
    IMPOSTOR_TEXELS = 2 * MODEL_PICTURES * SWARD_IMPOSTOR_SIDE * SWARD_IMPOSTOR_SIDE,

    // In an image's first level. With its mips it then fits the 1 GB that Vulkan promises.
    MAX_TEXELS = 1 << 27,
    MAX_LAYERS = 2048, // That a face's half float can number.
};

static_assert(MODEL_PICTURES >= SWARD_IMPOSTOR_FRAMES, "the strips hold every direction");

bool sward_set_admit(const sward_gpu *gpu, sward_model_set *set, const sward_tree_model *model,
                     sward_set_place *place)
{
    const uint32_t side = model->materials->width;
    const sward_set_place end = {set->end.rows + model->packed->height,
                                 set->end.layers + model->materials->layers, set->end.models + 1};
    const uint32_t max_layers =
        gpu->max_texture_layers < MAX_LAYERS ? gpu->max_texture_layers : MAX_LAYERS;
    const bool fits = end.rows <= gpu->max_texture_side && end.layers <= max_layers &&
                      (uint64_t)end.layers * side * side <= MAX_TEXELS &&
                      end.models * MODEL_STRIP_LAYERS <= max_layers &&
                      end.models <= MAX_TEXELS / IMPOSTOR_TEXELS;
    if (set->side && (side != set->side || !fits)) {
        set->is_full |= side == set->side;
        return false;
    }
    *place = set->end;
    set->side = side;
    set->end = end;
    return true;
}

static sward_gpu_object *create_like(sward_gpu *gpu, sward_texture texture, uint32_t height,
                                     uint32_t layers)
{
    texture.texels = NULL;
    texture.height = height;
    texture.layers = layers;
    return gpu->api->upload_texture(gpu, &texture);
}

// A layer for each picture would let an array hold only a few models.
static void write_strips(sward_gpu *gpu, const sward_gpu_object *image,
                         const sward_texture *impostor, uint32_t number)
{
    sward_texture strips = *impostor;
    strips.height *= SWARD_STRIP_PICTURES;
    strips.layers = MODEL_STRIP_LAYERS;
    strips.size = impostor->size / SWARD_IMPOSTOR_FRAMES * MODEL_PICTURES;
    char *const texels = sward_allocate(&gpu->allocator, strips.size, &gpu->failure);
    if (!texels) {
        return;
    }
    const char *from = impostor->texels;
    char *to = texels;
    for (uint32_t level = 0; level < strips.levels; ++level) {
        const size_t size = sward_texture_level_size(impostor, level) / impostor->layers;
        for (size_t i = 0; i < impostor->layers; ++i, from += size) {
            const size_t layer = i / 2 / SWARD_STRIP_PICTURES * 2 + i % 2;
            memcpy(to + (layer * SWARD_STRIP_PICTURES + i / 2 % SWARD_STRIP_PICTURES) * size, from,
                   size);
        }
        to += sward_texture_level_size(&strips, level);
    }
    strips.texels = texels;
    gpu->api->write_texture(gpu, image, &strips, 0, number * MODEL_STRIP_LAYERS);
    sward_release(&gpu->allocator, texels);
}

void sward_set_write(sward_gpu *gpu, sward_model_set *set, const sward_tree_model *model,
                     sward_set_place place)
{
    set->packed = set->packed ? set->packed : create_like(gpu, *model->packed, set->end.rows, 0);
    set->materials = set->materials
                         ? set->materials
                         : create_like(gpu, *model->materials, set->side, set->end.layers);
    set->impostors = set->impostors ? set->impostors
                                    : create_like(gpu, *model->impostor,
                                                  SWARD_STRIP_PICTURES * SWARD_IMPOSTOR_SIDE,
                                                  set->end.models * MODEL_STRIP_LAYERS);
    if (!sward_gpu_failed(gpu)) {
        gpu->api->write_texture(gpu, set->packed, model->packed, place.rows, 0);
        gpu->api->write_texture(gpu, set->materials, model->materials, 0, place.layers);
        write_strips(gpu, set->impostors, model->impostor, place.models);
    }
}

void sward_set_release(sward_gpu *gpu, sward_model_set *set)
{
    gpu->api->release(gpu, set->packed);
    gpu->api->release(gpu, set->materials);
    gpu->api->release(gpu, set->impostors);
    *set = (sward_model_set){0};
}
