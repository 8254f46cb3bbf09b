#include "io/world_file/database.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define APPLICATION_ID 1398231620 // "SWRD"
#define TEXT_OF(number) #number
#define TEXT(number) TEXT_OF(number)

static const sward_allocator heap = {0};

// A row's first byte says how the rest is stored.
enum {
    STORED_PLAIN,
    STORED_ZSTD
};

// Short matches cost a chunk's noisy streams more than they save.
enum {
    ZSTD_LEVEL = 6,
    ZSTD_LEAST_MATCH = 7,
    LEAST_TO_COMPRESS = 32
};

enum {
    BUSY_MILLISECONDS = 3000
};

bool sward_database_check(sqlite3 *database, int result, sward_error *error)
{
    switch (result & 0xff) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return true;
    case SQLITE_NOMEM:
        return SWARD_FAIL(error, SWARD_ERROR_MEMORY, "out of memory for the world file");
    case SQLITE_FULL:
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "the disk is full");
    case SQLITE_READONLY:
        return SWARD_FAIL(
            error, SWARD_ERROR_FILE,
            "the file or its folder is read-only, or it was moved or replaced while open");
    case SQLITE_BUSY:
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "another program is using the file");
    case SQLITE_NOTADB:
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "not a world file");
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s",
                          sqlite3_system_errno(database) ? strerror(sqlite3_system_errno(database))
                                                         : sqlite3_errstr(result));
    default:
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "the world file is damaged: %s",
                          sqlite3_errmsg(database));
    }
}

bool sward_database_run(sqlite3 *database, const char *sql, sward_error *error)
{
    return sward_database_check(database, sqlite3_exec(database, sql, NULL, NULL, NULL), error);
}

void sward_database_name(const char *path, char *name, size_t size)
{
    bool special = path[0] == ':' || path[0] == '\0' || strncmp(path, "file:", 5) == 0;
    snprintf(name, size, "%s%s", special ? "./" : "", path);
}

static sqlite3 *keep_if(bool sound, sqlite3 *database)
{
    if (!sound) {
        sqlite3_close(database);
        return NULL;
    }
    return database;
}

// Players swap saves, so nothing in a file may run: no trigger, view or function in a schema.
static sqlite3 *connect(const char *path, sward_error *error)
{
    char name[FILENAME_MAX] = "";
    if (path) {
        sward_database_name(path, name, sizeof name);
    }
    sqlite3 *database = NULL;
    int result =
        sqlite3_open_v2(name, &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_FULLMUTEX, NULL);
    if (result == SQLITE_OK) {
        sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
        sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
        sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
        sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
        sqlite3_busy_timeout(database, BUSY_MILLISECONDS);
    }
    return keep_if(sward_database_check(database, result, error), database);
}

static bool check_format(sqlite3 *database, sward_error *error)
{
    int64_t application;
    int64_t format;
    if (!sward_database_ask(database, "PRAGMA application_id", &application, 1, error) ||
        !sward_database_ask(database, "PRAGMA user_version", &format, 1, error)) {
        return false;
    }
    if (application != APPLICATION_ID || format < 1) {
        return sward_database_check(database, SQLITE_NOTADB, error);
    }
    return format <= SWARD_WORLD_FORMAT ||
           SWARD_FAIL(error, SWARD_ERROR_UNSUPPORTED,
                      "the world is in format %lld, but Sward " SWARD_VERSION
                      " reads up to format %d: use a newer Sward",
                      (long long)format, SWARD_WORLD_FORMAT);
}

sqlite3 *sward_database_open(const char *path, sward_error *error)
{
    sqlite3 *database = connect(path, error);
    return keep_if(database && check_format(database, error), database);
}

sqlite3 *sward_database_create(const char *path, sward_error *error)
{
    // Small pages waste little on small chunks. A draft that fails is thrown away, so its journal
    // need not outlive the process.
    static const char tables[] =
        "PRAGMA page_size = 1024; PRAGMA journal_mode = MEMORY; BEGIN;"
        "PRAGMA application_id = " TEXT(APPLICATION_ID) "; PRAGMA user_version = " TEXT(
            SWARD_WORLD_FORMAT) ";"
                                "CREATE TABLE world(saves INTEGER NOT NULL, description BLOB NOT "
                                "NULL);"
                                "CREATE TABLE assets(number INTEGER PRIMARY KEY, bytes BLOB NOT "
                                "NULL);"
                                "CREATE TABLE chunks(map INTEGER, x INTEGER, z INTEGER, bytes BLOB "
                                "NOT NULL, PRIMARY KEY(map, x, z));";
    sqlite3 *database = connect(path, error);
    return keep_if(database && sward_database_run(database, tables, error), database);
}

// Returns memory from malloc, or NULL.
static uint8_t *compress(const void *bytes, size_t *size, sward_error *error)
{
    uint8_t *stored = sward_allocate_uncleared(&heap, 1 + *size, error);
    if (!stored) {
        return NULL;
    }
    size_t smaller = SIZE_MAX;
    ZSTD_CCtx *context = *size >= LEAST_TO_COMPRESS ? ZSTD_createCCtx() : NULL;
    if (context) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, ZSTD_LEVEL);
        ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, ZSTD_LEAST_MATCH);
        ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
        smaller = ZSTD_compress2(context, stored + 1, *size, bytes, *size);
        ZSTD_freeCCtx(context);
    }
    stored[0] = ZSTD_isError(smaller) ? STORED_PLAIN : STORED_ZSTD;
    if (stored[0] == STORED_PLAIN) {
        memcpy(stored + 1, bytes, *size);
    }
    *size = 1 + (stored[0] == STORED_PLAIN ? *size : smaller);
    return stored;
}

static void *expand(const uint8_t *stored, size_t stored_size, size_t limit, size_t *size,
                    sward_error *error)
{
    unsigned long long whole = ZSTD_CONTENTSIZE_ERROR;
    if (stored && stored_size > 0 && stored[0] <= STORED_ZSTD) {
        whole = stored[0] == STORED_PLAIN ? stored_size - 1
                                          : ZSTD_getFrameContentSize(stored + 1, stored_size - 1);
    }
    if (stored && whole <= limit) {
        *size = (size_t)whole;
        void *bytes = sward_allocate_uncleared(&heap, *size + 1, error);
        if (!bytes || stored[0] == STORED_PLAIN) {
            return bytes ? memcpy(bytes, stored + 1, *size) : NULL;
        }
        if (ZSTD_decompress(bytes, *size, stored + 1, stored_size - 1) == *size) {
            return bytes;
        }
        free(bytes);
    }
    sward_set_error(error, SWARD_ERROR_FILE, "the world file is damaged: a row cannot be expanded");
    return NULL;
}

// Takes the connection's lock, which `finish` gives back. Returns SQLite's result of the first
// step.
static int begin(sqlite3 *database, const char *sql, sward_row_key key, const void *bytes,
                 size_t size, sqlite3_stmt **statement)
{
    sqlite3_mutex_enter(sqlite3_db_mutex(database));
    int result = sqlite3_prepare_v2(database, sql, -1, statement, NULL);
    for (int i = 0; result == SQLITE_OK && i < 3 && i < sqlite3_bind_parameter_count(*statement);
         ++i) {
        result = sqlite3_bind_int64(*statement, i + 1, key.parts[i]);
    }
    if (result == SQLITE_OK && bytes) {
        result = sqlite3_bind_blob64(*statement, 4, bytes, size, SQLITE_STATIC);
    }
    return result == SQLITE_OK ? sqlite3_step(*statement) : result;
}

static void finish(sqlite3 *database, sqlite3_stmt *statement)
{
    sqlite3_finalize(statement);
    sqlite3_mutex_leave(sqlite3_db_mutex(database));
}

bool sward_database_ask(sqlite3 *database, const char *sql, int64_t *numbers, int count,
                        sward_error *error)
{
    sqlite3_stmt *statement;
    bool answered = sward_database_check(
        database, begin(database, sql, (sward_row_key){0}, NULL, 0, &statement), error);
    for (int i = 0; answered && i < count; ++i) {
        numbers[i] = sqlite3_column_int64(statement, i);
    }
    finish(database, statement);
    return answered;
}

bool sward_database_put(sqlite3 *database, const char *sql, sward_row_key key, const void *bytes,
                        size_t size, sward_error *error)
{
    uint8_t *stored = compress(bytes, &size, error);
    if (!stored) {
        return false;
    }
    sqlite3_stmt *statement;
    bool written =
        sward_database_check(database, begin(database, sql, key, stored, size, &statement), error);
    finish(database, statement);
    free(stored);
    return written;
}

bool sward_database_get(sqlite3 *database, const char *sql, sward_row_key key, size_t limit,
                        void **bytes, size_t *size, sward_error *error)
{
    sqlite3_stmt *statement;
    int result = begin(database, sql, key, NULL, 0, &statement);
    bool read = sward_database_check(database, result, error);
    *bytes = NULL;
    if (result == SQLITE_ROW) {
        const uint8_t *stored = sqlite3_column_blob(statement, 0);
        *bytes = expand(stored, (size_t)sqlite3_column_bytes(statement, 0), limit, size, error);
        read = *bytes;
    }
    finish(database, statement);
    return read;
}

bool sward_database_each(sqlite3 *database, const char *sql, size_t limit, sward_row_visitor *visit,
                         void *user, sward_error *error)
{
    sqlite3_stmt *statement;
    int result = begin(database, sql, (sward_row_key){0}, NULL, 0, &statement);
    bool visited = true;
    for (; visited && result == SQLITE_ROW; result = sqlite3_step(statement)) {
        const sward_row_key key = {{sqlite3_column_int64(statement, 0),
                                    sqlite3_column_int64(statement, 1),
                                    sqlite3_column_int64(statement, 2)}};
        const uint8_t *stored = sqlite3_column_blob(statement, 3);
        size_t size;
        void *bytes =
            expand(stored, (size_t)sqlite3_column_bytes(statement, 3), limit, &size, error);
        visited = bytes && visit(key, bytes, size, user, error);
        free(bytes);
    }
    visited = visited && sward_database_check(database, result, error);
    finish(database, statement);
    return visited;
}

bool sward_database_put_chunk(sqlite3 *database, const char *table, sward_row_key key,
                              const sward_chunk *chunk, sward_error *error)
{
    char sql[80];
    snprintf(sql, sizeof sql, "INSERT OR REPLACE INTO %s VALUES(?1, ?2, ?3, ?4)", table);
    void *bytes = sward_allocate_uncleared(
        &heap, sward_chunk_encoded_limit(sward_chunk_describe(chunk).side), error);
    size_t size = bytes ? sward_chunk_encode(chunk, bytes, error) : 0;
    bool written = size && sward_database_put(database, sql, key, bytes, size, error);
    free(bytes);
    return written;
}
