// One reader for each image format. Each fills all of the image but its min and max.
#ifndef SWARD_IO_READERS_H
#define SWARD_IO_READERS_H

#include <sward/io.h>

#include <stdio.h>

bool sward_read_png(FILE *file, const char *path, sward_image *image, sward_error *error);
bool sward_read_raw(FILE *file, const char *path, sward_raw_layout layout, sward_image *image,
                    sward_error *error);

// Checks the image's size against the limit and allocates its values.
bool sward_image_allocate(sward_image *image, const char *path, sward_error *error);

static inline uint32_t sward_image_colors(const sward_image *image)
{
    return image->channels < 3 ? 1 : 3;
}

static inline uint32_t sward_image_white(const sward_image *image)
{
    return (1u << image->bits) - 1;
}

#endif
