#include "base/table.h"

#include <string.h>
#include <sward/shader/hash.h>

static sward_table_entry **bucket_of(const sward_table *table, const int32_t place[2])
{
    return &table->buckets[sward_hash_point(0, (uint32_t)place[0], (uint32_t)place[1]) &
                           (table->bucket_count - 1)];
}

void *sward_table_find(const sward_table *table, int32_t x, int32_t z)
{
    sward_table_entry *entry = table->count ? *bucket_of(table, (int32_t[]){x, z}) : NULL;
    while (entry && (entry->place[0] != x || entry->place[1] != z)) {
        entry = entry->next;
    }
    return entry;
}

void *sward_table_next(const sward_table *table, const void *entry)
{
    const sward_table_entry *last = entry;
    if (last && last->next) {
        return last->next;
    }
    ptrdiff_t bucket = last ? bucket_of(table, last->place) - table->buckets + 1 : 0;
    for (; bucket < table->bucket_count; ++bucket) {
        if (table->buckets[bucket]) {
            return table->buckets[bucket];
        }
    }
    return NULL;
}

void sward_table_link(sward_table *table, sward_table_entry *entry)
{
    sward_table_entry **bucket = bucket_of(table, entry->place);
    entry->next = *bucket;
    *bucket = entry;
    ++table->count;
}

void sward_table_unlink(sward_table *table, const sward_table_entry *entry)
{
    sward_table_entry **link = bucket_of(table, entry->place);
    while (*link != entry) {
        link = &(*link)->next;
    }
    *link = entry->next;
    --table->count;
}

bool sward_table_reserve(sward_pool *pool, sward_table *table, size_t more, sward_error *error)
{
    if (table->count + more <= table->bucket_count) {
        return true;
    }
    const sward_table old = *table;
    uint32_t count = 32;
    while (count < old.count + more) {
        count *= 4;
    }
    void *buckets = sward_pool_take(pool, count * sizeof(void *), error);
    if (!buckets) {
        return false;
    }
    *table = (sward_table){memset(buckets, 0, count * sizeof(void *)), count, 0};
    for (uint32_t i = 0; i < old.bucket_count; ++i) {
        for (sward_table_entry *entry = old.buckets[i], *next; entry; entry = next) {
            next = entry->next;
            sward_table_link(table, entry);
        }
    }
    sward_pool_give(pool, old.buckets, old.bucket_count * sizeof(void *));
    return true;
}

void *sward_table_add(sward_pool *pool, sward_table *table, int32_t x, int32_t z, size_t size,
                      sward_error *error)
{
    sward_table_entry *entry =
        sward_table_reserve(pool, table, 1, error) ? sward_pool_take(pool, size, error) : NULL;
    if (entry) {
        memset(entry, 0, size);
        entry->place[0] = x;
        entry->place[1] = z;
        sward_table_link(table, entry);
    }
    return entry;
}

void sward_table_release(sward_pool *pool, sward_table *table, size_t size)
{
    for (void *entry = sward_table_next(table, NULL), *next; entry; entry = next) {
        next = sward_table_next(table, entry);
        sward_pool_give(pool, entry, size);
    }
    sward_pool_give(pool, table->buckets, table->bucket_count * sizeof(void *));
    *table = (sward_table){0};
}
