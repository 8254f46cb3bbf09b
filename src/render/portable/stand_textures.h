// The GPU's copies of the stands that the portable tier draws, a texture for each.
#ifndef SWARD_RENDER_PORTABLE_STAND_TEXTURES_H
#define SWARD_RENDER_PORTABLE_STAND_TEXTURES_H

#include "gpu/gpu.h"

#include <sward/stands.h>

typedef struct sward_stand_texture sward_stand_texture;

typedef struct sward_stand_textures {
    sward_stand_texture *stands[SWARD_MAX_SPECIES]; // By their numbers.
    uint32_t capacities[SWARD_MAX_SPECIES];
    uint32_t turn;
} sward_stand_textures;

// Records any upload that the stand needs. NULL after a failure.
const sward_gpu_object *sward_fetch_stand_texture(sward_gpu *gpu, sward_stand_textures *textures,
                                                  sward_species_id species, uint32_t number,
                                                  const sward_stand *stand);

// Releases those of stands that have gone. Each call looks at a share of them.
void sward_sweep_stand_textures(sward_gpu *gpu, sward_stand_textures *textures,
                                const sward_world *world);
void sward_release_stand_textures(sward_gpu *gpu, const sward_stand_textures *textures);

#endif
