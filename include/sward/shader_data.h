// What the functions in sward/shader/ read, as plain data, for shaders of your own. Sward's
// renderer takes the same.
#ifndef SWARD_SHADER_DATA_H
#define SWARD_SHADER_DATA_H

#include "shader/params.h"
#include "sward.h"

// Shaders work relative to this point near the LOD eye.
SWARD_API void sward_shader_origin(const sward_view *view, double origin[3]);

// An image's U and V at that origin, and their change in a metre, when it covers the area.
SWARD_API sward_vec4 sward_image_place(sward_map_area area, const double origin[3]);

// The observer whose textures a view reads: of those that draw, the nearest to its LOD eye.
SWARD_API sward_observer_id sward_world_observer_for(const sward_world *world,
                                                     const sward_view *view, sward_error *error);

SWARD_API bool sward_world_scene_params(const sward_world *world, const sward_view *view,
                                        const sward_light *light, sward_scene_params *params,
                                        sward_error *error);

SWARD_API bool sward_world_species_params(const sward_world *world, const sward_view *view,
                                          sward_species_id species, sward_species_params *params,
                                          sward_error *error);

// A texture of cells has a texel for each: the least and greatest sample under it, its tile among
// the clearings, and 1, or 0.5 if it has a hole. It is all 0 until the cell is loaded, and where
// the cell is all hole.
typedef enum sward_texture_slot {
    // Each observer has its own of these,
    SWARD_TEXTURE_HEIGHT,
    SWARD_TEXTURE_GROUND_CELLS,
    SWARD_TEXTURE_CLEARINGS,
    SWARD_TEXTURE_SCARS,  // See shader/scar.h,
    SWARD_TEXTURE_TRAILS, // and shader/trail.h.
    // and for each species of these.
    SWARD_TEXTURE_DENSITY,
    SWARD_TEXTURE_DENSITY_CELLS,
    // Each species has its own.
    SWARD_TEXTURE_GRADIENT,
    SWARD_TEXTURE_MASK,
    SWARD_TEXTURE_COLOR_MAP,
    SWARD_TEXTURE_PLANTS, // Roots on patches, or models' vertices: see shader/packed.h.
    SWARD_TEXTURE_MODEL,  // An array with mips, in which alpha is cut at a half.
    // The world has one of each.
    SWARD_TEXTURE_WIND_NOISE,
    SWARD_TEXTURE_SCATTER_NOISE,
    SWARD_TEXTURE_TRAIL_IMAGE,
    SWARD_TEXTURE_SLOT_COUNT
} sward_texture_slot;

static inline bool sward_slot_follows_observer(sward_texture_slot slot)
{
    return slot <= SWARD_TEXTURE_DENSITY_CELLS;
}

static inline bool sward_slot_follows_species(sward_texture_slot slot)
{
    return slot >= SWARD_TEXTURE_DENSITY && slot < SWARD_TEXTURE_WIND_NOISE;
}

// Sample the 8-bit formats with a linear filter and the others with a nearest filter.
typedef enum sward_texel_format {
    SWARD_TEXEL_R8_UNORM,
    SWARD_TEXEL_RGBA8_UNORM,
    SWARD_TEXEL_RGBA8_SRGB,
    SWARD_TEXEL_R32_FLOAT,
    SWARD_TEXEL_RGBA32_FLOAT,
    SWARD_TEXEL_R32_UINT,
    SWARD_TEXEL_RG32_UINT,
    SWARD_TEXEL_RGBA32_UINT,
} sward_texel_format;

SWARD_API size_t sward_texel_size(sward_texel_format format);

typedef struct sward_texture {
    const void *texels; // Packed rows, valid until the world next changes.
    size_t size;        // bytes
    uint32_t width, height;
    uint32_t layers; // 0 unless it is an array.
    uint32_t levels; // At least 1. Each holds every layer, and the next follows it.
    sward_texel_format format;
    bool repeats;      // Otherwise clamp to the edge.
    uint64_t identity; // Differs whenever the slot gets a new texture. Never 0.
    uint64_t revision; // Grows whenever some of its texels change.
    uint64_t *changes; // For sward_texture_next_change.
} sward_texture;

SWARD_API size_t sward_texture_level_size(const sward_texture *texture, uint32_t level);

// Returns NULL if the slot follows an observer or a species, and there is no such one.
SWARD_API const sward_texture *sward_world_texture(const sward_world *world,
                                                   sward_observer_id observer,
                                                   sward_species_id species,
                                                   sward_texture_slot slot);

typedef struct sward_texel_rect {
    uint32_t x, y, width, height;
} sward_texel_rect;

// Steps through a few rectangles that cover what changed after revision `since`. Start with
// `change` all 0.
SWARD_API bool sward_texture_next_change(const sward_texture *texture, uint64_t since,
                                         sward_texel_rect *change);

#endif
