// Headerless grids of 8- or 16-bit samples, as terrain tools export them.
#include "io/readers.h"

#include "base/error.h"
#include "io/system.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// No length is both a square and twice one, so a square's depth is never in doubt.
static bool find_shape(uint64_t length, sward_raw_layout layout, sward_image *image)
{
    for (uint32_t bytes = 1; bytes <= 2; ++bytes) {
        uint32_t side = (uint32_t)llround(sqrt((double)length / bytes));
        image->width = layout.width ? layout.width : side;
        image->height = layout.width ? layout.height : side;
        image->bits = 8 * bytes;
        if (length % bytes == 0 && (uint64_t)image->width * image->height == length / bytes) {
            return true;
        }
    }
    return false;
}

// The mean difference between values that lie `gap` apart, as a share of white.
static double roughness(const sward_image *image, size_t gap)
{
    size_t count = sward_image_pixels(image);
    uint64_t sum = 0;
    for (size_t i = gap; i < count; ++i) {
        sum += (uint64_t)abs(image->values[i] - image->values[i - gap]);
    }
    return (double)sum / (double)count / sward_image_white(image);
}

static void swap_bytes(sward_image *image)
{
    for (size_t i = 0; i < sward_image_pixels(image); ++i) {
        image->values[i] = (uint16_t)(image->values[i] << 8 | image->values[i] >> 8);
    }
}

static bool is_smoother_swapped(sward_image *image)
{
    double as_read = roughness(image, 1);
    swap_bytes(image);
    double swapped = roughness(image, 1);
    swap_bytes(image);
    return as_read > 0.02 && as_read > 4.0 * swapped;
}

// Read at the right size, a sample is most like its neighbours: beside it, and in the next row.
static bool has_wrong_size(const sward_image *image)
{
    size_t row = image->width;
    double beside = roughness(image, 1);
    bool wider_samples = image->bits == 8 && beside > 0.02 && beside > 1.5 * roughness(image, 4);
    double other_rows = fmin(roughness(image, row / 2), roughness(image, 2 * row));
    return wider_samples || roughness(image, row) > 1.5 * other_rows;
}

// Ground is smooth. A wrong guess at the layout is not, and the way it is rough names the mistake.
static bool check_guesses(const sward_image_stream *stream, sward_image *image,
                          sward_raw_layout layout, sward_error *error)
{
    enum {
        LEAST_TO_JUDGE = 32 * 32
    };
    if (sward_image_pixels(image) < LEAST_TO_JUDGE) {
        return true;
    }
    if (!layout.width && has_wrong_size(image)) {
        return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                          "%s: looks scrambled as %u by %u samples of %u bits; it may hold floats, "
                          "which are not supported, or not be square: state its size",
                          stream->path, image->width, stream->shape.height, image->bits);
    }
    if (image->bits == 16 && layout.byte_order == SWARD_BYTE_ORDER_UNSTATED &&
        is_smoother_swapped(image)) {
        return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                          "%s: reads as noise unless it is big-endian: state its byte order",
                          stream->path);
    }
    return true;
}

static bool read_rows(sward_image_stream *stream, sward_image *band, sward_error *error)
{
    uint8_t *bytes = (uint8_t *)band->values;
    if (fread(bytes, band->bits / 8, sward_image_pixels(band), stream->file) !=
        sward_image_pixels(band)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot be read to its end", stream->path);
    }

    // From the end, so that widening in place overwrites nothing unread.
    size_t high = stream->byte_order == SWARD_BYTE_ORDER_BIG ? 0 : 1;
    for (size_t i = sward_image_pixels(band); i-- > 0;) {
        band->values[i] =
            (uint16_t)(band->bits == 8 ? bytes[i]
                                       : bytes[2 * i + high] << 8 | bytes[2 * i + 1 - high]);
    }
    return true;
}

// A large file is judged by its middle rows.
static bool check_middle(sward_image_stream *stream, sward_raw_layout layout, sward_error *error)
{
    enum {
        MOST_TO_JUDGE = 1 << 23
    };
    sward_image middle = stream->shape;
    middle.height = (uint32_t)fmin(middle.height, ceil((double)MOST_TO_JUDGE / middle.width));
    int64_t first =
        (int64_t)((stream->shape.height - middle.height) / 2) * (middle.width * middle.bits / 8);
    sward_seek(stream->file, first, SEEK_SET); // A failure shows in the read.
    bool sound = sward_image_allocate(&middle, stream->path, error) &&
                 read_rows(stream, &middle, error) && check_guesses(stream, &middle, layout, error);
    sward_image_free(&middle);
    rewind(stream->file);
    return sound;
}

bool sward_open_raw(sward_image_stream *stream, sward_raw_layout layout, sward_error *error)
{
    FILE *file = stream->file;
    const char *path = stream->path;
    sward_image *image = &stream->shape;
    long long length = sward_seek(file, 0, SEEK_END);
    if (length < 0 || fseek(file, 0, SEEK_SET) != 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", path, strerror(errno));
    }
    image->channels = 1;
    if (!find_shape((uint64_t)length, layout, image)) {
        return layout.width
                   ? SWARD_FAIL(error, SWARD_ERROR_FILE,
                                "%s: %lld bytes are not %u by %u samples of 8 or 16 bits", path,
                                length, layout.width, layout.height)
                   : SWARD_FAIL(
                         error, SWARD_ERROR_AMBIGUOUS,
                         "%s: %lld bytes are not a square of 8- or 16-bit samples: state its "
                         "size",
                         path, length);
    }
    stream->byte_order = layout.byte_order;
    stream->read_rows = read_rows;
    return sward_image_check_side(stream, SWARD_MAX_MAP_IMAGE_SIDE, error) &&
           check_middle(stream, layout, error);
}
