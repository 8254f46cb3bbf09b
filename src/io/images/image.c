// Opening an image file and choosing its reader.
#include "io/images/readers.h"

#include "base/error.h"
#include "io/file_names.h"
#include "io/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sward/shader/dialect.h>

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

static double decode_half(uint16_t bits)
{
    const int exponent = bits >> 10 & 31;
    const double size =
        exponent ? ldexp(1024 + (bits & 1023), exponent - 25) : ldexp(bits & 1023, -24);
    return exponent == 31 ? NAN : bits >> 15 ? -size : size;
}

static inline float decode_sample(const uint8_t *bytes, sward_number_kind numbers, uint32_t bits)
{
    if (bits == 64) {
        double wide;
        memcpy(&wide, bytes, sizeof wide);
        return fabs(wide) < 1e38 ? (float)wide : NAN;
    }
    uint32_t word = 0;
    memcpy(&word, bytes, bits / 8);
    if (numbers == SWARD_NUMBERS_FLOAT) {
        float single;
        memcpy(&single, &word, sizeof single);
        return bits == 32 ? single : (float)decode_half((uint16_t)word);
    }
    const uint32_t sign = numbers == SWARD_NUMBERS_SIGNED ? 1u << (bits - 1) : 0;
    return bits == 32 && !sign ? (float)word : (float)(int32_t)((word ^ sign) - sign);
}

static inline void decode_run(const uint8_t *restrict bytes, size_t stride, size_t count,
                              sward_number_kind numbers, uint32_t bits, float *restrict values,
                              size_t step)
{
    for (size_t i = 0; i < count; ++i) {
        values[i * step] = decode_sample(bytes + i * stride, numbers, bits);
    }
}

// Each depth has a loop of its own, in which the compiler knows it.
void sward_decode_run(const sward_image *kind, const void *bytes, size_t stride, size_t count,
                      float *values, size_t step)
{
    switch (kind->bits) {
    case 8:
        decode_run(bytes, stride, count, kind->numbers, 8, values, step);
        break;
    case 16:
        decode_run(bytes, stride, count, kind->numbers, 16, values, step);
        break;
    case 32:
        decode_run(bytes, stride, count, kind->numbers, 32, values, step);
        break;
    default:
        decode_run(bytes, stride, count, kind->numbers, 64, values, step);
    }
}

static bool copy_from_slabs(sward_image_stream *stream, sward_image *band, sward_error *error)
{
    const uint32_t height = stream->shape.height;
    const size_t row_values = (size_t)band->width * band->channels;
    sward_image *slab = &stream->slab;
    for (uint32_t i = 0; i < band->height; ++i) {
        const uint32_t from_top = stream->rows_read + i;
        const uint32_t row = stream->is_bottom_up ? height - 1 - from_top : from_top;
        const uint32_t start = row - row % stream->slab_rows;
        if (!slab->values || start != stream->slab_start) {
            sward_image_free(slab);
            *slab = stream->shape;
            slab->height = height - start < stream->slab_rows ? height - start : stream->slab_rows;
            stream->slab_start = start;
            if (!sward_image_allocate(slab, stream->path, error) ||
                !stream->decode_slab(stream, error)) {
                return false;
            }
        }
        memcpy(band->values + i * row_values, slab->values + (row - start) * row_values,
               row_values * sizeof *band->values);
    }
    return true;
}

bool sward_read_slabs(sward_image_stream *stream, uint32_t rows,
                      bool (*decode)(sward_image_stream *stream, sward_error *error),
                      sward_error *error)
{
    stream->slab_rows = rows < stream->shape.height ? rows : stream->shape.height;
    stream->decode_slab = decode;
    stream->read_rows = copy_from_slabs;
    return sward_image_check_side(stream, SWARD_MAX_MAP_IMAGE_SIDE, error) &&
           ((rows > 0 && (uint64_t)stream->slab_rows * stream->shape.width <=
                             (uint64_t)SWARD_MAX_IMAGE_SIDE * SWARD_MAX_IMAGE_SIDE) ||
            SWARD_FAIL(error, SWARD_ERROR_FILE,
                       "%s: %u by %u pixels in one piece is past the limit of %u a side",
                       stream->path, stream->shape.width, stream->slab_rows, SWARD_MAX_IMAGE_SIDE));
}

// Files often mark their voids without saying so: as -9999, or as an end of their type's range.
static bool is_void(const sward_image *image, float value)
{
    const bool is_short = image->numbers == SWARD_NUMBERS_SIGNED && image->bits == 16;
    if (value > -9999.0f && value < 32767.0f) {
        return false;
    }
    return value == -9999.0f || value == -99999.0f || value == -32767.0f || value == -32768.0f ||
           (is_short && value == 32767.0f) || !(value > -2e9f && value < 1e30f);
}

static void mark_voids(sward_image *image)
{
    const sward_image shape = *image;
    const size_t colors = sward_image_colors(&shape);
    const size_t count = sward_image_pixels(&shape) * shape.channels;
    for (size_t channel = 0; channel < colors; ++channel) {
        for (size_t i = channel; i < count; i += shape.channels) {
            shape.values[i] = is_void(&shape, shape.values[i]) ? NAN : shape.values[i];
        }
    }
}

// Neighbours are kept apart in lanes, which lets the compiler compare them all at once. Each lane
// always has the same channel.
static void find_range(sward_image *image)
{
    enum {
        LANES = 24
    };
    float mins[LANES];
    float maxes[LANES];
    uint32_t missing[LANES] = {0};
    for (size_t lane = 0; lane < LANES; ++lane) {
        mins[lane] = INFINITY;
        maxes[lane] = -INFINITY;
    }
    const size_t count = sward_image_pixels(image) * image->channels;
    for (size_t first = 0; first < count; first += LANES) {
        const float *values = image->values + first;
        for (size_t lane = 0; lane < (count - first < LANES ? count - first : LANES); ++lane) {
            mins[lane] = sward_min(values[lane], mins[lane]);
            maxes[lane] = sward_max(values[lane], maxes[lane]);
            missing[lane] += isnan(values[lane]) != 0;
        }
    }
    float min = INFINITY;
    float max = -INFINITY;
    for (size_t lane = 0; lane < LANES; ++lane) {
        if (lane % image->channels < sward_image_colors(image)) {
            min = sward_min(mins[lane], min);
            max = sward_max(maxes[lane], max);
        }
        image->missing += lane % image->channels == 0 ? missing[lane] : 0;
    }
    image->min = min <= max ? min : NAN;
    image->max = min <= max ? max : NAN;
}

static bool choose_reader(sward_image_stream *stream, sward_raw_layout layout, sward_error *error)
{
    static const struct {
        const char *signature;
        size_t size;
        bool (*open)(sward_image_stream *stream, sward_error *error);
    } formats[] = {
        {"\x89PNG", 4, sward_open_png},          {"II*\0", 4, sward_open_tiff},
        {"MM\0*", 4, sward_open_tiff},           {"II+\0", 4, sward_open_tiff},
        {"MM\0+", 4, sward_open_tiff},           {"v/1\1", 4, sward_open_exr},
        {"\xff\xd8\xff", 3, sward_open_picture},
    };
    FILE *file = stream->file;
    const char *path = stream->path;
    char start[4] = {0};
    if (fread(start, 1, sizeof start, file) == 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", path,
                          ferror(file) ? strerror(errno) : "the file is empty");
    }
    if (fseek(file, 0, SEEK_SET) != 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", path, strerror(errno));
    }

    // A headerless file may begin with any bytes.
    if (sward_is_named_raw(path)) {
        return sward_open_raw(stream, layout, error);
    }
    if (sward_has_extension(path, ".hgt")) {
        return sward_open_hgt(stream, error);
    }
    for (size_t i = 0; i < SWARD_COUNT_OF(formats); ++i) {
        if (memcmp(start, formats[i].signature, formats[i].size) == 0) {
            return formats[i].open(stream, error);
        }
    }
    if (sward_has_extension(path, ".tga")) {
        return sward_open_picture(stream, error);
    }
    if (layout.width || layout.type) {
        return sward_open_raw(stream, layout, error);
    }
    return SWARD_FAIL(error, SWARD_ERROR_FILE,
                      "%s: not a PNG, TIFF, EXR or JPEG, and not named .tga, .hgt, .raw, .r8, .r16 "
                      "or .r32",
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
    if (stream->decoder) {
        stream->close_decoder(stream->decoder);
    }
    sward_image_free(&stream->slab);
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
    if (band->numbers != SWARD_NUMBERS_UNSIGNED) {
        mark_voids(band);
    }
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
    image->min = image->max = NAN;
    while (read && stream.rows_read < image->height) {
        read = sward_image_stream_read(&stream, BAND_ROWS, &band, error);
        image->min = fminf(image->min, band.min);
        image->max = fmaxf(image->max, band.max);
        image->missing += band.missing;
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
