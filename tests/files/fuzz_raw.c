// Headerless heightmaps. The first byte chooses the name, the type and the byte order.
#include "fuzz.h"

#include <sward/io.h>

void fuzz_prepare(void)
{
    float floats[1 + 32 * 32] = {0};
    for (size_t i = 1; i < LENGTH(floats); ++i) {
        floats[i] = rolling_ground((double)(i % 32), (double)i / 32);
    }
    add_seed((uint8_t *)floats + 3, sizeof floats - 3);
    add_seed("\3\0\1\0\2\x80\0\0\4", 9);
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static const char *const names[] = {"a.raw", "a.r16", "a.r32", "S01W179.hgt"};
    if (size == 0) {
        return;
    }
    const char *name = names[*bytes % 4];
    const sward_raw_layout layout = {.byte_order = *bytes / 4 % 3, .type = *bytes / 12 % 5};
    put_file(name, bytes + 1, size - 1);
    sward_image image;
    sward_error error = {0};
    if (expect_answer(sward_image_read(name, &layout, &image, &error), &error)) {
        assert_int_equal(sward_image_pixels(&image) * image.bits / 8, size - 1);
        assert_true(image.min <= image.max || image.missing == sward_image_pixels(&image));
    }
    sward_image_free(&image);
}
