// PNG files, through libspng.
#include "io/images/readers.h"

#include "base/error.h"

#include <spng.h>
#include <stdlib.h>

static uint32_t channels_of(spng_ctx *png, const struct spng_ihdr *header)
{
    struct spng_trns transparency;
    bool color = header->color_type != SPNG_COLOR_TYPE_GRAYSCALE &&
                 header->color_type != SPNG_COLOR_TYPE_GRAYSCALE_ALPHA;
    bool alpha = header->color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA ||
                 header->color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ||
                 spng_get_trns(png, &transparency) == SPNG_OK;
    return (color ? 3u : 1u) + alpha;
}

// Whether its rows are whole bytes that mean themselves, and so need no widening.
static bool is_plain(spng_ctx *png)
{
    struct spng_ihdr header = {0};
    struct spng_trns transparency;
    spng_get_ihdr(png, &header);
    return header.bit_depth >= 8 && header.color_type != SPNG_COLOR_TYPE_INDEXED &&
           !header.interlace_method && spng_get_trns(png, &transparency) != SPNG_OK;
}

// libspng widens any other kind of PNG to RGBA16 by repeating bits, which a shift undoes exactly.
static void keep_own_values(const uint16_t *rgba, float *values, const sward_image *image)
{
    for (size_t x = 0; x < image->width; ++x, rgba += 4) {
        for (uint32_t channel = 0; channel < image->channels; ++channel) {
            uint32_t source = channel < sward_image_colors(image) ? channel : 3;
            *values++ = (float)(rgba[source] >> (16 - image->bits));
        }
    }
}

static void widen_own_values(const float *values, uint16_t *rgba, const sward_image *image)
{
    for (size_t x = 0; x < image->width; ++x, rgba += 4) {
        for (uint32_t channel = 0; channel < image->channels; ++channel) {
            uint32_t target = channel < sward_image_colors(image) ? channel : 3;
            rgba[target] = (uint16_t)((uint32_t)*values++ << (16 - image->bits));
        }
    }
}

// Row by row, so that a large grey map never takes four channels of memory. An interlaced image is
// decoded whole, and any other from `first_row` to the band's end.
static int decode_rows(spng_ctx *png, bool interlaced, uint32_t first_row, const sward_image *band)
{
    size_t row_size = (size_t)band->width * 4 * sizeof(uint16_t);
    uint16_t *rgba = calloc(1, row_size);
    int result = rgba ? SPNG_OK : SPNG_EMEM;
    const bool plain = is_plain(png);
    struct spng_row_info row;
    while (result == SPNG_OK && (result = spng_get_row_info(png, &row)) == SPNG_OK &&
           row.row_num < first_row + band->height) {
        float *values =
            band->values + (size_t)(row.row_num - first_row) * band->width * band->channels;
        if (interlaced) {
            widen_own_values(values, rgba, band); // A pass fills only some of the row's pixels.
        }
        result = spng_decode_row(png, rgba, row_size);
        if (plain) {
            sward_decode_run(band, rgba, band->bits / 8, (size_t)band->width * band->channels,
                             values, 1);
        } else {
            keep_own_values(rgba, values, band);
        }
    }
    free(rgba);
    return result == SPNG_EOI ? SPNG_OK : result;
}

static bool check_decoded(int result, const char *path, sward_error *error)
{
    return result == SPNG_OK ||
           SWARD_FAIL(error, result == SPNG_EMEM ? SWARD_ERROR_MEMORY : SWARD_ERROR_FILE,
                      "%s: cannot read the PNG: %s", path,
                      result == SPNG_IO_EOF ? "it is cut short" : spng_strerror(result));
}

static bool read_in_order(sward_image_stream *stream, sward_image *band, sward_error *error)
{
    return check_decoded(decode_rows(stream->decoder, false, stream->rows_read, band), stream->path,
                         error);
}

static bool decode_interlaced(sward_image_stream *stream, sward_error *error)
{
    return check_decoded(decode_rows(stream->decoder, true, 0, &stream->slab), stream->path, error);
}

static void close_decoder(void *png)
{
    spng_ctx_free(png);
}

bool sward_open_png(sward_image_stream *stream, sward_error *error)
{
    spng_ctx *png = stream->decoder = spng_ctx_new(0);
    struct spng_ihdr header = {0};
    stream->close_decoder = close_decoder;
    if (!check_decoded(png ? spng_set_png_file(png, stream->file) : SPNG_EMEM, stream->path,
                       error) ||
        !check_decoded(spng_get_ihdr(png, &header), stream->path, error) ||
        !check_decoded(spng_decode_chunks(png), stream->path, error)) {
        return false;
    }
    stream->shape = (sward_image){
        .width = header.width,
        .height = header.height,
        .channels = channels_of(png, &header),
        .bits = header.color_type == SPNG_COLOR_TYPE_INDEXED ? 8 : header.bit_depth,
    };
    stream->read_rows = read_in_order;
    return (header.interlace_method
                ? sward_read_slabs(stream, header.height, decode_interlaced, error)
                : sward_image_check_side(stream, SWARD_MAX_MAP_IMAGE_SIDE, error)) &&
           check_decoded(spng_decode_image(png, NULL, 0,
                                           is_plain(png) ? SPNG_FMT_PNG : SPNG_FMT_RGBA16,
                                           SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE),
                         stream->path, error);
}

static int encode(spng_ctx *png, sward_pixels rgb)
{
    struct spng_ihdr header = {
        .width = rgb.width,
        .height = rgb.height,
        .bit_depth = 8,
        .color_type = SPNG_COLOR_TYPE_TRUECOLOR,
    };

    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);

    // Grass is too busy for harder compression to repay its time.
    spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 2);
    int result = spng_set_ihdr(png, &header);
    return result != SPNG_OK ? result
                             : spng_encode_image(png, rgb.data, (size_t)rgb.width * rgb.height * 3,
                                                 SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
}

bool sward_write_png(const char *path, sward_pixels rgb, sward_error *error)
{
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    int result = png ? encode(png, rgb) : SPNG_EMEM;
    size_t size = 0;
    void *bytes = result == SPNG_OK ? spng_get_png_buffer(png, &size, &result) : NULL;
    bool written = bytes ? sward_write_file(path, bytes, size, error)
                         : SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot encode the PNG: %s",
                                      path, spng_strerror(result));
    free(bytes);
    spng_ctx_free(png);
    return written;
}
