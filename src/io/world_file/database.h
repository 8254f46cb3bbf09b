// A world file's tables. docs/files.md gives the format.
#ifndef SWARD_IO_WORLD_FILE_DATABASE_H
#define SWARD_IO_WORLD_FILE_DATABASE_H

#include <sward/world_file.h>

#include <sqlite3.h>

#define SWARD_DISK_IS_FULL "the disk is full"

// A file that exists, checked to be a world of a format that can be read.
sqlite3 *sward_database_open(const char *path, sward_error *error);

// An empty file that exists, or with NULL one that has no name, given the tables and left in a
// transaction.
sqlite3 *sward_database_create(const char *path, sward_error *error);

// Turns SQLite's result into an error that names the cause. The caller holds the connection's lock,
// or has it to itself.
bool sward_database_check(sqlite3 *database, int result, sward_error *error);

bool sward_database_run(sqlite3 *database, const char *sql, sward_error *error);

// Gives the first row of a query, as whole numbers.
bool sward_database_ask(sqlite3 *database, const char *sql, int64_t *numbers, int count,
                        sward_error *error);

// Names a row. A chunk has its map's number, or for its overview the negative, then X and Z.
typedef struct sward_row_key {
    int64_t parts[3];
} sward_row_key;

// Both are safe from any thread. The statement takes the key as ?1 to ?3, and the bytes as ?4.
bool sward_database_put(sqlite3 *database, const char *sql, sward_row_key key, const void *bytes,
                        size_t size, sward_error *error);

// Gives memory from malloc with at most `limit` bytes, or NULL if there is no such row.
bool sward_database_get(sqlite3 *database, const char *sql, sward_row_key key, size_t limit,
                        void **bytes, size_t *size, sward_error *error);

// Steps through a query for a key's three parts and its bytes. The visitor may not use the
// database.
typedef bool sward_row_visitor(sward_row_key key, const void *bytes, size_t size, void *user,
                               sward_error *error);
bool sward_database_each(sqlite3 *database, const char *sql, size_t limit, sward_row_visitor *visit,
                         void *user, sward_error *error);

// `table` is "chunks" or "edits".
bool sward_database_put_chunk(sqlite3 *database, const char *table, sward_row_key key,
                              const sward_chunk *chunk, sward_error *error);

// SQLite gives some names a meaning of their own, which a relative path must not have.
void sward_database_name(const char *path, char *name, size_t size);

#endif
