// Image files, read a band of rows at a time so that a map need not fit in memory.
#ifndef SWARD_IO_IMAGES_READERS_H
#define SWARD_IO_IMAGES_READERS_H

#include <sward/io.h>

#include <math.h>
#include <stdio.h>

typedef struct sward_image_stream sward_image_stream;

struct sward_image_stream {
    const char *path;
    FILE *file;
    sward_image shape; // With no values.
    uint32_t rows_read;
    bool (*read_rows)(sward_image_stream *stream, sward_image *band, sward_error *error);

    void *decoder; // The format's own.
    void (*close_decoder)(void *decoder);

    // For formats that are decoded many rows at once: see sward_read_slabs.
    sward_image slab;
    uint32_t slab_rows, slab_start;
    bool is_bottom_up;
    bool (*decode_slab)(sward_image_stream *stream, sward_error *error);
};

// Close it even after a failure.
bool sward_image_stream_open(const char *path, sward_raw_layout raw, uint32_t max_side,
                             sward_image_stream *stream, sward_error *error);
void sward_image_stream_close(sward_image_stream *stream);

// Replaces the band, which starts zeroed, with up to `rows` more rows. Free it as any image.
bool sward_image_stream_read(sward_image_stream *stream, uint32_t rows, sward_image *band,
                             sward_error *error);

// One for each format. They fill the shape and choose `read_rows`.
bool sward_open_png(sward_image_stream *stream, sward_error *error);
bool sward_open_tiff(sward_image_stream *stream, sward_error *error);
bool sward_open_exr(sward_image_stream *stream, sward_error *error);
bool sward_open_picture(sward_image_stream *stream, sward_error *error);
bool sward_open_hgt(sward_image_stream *stream, sward_error *error);
bool sward_open_raw(sward_image_stream *stream, sward_raw_layout layout, sward_error *error);

// Has `decode` fill the stream's slab, which has `rows` rows or the rest, whenever it is needed.
bool sward_read_slabs(sward_image_stream *stream, uint32_t rows,
                      bool (*decode)(sward_image_stream *stream, sward_error *error),
                      sward_error *error);

// Takes samples of the image's kind, in the machine's own order and `stride` bytes apart, to floats
// that are `step` apart.
void sward_decode_run(const sward_image *kind, const void *bytes, size_t stride, size_t count,
                      float *values, size_t step);

bool sward_image_check_side(const sward_image_stream *stream, uint32_t max_side,
                            sward_error *error);
bool sward_image_allocate(sward_image *image, const char *path, sward_error *error);

static inline uint32_t sward_image_colors(const sward_image *image)
{
    return image->channels < 3 ? 1 : 3;
}

static inline double sward_image_white(const sward_image *image)
{
    return image->numbers == SWARD_NUMBERS_FLOAT
               ? 1.0
               : ldexp(1.0, (int)image->bits - (image->numbers == SWARD_NUMBERS_SIGNED)) - 1.0;
}

#endif
