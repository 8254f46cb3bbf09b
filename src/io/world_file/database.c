#include "io/world_file/database.h"

#include "base/error.h"
#include "base/memory.h"

#include <limits.h>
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
    BUSY_MILLISECONDS = 3000,
    MAX_SQL_BYTES = 16384,
    LEAST_STEPS = 10000000, // That any statement may take.
};

#define WORLD_TABLE "CREATE TABLE world(saves INTEGER NOT NULL, description BLOB NOT NULL)"
#define ASSETS_TABLE "CREATE TABLE assets(number INTEGER PRIMARY KEY, bytes BLOB NOT NULL)"
#define CHUNKS_TABLE                                                                               \
    "CREATE TABLE chunks(map INTEGER, x INTEGER, z INTEGER, bytes BLOB NOT NULL, "                 \
    "PRIMARY KEY(map, x, z))"

static bool refuse_as_damaged(const char *cause, sward_error *error)
{
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "the world file is damaged: %s", cause);
}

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
        return SWARD_FAIL(error, SWARD_ERROR_FILE, SWARD_DISK_IS_FULL);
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
    case SQLITE_INTERRUPT:
        return refuse_as_damaged("it has more rows than it has room for", error);
    default:
        return refuse_as_damaged(sqlite3_errmsg(database), error);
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
        sqlite3_limit(database, SQLITE_LIMIT_SQL_LENGTH, MAX_SQL_BYTES);
        sqlite3_busy_timeout(database, BUSY_MILLISECONDS);
        result = sqlite3_exec(database, "PRAGMA cell_size_check = ON", NULL, NULL, NULL);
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

// A column, an index or a constraint of the file's own could compute anything. The fourth entry is
// the index of the chunks' key. Other tables are never read.
static bool check_tables(sqlite3 *database, sward_error *error)
{
    static const char as_made[] =
        "SELECT count(*) = 4 AND count(sql) = 3 AND sum(sql IN ('" WORLD_TABLE "', '" ASSETS_TABLE
        "', '" CHUNKS_TABLE "')) = 3 FROM sqlite_schema "
        "WHERE lower(tbl_name) IN ('world', 'assets', 'chunks')";
    int64_t sound;
    return sward_database_ask(database, as_made, &sound, 1, error) &&
           (sound || refuse_as_damaged("its tables are not a world's", error)) &&
           sward_database_ask(database, "SELECT count(saves) = 1 AND max(saves) < 1e18 FROM world",
                              &sound, 1, error) &&
           (sound || refuse_as_damaged("it must describe one world", error));
}

sqlite3 *sward_database_open(const char *path, sward_error *error)
{
    sqlite3 *database = connect(path, error);
    return keep_if(database && check_format(database, error) && check_tables(database, error),
                   database);
}

sqlite3 *sward_database_create(const char *path, sward_error *error)
{
    // Small pages waste little on small chunks. A draft that fails is thrown away, so its journal
    // need not outlive the process.
    static const char tables[] =
        "PRAGMA page_size = 1024; PRAGMA journal_mode = MEMORY; BEGIN;"
        "PRAGMA application_id = " TEXT(APPLICATION_ID) "; PRAGMA user_version = " TEXT(
            SWARD_WORLD_FORMAT) ";" WORLD_TABLE ";" ASSETS_TABLE ";" CHUNKS_TABLE;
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
    if (whole > limit && whole < ZSTD_CONTENTSIZE_ERROR) {
        sward_set_error(error, SWARD_ERROR_FILE,
                        "a row of the world file has %llu bytes, past the limit of %zu", whole,
                        limit);
        return NULL;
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
    refuse_as_damaged("a row cannot be expanded", error);
    return NULL;
}

static int give_up(void *user)
{
    (void)user;
    return 1;
}

// Pages that point to one page many times over make a small file endless. A query of a sound file
// takes fewer steps than it has bytes.
static void limit_steps(sqlite3 *database)
{
    sqlite3_file *file = NULL;
    sqlite3_int64 bytes = 0;
    sqlite3_file_control(database, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (file && file->pMethods) {
        file->pMethods->xFileSize(file, &bytes);
    }
    sqlite3_progress_handler(database, bytes < INT_MAX / 8 ? LEAST_STEPS + 4 * (int)bytes : INT_MAX,
                             give_up, NULL);
}

// Takes the connection's lock, which `finish` gives back. Returns SQLite's result of the first
// step.
static int begin(sqlite3 *database, const char *sql, sward_row_key key, const void *bytes,
                 size_t size, sqlite3_stmt **statement)
{
    sqlite3_mutex_enter(sqlite3_db_mutex(database));
    limit_steps(database);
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
    sqlite3_progress_handler(database, 0, NULL, NULL);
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
