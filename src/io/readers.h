// Image files, read a band of rows at a time so that a map need not fit in memory.
#ifndef SWARD_IO_READERS_H
#define SWARD_IO_READERS_H

#include <sward/io.h>

#include <stdio.h>

typedef struct sward_image_stream sward_image_stream;

struct sward_image_stream {
    const char *path;
    FILE *file;
    sward_image shape; // With no values.
    uint32_t rows_read;
    bool (*read_rows)(sward_image_stream *stream, sward_image *band, sward_error *error);

    void *decoder;     // libspng's
    sward_image whole; // An interlaced PNG, whose rows do not come in order.
    sward_byte_order byte_order;
};

// Close it even after a failure.
bool sward_image_stream_open(const char *path, sward_raw_layout raw, uint32_t max_side,
                             sward_image_stream *stream, sward_error *error);
void sward_image_stream_close(sward_image_stream *stream);

// Replaces the band, which starts zeroed, with up to `rows` more rows. Free it as any image.
bool sward_image_stream_read(sward_image_stream *stream, uint32_t rows, sward_image *band,
                             sward_error *error);

bool sward_has_extension(const char *path, const char *lower_case);
bool sward_is_named_raw(const char *path);

// One for each format. They fill the shape and choose `read_rows`.
bool sward_open_png(sward_image_stream *stream, sward_error *error);
void sward_close_png(sward_image_stream *stream);
bool sward_open_raw(sward_image_stream *stream, sward_raw_layout layout, sward_error *error);

bool sward_image_check_side(const sward_image_stream *stream, uint32_t max_side,
                            sward_error *error);
bool sward_image_allocate(sward_image *image, const char *path, sward_error *error);

static inline uint32_t sward_image_colors(const sward_image *image)
{
    return image->channels < 3 ? 1 : 3;
}

static inline uint32_t sward_image_white(const sward_image *image)
{
    return (1u << image->bits) - 1;
}

#endif
