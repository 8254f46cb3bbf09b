// Opening an image file and choosing its reader.
#include "io/readers.h"

#include "base/error.h"
#include "io/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool sward_image_check_side(const sward_image_stream *stream, uint32_t max_side, sward_error *error)
{
    const sward_image *shape = &stream->shape;
    return (shape->width <= max_side && shape->height <= max_side) ||
           SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %u by %u pixels is past the limit of %u a side",
                      stream->path, shape->width, shape->height, max_side);
}

bool sward_image_allocate(sward_image *image, const char *path, sward_error *error)
{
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

static bool choose_reader(sward_image_stream *stream, sward_raw_layout layout, sward_error *error)
{
    FILE *file = stream->file;
    const char *path = stream->path;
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
        return sward_open_png(stream, error);
    }
    if (sward_is_named_raw(path)) {
        return sward_open_raw(stream, layout, error);
    }
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: not a PNG, and not named .raw, .r16 or .r8",
                      path);
}

bool sward_image_stream_open(const char *path, sward_raw_layout raw, uint32_t max_side,
                             sward_image_stream *stream, sward_error *error)
{
    *stream = (sward_image_stream){.path = path, .file = sward_open_file(path, SWARD_READ)};
    if (!stream->file) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", path, strerror(errno));
    }
    return choose_reader(stream, raw, error) && sward_image_check_side(stream, max_side, error);
}

void sward_image_stream_close(sward_image_stream *stream)
{
    sward_close_png(stream);
    if (stream->file) {
        fclose(stream->file);
    }
}

bool sward_image_stream_read(sward_image_stream *stream, uint32_t rows, sward_image *band,
                             sward_error *error)
{
    uint32_t left = stream->shape.height - stream->rows_read;
    sward_image_free(band);
    *band = stream->shape;
    band->height = rows < left ? rows : left;
    if (!sward_image_allocate(band, stream->path, error) ||
        !stream->read_rows(stream, band, error)) {
        sward_image_free(band);
        return false;
    }
    stream->rows_read += band->height;
    find_range(band);
    return true;
}

bool sward_image_read(const char *path, const sward_raw_layout *raw, sward_image *image,
                      sward_error *error)
{
    *image = (sward_image){0};
    sward_image_stream stream;
    bool read = sward_image_stream_open(path, raw ? *raw : (sward_raw_layout){0},
                                        SWARD_MAX_IMAGE_SIDE, &stream, error) &&
                sward_image_stream_read(&stream, SWARD_MAX_IMAGE_SIDE, image, error);
    sward_image_stream_close(&stream);
    return read;
}

bool sward_image_describe(const char *path, const sward_raw_layout *raw, sward_image *image,
                          sward_error *error)
{
    enum {
        BAND_ROWS = 64
    };
    sward_image_stream stream;
    sward_image band = {0};
    bool read = sward_image_stream_open(path, raw ? *raw : (sward_raw_layout){0},
                                        SWARD_MAX_MAP_IMAGE_SIDE, &stream, error);
    *image = stream.shape;
    image->min = UINT16_MAX;
    while (read && stream.rows_read < image->height) {
        read = sward_image_stream_read(&stream, BAND_ROWS, &band, error);
        image->min = band.min < image->min ? band.min : image->min;
        image->max = band.max > image->max ? band.max : image->max;
    }
    sward_image_free(&band);
    sward_image_stream_close(&stream);
    return read;
}

void sward_image_free(sward_image *image)
{
    free(image->values);
    *image = (sward_image){0};
}
