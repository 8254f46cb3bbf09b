// A modelled species' textures as one array, with mips that keep their alpha coverage.
#ifndef SWARD_PLANTS_MODEL_TEXTURE_H
#define SWARD_PLANTS_MODEL_TEXTURE_H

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

#endif
