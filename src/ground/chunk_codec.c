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
    STREAM_BITS = 4,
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

// The ranks that come before a sample. At a chunk's edge, the nearest stands in.
typedef struct neighbours {
    int32_t west, north_west, north, north_east;
} neighbours;

static inline neighbours neighbours_of(const uint32_t *here, int32_t x, int32_t z, int32_t side)
{
    const int32_t north = (int32_t)(z ? here[-side] : (x ? here[-1] : 0));
    return (neighbours){x ? (int32_t)here[-1] : north, x && z ? (int32_t)here[-side - 1] : north,
                        north, z && x + 1 < side ? (int32_t)here[1 - side] : north};
}

// The same away from the edges.
static inline neighbours inner_neighbours(int32_t west, const uint32_t *north)
{
    return (neighbours){west, (int32_t)north[-1], (int32_t)north[0], (int32_t)north[1]};
}

// Continues the plane through three of them.
static inline int32_t guess_rank(neighbours near, uint32_t levels)
{
    return sward_most(sward_least(near.north + near.west - near.north_west, (int32_t)levels - 1),
                      0);
}

// Misses of like size share one, which lets a compressor fit them closely.
static inline uint32_t choose_stream(neighbours near)
{
    const int32_t change = abs(near.north - near.north_west) + abs(near.north - near.north_east) +
                           abs(near.west - near.north_west);

    // A float's exponent counts the bits.
    const float odd = (float)(2 * change + 1);
    uint32_t bits;
    memcpy(&bits, &odd, sizeof bits);
    return (uint32_t)sward_least((int32_t)(bits >> 23) - 127, STREAMS - 1);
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

// Each of these two writes the distinct values, and turns each sample into its rank among them.
static uint8_t *put_sorted_levels(uint32_t *wide, uint32_t count, sward_keyed *scratch,
                                  uint8_t *bytes, uint32_t *levels)
{
    for (uint32_t i = 0; i < count; ++i) {
        scratch[i] = sward_with_key(key_of_value(wide[i]), i);
    }
    const sward_keyed *sorted = sward_sort(scratch, scratch + count, count);
    uint32_t last_key = 0;
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t step = sward_key_of(sorted[i]) - last_key;
        uint8_t *after = sward_put_number(bytes, step); // Without a branch, which would often miss.
        bytes = step ? after : bytes;
        found += step != 0;
        last_key += step;
        wide[(uint32_t)sorted[i]] = found - 1;
    }
    *levels = found;
    return sward_put_number(bytes, 0);
}

// Values below `end` need no sorting, given a table that long.
static uint8_t *put_tabled_levels(uint32_t *wide, uint32_t count, uint32_t end, uint32_t *table,
                                  uint8_t *bytes, uint32_t *levels)
{
    memset(table, 0, end * sizeof *table);
    for (uint32_t i = 0; i < count; ++i) {
        table[wide[i]] = 1;
    }
    uint32_t last_key = 0;
    *levels = 0;
    for (uint32_t value = 0; value < end; ++value) {
        if (table[value]) {
            bytes = sward_put_number(bytes, key_of_value(value) - last_key);
            last_key = key_of_value(value);
            table[value] = (*levels)++;
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        wide[i] = table[wide[i]];
    }
    return sward_put_number(bytes, 0);
}

// Zigzagged, above the number of its stream.
static inline uint32_t miss_of(uint32_t rank, neighbours near, uint32_t levels)
{
    const uint32_t miss = rank - (uint32_t)guess_rank(near, levels);
    return ((miss << 1) ^ (0u - (miss >> 31))) << STREAM_BITS | choose_stream(near);
}

static void find_misses(const uint32_t *restrict ranks, int32_t side, uint32_t levels,
                        uint32_t *restrict misses)
{
    for (int32_t z = 0; z < side; ++z, ranks += side, misses += side) {
        for (int32_t x = 0; x < side; x += z ? side - 1 : 1) {
            misses[x] = miss_of(ranks[x], neighbours_of(ranks + x, x, z, side), levels);
        }
        for (int32_t x = 1; z && x < side - 1; ++x) {
            misses[x] = miss_of(ranks[x], inner_neighbours((int32_t)ranks[x - 1], ranks + x - side),
                                levels);
        }
    }
}

static uint8_t *put_misses(const uint32_t *misses, size_t count, uint8_t *bytes)
{
    const uint32_t stream_mask = (1u << STREAM_BITS) - 1;
    uint32_t sizes[STREAMS] = {0};
    for (size_t i = 0; i < count; ++i) {
        const uint32_t number = misses[i] >> STREAM_BITS;
        sizes[misses[i] & stream_mask] += 1u + (number >= 1 << 7) + (number >= 1 << 14);
    }
    uint8_t *streams[STREAMS];
    for (size_t i = 0; i < STREAMS; ++i) {
        bytes = sward_put_number(bytes, sizes[i]);
    }
    for (size_t i = 0; i < STREAMS; bytes += sizes[i++]) {
        streams[i] = bytes;
    }
    for (size_t i = 0; i < count; ++i) {
        uint8_t **stream = &streams[misses[i] & stream_mask];
        *stream = sward_put_number(*stream, misses[i] >> STREAM_BITS);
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
    const uint32_t values = sward_wide_blank(chunk->type) + 1;
    uint32_t *words = (uint32_t *)scratch;
    uint8_t *end = start + HEADER_BYTES;
    end = chunk->type != SWARD_VALUE_HEIGHT && values <= 4 * count
              ? put_tabled_levels(wide, (uint32_t)count, values, words, end, &levels)
              : put_sorted_levels(wide, (uint32_t)count, scratch, end, &levels);
    find_misses(wide, sward_chunk_side(chunk), levels, words);
    end = put_misses(words, count, end);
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

// Each stream is read one miss ahead, so that a rank never waits on its bytes.
typedef struct miss_reader {
    sward_reader streams[STREAMS];
    uint32_t ahead[STREAMS];
} miss_reader;

// Past the stream's end, it puts any rank out of range.
static inline uint32_t take_miss(sward_reader *stream)
{
    uint32_t number;
    if (sward_reader_has_more(stream) && *stream->next < 0x80) {
        number = *stream->next++; // Nearly all are.
    } else if (!take_number(stream, &number)) {
        number = UINT32_MAX;
    }
    return (number >> 1) ^ (0u - (number & 1));
}

static inline uint32_t take_rank(miss_reader *misses, neighbours near, uint32_t levels)
{
    const uint32_t stream = choose_stream(near);
    const uint32_t miss = misses->ahead[stream];
    misses->ahead[stream] = take_miss(&misses->streams[stream]);
    return (uint32_t)guess_rank(near, levels) + miss;
}

static bool take_row(miss_reader *misses, uint32_t *ranks, int32_t z, int32_t side, uint32_t levels)
{
    uint32_t rank = 0;
    for (int32_t x = 0; x < side && rank < levels; ++x) {
        const bool is_inner = z && x && x + 1 < side;
        ranks[x] = rank = take_rank(misses,
                                    is_inner ? inner_neighbours((int32_t)rank, ranks + x - side)
                                             : neighbours_of(ranks + x, x, z, side),
                                    levels);
    }
    return rank < levels;
}

static bool take_grid(sward_reader *reader, const sward_chunk *shape, uint32_t *wide,
                      uint32_t *levels)
{
    miss_reader misses;
    uint32_t level_count = take_levels(reader, shape, levels);
    if (level_count == 0 || !take_streams(reader, misses.streams)) {
        return false;
    }
    for (size_t i = 0; i < STREAMS; ++i) {
        misses.ahead[i] = take_miss(&misses.streams[i]);
    }
    const int32_t side = sward_chunk_side(shape);
    uint32_t *rank = wide;
    for (int32_t z = 0; z < side; ++z, rank += side) {
        if (!take_row(&misses, rank, z, side, level_count)) {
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
