// A modelled species' textures as one array, with mips that keep their alpha coverage.
#ifndef SWARD_PLANTS_MODEL_TEXTURE_H
#define SWARD_PLANTS_MODEL_TEXTURE_H

#include "base/color.h"
#include "base/texture.h"
#include "plants/draft.h"

// A material with no texture is white. With none that has one, the array is a texel a side.
bool sward_make_model_texture(sward_texture_store *store, const sward_material *materials,
                              uint32_t count, uint32_t max_side, sward_texture *texture,
                              sward_error *error);

// The nearest texel's four bytes.
const uint8_t *sward_model_texel_at(const sward_texture *texture, uint32_t layer, uint32_t level,
                                    const float uv[2]);

// Linear colour and alpha at a place in the finest level.
void sward_model_texel(const sward_texture *texture, uint32_t layer, const float uv[2],
                       float rgba[4]);

// Linear colour times `weight`, the share of the texel that can show, and the share that is not cut
// out.
typedef struct sward_texel_sum {
    float color[3];
    float weight;
    float cover;
} sward_texel_sum;

// For a texture that is made a layer at a time. Writing one takes its finest texels, with room for
// as many again, and spoils them.
bool sward_create_model_texture(sward_texture_store *store, uint32_t side, uint32_t layers,
                                sward_texture *texture, sward_error *error);
void sward_write_model_layer(const sward_color_tables *tables, const sward_texture *texture,
                             uint32_t layer, sward_texel_sum *texels);

#endif
