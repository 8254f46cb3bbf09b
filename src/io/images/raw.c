// Headerless grids of samples, as terrain tools export them and as SRTM's tiles come.
#include "io/images/readers.h"

#include "base/error.h"
#include "io/file_names.h"
#include "io/places/projection.h"
#include "io/system.h"
#include "io/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    uint32_t bits;
    sward_number_kind numbers;
} types[] = {
    [SWARD_RAW_UINT8] = {8, SWARD_NUMBERS_UNSIGNED},
    [SWARD_RAW_UINT16] = {16, SWARD_NUMBERS_UNSIGNED},
    [SWARD_RAW_INT16] = {16, SWARD_NUMBERS_SIGNED},
    [SWARD_RAW_FLOAT32] = {32, SWARD_NUMBERS_FLOAT},
};

enum {
    LEAST_TO_JUDGE = 32 * 32, // samples
    MOST_TO_JUDGE = 1 << 21,
};

static inline void swap_bytes(uint8_t *bytes, size_t count, size_t size)
{
    for (uint8_t *sample = bytes; sample < bytes + count * size; sample += size) {
        for (size_t byte = 0; byte < size / 2; ++byte) {
            const uint8_t first = sample[byte];
            sample[byte] = sample[size - 1 - byte];
            sample[size - 1 - byte] = first;
        }
    }
}

// The machine is little-endian.
static bool read_rows(sward_image_stream *stream, sward_image *band, bool big_endian,
                      sward_error *error)
{
    uint8_t bytes[1 << 14];
    const size_t size = band->bits / 8;
    const size_t pixels = sward_image_pixels(band);
    for (size_t first = 0, count; first < pixels; first += count) {
        count = pixels - first < sizeof bytes / size ? pixels - first : sizeof bytes / size;
        if (fread(bytes, size, count, stream->file) != count) {
            return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot be read to its end",
                              stream->path);
        }
        if (big_endian) {
            swap_bytes(bytes, count, size);
        }
        sward_decode_run(band, bytes, size, count, band->values + first, 1);
    }
    return true;
}

static bool read_little(sward_image_stream *stream, sward_image *band, sward_error *error)
{
    return read_rows(stream, band, false, error);
}

static bool read_big(sward_image_stream *stream, sward_image *band, sward_error *error)
{
    return read_rows(stream, band, true, error);
}

// Takes the layout, whose type is stated, if the file has its length.
static bool take_layout(sward_image_stream *stream, int64_t length, sward_raw_layout layout)
{
    const uint32_t size = types[layout.type].bits / 8;
    const uint32_t side = (uint32_t)llround(sqrt((double)length / size));
    stream->shape = (sward_image){.width = layout.width ? layout.width : side,
                                  .height = layout.width ? layout.height : side,
                                  .channels = 1,
                                  .bits = 8 * size,
                                  .numbers = types[layout.type].numbers};
    stream->read_rows = layout.byte_order == SWARD_BYTE_ORDER_BIG ? read_big : read_little;
    return length % size == 0 &&
           (uint64_t)stream->shape.width * stream->shape.height == (uint64_t)length / size;
}

// Ground is smooth. A wrong guess at the layout is not, and the way it is rough names the mistake.
typedef struct judgement {
    double beside; // The mean difference between neighbours, as a share of white.
    bool has_wider_samples, has_other_rows;
    bool is_plausible; // As floats.
} judgement;

static double roughness(const sward_image *image, size_t gap)
{
    enum {
        LANES = 8 // Sums that the compiler can add to at once.
    };
    const size_t count = sward_image_pixels(image);
    double sums[LANES] = {0};
    for (size_t first = gap; first < count; first += LANES) {
        const float *here = image->values + first;
        const float *before = here - gap;
        for (size_t lane = 0; lane < (count - first < LANES ? count - first : LANES); ++lane) {
            const float step = fabsf(here[lane] - before[lane]);
            sums[lane] += step < 1e6f ? step : 0.0f;
        }
    }
    for (size_t lane = 1; lane < LANES; ++lane) {
        sums[0] += sums[lane];
    }
    return sums[0] / (double)count / sward_image_white(image);
}

// Other bytes that are read as floats have any exponent.
static bool is_plausible(const sward_image *image)
{
    size_t wild = 0;
    bool has_heights = false;
    for (size_t i = 0; i < sward_image_pixels(image); ++i) {
        const float size = fabsf(image->values[i]);
        wild += size > 0.0f && (size < 1e-20f || (size > 1e6f && size < 3e38f));
        has_heights |= size >= 1e-20f && size <= 1e6f;
    }
    return has_heights && wild <= sward_image_pixels(image) / 200;
}

// A large file is judged by its middle rows.
static bool judge(sward_image_stream *stream, bool big_endian, judgement *result,
                  sward_error *error)
{
    sward_image middle = stream->shape;
    const size_t row = middle.width;
    middle.height = (uint32_t)fmin(middle.height, ceil((double)MOST_TO_JUDGE / middle.width));
    sward_seek(stream->file, // A failure shows in the read.
               (int64_t)((stream->shape.height - middle.height) / 2 * row * middle.bits / 8),
               SEEK_SET);
    const bool read = sward_image_allocate(&middle, stream->path, error) &&
                      read_rows(stream, &middle, big_endian, error);
    if (read) {
        const double beside = roughness(&middle, 1);
        const double other_rows = fmin(roughness(&middle, row / 2), roughness(&middle, 2 * row));
        *result = (judgement){
            beside, middle.bits == 8 && beside > 0.02 && beside > 1.5 * roughness(&middle, 4),
            roughness(&middle, row) > 1.5 * other_rows, middle.bits == 32 && is_plausible(&middle)};
    }
    sward_image_free(&middle);
    rewind(stream->file);
    return read;
}

static bool refuse_as_scrambled(const sward_image_stream *stream, sward_error *error)
{
    return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                      "%s: looks scrambled as %u by %u samples of %u bits, so it may not be "
                      "square: give \"raw_size\", or \"raw_type\" if it is",
                      stream->path, stream->shape.width, stream->shape.height, stream->shape.bits);
}

static bool check_guesses(sward_image_stream *stream, sward_raw_layout stated, sward_error *error)
{
    const sward_image *image = &stream->shape;
    const bool big_endian = stated.byte_order == SWARD_BYTE_ORDER_BIG;
    judgement as_read;
    if (!judge(stream, big_endian, &as_read, error)) {
        return false;
    }
    const bool is_large = sward_image_pixels(image) >= LEAST_TO_JUDGE;
    const bool doubts_order =
        image->bits > 8 && stated.byte_order == SWARD_BYTE_ORDER_UNSTATED &&
        (image->bits == 32 ? !as_read.is_plausible : is_large && as_read.beside > 0.02);
    judgement swapped = {0};
    if (doubts_order && !judge(stream, true, &swapped, error)) {
        return false;
    }
    if (doubts_order &&
        (image->bits == 32 ? swapped.is_plausible : as_read.beside > 4.0 * swapped.beside)) {
        return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                          "%s: reads as noise unless it is big-endian: give \"raw_byte_order\"",
                          stream->path);
    }
    const bool is_scrambled = as_read.has_wider_samples || as_read.has_other_rows ||
                              (image->bits == 32 && as_read.beside > 0.0 && !as_read.is_plausible);
    return !is_large || stated.width || stated.type || !is_scrambled ||
           refuse_as_scrambled(stream, error);
}

// A square of floats is as long as one of bytes with twice the side, which is rough in its own way.
static bool tell_floats_from_bytes(sward_image_stream *stream, int64_t length,
                                   sward_raw_layout layout, sward_error *error)
{
    judgement as_bytes;
    judgement little = {0};
    judgement big = {0};
    if (!judge(stream, false, &as_bytes, error)) {
        return false;
    }
    layout.type = SWARD_RAW_FLOAT32;
    if (as_bytes.has_wider_samples && take_layout(stream, length, layout) &&
        !(judge(stream, false, &little, error) && judge(stream, true, &big, error))) {
        return false;
    }
    layout.type = little.is_plausible || big.is_plausible ? SWARD_RAW_FLOAT32 : SWARD_RAW_UINT8;
    return take_layout(stream, length, layout);
}

static bool measure(const sward_image_stream *stream, int64_t *length, sward_error *error)
{
    return ((*length = sward_seek(stream->file, 0, SEEK_END)) >= 0 &&
            fseek(stream->file, 0, SEEK_SET) == 0) ||
           SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", stream->path, strerror(errno));
}

// The first of the types that the file's name and the options allow, and that fits its length.
static bool find_type(sward_image_stream *stream, int64_t length, sward_raw_layout layout)
{
    if (!layout.type && sward_has_extension(stream->path, ".r32.f32")) {
        layout.type = SWARD_RAW_FLOAT32;
    }
    if (layout.type) {
        return take_layout(stream, length, layout);
    }
    static const sward_raw_type usual[] = {SWARD_RAW_UINT8, SWARD_RAW_UINT16, SWARD_RAW_FLOAT32};
    for (size_t i = 0; i < SWARD_COUNT_OF(usual); ++i) {
        layout.type = usual[i];
        if (take_layout(stream, length, layout)) {
            return true;
        }
    }
    return false;
}

bool sward_open_raw(sward_image_stream *stream, sward_raw_layout layout, sward_error *error)
{
    int64_t length;
    if (!sward_check_ranges(
            &(sward_range_check){"a RAW file's type", layout.type, 0, SWARD_RAW_FLOAT32}, 1,
            error) ||
        !measure(stream, &length, error)) {
        return false;
    }
    if (!find_type(stream, length, layout)) {
        return layout.width
                   ? SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %lld bytes are not %u by %u samples",
                                stream->path, (long long)length, layout.width, layout.height)
                   : SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                                "%s: %lld bytes are not a square of samples: give \"raw_size\"",
                                stream->path, (long long)length);
    }
    const bool might_be_floats = stream->shape.bits == 8 && !layout.width && !layout.type;
    return sward_image_check_side(stream, SWARD_MAX_MAP_IMAGE_SIDE, error) &&
           (!might_be_floats || tell_floats_from_bytes(stream, length, layout, error)) &&
           check_guesses(stream, layout, error);
}

// A letter for the hemisphere, of which the second is negative, and then so many digits.
static bool read_degrees(const char *text, const char *letters, size_t digits, double *degrees)
{
    const int hemisphere = sward_find_word(letters, text, 1);
    if (!hemisphere || strspn(text + 1, "0123456789") != digits) {
        return false;
    }
    *degrees = (double)strtol(text + 1, NULL, 10) * (hemisphere == 1 ? 1.0 : -1.0);
    return true;
}

// The name has the tile's south-west corner, as in N44W072.
bool sward_open_hgt(sward_image_stream *stream, sward_error *error)
{
    const sward_raw_layout layout = {.byte_order = SWARD_BYTE_ORDER_BIG, .type = SWARD_RAW_INT16};
    int64_t length;
    if (!measure(stream, &length, error)) {
        return false;
    }
    if (!take_layout(stream, length, layout) || stream->shape.width < 2) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE,
                          "%s: %lld bytes are no SRTM tile, which is a square of 16-bit samples",
                          stream->path, (long long)length);
    }
    sward_image_site *site = &stream->shape.site;
    *site = (sward_image_site){SWARD_DEGREES_CRS, .on_corners = true, .height_scale = 1.0,
                               .height_unit = SWARD_UNIT_METRES};
    for (const char *name = sward_base_name(stream->path); *name; ++name) {
        if (read_degrees(name, "n|s", 2, &site->corner[1]) &&
            read_degrees(name + 3, "e|w", 3, &site->corner[0])) {
            site->corner[1] += 1.0;
            site->cell[0] = site->cell[1] = 1.0 / (stream->shape.width - 1);
            break;
        }
    }
    return true;
}
