// Image files, and the maps and blade textures made from them.
#ifndef SWARD_IO_H
#define SWARD_IO_H

#include "base.h"

typedef enum sward_file_kind {
    SWARD_IMAGE_FILE, // Or anything else.
    SWARD_SCENE_FILE,
    SWARD_WORLD_FILE,
} sward_file_kind;

// By its first bytes and its name, so a file that is broken or missing still goes to its own
// reader.
SWARD_API sward_file_kind sward_kind_of_file(const char *path);

// Most pixels along a side of an image that is baked as a map.
#define SWARD_MAX_MAP_IMAGE_SIDE 65536

// A file's own values, never gamma-converted. Palettes are looked up.
typedef struct sward_image {
    uint16_t *values; // width * height * channels, the top row first
    uint32_t width, height;
    uint32_t channels; // Grey, grey and alpha, RGB or RGBA: 1..4.
    uint32_t bits;     // A channel's: 1, 2, 4, 8 or 16.
    uint16_t min, max; // Over all channels but alpha.
} sward_image;

static inline size_t sward_image_pixels(const sward_image *image)
{
    return (size_t)image->width * image->height;
}

typedef enum sward_byte_order {
    SWARD_BYTE_ORDER_UNSTATED, // Little-endian, unless the file then reads as noise.
    SWARD_BYTE_ORDER_LITTLE,
    SWARD_BYTE_ORDER_BIG,
} sward_byte_order;

// What a headerless file cannot say for itself. Its length tells 8 bits from 16.
typedef struct sward_raw_layout {
    uint32_t width, height; // Both 0 for a square.
    sward_byte_order byte_order;
} sward_raw_layout;

// Reads a PNG of any kind, or a headerless .raw, .r8 or .r16 file. `raw` may be NULL.
SWARD_API bool sward_image_read(const char *path, const sward_raw_layout *raw, sward_image *image,
                                sward_error *error);
SWARD_API void sward_image_free(sward_image *image);

// The same but for the values, in little memory, and up to SWARD_MAX_MAP_IMAGE_SIDE.
SWARD_API bool sward_image_describe(const char *path, const sward_raw_layout *raw,
                                    sward_image *image, sward_error *error);

typedef enum sward_channel {
    SWARD_CHANNEL_GREY, // Refuses a coloured image as ambiguous.
    SWARD_CHANNEL_RED,
    SWARD_CHANNEL_GREEN,
    SWARD_CHANNEL_BLUE,
    SWARD_CHANNEL_ALPHA,
} sward_channel;

// Each of these fills an array of width * height pixels.

// Black becomes `low` metres and white `high`. The image must be grey.
SWARD_API bool sward_image_to_heights(const sward_image *image, double low, double high,
                                      float *heights, sward_error *error);

// Values up to 2 of 255 are bare, as brushes seldom reach zero. Grey is multiplied by any alpha.
SWARD_API bool sward_image_to_density(const sward_image *image, sward_channel channel,
                                      uint16_t *density, sward_error *error);

// A blade's mask: alpha if any pixel is transparent, otherwise brightness.
SWARD_API void sward_image_to_coverage(const sward_image *image, uint8_t *coverage);

// Three bytes a pixel, for a gradient.
SWARD_API void sward_image_to_rgb(const sward_image *image, uint8_t *rgb);

// Four bytes a pixel, for scatter noise.
SWARD_API void sward_image_to_rgba(const sward_image *image, uint8_t *rgba);

// Whether the paths are spelt alike, or lead to one plain file. Either may be NULL.
SWARD_API bool sward_is_same_file(const char *a, const char *b);

// These replace the file whole or leave it as it was.
SWARD_API bool sward_write_file(const char *path, const void *bytes, size_t size,
                                sward_error *error);
SWARD_API bool sward_write_png(const char *path, sward_pixels rgb, sward_error *error);

#endif
