// What all canvases share: the world's textures on the GPU, and the compute pipelines.
#ifndef SWARD_RENDER_RENDERER_H
#define SWARD_RENDER_RENDERER_H

#include "gpu/gpu.h"
#include "passes.h"

enum {
    SWARD_LOOKS = 2
};

typedef struct sward_resident_texture {
    sward_gpu_object *image;
    uint64_t revision;
} sward_resident_texture;

typedef struct sward_resident_layer {
    sward_species_params species;
    sward_resident_texture textures[SWARD_TEXTURE_SLOT_COUNT - SWARD_TEXTURE_DENSITY];
} sward_resident_layer;

struct sward_renderer {
    const sward_world *world;
    sward_gpu *gpu;
    sward_tier tier;
    uint32_t frames_in_flight;
    uint64_t frame;          // The one being recorded, from 1.
    uint64_t finished_frame; // The newest that the GPU is known to have finished.
    bool frame_ready;        // Whether this frame's uploads all succeeded.

    sward_gpu_object *survey;
    sward_gpu_object *plan;
    sward_gpu_object *list_batches;
    sward_gpu_object *grow[SWARD_LOOKS];
    sward_gpu_object *raster_segments[SWARD_LOOKS];
    sward_gpu_object *strip_indices;

    sward_resident_texture textures[SWARD_TEXTURE_DENSITY];
    uint32_t layer_count;
    sward_resident_layer layers[SWARD_MAX_SPECIES];
};

// Takes the GPU, even on failure.
sward_renderer *sward_renderer_create(const sward_world *world, const sward_renderer_desc *desc,
                                      sward_gpu *gpu, sward_error *error);

void sward_renderer_bind_textures(sward_renderer *renderer, uint32_t layer,
                                  sward_gpu_bindings *bindings);

#endif
