#include "inputs.h"

#include "host/fail.h"
#include "sapling.h"

#include <math.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>
#include <sward/shader/hash.h>
#include <tiffio.h>

static const char *claimed[8];
static size_t claimed_count;

void bench_remove_files(void)
{
    while (claimed_count > 0) {
        remove(claimed[--claimed_count]);
    }
}

const char *bench_claim_file(const char *path)
{
    static bool removes_at_exit;
    removes_at_exit = removes_at_exit || atexit(bench_remove_files) == 0;
    for (size_t i = 0; i < claimed_count; ++i) {
        if (strcmp(claimed[i], path) == 0) {
            return path;
        }
    }
    if (fopen(path, "rb") || claimed_count == COUNT_OF(claimed)) {
        host_fail("%s is in the way: remove it, or run in another folder", path);
    }
    return claimed[claimed_count++] = path;
}

static void check_written(bool written, const char *path)
{
    if (!written) {
        host_fail("cannot write %s", path);
    }
}

static FILE *create_file(const char *path)
{
    FILE *file = fopen(bench_claim_file(path), "wb");
    check_written(file, path);
    return file;
}

static const char *close_file(FILE *file, const char *path)
{
    check_written(!ferror(file) && fclose(file) == 0, path);
    return path;
}

size_t bench_file_size(const char *path)
{
    FILE *file = fopen(path, "rb");
    const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0) {
        host_fail("cannot read %s", path);
    }
    fclose(file);
    return (size_t)size;
}

// A map, made a row at a time.
typedef struct waves {
    uint32_t side;
    float *profile;
    uint16_t *row;
} waves;

static waves create_waves(uint32_t side)
{
    const waves map = {side, host_allocate(side, sizeof(float)),
                       host_allocate(side, sizeof(uint16_t))};
    for (uint32_t i = 0; i < side; ++i) {
        map.profile[i] = 0.6f * sinf((float)i / 310.0f) + 0.3f * sinf((float)i / 47.0f);
    }
    return map;
}

static void destroy_waves(waves map)
{
    free(map.profile);
    free(map.row);
}

static const uint16_t *row_of(waves map, uint32_t z, float highest)
{
    for (uint32_t x = 0; x < map.side; ++x) {
        const float share = 0.5f + 0.5f * map.profile[x] * map.profile[z];
        map.row[x] = (uint16_t)((uint32_t)(share * highest) + sward_hash_point(0, x, z) % 8);
    }
    return map.row;
}

static const char *write_raw(const char *path, uint32_t side, size_t sample_size)
{
    FILE *file = create_file(path);
    const waves map = create_waves(side);
    uint8_t *bytes = host_allocate(side, sample_size);
    for (uint32_t z = 0; z < side; ++z) {
        const uint16_t *row = row_of(map, z, sample_size == 2 ? 65000.0f : 240.0f);
        for (size_t x = 0; x < side; ++x) {
            for (size_t byte = 0; byte < sample_size; ++byte) {
                bytes[x * sample_size + byte] = (uint8_t)(row[x] >> (8 * byte));
            }
        }
        fwrite(bytes, sample_size, side, file);
    }
    free(bytes);
    destroy_waves(map);
    return close_file(file, path);
}

const char *bench_write_raw_heights(uint32_t side)
{
    return write_raw(BENCH_FILE("heights.r16"), side, 2);
}

const char *bench_write_raw_mask(uint32_t side)
{
    return write_raw(BENCH_FILE("mask.r8"), side, 1);
}

// 16 bits.
const char *bench_write_png_heights(uint32_t side)
{
    const char *path = BENCH_FILE("heights.png");
    FILE *file = create_file(path);
    const waves map = create_waves(side);
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_png_file(png, file);
    spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_ihdr(png, &(struct spng_ihdr){side, side, .bit_depth = 16});
    int result = spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
                                   SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (uint32_t z = 0; result == SPNG_OK; ++z) {
        result = spng_encode_row(png, row_of(map, z, 65000.0f), side * sizeof(uint16_t));
    }
    check_written(result == SPNG_EOI, path);
    spng_ctx_free(png);
    destroy_waves(map);
    return close_file(file, path);
}

// Floats, deflated, as a GIS saves them.
const char *bench_write_tiff_heights(uint32_t side)
{
    const char *path = bench_claim_file(BENCH_FILE("heights.tif"));
    TIFF *tiff = TIFFOpen(path, "w");
    check_written(tiff, path);
    const uint32_t tags[][2] = {
        {TIFFTAG_IMAGEWIDTH, side},
        {TIFFTAG_IMAGELENGTH, side},
        {TIFFTAG_ROWSPERSTRIP, 16},
        {TIFFTAG_BITSPERSAMPLE, 32},
        {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
        {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_ZIPQUALITY, 1},
    };
    for (size_t i = 0; i < COUNT_OF(tags); ++i) {
        TIFFSetField(tiff, tags[i][0], tags[i][1]);
    }
    const waves map = create_waves(side);
    float *metres = host_allocate(side, sizeof *metres);
    for (uint32_t z = 0; z < side; ++z) {
        const uint16_t *row = row_of(map, z, 65000.0f);
        for (size_t x = 0; x < side; ++x) {
            metres[x] = 0.01f * (float)row[x];
        }
        check_written(TIFFWriteScanline(tiff, metres, z, 0) == 1, path);
    }
    TIFFClose(tiff);
    free(metres);
    destroy_waves(map);
    return path;
}

const char *bench_write_obj_tree(uint32_t triangles)
{
    const char *path = BENCH_FILE("tree.obj");
    FILE *file = create_file(path);
    const sward_mesh mesh = bench_sapling_create(0, triangles);
    for (uint32_t i = 0; i < mesh.vertex_count; ++i) {
        const float *position = mesh.vertices[i].position;
        fprintf(file, "v %.5f %.5f %.5f\n", position[0], position[1], position[2]);
    }
    for (const uint32_t *face = mesh.indices; face < mesh.indices + mesh.index_count; face += 3) {
        fprintf(file, "f %u %u %u\n", face[0] + 1, face[1] + 1, face[2] + 1);
    }
    bench_sapling_destroy(&mesh);
    return close_file(file, path);
}

sward_scene bench_scene_of_files(uint32_t side, sward_scene_species *species)
{
    sward_scene scene = sward_default_scene();
    scene.ground.source.path = bench_write_raw_heights(side + 1);
    species->density.path = bench_write_raw_mask(side);
    scene.species = species;
    scene.species_count = 1;
    return scene;
}
