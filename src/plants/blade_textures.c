#include "plants/blade_textures.h"

#include "base/color.h"

// The mean over the image's short axis and a run of its long one, counted from the root.
static float mean_color(sward_pixels image, sward_pixel_run run, size_t channel)
{
    bool tall = image.height >= image.width;
    uint32_t breadth = tall ? image.width : image.height;
    double sum = 0.0;
    for (size_t along = run.first; along < run.end; ++along) {
        for (size_t across = 0; across < breadth; ++across) {
            size_t pixel = tall ? (image.height - 1 - along) * image.width + across
                                : across * image.width + along;
            sum += sward_linear_from_srgb(image.data[pixel * 3 + channel]);
        }
    }
    return (float)(sum / ((double)breadth * (run.end - run.first)));
}

// Averages a long image and interpolates a short one, so that two pixels make a smooth ramp.
static float gradient_color(sward_pixels image, uint32_t texel, size_t channel)
{
    uint32_t length = image.height >= image.width ? image.height : image.width;
    if (length >= SWARD_GRADIENT_SIZE) {
        return mean_color(image, sward_run_under(texel, SWARD_GRADIENT_SIZE, length), channel);
    }
    float place = (float)(texel * (length - 1)) / (SWARD_GRADIENT_SIZE - 1);
    uint32_t below = (uint32_t)place;
    uint32_t above = below + 1 < length ? below + 1 : below;
    return sward_mix(mean_color(image, (sward_pixel_run){below, below + 1}, channel),
                     mean_color(image, (sward_pixel_run){above, above + 1}, channel),
                     place - (float)below);
}

bool sward_make_gradient(sward_texture_store *store, sward_look look, sward_pixels image,
                         sward_texture *texture, sward_error *error)
{
    enum {
        STOPS = 3
    };
    static const uint8_t built_in[][STOPS * 3] = {
        [SWARD_LOOK_NATURAL] = {56, 80, 30, 96, 122, 46, 142, 148, 76},
        [SWARD_LOOK_STYLISED] = {26, 60, 26, 66, 100, 28, 116, 134, 40},
    };
    if (!image.data) {
        image = (sward_pixels){built_in[look], STOPS, 1};
    }

    uint8_t *texel = sward_texture_create(store, SWARD_TEXEL_RGBA8_UNORM, SWARD_GRADIENT_SIZE, 1,
                                          texture, error);
    if (!texel) {
        return false;
    }
    for (uint32_t i = 0; i < SWARD_GRADIENT_SIZE; ++i, texel += 4) {
        for (size_t channel = 0; channel < 3; ++channel) {
            texel[channel] = sward_to_byte(sqrtf(gradient_color(image, i, channel)));
        }
        texel[3] = UINT8_MAX;
    }
    return true;
}

static float pointed_blade_coverage(uint32_t column, uint32_t row)
{
    float along = ((float)row + 0.5f) / SWARD_MASK_SIZE;
    float half_width = 0.5f * SWARD_MASK_SIZE * (1.0f - along * along * along);
    return 0.5f + half_width - fabsf((float)column + 0.5f - 0.5f * SWARD_MASK_SIZE);
}

static float image_coverage(sward_pixels image, uint32_t column, uint32_t row)
{
    sward_pixel_run columns = sward_run_under(column, SWARD_MASK_SIZE, image.width);
    sward_pixel_run rows =
        sward_run_under(SWARD_MASK_SIZE - 1 - row, SWARD_MASK_SIZE, image.height);
    uint32_t sum = 0;
    for (size_t y = rows.first; y < rows.end; ++y) {
        for (size_t x = columns.first; x < columns.end; ++x) {
            sum += image.data[y * image.width + x];
        }
    }
    return (float)sum / (float)(255 * (rows.end - rows.first) * (columns.end - columns.first));
}

bool sward_make_mask(sward_texture_store *store, sward_pixels image, sward_texture *texture,
                     sward_error *error)
{
    uint8_t *texel = sward_texture_create(store, SWARD_TEXEL_R8_UNORM, SWARD_MASK_SIZE,
                                          SWARD_MASK_SIZE, texture, error);
    if (!texel) {
        return false;
    }
    for (uint32_t row = 0; row < SWARD_MASK_SIZE; ++row) {
        for (uint32_t column = 0; column < SWARD_MASK_SIZE; ++column) {
            *texel++ = sward_to_byte(image.data ? image_coverage(image, column, row)
                                                : pointed_blade_coverage(column, row));
        }
    }
    return true;
}
