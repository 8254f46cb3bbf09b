// Chunks: the quadtree against a plain array, and their bytes.
#include "support.h"

enum {
    SIDE = 64,
    SAMPLES = SIDE * SIDE
};

// Few distinct values, so that areas often merge.
static void set_random_value(uint32_t *random, sward_value_type type, void *value)
{
    int level = (int)(next_random(random) * 4);
    if (type == SWARD_VALUE_HEIGHT) {
        *(float *)value = (float[]){-12.5f, 0, 8848.86f, NAN}[level];
    } else if (type == SWARD_VALUE_DENSITY16) {
        *(uint16_t *)value = (uint16_t[]){0, 1, 40000, 65535}[level];
    } else {
        *(uint8_t *)value = (uint8_t)(85 * level);
    }
}

// Writes a flat or noisy block, which may hang over the edge, to both the chunk and the array.
static void edit_both(uint32_t *random, sward_chunk *chunk, uint8_t *array)
{
    static uint32_t storage[SAMPLES];
    sward_value_type type = sward_chunk_describe(chunk).type;
    size_t size = sward_value_size(type);
    const sward_values block = {storage, type, 1 + (uint32_t)(next_random(random) * SIDE),
                                1 + (uint32_t)(next_random(random) * SIDE), SIDE};
    int column = (int)(next_random(random) * SIDE) - SIDE / 3;
    int row = (int)(next_random(random) * SIDE) - SIDE / 3;
    bool noisy = next_random(random) < 0.2;

    for (size_t i = 0; i < SAMPLES; ++i) {
        uint8_t *value = (uint8_t *)storage + i * size;
        if (noisy || i == 0) {
            set_random_value(random, type, value);
        } else {
            memcpy(value, storage, size);
        }
        size_t x = column + i % SIDE;
        size_t z = row + i / SIDE;
        if (i % SIDE < block.columns && i / SIDE < block.rows && x < SIDE && z < SIDE) {
            memcpy(array + (z * SIDE + x) * size, value, size);
        }
    }
    assert_true(sward_chunk_write(chunk, column, row, &block, NULL));
}

static void assert_holds(const sward_chunk *chunk, const void *array)
{
    static uint32_t read[SAMPLES];
    sward_chunk_read(chunk, read);
    assert_memory_equal(read, array, SAMPLES * sward_value_size(sward_chunk_describe(chunk).type));
}

static uint8_t *encode(const sward_chunk *chunk, size_t *size)
{
    uint8_t *bytes = malloc(sward_chunk_encoded_limit(sward_chunk_describe(chunk).side));
    *size = sward_chunk_encode(chunk, bytes, NULL);
    return bytes;
}

static void assert_survives_encoding(const sward_chunk *chunk, const void *array)
{
    size_t size;
    uint8_t *bytes = encode(chunk, &size);
    sward_chunk *decoded = sward_chunk_decode(bytes, size, NULL, NULL);
    assert_holds(decoded, array);
    sward_chunk_destroy(decoded);
    free(bytes);
}

static void a_chunk_matches_an_array_under_random_edits(void **state)
{
    uint32_t random = 1;
    for (sward_value_type type = 0; type <= SWARD_VALUE_HEIGHT; ++type) {
        uint32_t array[SAMPLES] = {0};
        sward_chunk *chunk =
            sward_chunk_create(&(sward_values){array, type, SIDE, SIDE, 0}, NULL, NULL);
        int as_quadtree = 0;
        for (int edit = 0; edit < 500; ++edit) {
            edit_both(&random, chunk, (uint8_t *)array);
            assert_holds(chunk, array);
            assert_survives_encoding(chunk, array);

            sward_chunk_info info = sward_chunk_describe(chunk);
            assert_int_equal(info.is_quadtree, info.bytes < SAMPLES * sward_value_size(type));
            as_quadtree += info.is_quadtree;
        }
        assert_between(as_quadtree, 5, 499);
        sward_chunk_destroy(chunk);
    }
}

static void equal_areas_merge_down_to_a_few_bytes(void **state)
{
    uint8_t image[SAMPLES] = {0};
    image[77] = 9;
    sward_chunk *chunk =
        sward_chunk_create(&(sward_values){image, SWARD_VALUE_DENSITY8, SIDE, SIDE, 0}, NULL, NULL);
    assert_int_equal(sward_chunk_describe(chunk).bytes, 6 * 16); // A group of four at each level.

    assert_true(sward_chunk_write(chunk, 13, 1, &(sward_values){NULL, 0, 1, 1, 0}, NULL));
    size_t size;
    free(encode(chunk, &size));
    assert_int_equal(sward_chunk_describe(chunk).bytes, 0);
    assert_int_equal(size, 3);
    sward_chunk_destroy(chunk);
}

static void heights_that_all_differ_survive_encoding(void **state)
{
    float heights[SAMPLES];
    uint32_t random = 2;
    for (size_t i = 0; i < SAMPLES; ++i) {
        heights[i] =
            (float)((next_random(&random) - 0.5) * pow(10, next_random(&random) * 25 - 20));
    }
    sward_chunk *chunk =
        sward_chunk_create(&(sward_values){heights, SWARD_VALUE_HEIGHT, SIDE, SIDE, 0}, NULL, NULL);
    assert_survives_encoding(chunk, heights);
    sward_chunk_destroy(chunk);
}

static void densities_convert_to_the_nearest_and_never_to_heights(void **state)
{
    sward_error error;
    uint8_t expected[SAMPLES] = {0, 1, 128, 255};
    sward_chunk *chunk =
        sward_chunk_create(&(sward_values){NULL, SWARD_VALUE_DENSITY8, SIDE, SIDE, 0}, NULL, NULL);
    sward_values block = {(uint16_t[]){128, 129, 32896, 65535}, SWARD_VALUE_DENSITY16, 4, 1, 0};
    assert_true(sward_chunk_write(chunk, 0, 0, &block, NULL));

    block.type = SWARD_VALUE_HEIGHT;
    assert_false(sward_chunk_write(chunk, 0, 0, &block, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "must be densities");
    assert_holds(chunk, expected);
    sward_chunk_destroy(chunk);

    assert_null(sward_chunk_create(&(sward_values){NULL, 0, 48, 48, 0}, NULL, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "power of two");
}

static void damaged_bytes_are_refused_or_give_a_sound_chunk(void **state)
{
    uint32_t random = 3;
    uint32_t array[SAMPLES] = {0};
    sward_chunk *chunk =
        sward_chunk_create(&(sward_values){array, SWARD_VALUE_HEIGHT, SIDE, SIDE, 0}, NULL, NULL);
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
        size_t size;
        uint8_t *bytes = encode(chunk, &size);
        assert_null(
            sward_chunk_decode(bytes, (size_t)(next_random(&random) * (double)size), NULL, NULL));

        bytes[2 + (size_t)(next_random(&random) * fmin((double)size - 2, 60))] ^= 1 << round % 8;
        sward_chunk *decoded = sward_chunk_decode(bytes, size, NULL, NULL);
        float heights[SAMPLES] = {0};
        if (decoded) {
            sward_chunk_read(decoded, heights);
        }
        for (size_t i = 0; i < SAMPLES; ++i) {
            assert_false(fabsf(heights[i]) > SWARD_MAX_HEIGHT);
        }
        refused += !decoded;
        sward_chunk_destroy(decoded);
        free(bytes);
        edit_both(&random, chunk, (uint8_t *)array);
    }
    assert_between(refused, 300, 1000);
    sward_chunk_destroy(chunk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chunk_matches_an_array_under_random_edits),
        cmocka_unit_test(equal_areas_merge_down_to_a_few_bytes),
        cmocka_unit_test(heights_that_all_differ_survive_encoding),
        cmocka_unit_test(densities_convert_to_the_nearest_and_never_to_heights),
        cmocka_unit_test(damaged_bytes_are_refused_or_give_a_sound_chunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
