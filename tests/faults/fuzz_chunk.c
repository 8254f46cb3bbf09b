// Any bytes that decode give a chunk that encodes and decodes to the same samples.
#include "fuzz.h"

static uint8_t *encoded;

static size_t encode(const sward_chunk *chunk)
{
    const size_t size = sward_chunk_encode(chunk, encoded, NULL);
    assert_in_range(size, 1, sward_chunk_encoded_limit(sward_chunk_describe(chunk).side));
    return size;
}

static void add_chunk(sward_value_type type, uint32_t side, uint32_t busy_side)
{
    float heights[16 * 16];
    uint8_t densities[sizeof(uint16_t) * 16 * 16];
    uint32_t random = type;
    for (size_t i = 0; i < LENGTH(heights); ++i) {
        heights[i] = i % 50 == 9 ? NAN : (float)floor(9 * next_random(&random) - 4);
        densities[i] = densities[LENGTH(heights) + i] = (uint8_t)(i / 70 * 60);
    }
    const sward_values corner = {type == SWARD_VALUE_HEIGHT ? (void *)heights : densities, type,
                                 busy_side, busy_side, 0};
    sward_chunk *chunk = sward_chunk_create(&(sward_values){NULL, type, side, side, 0}, NULL, NULL);
    assert_true(sward_chunk_write(chunk, 0, 0, &corner, NULL));
    add_seed(encoded, encode(chunk));
    sward_chunk_destroy(chunk);
}

void fuzz_prepare(void)
{
    encoded = malloc(sward_chunk_encoded_limit(SWARD_MAX_CHUNK_SIDE));
    for (sward_value_type type = SWARD_VALUE_DENSITY8; type <= SWARD_VALUE_HEIGHT; ++type) {
        add_chunk(type, 16, 16);
        add_chunk(type, 32, 5);
    }
    add_chunk(SWARD_VALUE_HEIGHT, 128, 1);
}

static void *read_samples(const sward_chunk *chunk, size_t *size)
{
    const sward_chunk_info info = sward_chunk_describe(chunk);
    *size = sward_value_size(info.type) * info.side * info.side;
    void *samples = malloc(*size);
    sward_chunk_read(chunk, samples);
    return samples;
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    sward_error error = {0};
    sward_chunk *first = sward_chunk_decode(bytes, size, NULL, &error);
    if (!expect_answer(first, &error)) {
        return;
    }
    sward_chunk *second = sward_chunk_decode(encoded, encode(first), NULL, &error);
    assert_done(second, &error);
    size_t sizes[2];
    void *samples[] = {read_samples(first, &sizes[0]), read_samples(second, &sizes[1])};
    assert_true(sizes[0] == sizes[1] && memcmp(samples[0], samples[1], sizes[0]) == 0);
    free(samples[0]);
    free(samples[1]);
    sward_chunk_destroy(first);
    sward_chunk_destroy(second);
}
