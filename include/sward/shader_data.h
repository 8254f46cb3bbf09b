// What the functions in sward/shader/ read, as plain data, for shaders of your own. Sward's
// renderer takes the same.
#ifndef SWARD_SHADER_DATA_H
#define SWARD_SHADER_DATA_H

#include "shader/params.h"
#include "sward.h"

// Shaders work relative to this point near the LOD eye.
SWARD_API void sward_shader_origin(const sward_view *view, double origin[3]);

SWARD_API bool sward_world_scene_params(const sward_world *world, const sward_view *view,
                                        const sward_light *light, sward_scene_params *params,
                                        sward_error *error);

SWARD_API bool sward_world_species_params(const sward_world *world, sward_species_id species,
                                          sward_species_params *params, sward_error *error);

typedef enum sward_texture_slot {
    SWARD_TEXTURE_HEIGHT,
    SWARD_TEXTURE_HEIGHT_BOUNDS,
    SWARD_TEXTURE_WIND_NOISE,
    SWARD_TEXTURE_DENSITY, // From here on, each species has its own.
    SWARD_TEXTURE_DENSITY_BOUNDS,
    SWARD_TEXTURE_GRADIENT,
    SWARD_TEXTURE_MASK,
    SWARD_TEXTURE_SLOT_COUNT
} sward_texture_slot;

// Sample the 8-bit formats with a linear filter and the float ones with a nearest filter.
typedef enum sward_texel_format {
    SWARD_TEXEL_R8_UNORM,
    SWARD_TEXEL_RGBA8_UNORM,
    SWARD_TEXEL_R32_FLOAT,
    SWARD_TEXEL_RG32_FLOAT,
} sward_texel_format;

typedef struct sward_texture {
    const void *texels; // Packed rows, valid until the world next changes.
    size_t size;        // bytes
    uint32_t width, height;
    sward_texel_format format;
    bool repeats;      // Otherwise clamp to the edge.
    uint64_t revision; // Differs whenever the slot's texels do. Never 0.
} sward_texture;

// Returns NULL if the slot needs a species and there is no such one.
SWARD_API const sward_texture *
sward_world_texture(const sward_world *world, sward_species_id species, sward_texture_slot slot);

#endif
