#include "ground/edit.h"

#include "base/error.h"

#include <string.h>

// A chunk's next state. An edit makes them all before it changes any.
typedef struct draft {
    sward_chunk chunk;
    sward_chunk edited;
} draft;

typedef struct edit {
    sward_map *map;
    const sward_values *values;
    sward_rect samples;
    uint32_t *wide;
} edit;

bool sward_check_span(sward_rect samples, const char *name, sward_error *error)
{
    size_t columns = sward_rect_side(samples, 0);
    size_t rows = sward_rect_side(samples, 1);
    return (columns <= SWARD_MAX_WINDOW_SIDE && rows <= SWARD_MAX_WINDOW_SIDE) ||
           SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                      "%s spans %zu by %zu samples, past the limit of %d a side", name, columns,
                      rows, SWARD_MAX_WINDOW_SIDE);
}

bool sward_map_search(const sward_map *map, sward_rect samples, sward_value_type type, void *data,
                      sward_error *error)
{
    enum {
        PIECE_SHIFT = 5,
        PIECE = 1 << PIECE_SHIFT
    };
    if (!sward_map_check_loaded(map, samples, error)) {
        return false;
    }
    sward_rect pieces = sward_rect_coarser(samples, PIECE_SHIFT);
    SWARD_FOR_EACH_IN (pieces, x, z) {
        uint32_t wide[PIECE][PIECE];
        sward_rect part =
            sward_rect_overlap(sward_rect_finer(sward_rect_at(x, z, 1, 1), PIECE_SHIFT), samples);
        sward_map_read(map, part, (uint32_t *)wide, PIECE);
        for (int32_t row = part.low[1]; row < part.high[1]; ++row) {
            size_t first = sward_rect_index(samples, sward_rect_side(samples, 0), part.low[0], row);
            sward_narrow_values(wide[row - part.low[1]], map->blank.type, sward_rect_side(part, 0),
                                type, (char *)data + first * sward_value_size(type));
        }
    }
    return true;
}

static bool pack_draft(const edit *change, sward_value_type type, sward_chunk *chunk,
                       sward_error *error)
{
    *chunk = change->map->blank;
    chunk->type = type;
    void *memory = sward_pool_take(change->map->pool, sward_chunk_array_size(chunk), error);
    if (memory) {
        sward_chunk_pack(chunk, change->wide, memory);
        sward_map_settle_chunk(change->map, chunk);
    }
    return memory;
}

static bool draft_chunk(const edit *change, const sward_map_entry *entry, draft *next,
                        sward_error *error)
{
    const sward_map *map = change->map;
    sward_rect whole = sward_map_chunk_rect(map, entry->key.place[0], entry->key.place[1]);
    sward_rect local = sward_rect_moved(change->samples, -whole.low[0], -whole.low[1]);
    int32_t side = sward_chunk_side(&map->blank);
    sward_chunk_expand_whole(&entry->chunk, change->wide);
    if (!sward_overlay_values(change->values, local.low[0], local.low[1], map->blank.type,
                              change->wide, side, error) ||
        !pack_draft(change, map->blank.type, &next->chunk, error)) {
        return false;
    }
    if (!sward_map_provider(map)->load) {
        return true;
    }

    if (entry->dirty) {
        sward_chunk_expand_whole(&entry->edited, change->wide);
    } else {
        sward_fill_wide(change->wide, (size_t)side, whole, 0);
    }
    local = sward_rect_overlap(local, sward_chunk_rect(&map->blank));
    sward_fill_wide(change->wide + (ptrdiff_t)local.low[1] * side + local.low[0], (size_t)side,
                    local, 1);
    return pack_draft(change, SWARD_VALUE_DENSITY8, &next->edited, error);
}

static bool draft_chunks(sward_loader *loader, const edit *change, sward_rect chunks, draft *next,
                         sward_error *error)
{
    SWARD_FOR_EACH_IN (chunks, x, z) {
        sward_map_entry *entry = sward_map_find(change->map, x, z);
        if (!sward_loader_fetch(loader, change->map, entry, error) ||
            !draft_chunk(change, entry, next++, error)) {
            return false;
        }
    }
    return true;
}

// Leaves the old states in the drafts.
static void swap_in(sward_map *map, sward_rect chunks, draft *next)
{
    SWARD_FOR_EACH_IN (chunks, x, z) {
        sward_map_entry *entry = sward_map_find(map, x, z);
        draft old = {entry->chunk, entry->edited};
        entry->chunk = next->chunk;
        entry->edited = next->edited;
        entry->dirty = true;
        *next++ = old;
    }
}

static bool write_watched(sward_loader *loader, edit *change, sward_rect chunks, sward_error *error)
{
    sward_map *map = change->map;
    size_t count = sward_rect_side(chunks, 0) * sward_rect_side(chunks, 1);
    size_t wide_size = sward_chunk_samples(&map->blank) * sizeof(uint32_t);
    draft *drafts = sward_pool_take(map->pool, count * sizeof *drafts, error);
    if (!drafts) {
        return false;
    }
    memset(drafts, 0, count * sizeof *drafts);
    change->wide = sward_pool_take(map->pool, wide_size, error);
    bool written = change->wide && draft_chunks(loader, change, chunks, drafts, error);
    if (written) {
        swap_in(map, chunks, drafts);
    }
    for (size_t i = 0; i < count; ++i) {
        sward_map_drop_chunk(map, &drafts[i].chunk);
        sward_map_drop_chunk(map, &drafts[i].edited);
    }
    sward_pool_give(map->pool, drafts, count * sizeof *drafts);
    sward_pool_give(map->pool, change->wide, wide_size);
    return written;
}

bool sward_map_insert(sward_loader *loader, sward_map *map, const sward_block *block,
                      sward_error *error)
{
    // A search that finds nothing gives such a block.
    if (block && (block->values.columns == 0 || block->values.rows == 0)) {
        return true;
    }
    edit change = {.map = map};
    if (!sward_locate_block(&map->layout, block, &change.samples, error)) {
        return false;
    }
    change.values = &block->values;
    sward_rect on_map = sward_rect_overlap(change.samples, map->layout.samples);
    sward_rect chunks = sward_map_chunks_over(map, on_map);
    if (!sward_check_span(on_map, "the block", error) ||
        !sward_map_watch(map, chunks, block->origin, error)) {
        return false;
    }
    bool written = write_watched(loader, &change, chunks, error);
    sward_map_unwatch(map, chunks);
    if (written && !sward_rect_is_empty(on_map)) {
        sward_map_announce(map, sward_cells_over(&map->layout, on_map), SWARD_MAP_EDITED);
    }
    return written;
}
