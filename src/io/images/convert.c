// From an image's own values to heights, density and blade textures.
#include "io/images/readers.h"

#include "base/color.h"
#include "base/error.h"

#include <math.h>

static bool has_alpha(const sward_image *image)
{
    return image->channels > sward_image_colors(image);
}

// 0..1. A grey image answers for every colour, and one without alpha is opaque.
static inline double share_at(const sward_image *image, double white, size_t pixel,
                              sward_channel channel)
{
    const float *values = image->values + pixel * image->channels;
    if (channel == SWARD_CHANNEL_ALPHA) {
        return has_alpha(image) ? values[image->channels - 1] / white : 1.0;
    }
    if (sward_image_colors(image) == 1) {
        return values[0] / white;
    }
    return channel == SWARD_CHANNEL_GREY
               ? ((double)values[0] + values[1] + values[2]) / (3.0 * white)
               : values[channel - SWARD_CHANNEL_RED] / white;
}

static double channel_at(const sward_image *image, size_t pixel, sward_channel channel)
{
    return share_at(image, sward_image_white(image), pixel, channel);
}

// Editors often save grey as RGB, and colour management can leave its channels a step or two apart.
static bool is_grey(const sward_image *image)
{
    const double tolerance = sward_image_white(image) / 100.0;
    for (size_t pixel = 0; image->channels >= 3 && pixel < sward_image_pixels(image); ++pixel) {
        const float *rgb = image->values + pixel * image->channels;
        if (fabsf(rgb[0] - rgb[1]) > tolerance || fabsf(rgb[2] - rgb[1]) > tolerance) {
            return false;
        }
    }
    return true;
}

// As engines save a texture of one channel.
static bool is_only_red(const sward_image *image)
{
    bool only_red = image->channels >= 3;
    for (size_t pixel = 0; only_red && pixel < sward_image_pixels(image); ++pixel) {
        const float *rgb = image->values + pixel * image->channels;
        only_red = rgb[1] == 0.0f && rgb[2] == 0.0f;
    }
    return only_red;
}

bool sward_image_to_heights(const sward_image *image, double low, double high, float *heights,
                            sward_error *error)
{
    const sward_channel channel = is_only_red(image) ? SWARD_CHANNEL_RED : SWARD_CHANNEL_GREY;
    if (channel == SWARD_CHANNEL_GREY && !is_grey(image)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "a heightmap must be grey, but this has colour");
    }
    const double white = sward_image_white(image);
    for (size_t pixel = 0; pixel < sward_image_pixels(image); ++pixel) {
        heights[pixel] = (float)(low + (high - low) * share_at(image, white, pixel, channel));
    }
    return true;
}

bool sward_image_to_density(const sward_image *image, sward_channel channel, uint16_t *density,
                            sward_error *error)
{
    if (channel == SWARD_CHANNEL_GREY && !is_grey(image)) {
        return SWARD_FAIL(
            error, SWARD_ERROR_AMBIGUOUS,
            "the mask has colour, so any channel could be the plants: give \"channel\"");
    }
    if (channel == SWARD_CHANNEL_ALPHA && !has_alpha(image)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "the mask has no alpha channel");
    }
    const double black = 2.5 / UINT8_MAX;
    const double white = sward_image_white(image);
    for (size_t pixel = 0; pixel < sward_image_pixels(image); ++pixel) {
        double value = share_at(image, white, pixel, channel);
        if (channel == SWARD_CHANNEL_GREY) {
            value *= share_at(image, white, pixel, SWARD_CHANNEL_ALPHA);
        }
        if (value > 2.0) {
            return SWARD_FAIL(error, SWARD_ERROR_FILE,
                              "a mask of floats goes from 0 to 1, but this has %g", value);
        }
        density[pixel] =
            (uint16_t)(value > black ? (value < 1.0 ? value : 1.0) * UINT16_MAX + 0.5 : 0.0);
    }
    return true;
}

void sward_image_to_coverage(const sward_image *image, uint8_t *coverage)
{
    sward_channel channel = SWARD_CHANNEL_GREY;
    for (size_t pixel = 0; pixel < sward_image_pixels(image); ++pixel) {
        if (channel_at(image, pixel, SWARD_CHANNEL_ALPHA) < 1.0) {
            channel = SWARD_CHANNEL_ALPHA;
        }
    }
    for (size_t pixel = 0; pixel < sward_image_pixels(image); ++pixel) {
        coverage[pixel] = sward_to_byte((float)channel_at(image, pixel, channel));
    }
}

static void to_bytes(const sward_image *image, sward_channel last, uint8_t *bytes)
{
    for (size_t pixel = 0; pixel < sward_image_pixels(image); ++pixel) {
        for (sward_channel channel = SWARD_CHANNEL_RED; channel <= last; ++channel) {
            *bytes++ = sward_to_byte((float)channel_at(image, pixel, channel));
        }
    }
}

void sward_image_to_rgb(const sward_image *image, uint8_t *rgb)
{
    to_bytes(image, SWARD_CHANNEL_BLUE, rgb);
}

void sward_image_to_rgba(const sward_image *image, uint8_t *rgba)
{
    to_bytes(image, SWARD_CHANNEL_ALPHA, rgba);
}
