// The parts of maps that players have written to.
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "ground/edit.h"

enum {
    BLOCK_SHIFT = 6,
    BLOCK_SIDE = 1 << BLOCK_SHIFT
};

typedef struct edited_block {
    sward_table_entry key;
    uint64_t stamp;
} edited_block;

bool sward_reserve_blocks(sward_world *world, size_t map, sward_rect samples, sward_error *error)
{
    sward_table *table = &world->journal.edited_blocks[map];
    const sward_rect blocks = sward_rect_coarser(samples, BLOCK_SHIFT);
    SWARD_FOR_EACH_IN (blocks, x, z) {
        if (!sward_table_find(table, x, z) &&
            !sward_table_add(&world->pool, table, x, z, sizeof(edited_block), error)) {
            return false;
        }
    }
    return true;
}

void sward_stamp_blocks(sward_world *world, size_t map, sward_rect samples)
{
    const sward_rect blocks = sward_rect_coarser(samples, BLOCK_SHIFT);
    ++world->stamp;
    SWARD_FOR_EACH_IN (blocks, x, z) {
        ((edited_block *)sward_table_find(&world->journal.edited_blocks[map], x, z))->stamp =
            world->stamp;
    }
}

void sward_forget_blocks(sward_world *world, size_t map)
{
    sward_table_release(&world->pool, &world->journal.edited_blocks[map], sizeof(edited_block));
}

sward_rect sward_block_samples(const sward_world *world, sward_part part)
{
    const sward_rect all = world->maps[part.owner].layout.samples;
    return sward_rect_overlap(
        all, sward_rect_finer(sward_rect_overlap(sward_rect_at(part.place[0], part.place[1], 1, 1),
                                                 sward_rect_coarser(all, BLOCK_SHIFT)),
                              BLOCK_SHIFT));
}

static bool read_samples(sward_world *world, sward_map *map, sward_rect samples, void *values,
                         sward_error *error)
{
    const sward_rect chunks = sward_map_chunks_over(map, samples);
    sward_loader_relieve(&world->loader, map);
    if (!sward_map_watch(map, chunks, map->layout.desc.origin, error)) {
        return false;
    }
    const bool read = sward_loader_fetch_all(&world->loader, map, chunks, error) &&
                      sward_map_search(map, samples, map->blank.type, values, error);
    sward_map_unwatch(map, chunks);
    return read;
}

// `room` takes its samples, and then its bytes in their place. Returns how many bytes, or 0.
static size_t encode_block(sward_world *world, sward_part part, uint8_t *room, sward_error *error)
{
    sward_map *map = &world->maps[part.owner];
    const sward_rect samples = sward_block_samples(world, part);
    const sward_values values = {room, map->blank.type, (uint32_t)sward_rect_side(samples, 0),
                                 (uint32_t)sward_rect_side(samples, 1), 0};
    sward_chunk *chunk =
        read_samples(world, map, samples, room, error)
            ? sward_chunk_create(&(sward_values){NULL, values.type, BLOCK_SIDE, BLOCK_SIDE, 0},
                                 &world->store.allocator, error)
            : NULL;
    const size_t size = chunk && sward_chunk_write(chunk, 0, 0, &values, error)
                            ? sward_chunk_encode(chunk, room, error)
                            : 0;
    sward_chunk_destroy(chunk);
    return size;
}

void sward_write_blocks(sward_world *world, size_t map, uint64_t since, bool with_bytes,
                        sward_writer *writer)
{
    const sward_table *table = &world->journal.edited_blocks[map];
    uint8_t *room = NULL;
    for (const edited_block *block = sward_table_next(table, NULL);
         block && writer->failure.status == SWARD_OK; block = sward_table_next(table, block)) {
        if (block->stamp <= since) {
            continue;
        }
        sward_part part = {
            SWARD_PART_SAMPLES, (uint32_t)map, {block->key.place[0], block->key.place[1]}, {0}};
        if (with_bytes) {
            room = room ? room
                        : sward_allocate_uncleared(&world->store.allocator,
                                                   sward_chunk_encoded_limit(BLOCK_SIDE),
                                                   &writer->failure);
        }
        if (room) {
            part.bytes = sward_reader_of(room, encode_block(world, part, room, &writer->failure));
        }
        sward_write_part(writer, part);
    }
    sward_release(&world->store.allocator, room);
}

static sward_chunk *decode_block(const sward_world *world, sward_part part, sward_error *error)
{
    return sward_chunk_decode(part.bytes.next, sward_reader_left(&part.bytes),
                              &world->store.allocator, error);
}

bool sward_check_block(const sward_world *world, sward_part part, sward_error *error)
{
    sward_chunk *chunk = decode_block(world, part, error);
    const bool fits =
        chunk &&
        ((chunk->type == world->maps[part.owner].blank.type && chunk->shift == BLOCK_SHIFT &&
          !sward_rect_is_empty(sward_block_samples(world, part))) ||
         SWARD_FAIL(error, SWARD_ERROR_OTHER_WORLD, "the changes are of a world with other maps"));
    sward_chunk_destroy(chunk);
    return fits;
}

bool sward_apply_block(sward_world *world, sward_part part, sward_error *error)
{
    const sward_map *map = &world->maps[part.owner];
    sward_chunk *chunk = decode_block(world, part, error);
    if (!chunk) {
        return false;
    }
    uint32_t values[BLOCK_SIDE * BLOCK_SIDE];
    sward_chunk_read(chunk, values);
    sward_chunk_destroy(chunk);
    const sward_block block = {
        {sward_layout_coordinate(&map->layout, 0, part.place[0] * BLOCK_SIDE),
         sward_layout_coordinate(&map->layout, 1, part.place[1] * BLOCK_SIDE)},
        {values, map->blank.type, BLOCK_SIDE, BLOCK_SIDE, 0}};
    return sward_world_insert(world, map->id, &block, error);
}
