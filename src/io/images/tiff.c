// TIFF files of strips or tiles, through libtiff.
#include "io/images/geotiff.h"

#include "base/error.h"
#include "io/system.h"

#include <stdlib.h>
#include <xtiffio.h>

enum {
    MAX_BLOCK_BYTES = 1 << 30,
};

typedef struct decoder {
    TIFF *tiff;
    uint32_t block_width; // Of a tile or a strip.
    uint16_t samples;     // In a pixel, of which the image may have fewer.
    bool has_planes;
    double no_data;
    char complaint[200]; // libtiff's first.
} decoder;

static tmsize_t read_bytes(thandle_t file, void *bytes, tmsize_t size)
{
    return (tmsize_t)fread(bytes, 1, (size_t)size, file);
}

static toff_t seek(thandle_t file, toff_t offset, int origin)
{
    return (toff_t)sward_seek(file, (int64_t)offset, origin);
}

static toff_t measure(thandle_t file)
{
    const toff_t place = seek(file, 0, SEEK_CUR);
    const toff_t size = seek(file, 0, SEEK_END);
    seek(file, place, SEEK_SET);
    return size;
}

static int leave_open(thandle_t file)
{
    (void)file;
    return 0;
}

// Warnings come with no decoder.
static int keep_complaint(TIFF *tiff, void *user, const char *module, const char *format,
                          va_list arguments)
{
    (void)tiff, (void)module;
    decoder *self = user;
    if (self && !*self->complaint) {
        vsnprintf(self->complaint, sizeof self->complaint, format, arguments);
    }
    return 1;
}

static bool refuse(const sward_image_stream *stream, sward_error *error)
{
    const decoder *self = stream->decoder;
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot read the TIFF: %s", stream->path,
                      self && *self->complaint ? self->complaint : "it is damaged, or too large");
}

// A tile or a strip of one plane, or of them all. GDAL leaves out those that have no data.
static bool decode_block(const sward_image_stream *stream, uint32_t column, uint16_t plane,
                         uint8_t *bytes)
{
    const decoder *self = stream->decoder;
    const sward_image *slab = &stream->slab;
    TIFF *tiff = self->tiff;
    const uint32_t block = TIFFIsTiled(tiff)
                               ? TIFFComputeTile(tiff, column, stream->slab_start, 0, plane)
                               : TIFFComputeStrip(tiff, stream->slab_start, plane);
    int is_damaged = 0;
    const bool is_absent = TIFFGetStrileByteCountWithErr(tiff, block, &is_damaged) == 0;
    if (is_damaged ||
        (!is_absent && (TIFFIsTiled(tiff) ? TIFFReadEncodedTile
                                          : TIFFReadEncodedStrip)(tiff, block, bytes, -1) < 0)) {
        return false;
    }
    const size_t size = slab->bits / 8;
    const size_t stride = size * (self->has_planes ? 1u : self->samples);
    const uint32_t channels = self->has_planes ? 1 : slab->channels;
    const size_t count =
        slab->width - column < self->block_width ? slab->width - column : self->block_width;
    const double absent = isnan(self->no_data) ? 0.0 : self->no_data;
    for (size_t run = 0; run < (size_t)slab->height * channels; ++run) {
        const size_t row = run / channels;
        float *values =
            slab->values + (row * slab->width + column) * slab->channels + plane + run % channels;
        if (!is_absent) {
            sward_decode_run(slab, bytes + row * self->block_width * stride + run % channels * size,
                             stride, count, values, slab->channels);
        }
        for (size_t i = 0; i < count * slab->channels; i += slab->channels) {
            const double found = is_absent ? absent : values[i];
            values[i] = fabs(found) < 1e38 ? (float)found : NAN;
        }
    }
    return true;
}

// An elevation file may mark its voids with a value, or with alpha.
static void mark_voids(const decoder *self, const sward_image *slab)
{
    const float no_data = fabs(self->no_data) < 1e38 ? (float)self->no_data : NAN;
    const bool has_alpha = slab->channels == 2 && slab->site.height_scale != 0.0;
    for (size_t i = 0; slab->channels < 3 && i < sward_image_pixels(slab); ++i) {
        float *pixel = slab->values + i * slab->channels;
        *pixel = *pixel == no_data || (has_alpha && pixel[1] == 0.0f) ? NAN : *pixel;
    }
}

static tmsize_t block_size(TIFF *tiff)
{
    return TIFFIsTiled(tiff) ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
}

static bool decode_samples(sward_image_stream *stream, sward_error *error)
{
    const decoder *self = stream->decoder;
    const sward_image *slab = &stream->slab;
    uint8_t *bytes = calloc((size_t)block_size(self->tiff), 1);
    bool decoded = bytes;
    for (uint32_t column = 0; decoded && column < slab->width; column += self->block_width) {
        for (uint16_t plane = 0; decoded && plane < (self->has_planes ? slab->channels : 1);
             ++plane) {
            decoded = decode_block(stream, column, plane, bytes);
        }
    }
    free(bytes);
    mark_voids(self, slab);
    return decoded || refuse(stream, error);
}

// Palettes, single bits, YCbCr and the like are libtiff's to turn into bytes.
static bool decode_colors(sward_image_stream *stream, sward_error *error)
{
    decoder *self = stream->decoder;
    const sward_image *slab = &stream->slab;
    uint32_t *pixels = calloc(sward_image_pixels(slab), sizeof *pixels);
    TIFFRGBAImage reader;
    char complaint[1024] = "";
    bool decoded = pixels && TIFFRGBAImageBegin(&reader, self->tiff, true, complaint);
    if (decoded) {
        reader.req_orientation = reader.orientation;
        reader.row_offset = (int)stream->slab_start;
        decoded = TIFFRGBAImageGet(&reader, pixels, slab->width, slab->height);
        TIFFRGBAImageEnd(&reader);
    } else {
        snprintf(self->complaint, sizeof self->complaint, "%.150s", complaint);
    }
    for (size_t i = 0; decoded && i < sward_image_pixels(slab) * slab->channels; ++i) {
        slab->values[i] = (uint8_t)(pixels[i / slab->channels] >> 8 * (i % slab->channels));
    }
    free(pixels);
    return decoded || refuse(stream, error);
}

static uint16_t short_field(TIFF *tiff, uint32_t tag)
{
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

// Returns whether its samples are plain numbers.
static bool describe_samples(decoder *self, sward_image *shape)
{
    TIFF *tiff = self->tiff;
    uint16_t meaning = PHOTOMETRIC_MINISBLACK;
    uint16_t extra_count = 0;
    const uint16_t *extras = NULL;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &meaning);
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    const uint16_t format = short_field(tiff, TIFFTAG_SAMPLEFORMAT);
    const uint16_t bits = short_field(tiff, TIFFTAG_BITSPERSAMPLE);
    self->samples = short_field(tiff, TIFFTAG_SAMPLESPERPIXEL);
    self->has_planes = short_field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;

    const bool is_whole = format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_INT;
    const bool is_plain =
        (meaning == PHOTOMETRIC_MINISBLACK || (meaning == PHOTOMETRIC_RGB && self->samples >= 3)) &&
        (is_whole ? bits == 8 || bits == 16 || bits == 32
                  : format == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32 || bits == 64));
    if (!is_plain) {
        shape->channels = meaning <= PHOTOMETRIC_MINISBLACK ? 1 : 3;
        shape->bits = 8;
        return false;
    }

    // A second band is alpha only if it says so, but a splat map's fourth seldom does.
    const bool has_alpha = extra_count > 0 && *extras != EXTRASAMPLE_UNSPECIFIED;
    shape->channels = meaning == PHOTOMETRIC_RGB ? 3u + (self->samples > 3)
                                                 : 1u + (has_alpha && self->samples > 1);
    shape->bits = bits;
    shape->numbers = !is_whole                    ? SWARD_NUMBERS_FLOAT
                     : format == SAMPLEFORMAT_INT ? SWARD_NUMBERS_SIGNED
                                                  : SWARD_NUMBERS_UNSIGNED;
    return true;
}

static void close_decoder(void *user)
{
    decoder *self = user;
    if (self->tiff) {
        TIFFClose(self->tiff);
    }
    free(self);
}

static bool open_decoder(sward_image_stream *stream)
{
    decoder *self = stream->decoder = calloc(1, sizeof *self);
    TIFFOpenOptions *options = self ? TIFFOpenOptionsAlloc() : NULL;
    stream->close_decoder = close_decoder;
    if (!options) {
        return false;
    }
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_BLOCK_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_complaint, self);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_complaint, NULL);
    XTIFFInitialize(); // Teaches libtiff the tags of GeoTIFF.
    self->tiff = TIFFClientOpenExt("the file", "rm", stream->file, read_bytes, read_bytes, seek,
                                   leave_open, measure, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return self->tiff;
}

bool sward_open_tiff(sward_image_stream *stream, sward_error *error)
{
    if (!open_decoder(stream)) {
        return refuse(stream, error);
    }
    decoder *self = stream->decoder;
    TIFF *tiff = self->tiff;
    sward_image *shape = &stream->shape;
    uint32_t rows = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &shape->width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &shape->height);
    TIFFGetField(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH,
                 &self->block_width);
    TIFFGetFieldDefaulted(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                          &rows);
    self->no_data = sward_read_geotiff_void(tiff);
    stream->is_bottom_up = short_field(tiff, TIFFTAG_ORIENTATION) == ORIENTATION_BOTLEFT;
    const bool is_plain = describe_samples(self, shape);
    return sward_read_slabs(stream, rows, is_plain ? decode_samples : decode_colors, error) &&
           ((self->block_width > 0 && block_size(tiff) > 0 &&
             block_size(tiff) <= MAX_BLOCK_BYTES) ||
            refuse(stream, error)) &&
           sward_read_geotiff_site(tiff, stream, error);
}
