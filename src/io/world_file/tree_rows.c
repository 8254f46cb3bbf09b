#include "io/world_file/tree_rows.h"

#include "base/error.h"
#include "io/world_file/scar_rows.h"
#include "world/world.h"

#include <stdio.h>

enum {
    MAPS_PER_KIND = 1000
};

typedef struct row_writer {
    sqlite3 *database;
    char sql[80];
} row_writer;

static bool put_row(const sward_tree_change *change, void *user, sward_error *error)
{
    const row_writer *writer = user;
    const sward_row_key key = {
        {MAPS_PER_KIND * (1 + change->key[0]) + (int32_t)change->species.number, change->key[1],
         change->key[2]}};
    return sward_database_put(writer->database, writer->sql, key, change->bytes, change->size,
                              error);
}

bool sward_put_tree_rows(sqlite3 *database, const char *table, sward_world *world,
                         uint32_t species_count, sward_error *error)
{
    row_writer writer = {.database = database};
    snprintf(writer.sql, sizeof writer.sql, "INSERT OR REPLACE INTO %s VALUES(?1, ?2, ?3, ?4)",
             table);
    bool stored = true;
    for (sward_species_id species = {1}; stored && species.number <= species_count;
         ++species.number) {
        sward_grove *grove = sward_world_find_grove(world, species, NULL);
        stored = !grove || sward_store_changes(grove, SWARD_KEEPER_FILE, put_row, &writer, error);
    }
    return stored;
}

static bool restore_row(sward_row_key key, const void *bytes, size_t size, void *user,
                        sward_error *error)
{
    sward_world *world = user;
    const sward_tree_change change = {
        {(uint32_t)(key.parts[0] % MAPS_PER_KIND)},
        {(int32_t)(key.parts[0] / MAPS_PER_KIND - 1), (int32_t)key.parts[1], (int32_t)key.parts[2]},
        bytes,
        size};
    sward_grove *grove = sward_world_find_grove(world, change.species, error);
    return grove && sward_restore_change(&world->forest, grove, SWARD_KEEPER_FILE, &change, error);
}

bool sward_restore_tree_rows(sqlite3 *database, sward_world *world, sward_error *error)
{
    return sward_database_each(
        database,
        "SELECT map, x, z, bytes FROM chunks WHERE map >= " SWARD_FIRST_TREE_MAP
        " AND map < " SWARD_FIRST_SCAR_MAP,
        SWARD_MAX_TREE_CHANGE_BYTES, restore_row, world, error);
}
