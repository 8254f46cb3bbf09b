// Opening an image file and choosing its reader.
#include "io/readers.h"

#include "base/error.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool has_extension(const char *path, const char *lower_case)
{
    const char *given = strrchr(path, '.');
    while (given && *given && tolower((unsigned char)*given) == *lower_case) {
        ++given;
        ++lower_case;
    }
    return given && !*given && !*lower_case;
}

bool sward_image_allocate(sward_image *image, const char *path, sward_error *error)
{
    if (image->width > SWARD_MAX_IMAGE_SIDE || image->height > SWARD_MAX_IMAGE_SIDE) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE,
                          "%s: %u by %u pixels is past the limit of %d a side", path, image->width,
                          image->height, SWARD_MAX_IMAGE_SIDE);
    }
    image->values = calloc(sward_image_pixels(image) * image->channels, sizeof *image->values);
    return image->values || SWARD_FAIL(error, SWARD_ERROR_MEMORY, "%s: out of memory", path);
}

static void find_range(sward_image *image)
{
    image->min = UINT16_MAX;
    image->max = 0;
    for (size_t pixel = 0; pixel < sward_image_pixels(image); ++pixel) {
        for (size_t channel = 0; channel < sward_image_colors(image); ++channel) {
            uint16_t value = image->values[pixel * image->channels + channel];
            image->min = value < image->min ? value : image->min;
            image->max = value > image->max ? value : image->max;
        }
    }
}

static bool read_open_file(FILE *file, const char *path, sward_raw_layout layout,
                           sward_image *image, sward_error *error)
{
    static const char png_signature[] = "\x89PNG";
    char start[sizeof png_signature] = {0};
    if (fread(start, 1, sizeof start - 1, file) == 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", path,
                          ferror(file) ? strerror(errno) : "the file is empty");
    }
    if (fseek(file, 0, SEEK_SET) != 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", path, strerror(errno));
    }
    if (strcmp(start, png_signature) == 0) {
        return sward_read_png(file, path, image, error);
    }
    if (has_extension(path, ".raw") || has_extension(path, ".r16") || has_extension(path, ".r8")) {
        return sward_read_raw(file, path, layout, image, error);
    }
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: not a PNG, and not named .raw, .r16 or .r8",
                      path);
}

bool sward_image_read(const char *path, const sward_raw_layout *raw, sward_image *image,
                      sward_error *error)
{
    *image = (sward_image){0};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", path, strerror(errno));
    }
    bool read = read_open_file(file, path, raw ? *raw : (sward_raw_layout){0}, image, error);
    fclose(file);
    if (!read) {
        sward_image_free(image);
        return false;
    }
    find_range(image);
    return true;
}

void sward_image_free(sward_image *image)
{
    free(image->values);
    *image = (sward_image){0};
}
