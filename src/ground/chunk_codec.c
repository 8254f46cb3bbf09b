#include "ground/chunk_codec.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORM_TREE = 1,
    FORM_GRID = 2,
    HEADER_BYTES = 2,
    NUMBER_BYTES = 5, // At most.
    MISS_BYTES = 3,   // At most, as ranks have 18 bits.
    STREAMS = 12,
    SAMPLES_PER_GROUP = 2048, // A busier tree compresses worse than the grid form.
};

static bool take_number(sward_reader *reader, uint32_t *number)
{
    *number = (uint32_t)sward_take_number(reader, UINT32_MAX);
    return !reader->failed;
}

// Orders heights as numbers and leaves densities in order. It is its own inverse but for the top
// bit.
static uint32_t flip_negatives(uint32_t wide)
{
    return wide >> 31 ? wide ^ 0x7fffffffu : wide;
}

static uint32_t key_of_value(uint32_t wide)
{
    return flip_negatives(wide) ^ 0x80000000u;
}

static uint32_t value_of_key(uint32_t key)
{
    return flip_negatives(key ^ 0x80000000u);
}

typedef struct rank_guess {
    int32_t rank;
    uint32_t stream; // Misses of like size share one, which lets a compressor fit them closely.
} rank_guess;

// Continues the plane through the three samples before this one.
static inline rank_guess guess_rank(const uint32_t *here, int32_t x, int32_t z, int32_t side,
                                    uint32_t levels)
{
    int32_t north = (int32_t)(z ? here[-side] : (x ? here[-1] : 0));
    int32_t west = x ? (int32_t)here[-1] : north;
    int32_t north_west = x && z ? (int32_t)here[-side - 1] : north;
    int32_t north_east = z && x + 1 < side ? (int32_t)here[1 - side] : north;
    int32_t change = abs(north - north_west) + abs(west - north_west) + abs(north - north_east);

    // A float's exponent counts the bits.
    float odd = (float)(2 * change + 1);
    uint32_t bits;
    memcpy(&bits, &odd, sizeof bits);
    return (rank_guess){
        .rank = sward_most(sward_least(north + west - north_west, (int32_t)levels - 1), 0),
        .stream = (uint32_t)sward_least((int32_t)(bits >> 23) - 127, STREAMS - 1),
    };
}

// NOLINTNEXTLINE(misc-no-recursion): at most nine deep.
static uint8_t *put_node(const sward_chunk *chunk, uint32_t node, uint8_t *bytes)
{
    const uint32_t *children = sward_chunk_children(chunk, node);
    bytes = sward_put_number(bytes, children ? 0 : node + 1);
    for (size_t i = 0; children && i < 4; ++i) {
        bytes = put_node(chunk, children[i], bytes);
    }
    return bytes;
}

// Writes the distinct values, and turns each sample into its rank among them.
static uint8_t *put_levels(uint32_t *wide, uint32_t count, sward_keyed *scratch, uint8_t *bytes,
                           uint32_t *levels)
{
    for (uint32_t i = 0; i < count; ++i) {
        scratch[i] = sward_with_key(key_of_value(wide[i]), i);
    }
    const sward_keyed *sorted = sward_sort(scratch, scratch + count, count);
    uint32_t last_key = 0;
    *levels = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (sward_key_of(sorted[i]) != last_key) {
            bytes = sward_put_number(bytes, sward_key_of(sorted[i]) - last_key);
            last_key = sward_key_of(sorted[i]);
            ++*levels;
        }
        wide[(uint32_t)sorted[i]] = *levels - 1;
    }
    return sward_put_number(bytes, 0);
}

static uint8_t *put_misses(const sward_chunk *chunk, const uint32_t *ranks, uint32_t levels,
                           sward_keyed *misses, uint8_t *bytes)
{
    uint32_t sizes[STREAMS] = {0};
    size_t count = 0;
    SWARD_FOR_EACH_IN (sward_chunk_rect(chunk), x, z) {
        rank_guess guess = guess_rank(ranks + count, x, z, sward_chunk_side(chunk), levels);
        int32_t miss = (int32_t)ranks[count] - guess.rank;
        uint32_t number = miss < 0 ? 2 * (uint32_t)-miss - 1 : 2 * (uint32_t)miss;
        sizes[guess.stream] += 1u + (number >= 1 << 7) + (number >= 1 << 14);
        misses[count++] = sward_with_key(guess.stream, number);
    }
    uint8_t *streams[STREAMS];
    for (size_t i = 0; i < STREAMS; ++i) {
        bytes = sward_put_number(bytes, sizes[i]);
    }
    for (size_t i = 0; i < STREAMS; bytes += sizes[i++]) {
        streams[i] = bytes;
    }
    for (size_t i = 0; i < count; ++i) {
        uint8_t **stream = &streams[sward_key_of(misses[i])];
        *stream = sward_put_number(*stream, (uint32_t)misses[i]);
    }
    return bytes;
}

size_t sward_chunk_encoded_limit(uint32_t side)
{
    return HEADER_BYTES + 1 + STREAMS * NUMBER_BYTES +
           (size_t)side * side * (NUMBER_BYTES + MISS_BYTES);
}

size_t sward_chunk_encode(const sward_chunk *chunk, void *bytes, sward_error *error)
{
    size_t count = sward_chunk_samples(chunk);
    size_t groups = chunk->size / (4 * sizeof(uint32_t));
    uint8_t *start = bytes;
    start[0] = chunk->is_quadtree && groups <= count / SAMPLES_PER_GROUP ? FORM_TREE : FORM_GRID;
    start[1] = (uint8_t)(chunk->type << 4 | chunk->shift);
    if (start[0] == FORM_TREE) {
        return (size_t)(put_node(chunk, chunk->root, start + HEADER_BYTES) - start);
    }

    sward_keyed *scratch = sward_allocate_uncleared(
        chunk->allocator, count * (2 * sizeof(sward_keyed) + sizeof(uint32_t)), error);
    if (!scratch) {
        return 0;
    }
    uint32_t *wide = (uint32_t *)(scratch + 2 * count);
    uint32_t levels;
    sward_chunk_expand_whole(chunk, wide);
    uint8_t *end = put_levels(wide, (uint32_t)count, scratch, start + HEADER_BYTES, &levels);
    end = put_misses(chunk, wide, levels, scratch, end);
    sward_release(chunk->allocator, scratch);
    return (size_t)(end - start);
}

// NOLINTNEXTLINE(misc-no-recursion): at most nine deep.
static bool take_node(sward_reader *reader, const sward_chunk *shape, uint32_t *corner,
                      int32_t side)
{
    size_t stride = (size_t)sward_chunk_side(shape);
    uint32_t number;
    if (!take_number(reader, &number)) {
        return false;
    }
    if (number > 0) {
        sward_fill_wide(corner, stride, sward_rect_at(0, 0, side, side), number - 1);
        return sward_is_wide_value(number - 1, shape->type);
    }
    size_t half = (size_t)side / 2;
    bool whole = half > 0;
    for (size_t i = 0; whole && i < 4; ++i) {
        whole = take_node(reader, shape, corner + ((i >> 1) * stride + (i & 1)) * half, side / 2);
    }
    return whole;
}

// Returns their number, or 0.
static uint32_t take_levels(sward_reader *reader, const sward_chunk *shape, uint32_t *levels)
{
    uint32_t key = 0;
    uint32_t step;
    for (uint32_t count = 0; take_number(reader, &step); ++count) {
        if (step == 0) {
            return count;
        }
        key += step;
        if (count == sward_chunk_samples(shape) ||
            !sward_is_wide_value(value_of_key(key), shape->type)) {
            break;
        }
        levels[count] = value_of_key(key);
    }
    return 0;
}

static bool take_streams(sward_reader *reader, sward_reader streams[STREAMS])
{
    uint32_t sizes[STREAMS];
    for (size_t i = 0; i < STREAMS; ++i) {
        if (!take_number(reader, &sizes[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < STREAMS; ++i) {
        streams[i] = sward_take_bytes(reader, sizes[i]);
    }
    return !reader->failed;
}

static bool take_grid(sward_reader *reader, const sward_chunk *shape, uint32_t *wide,
                      uint32_t *levels)
{
    sward_reader streams[STREAMS];
    uint32_t level_count = take_levels(reader, shape, levels);
    if (level_count == 0 || !take_streams(reader, streams)) {
        return false;
    }
    const sward_rect whole = sward_chunk_rect(shape);
    uint32_t *rank = wide;
    SWARD_FOR_EACH_IN (whole, x, z) {
        rank_guess guess = guess_rank(rank, x, z, whole.high[0], level_count);
        uint32_t number;
        bool taken = take_number(&streams[guess.stream], &number);
        *rank = (uint32_t)guess.rank + ((number >> 1) ^ (0u - (number & 1)));
        if (!taken || *rank++ >= level_count) {
            return false;
        }
    }
    while (rank-- > wide) {
        *rank = levels[*rank];
    }
    return true;
}

static bool check_whole(bool whole, sward_error *error)
{
    return whole || SWARD_FAIL(error, SWARD_ERROR_FILE, "the chunk's bytes are damaged");
}

bool sward_decode_shape(const void *bytes, size_t size, const sward_allocator *allocator,
                        sward_chunk *shape, sward_error *error)
{
    const uint8_t *header = bytes;
    return check_whole(size > HEADER_BYTES && (header[0] == FORM_TREE || header[0] == FORM_GRID) &&
                           header[1] >> 4 <= SWARD_VALUE_HEIGHT &&
                           sward_uniform_chunk(1u << (header[1] & 15),
                                               (sward_value_type)(header[1] >> 4), 0, allocator,
                                               shape, NULL),
                       error);
}

bool sward_decode_samples(const void *bytes, size_t size, const sward_chunk *shape, uint32_t *wide,
                          uint32_t *scratch, sward_error *error)
{
    const uint8_t *start = bytes;
    sward_reader reader = sward_reader_of(start + HEADER_BYTES, size - HEADER_BYTES);
    bool whole = start[0] == FORM_TREE ? take_node(&reader, shape, wide, sward_chunk_side(shape))
                                       : take_grid(&reader, shape, wide, scratch);
    return check_whole(whole && reader.next == reader.end, error);
}
