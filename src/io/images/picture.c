// JPEG and TGA files, through stb_image, which decodes them whole.
#include "io/images/readers.h"

#include "base/error.h"

#include <stb_image.h>

static bool refuse(const sward_image_stream *stream, sward_error *error)
{
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot read the picture: %s", stream->path,
                      stbi_failure_reason());
}

// Many programs save a TGA with four bytes a pixel, and leave the last at zero.
static void fill_unused_alpha(const sward_image *shape, uint8_t *bytes)
{
    uint8_t *alpha = bytes + shape->channels - 1;
    bool is_unused = shape->channels > sward_image_colors(shape);
    for (size_t i = 0; is_unused && i < sward_image_pixels(shape); ++i) {
        is_unused = alpha[i * shape->channels] == 0;
    }
    for (size_t i = 0; is_unused && i < sward_image_pixels(shape); ++i) {
        alpha[i * shape->channels] = UINT8_MAX;
    }
}

typedef struct watched_file {
    FILE *file;
    bool ran_dry; // stb_image goes on past the end of a file that is cut short.
} watched_file;

static int read_bytes(void *user, char *bytes, int size)
{
    enum {
        READ_AHEAD = 128 // A larger read is of bytes that it needs at once.
    };
    watched_file *source = user;
    const int count = (int)fread(bytes, 1, (size_t)size, source->file);
    source->ran_dry |= count < size && (count == 0 || size != READ_AHEAD);
    return count;
}

static void skip_bytes(void *user, int count)
{
    fseek(((watched_file *)user)->file, count, SEEK_CUR);
}

static int is_at_end(void *user)
{
    return feof(((watched_file *)user)->file);
}

static bool decode(sward_image_stream *stream, sward_error *error)
{
    const sward_image *shape = &stream->shape;
    watched_file source = {stream->file, false};
    int width = 0;
    int height = 0;
    stream->decoder =
        stbi_load_from_callbacks(&(stbi_io_callbacks){read_bytes, skip_bytes, is_at_end}, &source,
                                 &width, &height, &(int){0}, (int)shape->channels);
    if (source.ran_dry) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot read the picture: it is cut short",
                          stream->path);
    }
    if (!stream->decoder || (uint32_t)width != shape->width || (uint32_t)height != shape->height) {
        return refuse(stream, error);
    }
    fill_unused_alpha(shape, stream->decoder);
    return true;
}

static bool read_rows(sward_image_stream *stream, sward_image *band, sward_error *error)
{
    if (!stream->decoder && !decode(stream, error)) {
        return false;
    }
    const size_t row_values = (size_t)band->width * band->channels;
    const uint8_t *bytes = (const uint8_t *)stream->decoder + stream->rows_read * row_values;
    for (size_t i = 0; i < band->height * row_values; ++i) {
        band->values[i] = bytes[i];
    }
    return true;
}

bool sward_open_picture(sward_image_stream *stream, sward_error *error)
{
    int width;
    int height;
    int channels;
    if (!stbi_info_from_file(stream->file, &width, &height, &channels)) {
        return refuse(stream, error);
    }
    stream->shape = (sward_image){.width = (uint32_t)width,
                                  .height = (uint32_t)height,
                                  .channels = (uint32_t)channels,
                                  .bits = 8};
    stream->read_rows = read_rows;
    stream->close_decoder = stbi_image_free;
    return sward_image_check_side(stream, SWARD_MAX_IMAGE_SIDE, error);
}
