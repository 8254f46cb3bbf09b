// Reading and writing image files. Scratch files go in the working folder.
#include "support.h"

#include <spng.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <sward/io.h>
#include <unistd.h>

enum {
    SIDE = 40,
    PIXELS = SIDE * SIDE
};

static unsigned hill(size_t pixel, unsigned white)
{
    size_t row = pixel / SIDE;
    return (unsigned)(white * (0.5 + 0.3 * rolling_ground((double)(pixel % SIDE), (double)row)));
}

static void save_png(const char *path, struct spng_ihdr header, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    assert_int_equal(spng_set_png_file(png, file), 0);
    assert_int_equal(spng_set_ihdr(png, &header), 0);
    assert_int_equal(spng_set_gama(png, 1 / 2.2), 0);
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        struct spng_plte backwards = {.n_entries = 256};
        for (int i = 0; i < 256; ++i) {
            backwards.entries[255 - i] = (struct spng_plte_entry){i, i, i, 255};
        }
        assert_int_equal(spng_set_plte(png, &backwards), 0);
    }
    assert_int_equal(spng_encode_image(png, bytes, size, SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
    spng_ctx_free(png);
    fclose(file);
}

// The hill in every colour channel, with alpha opaque. Returns its size.
static size_t hill_bytes(uint8_t *bytes, unsigned channels, unsigned bits, bool big_endian)
{
    unsigned white = (1u << bits) - 1;
    size_t size = 0;
    for (size_t i = 0; i < (size_t)PIXELS * channels; ++i) {
        bool alpha = channels % 2 == 0 && i % channels == channels - 1;
        unsigned value = alpha ? white : hill(i / channels, white);
        for (unsigned byte = 0; byte < bits / 8; ++byte) {
            bytes[size++] = (uint8_t)(value >> (big_endian ? bits - 8 - 8 * byte : 8 * byte));
        }
    }
    return size;
}

static void assert_reads_as_hill(const char *path, const sward_raw_layout *raw, unsigned bits)
{
    sward_image image;
    float heights[PIXELS];
    unsigned white = (1u << bits) - 1;
    assert_true(sward_image_read(path, raw, &image, NULL));
    assert_int_equal(image.bits, bits);
    assert_int_equal(image.width * image.height, PIXELS);
    assert_true(sward_image_to_heights(&image, 0, white, heights, NULL));
    for (size_t i = 0; i < PIXELS; ++i) {
        assert_near(heights[i], hill(i, white), 0.01);
    }
    sward_image_free(&image);
}

static void assert_refused(const char *path, sward_status status, const char *words)
{
    sward_image image;
    sward_error error;
    assert_false(sward_image_read(path, NULL, &image, &error));
    assert_null(image.values);
    assert_error(&error, status, words);
    assert_error(&error, status, path);
}

static void every_kind_of_png_gives_the_same_heights(void **state)
{
    const uint8_t types[] = {SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                             SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    uint8_t bytes[PIXELS * 8];
    for (unsigned kind = 0; kind < 16; ++kind) {
        const struct spng_ihdr header = {SIDE, SIDE, kind & 4 ? 16 : 8, types[kind % 4],
                                         .interlace_method = kind / 8};
        save_png("kind.png", header, bytes,
                 hill_bytes(bytes, kind % 4 + 1, header.bit_depth, true));
        assert_reads_as_hill("kind.png", NULL, header.bit_depth);
    }
    for (size_t i = 0; i < PIXELS; ++i) {
        bytes[i] = (uint8_t)(255 - hill(i, 255));
    }
    save_png("kind.png", (struct spng_ihdr){SIDE, SIDE, 8, .color_type = SPNG_COLOR_TYPE_INDEXED},
             bytes, PIXELS);
    assert_reads_as_hill("kind.png", NULL, 8);
}

static void a_one_bit_mask_is_bare_or_full(void **state)
{
    save_png("bits.png", (struct spng_ihdr){8, 1, .bit_depth = 1}, (uint8_t[]){0x40}, 1);
    sward_image image;
    uint16_t density[8];
    assert_true(sward_image_read("bits.png", NULL, &image, NULL));
    assert_int_equal(image.max, 1);
    assert_true(sward_image_to_density(&image, SWARD_CHANNEL_GREY, density, NULL));
    assert_memory_equal(density, ((uint16_t[8]){0, 65535}), sizeof density);
    sward_image_free(&image);
}

static void raw_files_are_sized_by_their_length(void **state)
{
    uint8_t bytes[PIXELS * 2];
    for (unsigned bits = 8; bits <= 16; bits += 8) {
        assert_true(sward_write_file("hill.RAW", bytes, hill_bytes(bytes, 1, bits, false), NULL));
        assert_reads_as_hill("hill.RAW", NULL, bits);
        assert_reads_as_hill("hill.RAW", &(sward_raw_layout){2 * SIDE, .height = SIDE / 2}, bits);
    }
}

static void doubtful_raw_files_are_not_guessed_at(void **state)
{
    uint8_t bytes[PIXELS * 2];
    assert_true(sward_write_file("odd.r16", bytes, hill_bytes(bytes, 1, 16, true), NULL));
    assert_refused("odd.r16", SWARD_ERROR_AMBIGUOUS, "big-endian");
    assert_reads_as_hill("odd.r16", &(sward_raw_layout){.byte_order = SWARD_BYTE_ORDER_BIG}, 16);

    assert_true(sward_write_file("odd.raw", bytes, 1234, NULL));
    assert_refused("odd.raw", SWARD_ERROR_AMBIGUOUS, "not a square");

    // All of these are as long as a square.
    uint8_t strip[PIXELS];
    for (size_t width = SIDE / 2; width <= (size_t)SIDE * 2; width *= 4) {
        for (size_t i = 0; i < PIXELS; ++i) {
            size_t row = i / width;
            strip[i] = (uint8_t)(128 + 80 * rolling_ground((double)(i % width), (double)row));
        }
        assert_true(sward_write_file("odd.raw", strip, sizeof strip, NULL));
        assert_refused("odd.raw", SWARD_ERROR_AMBIGUOUS, "not be square");
    }
    assert_true(sward_write_file("odd.raw", bytes, hill_bytes(bytes, 1, 16, false) / 2, NULL));
    assert_refused("odd.raw", SWARD_ERROR_AMBIGUOUS, "not be square");
}

static void raw_floats_are_told_from_bytes(void **state)
{
    float floats[PIXELS];
    for (size_t i = 0; i < PIXELS; ++i) {
        floats[i] = i == 7 ? -9999 : (float)hill(i, 65535) / 97;
    }
    const char *const names[] = {"floats.raw", "floats.r32", "floats.bin"};
    for (size_t i = 0; i < LENGTH(names); ++i) {
        sward_image image;
        const sward_raw_layout layout = {.type = i == 2 ? SWARD_RAW_FLOAT32 : SWARD_RAW_UNSTATED};
        assert_true(sward_write_file(names[i], floats, sizeof floats, NULL));
        assert_true(sward_image_read(names[i], &layout, &image, NULL));
        assert_true(image.width == SIDE && image.missing == 1 && image.min > 0);
        assert_memory_equal(image.values + 8, floats + 8, sizeof floats - sizeof(float[8]));
        sward_image_free(&image);
    }

    // As floats, this mask would be nothing but NaN.
    sward_image stripes;
    assert_true(sward_write_file(
        "floats.raw", (uint32_t[]){~0u << 16, ~0u << 16, ~0u << 16, ~0u << 16}, 16, NULL));
    assert_true(sward_image_describe("floats.raw", NULL, &stripes, NULL) && stripes.bits == 8);

    uint8_t swapped[sizeof floats];
    for (size_t i = 0; i < sizeof swapped; ++i) {
        swapped[i] = ((uint8_t *)floats)[i ^ 3];
    }
    assert_true(sward_write_file("floats.raw", swapped, sizeof swapped, NULL));
    assert_refused("floats.raw", SWARD_ERROR_AMBIGUOUS, "big-endian: give \"raw_byte_order\"");
}

static void tga_and_jpeg_masks_keep_their_values(void **state)
{
    uint8_t bytes[PIXELS * 4];
    for (unsigned channels = 1; channels <= 4; ++channels) {
        hill_bytes(bytes, channels, 8, true);
        assert_true(stbi_write_tga("mask.TGA", SIDE, SIDE, channels, bytes));
        assert_reads_as_hill("mask.TGA", NULL, 8);
    }

    // The fourth byte is unused here.
    for (size_t i = 0; i < PIXELS; ++i) {
        bytes[4 * i + 3] = 0;
    }
    assert_true(stbi_write_tga("mask.tga", SIDE, SIDE, 4, bytes));
    assert_true(stbi_write_jpg("mask.jpg", SIDE, SIDE, 4, bytes, 100));
    for (int is_lossy = 0; is_lossy < 2; ++is_lossy) {
        const char *path = is_lossy ? "mask.jpg" : "mask.tga";
        sward_image image;
        uint16_t density[PIXELS];
        assert_true(sward_image_read(path, NULL, &image, NULL));
        assert_true(sward_image_to_density(&image, SWARD_CHANNEL_GREY, density, NULL));
        for (size_t i = 0; i < PIXELS; ++i) {
            assert_near(density[i] / 257.0, hill(i, 255), 2 * is_lossy);
        }
        sward_image_free(&image);
        assert_int_equal(truncate(path, 700), 0);
        assert_refused(path, SWARD_ERROR_FILE, "cut short");
    }
}

static void broken_files_name_their_fault(void **state)
{
    assert_refused("absent.png", SWARD_ERROR_FILE, "No such file");
    assert_true(sward_write_file("broken.png", "", 0, NULL));
    assert_refused("broken.png", SWARD_ERROR_FILE, "empty");
    assert_true(sward_write_file("broken.png", "<html>", 6, NULL));
    assert_refused("broken.png", SWARD_ERROR_FILE, "not a PNG");

    static uint8_t bytes[SWARD_MAX_IMAGE_SIDE + 1];
    save_png("broken.png", (struct spng_ihdr){sizeof bytes, 1, .bit_depth = 8}, bytes,
             sizeof bytes);
    assert_refused("broken.png", SWARD_ERROR_FILE, "past the limit");

    save_png("whole.png", (struct spng_ihdr){SIDE, SIDE, .bit_depth = 8}, bytes,
             hill_bytes(bytes, 1, 8, true));
    FILE *file = fopen("whole.png", "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    for (size_t kept = 4; kept < size - 20; kept += 7) {
        assert_true(sward_write_file("broken.png", bytes, kept, NULL));
        assert_refused("broken.png", SWARD_ERROR_FILE, "cut short");
    }
}

static void masks_are_bare_near_black_and_need_a_channel_if_coloured(void **state)
{
    uint16_t density[4];
    sward_image grey = {(float[]){1, 255, 255, 255, 255, 0, 128, 255}, 4, 1, 2, .bits = 8};
    assert_true(sward_image_to_density(&grey, SWARD_CHANNEL_GREY, density, NULL));
    assert_memory_equal(density, ((uint16_t[]){0, 65535, 0, 128 * 257}), sizeof density);

    sward_error error;
    sward_image splat = {(float[]){255, 0, 0, 0, 255, 0}, 2, 1, 3, .bits = 8};
    assert_false(sward_image_to_density(&splat, SWARD_CHANNEL_GREY, density, &error));
    assert_error(&error, SWARD_ERROR_AMBIGUOUS, "channel");
    assert_true(sward_image_to_density(&splat, SWARD_CHANNEL_GREEN, density, NULL));
    assert_true(density[0] == 0 && density[1] == 65535);
}

static void a_written_picture_reads_back(void **state)
{
    const uint8_t rgb[] = {1, 2, 3, 250, 128, 0};
    uint8_t read[sizeof rgb];
    sward_image image;
    assert_true(sward_write_png("picture.png", (sward_pixels){rgb, 1, 2}, NULL));
    assert_true(sward_image_read("picture.png", NULL, &image, NULL));
    sward_image_to_rgb(&image, read);
    assert_memory_equal(read, rgb, sizeof rgb);
    sward_image_free(&image);

    sward_error error;
    assert_false(sward_write_png("absent/picture.png", (sward_pixels){rgb, 1, 2}, &error));
    assert_error(&error, SWARD_ERROR_FILE, "absent/picture.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_the_same_heights),
        cmocka_unit_test(a_one_bit_mask_is_bare_or_full),
        cmocka_unit_test(raw_files_are_sized_by_their_length),
        cmocka_unit_test(doubtful_raw_files_are_not_guessed_at),
        cmocka_unit_test(raw_floats_are_told_from_bytes),
        cmocka_unit_test(tga_and_jpeg_masks_keep_their_values),
        cmocka_unit_test(broken_files_name_their_fault),
        cmocka_unit_test(masks_are_bare_near_black_and_need_a_channel_if_coloured),
        cmocka_unit_test(a_written_picture_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
