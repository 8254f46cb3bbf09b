#include "ground/chunk.h"

#include "base/error.h"

#include <string.h>

enum {
    GROUP_BYTES = 4 * sizeof(uint32_t)
};

bool sward_uniform_chunk(uint32_t side, sward_value_type type, uint32_t wide,
                         const sward_allocator *allocator, sward_chunk *chunk, sward_error *error)
{
    if (side < SWARD_MIN_CHUNK_SIDE || side > SWARD_MAX_CHUNK_SIDE || (side & (side - 1)) != 0) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "a chunk's side is %u, but must be a power of two from %d to %d", side,
                          SWARD_MIN_CHUNK_SIDE, SWARD_MAX_CHUNK_SIDE);
    }
    *chunk = (sward_chunk){.allocator = allocator, .type = type, .is_quadtree = true, .root = wide};
    while (side >> chunk->shift > 1) {
        ++chunk->shift;
    }
    return true;
}

typedef struct tree_builder {
    size_t stride;
    uint32_t *groups;
    size_t count;
    size_t limit; // With this many groups the array is no larger, and building stops.
} tree_builder;

// NOLINTNEXTLINE(misc-no-recursion): at most nine deep.
static uint32_t build_node(tree_builder *tree, const uint32_t *corner, size_t side)
{
    size_t half = side / 2;
    uint32_t children[4];
    for (size_t i = 0; i < 4; ++i) {
        const uint32_t *quarter = corner + (i >> 1) * half * tree->stride + (i & 1) * half;
        children[i] = half == 1 ? *quarter : build_node(tree, quarter, half);
        if (tree->count == tree->limit) {
            return 0;
        }
    }
    if (children[0] == children[1] && children[0] == children[2] && children[0] == children[3]) {
        return children[0];
    }
    memcpy(tree->groups + 4 * tree->count, children, sizeof children);
    return SWARD_FIRST_MARK + (uint32_t)tree->count++;
}

// Whether the tree is sure to reach the limit, which is much quicker to find than by building it.
// Each square of four unlike samples takes a group, and every four of those at least one more.
static bool is_too_busy(const uint32_t *wide, size_t side, size_t limit)
{
    size_t unlike = 0;
    for (const uint32_t *row = wide; row < wide + side * side; row += 2 * side) {
        uint32_t in_row = 0;
        for (size_t x = 0; x < side; x += 2) {
            in_row += ((row[x] ^ row[x + 1]) | (row[x] ^ row[side + x]) |
                       (row[x] ^ row[side + x + 1])) != 0;
        }
        unlike += in_row;
        if (unlike + unlike / 4 >= limit) {
            return true;
        }
    }
    return false;
}

void sward_chunk_pack(sward_chunk *chunk, const uint32_t *wide, void *memory)
{
    size_t side = (size_t)sward_chunk_side(chunk);
    tree_builder tree = {side, memory, 0, sward_chunk_array_size(chunk) / GROUP_BYTES};
    tree.count = is_too_busy(wide, side, tree.limit) ? tree.limit : 0;
    chunk->root = tree.count ? 0 : build_node(&tree, wide, side);
    chunk->is_quadtree = tree.count < tree.limit;
    chunk->data = memory;
    chunk->size = tree.count * GROUP_BYTES;
    if (!chunk->is_quadtree) {
        sward_narrow_values(wide, chunk->type, side * side, chunk->type, memory);
    }
}

typedef struct tree_reader {
    const sward_chunk *chunk;
    sward_rect part;
    uint32_t *wide;
    size_t stride;
} tree_reader;

// NOLINTNEXTLINE(misc-no-recursion): at most nine deep.
static void expand_node(const tree_reader *reader, uint32_t node, int32_t x, int32_t z,
                        int32_t side)
{
    sward_rect both = sward_rect_overlap(reader->part, sward_rect_at(x, z, side, side));
    if (sward_rect_is_empty(both)) {
        return;
    }
    const uint32_t *children = sward_chunk_children(reader->chunk, node);
    if (!children) {
        size_t first = sward_rect_index(reader->part, reader->stride, both.low[0], both.low[1]);
        sward_fill_wide(reader->wide + first, reader->stride, both, node);
        return;
    }
    for (int32_t i = 0; i < 4; ++i) {
        expand_node(reader, children[i], x + (i & 1) * side / 2, z + (i >> 1) * side / 2, side / 2);
    }
}

void sward_chunk_expand(const sward_chunk *chunk, sward_rect part, uint32_t *wide, size_t stride)
{
    if (chunk->is_quadtree) {
        expand_node(&(tree_reader){chunk, part, wide, stride}, chunk->root, 0, 0,
                    sward_chunk_side(chunk));
        return;
    }
    const size_t columns = sward_rect_side(part, 0);
    for (int32_t z = part.low[1]; z < part.high[1]; ++z, wide += stride) {
        const size_t first = ((size_t)z << chunk->shift) + (size_t)part.low[0];
        const sward_value_type type = chunk->type;
        const void *values = chunk->data;
        for (size_t x = 0; x < columns; ++x) {
            wide[x] = sward_wide_at(values, type, first + x);
        }
    }
}

void sward_chunk_read_row(const sward_chunk *chunk, int32_t row, size_t count, void *values)
{
    uint32_t wide[SWARD_MAX_CHUNK_SIDE];
    sward_chunk_expand(chunk, sward_rect_at(0, row, (int32_t)count, 1), wide, 0);
    sward_narrow_values(wide, chunk->type, count, chunk->type, values);
}
