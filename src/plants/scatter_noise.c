#include "plants/scatter_noise.h"

#include "base/color.h"
#include "base/error.h"

#include <sward/shader/model.h>

enum {
    SIZE = SWARD_SCATTER_SIZE
};

static uint32_t word_at(const uint8_t bytes[4])
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// One pixel and not a mean of several, which would even the noise out.
static uint32_t image_texel(sward_pixels image, uint32_t column, uint32_t row)
{
    size_t x = sward_run_under(column, SIZE, image.width).first;
    size_t y = sward_run_under(row, SIZE, image.height).first;
    return word_at(image.data + 4 * (y * image.width + x));
}

bool sward_set_scatter_noise(sward_texture_store *store, sward_pixels image, sward_texture *texture,
                             sward_error *error)
{
    sward_texture fresh;
    uint8_t *bytes =
        sward_check_pixels(image, "the noise", error)
            ? sward_texture_create(store, SWARD_TEXEL_RGBA8_UNORM, SIZE, SIZE, &fresh, error)
            : NULL;
    if (!bytes) {
        return false;
    }
    for (uint32_t i = 0; i < SIZE * SIZE; ++i) {
        uint32_t word =
            image.data ? image_texel(image, i % SIZE, i / SIZE) : sward_hash(i + 0x3c6ef372u);
        for (uint32_t channel = 0; channel < 4; ++channel) {
            *bytes++ = (uint8_t)(word >> (8 * channel));
        }
    }
    sward_texture_destroy(store, texture);
    *texture = fresh;
    return true;
}

uint32_t sward_scatter_noise_at(const sward_texture *noise, int32_t column, int32_t row)
{
    return word_at((const uint8_t *)noise->texels + (ptrdiff_t)4 * (row * SIZE + column));
}
