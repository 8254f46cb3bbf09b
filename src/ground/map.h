// A map's chunks in memory, and reading them. loader.h brings them in and writes them back.
#ifndef SWARD_GROUND_MAP_H
#define SWARD_GROUND_MAP_H

#include "base/table.h"
#include "ground/chunk.h"
#include "ground/layout.h"

typedef struct sward_job sward_job;
typedef struct sward_map_entry sward_map_entry;
typedef struct sward_map_listener sward_map_listener;

// A chunk that is in memory, or wanted there.
struct sward_map_entry {
    sward_table_entry key;
    sward_chunk chunk;
    sward_chunk edited; // 1 for each sample that the provider has not been given
    bool loaded;
    bool dirty;
    bool outdated; // The provider has newer samples.
    bool promised; // The provider said "not yet", and has not been told to stop.
    uint32_t watchers;
    float distance;    // m to a watcher
    uint64_t left_at;  // The map's `leavings` when its last watcher left.
    uint64_t retry_at; // The update before which it is not tried again.
    sward_job *job;
};

typedef enum sward_map_change {
    SWARD_MAP_LOADED,
    SWARD_MAP_RELOADED,
    SWARD_MAP_EDITED,
} sward_map_change;

struct sward_map_listener {
    sward_map_listener *next;
    void (*changed)(sward_map_listener *listener, sward_rect cells, sward_map_change change);
};

typedef struct sward_map {
    sward_map_id id;
    sward_pool *pool;
    sward_layout layout;
    uint64_t fingerprint; // Of its layout and any image; 0 for the one that a world starts with.
    sward_chunk blank;    // What a map with no provider holds until it is edited.
    sward_table entries;
    uint64_t leavings;
    bool has_work;   // For the loader: something may need loading, storing or evicting.
    bool has_spares; // Chunks that can be evicted at once.
    sward_map_listener *listeners;
} sward_map;

// Allocates nothing.
bool sward_map_create(sward_pool *pool, sward_map_id id, const sward_map_desc *desc, sward_map *map,
                      sward_error *error);

// None of its entries may have a job.
void sward_map_destroy(sward_map *map);

static inline const sward_provider *sward_map_provider(const sward_map *map)
{
    return &map->layout.desc.provider;
}

static inline sward_rect sward_map_chunks_over(const sward_map *map, sward_rect samples)
{
    return sward_rect_coarser(samples, map->blank.shift);
}

// Those that plants in the cells read.
static inline sward_rect sward_map_chunks_under(const sward_map *map, sward_rect cells)
{
    return sward_map_chunks_over(map, sward_samples_under(&map->layout, cells));
}

static inline sward_rect sward_map_chunk_rect(const sward_map *map, int32_t x, int32_t z)
{
    return sward_rect_finer(sward_rect_at(x, z, 1, 1), map->blank.shift);
}

static inline sward_map_entry *sward_map_find(const sward_map *map, int32_t x, int32_t z)
{
    return sward_table_find(&map->entries, x, z);
}

// As sward_table_next.
static inline sward_map_entry *sward_map_next(const sward_map *map, const sward_map_entry *entry)
{
    return sward_table_next(&map->entries, entry);
}

void sward_map_remove(sward_map *map, sward_map_entry *entry);

// Keeps the chunks in memory, or asks for them, until they are unwatched. Does all or nothing.
bool sward_map_watch(sward_map *map, sward_rect chunks, const double from[2], sward_error *error);
void sward_map_unwatch(sward_map *map, sward_rect chunks);

void sward_map_announce(const sward_map *map, sward_rect cells, sward_map_change change);

// Puts the map and a chunk's place before the error's message.
void sward_map_blame(const sward_map *map, int32_t x, int32_t z, sward_error *error);

// A chunk that was packed in a block of its array's size moves to a smaller one if it can.
void sward_map_settle_chunk(sward_map *map, sward_chunk *chunk);
void sward_map_drop_chunk(sward_map *map, sward_chunk *chunk);

// The samples lie on the map. These fail with SWARD_ERROR_NOT_LOADED; reading needs them loaded.
bool sward_map_check_loaded(const sward_map *map, sward_rect samples, sward_error *error);
void sward_map_read(const sward_map *map, sward_rect samples, uint32_t *wide, size_t stride);

// Reads single samples by their numbers, as shaders see them. Where it is not loaded, there is
// no ground and no density.
typedef struct sward_map_cursor {
    const sward_map *map;
    const sward_chunk *chunk; // The last one read,
    sward_rect samples;       // and where it lies.
} sward_map_cursor;

sward_samples sward_map_samples(sward_map_cursor *cursor);

#endif
