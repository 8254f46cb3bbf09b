// Things found by their place on a grid. Each starts with a sward_table_entry.
#ifndef SWARD_BASE_TABLE_H
#define SWARD_BASE_TABLE_H

#include "base/pool.h"

typedef struct sward_table_entry {
    struct sward_table_entry *next; // In its bucket.
    int32_t place[2];
} sward_table_entry;

typedef struct sward_table {
    sward_table_entry **buckets;
    uint32_t bucket_count; // 0 or a power of two
    uint32_t count;
} sward_table;

void *sward_table_find(const sward_table *table, int32_t x, int32_t z);

// Pass NULL for the first. An entry may be removed once the one after it is known.
void *sward_table_next(const sward_table *table, const void *entry);

// Makes room to link so many more.
bool sward_table_reserve(sward_pool *pool, sward_table *table, size_t more, sward_error *error);
void sward_table_link(sward_table *table, sward_table_entry *entry);
void sward_table_unlink(sward_table *table, const sward_table_entry *entry);

// Links a new entry of `size` bytes, zeroed but for its place. NULL on failure.
void *sward_table_add(sward_pool *pool, sward_table *table, int32_t x, int32_t z, size_t size,
                      sward_error *error);

// Also gives back any entries that are left, which have that size.
void sward_table_release(sward_pool *pool, sward_table *table, size_t size);

#endif
