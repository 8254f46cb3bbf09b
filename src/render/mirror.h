// The GPU's copies of the world's textures, brought up to date as views need them.
#ifndef SWARD_RENDER_MIRROR_H
#define SWARD_RENDER_MIRROR_H

#include "gpu/gpu.h"

typedef struct sward_texture_copy {
    sward_gpu_object *image;
    uint64_t identity;
    uint64_t revision;
} sward_texture_copy;

// Records any upload that the copy needs.
void sward_refresh_copy(sward_gpu *gpu, const sward_texture *source, sward_texture_copy *kept);

typedef struct sward_mirror_shelf sward_mirror_shelf;

typedef struct sward_mirror {
    // One for each observer that a view has used, and a last for what follows none.
    sward_mirror_shelf *shelves[SWARD_MAX_OBSERVERS + 1];
} sward_mirror;

// Records any upload that the texture needs. NULL after a failure.
const sward_gpu_object *sward_mirror_fetch(sward_gpu *gpu, sward_mirror *mirror,
                                           const sward_world *world, sward_observer_id observer,
                                           sward_species_id species, sward_texture_slot slot);

// Releases the copies of observers that have gone.
void sward_mirror_sweep(sward_gpu *gpu, sward_mirror *mirror, const sward_world *world);
void sward_mirror_release(sward_gpu *gpu, sward_mirror *mirror);

#endif
