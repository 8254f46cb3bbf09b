// Index buffers.
#ifndef SWARD_RENDER_INDICES_H
#define SWARD_RENDER_INDICES_H

#include "gpu/gpu.h"
#include "passes.h"

sward_gpu_object *sward_upload_indices(sward_gpu *gpu, const void *indices, size_t size);

// The 16-bit indices that sward_strip_first_index describes.
sward_gpu_object *sward_upload_strip_indices(sward_gpu *gpu);

// A modelled species' 32-bit indices.
typedef struct sward_model_indices {
    sward_gpu_object *buffer;
    uint64_t identity; // Of the records that they were made from.
    sward_lod_indices lods[SWARD_LODS];
} sward_model_indices;

void sward_refresh_model_indices(sward_gpu *gpu, const sward_texture *plants,
                                 const sward_model_params *model, sward_model_indices *indices);

#endif
