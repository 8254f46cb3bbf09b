// Felled and planted trees, as rows beside the chunks. docs/files.md gives the format.
#ifndef SWARD_IO_WORLD_FILE_TREE_ROWS_H
#define SWARD_IO_WORLD_FILE_TREE_ROWS_H

#include "io/world_file/database.h"

#define SWARD_FIRST_TREE_MAP "1000"

// `table` is "chunks" or "edits". Takes the first so many species.
bool sward_put_tree_rows(sqlite3 *database, const char *table, sward_world *world,
                         uint32_t species_count, sward_error *error);
bool sward_restore_tree_rows(sqlite3 *database, sward_world *world, sward_error *error);

#endif
