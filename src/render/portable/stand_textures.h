// The GPU's copies of the stands that the portable tier draws. Several share a texture, since a
// driver is slow to make one, and may allow only 4,096.
#ifndef SWARD_RENDER_PORTABLE_STAND_TEXTURES_H
#define SWARD_RENDER_PORTABLE_STAND_TEXTURES_H

#include "gpu/gpu.h"

#include <sward/stands.h>

typedef struct sward_stand_sheet sward_stand_sheet;
typedef struct sward_stand_texture sward_stand_texture;

typedef struct sward_stand_textures {
    sward_stand_texture *stands[SWARD_MAX_SPECIES]; // By their numbers.
    uint32_t capacities[SWARD_MAX_SPECIES];
    sward_stand_sheet *open; // The one that new stands go into, or NULL.
    uint32_t turn;
} sward_stand_textures;

typedef struct sward_stand_place {
    const sward_gpu_object *image; // NULL after a failure.
    uint32_t first_record;
} sward_stand_place;

// Records any upload that the stand needs.
sward_stand_place sward_fetch_stand_texture(sward_gpu *gpu, sward_stand_textures *textures,
                                            sward_species_id species, uint32_t number,
                                            const sward_stand *stand);

// Releases those of stands that have gone. Each call looks at a share of them.
void sward_sweep_stand_textures(sward_gpu *gpu, sward_stand_textures *textures,
                                const sward_world *world);
void sward_release_stand_textures(sward_gpu *gpu, const sward_stand_textures *textures);

#endif
