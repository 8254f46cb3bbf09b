// OpenEXR files of scan lines or tiles, through that library's C core.
#include "io/images/readers.h"

#include "base/error.h"
#include "io/system.h"
#include "io/text.h"

#include <ImfCRgbaFile.h>
#include <openexr.h>
#include <stdlib.h>

enum {
    MAX_CHANNELS = 64
};

typedef struct decoder {
    exr_context_t context;
    FILE *file;
    int sources[4]; // The file's channel for each of the image's.
    int32_t first_column, first_row;
    uint32_t tile_width; // 0 for scan lines.
    ImfInputFile *lossy;
} decoder;

static int64_t read_bytes(exr_const_context_t context, void *user, void *bytes, uint64_t size,
                          uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    FILE *file = ((decoder *)user)->file;
    return sward_seek(file, (int64_t)offset, SEEK_SET) < 0 ? -1
                                                           : (int64_t)fread(bytes, 1, size, file);
}

static int64_t measure(exr_const_context_t context, void *user)
{
    (void)context;
    return sward_seek(((decoder *)user)->file, 0, SEEK_END);
}

static void ignore_message(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)context, (void)code, (void)message;
}

static bool check(const sward_image_stream *stream, exr_result_t result, sward_error *error)
{
    return result == EXR_ERR_SUCCESS ||
           SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot read the EXR: %s", stream->path,
                      exr_get_default_error_message(result));
}

// The library's unpackers take every channel, so each is given a plane of floats.
static exr_result_t decode_chunk(const decoder *exr, const exr_chunk_info_t *chunk, uint32_t column,
                                 const sward_image *slab)
{
    exr_decode_pipeline_t pipeline = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_decoding_initialize(exr->context, 0, chunk, &pipeline);
    const size_t width = (size_t)chunk->width;
    const size_t plane = width * (size_t)chunk->height;
    float *planes = NULL;
    if (!result && (column + width > slab->width || (uint32_t)chunk->height != slab->height)) {
        result = EXR_ERR_BAD_CHUNK_LEADER;
    }
    if (!result && !(planes = calloc(plane * (size_t)pipeline.channel_count, sizeof *planes))) {
        result = EXR_ERR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; !result && i < (size_t)pipeline.channel_count; ++i) {
        exr_coding_channel_info_t *channel = &pipeline.channels[i];
        channel->decode_to_ptr = (uint8_t *)(planes + i * plane);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_pixel_stride = channel->user_bytes_per_element = sizeof *planes;
        channel->user_line_stride = (int32_t)(width * sizeof *planes);
    }
    result = result ? result : exr_decoding_choose_default_routines(exr->context, 0, &pipeline);
    result = result ? result : exr_decoding_run(exr->context, 0, &pipeline);
    for (size_t i = 0; !result && i < plane; ++i) {
        float *pixel =
            slab->values + (i / width * slab->width + column + i % width) * slab->channels;
        for (size_t channel = 0; channel < slab->channels; ++channel) {
            pixel[channel] = planes[(size_t)exr->sources[channel] * plane + i];
        }
    }
    exr_decoding_destroy(exr->context, &pipeline);
    free(planes);
    return result;
}

static bool decode_slab(sward_image_stream *stream, sward_error *error)
{
    const decoder *exr = stream->decoder;
    const uint32_t step = exr->tile_width ? exr->tile_width : stream->shape.width;
    exr_result_t result = EXR_ERR_SUCCESS;
    for (uint32_t column = 0; !result && column < stream->shape.width; column += step) {
        exr_chunk_info_t chunk;
        result = exr->tile_width
                     ? exr_read_tile_chunk_info(exr->context, 0, (int)(column / step),
                                                (int)(stream->slab_start / stream->slab_rows), 0, 0,
                                                &chunk)
                     : exr_read_scanline_chunk_info(
                           exr->context, 0, exr->first_row + (int)stream->slab_start, &chunk);
        result = result ? result : decode_chunk(exr, &chunk, column, &stream->slab);
    }
    return check(stream, result, error);
}

// In any layer, as in Image.R. Gives -1 for none.
static int find_channel(const exr_attr_chlist_t *channels, const char *name)
{
    for (int i = 0; i < channels->num_channels; ++i) {
        const char *whole = channels->entries[i].name.str;
        if (sward_is_same_text(strrchr(whole, '.') ? strrchr(whole, '.') + 1 : whole, name)) {
            return i;
        }
    }
    return -1;
}

// RGB, or else brightness or the first channel; and then any alpha.
static bool choose_channels(sward_image_stream *stream, const exr_attr_chlist_t *channels,
                            sward_error *error)
{
    int *sources = ((decoder *)stream->decoder)->sources;
    sward_image *shape = &stream->shape;
    if (channels->num_channels < 1 || channels->num_channels > MAX_CHANNELS) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: an EXR has 1 to %d channels", stream->path,
                          MAX_CHANNELS);
    }
    const int alpha = find_channel(channels, "a");
    sources[0] = find_channel(channels, "r");
    sources[1] = find_channel(channels, "g");
    sources[2] = find_channel(channels, "b");
    shape->channels = sources[0] >= 0 && sources[1] >= 0 && sources[2] >= 0 ? 3 : 1;
    sources[0] = sources[0] >= 0 ? sources[0] : find_channel(channels, "y");
    sources[0] = sources[0] >= 0 ? sources[0] : alpha == 0 && channels->num_channels > 1;
    if (alpha >= 0 && alpha != sources[0]) {
        sources[shape->channels++] = alpha;
    }
    shape->bits = channels->entries[sources[0]].pixel_type == EXR_PIXEL_HALF ? 16 : 32;
    shape->numbers = SWARD_NUMBERS_FLOAT;
    return true;
}

// The core cannot yet decode DWA. The older interface can, as the halves that DWA keeps.
static bool open_lossy(sward_image_stream *stream, const exr_attr_chlist_t *channels,
                       sward_error *error)
{
    decoder *exr = stream->decoder;
    const char *name = channels->entries[*exr->sources].name.str;
    return ((strcmp(name, "R") == 0 || strcmp(name, "Y") == 0) &&
            (exr->lossy = ImfOpenInputFile(stream->path))) ||
           SWARD_FAIL(error, SWARD_ERROR_FILE,
                      "%s: cannot read this kind of DWA compression: save the EXR with ZIP or PIZ",
                      stream->path);
}

static bool decode_lossy(sward_image_stream *stream, sward_error *error)
{
    const decoder *exr = stream->decoder;
    const sward_image *slab = &stream->slab;
    const int first = exr->first_row + (int)stream->slab_start;
    ImfRgba *pixels = calloc(sward_image_pixels(slab), sizeof *pixels);

    // It is given where the pixel at 0, 0 would be.
    const bool read = pixels &&
                      ImfInputSetFrameBuffer(
                          exr->lossy, pixels - ((int64_t)first * slab->width + exr->first_column),
                          1, slab->width) &&
                      ImfInputReadPixels(exr->lossy, first, first + (int)slab->height - 1);
    for (size_t i = 0; read && i < sward_image_pixels(slab) * slab->channels; ++i) {
        const ImfRgba *pixel = &pixels[i / slab->channels];
        const size_t channel = i % slab->channels;
        slab->values[i] = ImfHalfToFloat(channel == sward_image_colors(slab)
                                             ? pixel->a
                                             : (ImfHalf[]){pixel->r, pixel->g, pixel->b}[channel]);
    }
    free(pixels);
    return check(stream, read ? EXR_ERR_SUCCESS : EXR_ERR_CORRUPT_CHUNK, error);
}

static void close_decoder(void *user)
{
    if (((decoder *)user)->lossy) {
        ImfCloseInputFile(((decoder *)user)->lossy);
    }
    exr_finish(&((decoder *)user)->context);
    free(user);
}

static exr_result_t find_slab_rows(decoder *exr, uint32_t *rows)
{
    exr_storage_t storage;
    exr_result_t result = exr_get_storage(exr->context, 0, &storage);
    if (!result && storage == EXR_STORAGE_TILED) {
        return exr_get_tile_descriptor(exr->context, 0, &exr->tile_width, rows, NULL, NULL);
    }
    if (!result && storage != EXR_STORAGE_SCANLINE) {
        return EXR_ERR_FEATURE_NOT_IMPLEMENTED;
    }
    int32_t lines = 0;
    result = result ? result : exr_get_scanlines_per_chunk(exr->context, 0, &lines);
    *rows = (uint32_t)lines;
    return result;
}

bool sward_open_exr(sward_image_stream *stream, sward_error *error)
{
    decoder *exr = stream->decoder = calloc(1, sizeof *exr);
    if (!exr) {
        return check(stream, EXR_ERR_OUT_OF_MEMORY, error);
    }
    stream->close_decoder = close_decoder;
    exr->file = stream->file;
    exr_context_initializer_t hooks = EXR_DEFAULT_CONTEXT_INITIALIZER;
    hooks.user_data = exr;
    hooks.read_fn = read_bytes;
    hooks.size_fn = measure;
    hooks.error_handler_fn = ignore_message;

    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels;
    exr_compression_t compression;
    uint32_t rows;
    if (!check(stream, exr_start_read(&exr->context, stream->path, &hooks), error) ||
        !check(stream, exr_get_data_window(exr->context, 0, &window), error) ||
        !check(stream, exr_get_channels(exr->context, 0, &channels), error) ||
        !check(stream, exr_get_compression(exr->context, 0, &compression), error) ||
        !check(stream, find_slab_rows(exr, &rows), error)) {
        return false;
    }
    exr->first_column = window.min.x;
    exr->first_row = window.min.y;
    stream->shape.width = (uint32_t)window.max.x - (uint32_t)window.min.x + 1;
    stream->shape.height = (uint32_t)window.max.y - (uint32_t)window.min.y + 1;
    if (!choose_channels(stream, channels, error)) {
        return false;
    }
    return compression < EXR_COMPRESSION_DWAA
               ? sward_read_slabs(stream, rows, decode_slab, error)
               : open_lossy(stream, channels, error) &&
                     sward_read_slabs(stream, rows, decode_lossy, error);
}
