// Cuts, burns and the world's conditions, as rows beside the chunks. docs/files.md gives the
// format.
#ifndef SWARD_IO_WORLD_FILE_SCAR_ROWS_H
#define SWARD_IO_WORLD_FILE_SCAR_ROWS_H

#include "io/world_file/database.h"

#define SWARD_FIRST_SCAR_MAP "3000"

// What the file, with its table of edits, already has.
typedef struct sward_scar_ledger {
    uint64_t stamp;
    uint64_t hashes[3]; // Of the conditions, and of the index.
} sward_scar_ledger;

// The hash of all that was baked.
bool sward_put_fingerprint(sqlite3 *database, uint64_t fingerprint, sward_error *error);

// Puts what has changed in the table of edits.
bool sward_put_scar_rows(sqlite3 *database, sward_world *world, sward_scar_ledger *ledger,
                         sward_error *error);

// After the trees.
bool sward_restore_scar_rows(sqlite3 *database, sward_world *world, sward_scar_ledger *ledger,
                             sward_error *error);

#endif
