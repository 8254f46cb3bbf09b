#include "ground/map.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

bool sward_map_create(sward_pool *pool, sward_map_id id, const sward_map_desc *desc, sward_map *map,
                      sward_error *error)
{
    *map = (sward_map){.id = id, .pool = pool};
    if (!sward_check_given(desc, "the map description", error)) {
        return false;
    }
    if (!desc->provider.load && (desc->provider.store || desc->provider.cancel)) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "a provider needs its load function");
    }

    return sward_check_value_type(desc->type, sward_default_map_desc(id).type, error) &&
           sward_make_layout(desc, &map->layout, error) &&
           sward_uniform_chunk(desc->chunk_side, desc->type, sward_wide_blank(desc->type),
                               &pool->store->allocator, &map->blank, error);
}

void sward_map_destroy(sward_map *map)
{
    for (sward_map_entry *entry = sward_map_next(map, NULL), *next; entry; entry = next) {
        next = sward_map_next(map, entry);
        sward_map_remove(map, entry);
    }
    sward_table_release(map->pool, &map->entries, sizeof(sward_map_entry));
    *map = (sward_map){0};
}

static bool add_entry(sward_map *map, int32_t x, int32_t z, sward_error *error)
{
    sward_map_entry *entry = sward_table_add(map->pool, &map->entries, x, z, sizeof *entry, error);
    if (entry) {
        entry->chunk = map->blank;
        entry->loaded = !sward_map_provider(map)->load;
    }
    return entry;
}

void sward_map_remove(sward_map *map, sward_map_entry *entry)
{
    const sward_provider *provider = sward_map_provider(map);
    if (entry->promised && provider->cancel) {
        provider->cancel(entry->key.place, provider->user);
    }
    sward_table_unlink(&map->entries, &entry->key);
    sward_map_drop_chunk(map, &entry->chunk);
    sward_map_drop_chunk(map, &entry->edited);
    sward_pool_give(map->pool, entry, sizeof *entry);
}

static float distance_to_chunk(const sward_map *map, int32_t x, int32_t z, const double from[2])
{
    sward_rect samples = sward_map_chunk_rect(map, x, z);
    double gaps[2];
    for (int axis = 0; axis < 2; ++axis) {
        double low = sward_layout_coordinate(&map->layout, axis, samples.low[axis]);
        double high = sward_layout_coordinate(&map->layout, axis, samples.high[axis]);
        gaps[axis] = fmax(fmax(low - from[axis], from[axis] - high), 0.0);
    }
    return (float)sqrt(gaps[0] * gaps[0] + gaps[1] * gaps[1]);
}

bool sward_map_watch(sward_map *map, sward_rect chunks, const double from[2], sward_error *error)
{
    map->has_work = true;
    SWARD_FOR_EACH_IN (chunks, x, z) {
        if (!sward_map_find(map, x, z) && !add_entry(map, x, z, error)) {
            return false;
        }
    }
    SWARD_FOR_EACH_IN (chunks, x, z) {
        sward_map_entry *entry = sward_map_find(map, x, z);
        float distance = distance_to_chunk(map, x, z, from);
        entry->distance = entry->watchers++ ? fminf(entry->distance, distance) : distance;
    }
    return true;
}

void sward_map_unwatch(sward_map *map, sward_rect chunks)
{
    map->has_work = true;
    SWARD_FOR_EACH_IN (chunks, x, z) {
        sward_map_entry *entry = sward_map_find(map, x, z);
        if (--entry->watchers == 0) {
            entry->left_at = ++map->leavings;
        }
    }
}

void sward_map_announce(const sward_map *map, sward_rect cells, sward_map_change change)
{
    for (sward_map_listener *listener = map->listeners; listener; listener = listener->next) {
        listener->changed(listener, cells, change);
    }
}

void sward_map_blame(const sward_map *map, int32_t x, int32_t z, sward_error *error)
{
    sward_rect samples = sward_map_chunk_rect(map, x, z);
    double at_x = sward_layout_coordinate(&map->layout, 0, samples.low[0]);
    double at_z = sward_layout_coordinate(&map->layout, 1, samples.low[1]);
    if (map->blank.type == SWARD_VALUE_HEIGHT) {
        sward_prefix_error(error, "the chunk of heights at %.10g, %.10g", at_x, at_z);
    } else {
        sward_prefix_error(error, "the chunk of species %u's density at %.10g, %.10g",
                           map->id.number - 1, at_x, at_z);
    }
}

void sward_map_settle_chunk(sward_map *map, sward_chunk *chunk)
{
    chunk->capacity = sward_chunk_array_size(chunk);
    if (chunk->size == 0) {
        sward_map_drop_chunk(map, chunk);
    } else if (sward_pool_block_size(chunk->size) < sward_pool_block_size(chunk->capacity)) {
        void *smaller = sward_pool_take(map->pool, chunk->size, NULL);
        if (smaller) {
            memcpy(smaller, chunk->data, chunk->size);
            sward_map_drop_chunk(map, chunk);
            chunk->data = smaller;
            chunk->capacity = chunk->size;
        }
    }
}

void sward_map_drop_chunk(sward_map *map, sward_chunk *chunk)
{
    sward_pool_give(map->pool, chunk->data, chunk->capacity);
    chunk->data = NULL;
}

static const sward_chunk *loaded_chunk(const sward_map *map, int32_t x, int32_t z)
{
    const sward_map_entry *entry = sward_map_find(map, x, z);
    if (entry) {
        return entry->loaded ? &entry->chunk : NULL;
    }
    return sward_map_provider(map)->load ? NULL : &map->blank;
}

bool sward_map_check_loaded(const sward_map *map, sward_rect samples, sward_error *error)
{
    sward_rect chunks =
        sward_map_provider(map)->load ? sward_map_chunks_over(map, samples) : (sward_rect){0};
    SWARD_FOR_EACH_IN (chunks, x, z) {
        if (!loaded_chunk(map, x, z)) {
            sward_set_error(error, SWARD_ERROR_NOT_LOADED, "it is not loaded");
            sward_map_blame(map, x, z, error);
            return false;
        }
    }
    return true;
}

void sward_map_read(const sward_map *map, sward_rect samples, uint32_t *wide, size_t stride)
{
    sward_rect chunks = sward_map_chunks_over(map, samples);
    SWARD_FOR_EACH_IN (chunks, x, z) {
        sward_rect whole = sward_map_chunk_rect(map, x, z);
        sward_rect part = sward_rect_overlap(whole, samples);
        sward_chunk_expand(
            loaded_chunk(map, x, z), sward_rect_moved(part, -whole.low[0], -whole.low[1]),
            wide + sward_rect_index(samples, stride, part.low[0], part.low[1]), stride);
    }
}

static float fetch_sample(void *source, int32_t column, int32_t row)
{
    sward_map_cursor *cursor = source;
    if (!sward_rect_holds(cursor->samples, column, row)) {
        int32_t x = column >> cursor->map->blank.shift;
        int32_t z = row >> cursor->map->blank.shift;
        cursor->chunk = loaded_chunk(cursor->map, x, z);
        cursor->samples = sward_map_chunk_rect(cursor->map, x, z);
    }
    const sward_value_type type = cursor->map->blank.type;
    return sward_shader_value(cursor->chunk ? sward_chunk_fetch(cursor->chunk,
                                                                column - cursor->samples.low[0],
                                                                row - cursor->samples.low[1])
                                            : sward_wide_nothing(type),
                              type);
}

sward_samples sward_map_samples(sward_map_cursor *cursor)
{
    return (sward_samples){fetch_sample, cursor};
}
