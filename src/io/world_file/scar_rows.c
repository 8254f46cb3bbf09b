#include "io/world_file/scar_rows.h"

#include "base/error.h"
#include "world/world.h"

#include <stdlib.h>

enum {
    WORLD_MAP = 3000, // Its rows are told apart by their X.
    PLOT_MAP,
};

enum {
    CONDITIONS_ROW,
    INDEX_ROW,
    FINGERPRINT_ROW,
    MARKS_ROW,
};

static const sward_allocator heap = {0};
static const size_t max_row_bytes = 256 << 20;
static const char put_edit[] = "INSERT OR REPLACE INTO edits VALUES(?1, ?2, ?3, ?4)";

bool sward_put_fingerprint(sqlite3 *database, uint64_t fingerprint, sward_error *error)
{
    uint8_t bytes[SWARD_NUMBER_BYTES];
    return sward_database_put(database, "INSERT INTO chunks VALUES(?1, ?2, ?3, ?4)",
                              (sward_row_key){{WORLD_MAP, FINGERPRINT_ROW}}, bytes,
                              (size_t)(sward_put_number(bytes, fingerprint) - bytes), error);
}

// With no database, only notes that the file has them.
static bool put_world_rows(sqlite3 *database, sward_world *world, sward_scar_ledger *ledger,
                           sward_writer *writer, sward_error *error)
{
    static const int64_t rows[] = {CONDITIONS_ROW, INDEX_ROW, MARKS_ROW};
    for (size_t i = 0; i < SWARD_COUNT_OF(rows); ++i) {
        const int64_t row = rows[i];
        writer->size = 0;
        if (row == INDEX_ROW) {
            sward_write_index(world, writer);
        } else {
            (row == MARKS_ROW ? sward_write_marks : sward_write_conditions)(world, writer);
        }
        const sward_range_check limit = {"the size of the fire, or of the list of edits, in bytes",
                                         writer->size, 0, (double)max_row_bytes};
        if (!sward_report_failure(&writer->failure, error) ||
            !sward_check_ranges(&limit, 1, error)) {
            return false;
        }
        const uint64_t hash = sward_hash_bytes(0, writer->bytes, writer->size);
        if (database && hash != ledger->hashes[i] &&
            !sward_database_put(database, put_edit, (sward_row_key){{WORLD_MAP, row}},
                                writer->bytes, writer->size, error)) {
            return false;
        }
        ledger->hashes[i] = hash;
    }
    return true;
}

bool sward_put_scar_rows(sqlite3 *database, sward_world *world, sward_scar_ledger *ledger,
                         sward_error *error)
{
    sward_writer writer = {.allocator = &heap};
    bool stored = put_world_rows(database, world, ledger, &writer, error);
    for (const sward_plot *plot = sward_table_next(&world->scars.plots, NULL);
         stored && database && plot; plot = sward_table_next(&world->scars.plots, plot)) {
        if (plot->stamp > ledger->stamp) {
            const sward_row_key key = {{PLOT_MAP, plot->key.place[0], plot->key.place[1]}};
            writer.size = 0;
            sward_plot_write(plot, 0, &writer);
            stored = sward_report_failure(&writer.failure, error) &&
                     sward_database_put(database, put_edit, key, writer.bytes, writer.size, error);
        }
    }
    free(writer.bytes);
    ledger->stamp = stored ? world->stamp : ledger->stamp;
    return stored;
}

static bool restore_row(sward_row_key key, const void *bytes, size_t size, void *user,
                        sward_error *error)
{
    sward_world *world = user;
    sward_reader row = sward_reader_of(bytes, size);
    if (key.parts[0] == PLOT_MAP && sward_plot_check(key.parts[1], key.parts[2], row)) {
        return sward_plot_merge(&world->scars, (int32_t)key.parts[1], (int32_t)key.parts[2], row,
                                error);
    }
    const int64_t kind = key.parts[0] == WORLD_MAP && key.parts[2] == 0 ? key.parts[1] : -1;
    if (kind == CONDITIONS_ROW && sward_check_conditions(row)) {
        return sward_adopt_conditions(world, row, error);
    }
    if (kind == MARKS_ROW) {
        return sward_restore_marks(world, row, error);
    }
    if (kind == FINGERPRINT_ROW) {
        world->file_fingerprint = sward_take_number(&row, UINT64_MAX);
        return true;
    }
    return kind == INDEX_ROW ? sward_restore_index(world, row, error) : sward_refuse_changes(error);
}

// The conditions come first, as plots are read at their growth.
bool sward_restore_scar_rows(sqlite3 *database, sward_world *world, sward_scar_ledger *ledger,
                             sward_error *error)
{
    return sward_database_each(
               database, "SELECT map, x, z, bytes FROM chunks WHERE map = " SWARD_FIRST_SCAR_MAP,
               max_row_bytes, restore_row, world, error) &&
           sward_database_each(
               database, "SELECT map, x, z, bytes FROM chunks WHERE map > " SWARD_FIRST_SCAR_MAP,
               SWARD_MAX_PLOT_BYTES, restore_row, world, error) &&
           sward_put_scar_rows(NULL, world, ledger, error);
}
