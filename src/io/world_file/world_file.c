// An open world file: the provider of its world's maps, and saving.
//
// A chunk that the world stores goes to a temporary table. Only a save moves that table into the
// file, in one transaction, so the file always holds the state of one moment.
#include "io/world_file/bake.h"

#include "base/error.h"
#include "base/memory.h"
#include "ground/chunk.h"
#include "io/system.h"
#include "io/world_file/scar_rows.h"
#include "io/world_file/tree_rows.h"
#include "io/write_file.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AT_KEY " WHERE map = ?1 AND x = ?2 AND z = ?3"

static const sward_allocator heap = {0};

typedef struct open_map {
    sward_world_file *file;
    uint32_t index;
    void *overview;
} open_map;

struct sward_world_file {
    char path[FILENAME_MAX]; // Empty for a file with no name.
    sqlite3 *database;
    sward_description description;
    sward_world *world;
    int64_t saves; // That the file had when it was opened, or last saved from here.
    sward_scar_ledger scars;
    open_map maps[1 + SWARD_MAX_SPECIES];
};

static bool blame_file(const sward_world_file *file, bool succeeded, sward_error *error)
{
    if (!succeeded && file->path[0]) {
        sward_prefix_error(error, "%s", file->path);
    }
    return succeeded;
}

static bool check_no_other_save(sward_world_file *file, sward_error *error)
{
    int64_t saves;
    sqlite3_mutex_enter(sqlite3_db_mutex(file->database));
    bool alone =
        sward_database_ask(file->database, "SELECT saves FROM world", &saves, 1, error) &&
        (saves == file->saves ||
         SWARD_FAIL(error, SWARD_ERROR_EXISTS, "another program has saved it since it was opened"));
    sqlite3_mutex_leave(sqlite3_db_mutex(file->database));
    return alone;
}

// Gives encoded bytes from malloc, which are of the save that was opened.
static bool read_chunk(const open_map *map, const char *sql, sward_row_key key, void **bytes,
                       size_t *size, sward_error *error)
{
    const sward_stored_map *stored = &map->file->description.maps[map->index];
    size_t limit = sward_chunk_encoded_limit(stored->desc.chunk_side);
    if (!sward_database_get(map->file->database, sql, key, limit, bytes, size, error) ||
        !check_no_other_save(map->file, error)) {
        return false;
    }
    if (*bytes) {
        return true;
    }
    if (stored->baked) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "the world file is damaged: a chunk is missing");
    }
    sward_chunk blank;
    sward_uniform_chunk(stored->desc.chunk_side, stored->desc.type,
                        sward_wide_blank(stored->desc.type), &heap, &blank, NULL);
    *bytes = sward_allocate_uncleared(&heap, limit, error);
    return *bytes && (*size = sward_chunk_encode(&blank, *bytes, error));
}

static sward_answer load_chunk(sward_request *request, void *user, sward_error *error)
{
    static const char newest[] =
        "SELECT bytes FROM edits" AT_KEY " UNION ALL SELECT bytes FROM chunks" AT_KEY
        " AND NOT EXISTS (SELECT 1 FROM edits" AT_KEY ")";
    const open_map *map = user;
    void *bytes = NULL;
    size_t size;
    bool given = read_chunk(map, newest,
                            (sward_row_key){{map->index + 1, request->chunk[0], request->chunk[1]}},
                            &bytes, &size, error) &&
                 sward_request_give_encoded(request, bytes, size, error);
    free(bytes);
    return blame_file(map->file, given, error) ? SWARD_ANSWER_READY : SWARD_ANSWER_FAILED;
}

static bool store_chunk(const int32_t chunk[2], const sward_chunk *samples, void *user,
                        sward_error *error)
{
    const open_map *map = user;
    const sward_row_key key = {{map->index + 1, chunk[0], chunk[1]}};
    return blame_file(map->file,
                      sward_database_put_chunk(map->file->database, "edits", key, samples, error),
                      error);
}

static bool open_world(sward_world_file *file, const sward_world_desc *desc, sward_error *error)
{
    static const char edits[] = "CREATE TEMP TABLE edits(map, x, z, bytes, PRIMARY KEY(map, x, z))";
    if (!sward_check_given(desc, "the world description", error) ||
        !sward_database_run(file->database, edits, error) ||
        !sward_database_ask(file->database, "SELECT saves FROM world", &file->saves, 1, error) ||
        !sward_description_read(file->database, desc->memory_limit, &file->description, error)) {
        return false;
    }
    file->world = sward_description_create_world(&file->description, *desc, error);
    bool opened = file->world;
    for (uint32_t i = 0; opened && i < file->description.map_count; ++i) {
        sward_map_desc map = file->description.maps[i].desc;
        file->maps[i] = (open_map){file, i, NULL};
        map.provider = (sward_provider){load_chunk, NULL, store_chunk, &file->maps[i]};
        opened = sward_world_set_map(file->world, (sward_map_id){i + 1}, &map, error);
    }
    if (opened) {
        file->world->filed_maps = file->description.map_count;
        file->world->file_load = load_chunk;
    }
    return opened && sward_restore_tree_rows(file->database, file->world, error) &&
           sward_restore_scar_rows(file->database, file->world, &file->scars, error) &&
           check_no_other_save(file, error);
}

static sward_world_file *keep_if(bool opened, sward_world_file *file, sward_error *error)
{
    if (file && !blame_file(file, opened, error)) {
        sward_world_file_close(file);
        return NULL;
    }
    return file;
}

sward_world_file *sward_world_file_open(const char *path, const sward_world_desc *desc,
                                        sward_error *error)
{
    sward_world_file *file = sward_check_given(path, "the path", error)
                                 ? sward_allocate(&heap, sizeof *file, error)
                                 : NULL;
    if (file) {
        snprintf(file->path, sizeof file->path, "%s", path);
        file->database = sward_database_open(path, error);
    }
    return keep_if(file && file->database && open_world(file, desc, error), file, error);
}

sward_world_file *sward_world_file_open_scene(const sward_scene *scene,
                                              const sward_world_desc *desc, sward_error *error)
{
    sward_world_file *file = sward_allocate(&heap, sizeof *file, error);
    if (file) {
        file->database = sward_database_create(NULL, error);
    }
    return keep_if(file && file->database &&
                       sward_bake_into(file->database, scene, &(sward_bake_desc){0}, error) &&
                       open_world(file, desc, error),
                   file, error);
}

void sward_world_file_close(sward_world_file *file)
{
    if (!file) {
        return;
    }
    sward_world_destroy(file->world);
    sward_scene_destroy((sward_scene *)file->description.scene);
    sqlite3_close(file->database);
    for (size_t i = 0; i < SWARD_COUNT_OF(file->maps); ++i) {
        free(file->maps[i].overview);
    }
    free(file);
}

sward_world *sward_world_file_world(const sward_world_file *file)
{
    return file->world;
}

const sward_scene *sward_world_file_scene(const sward_world_file *file)
{
    return file->description.scene;
}

// Species that a game has added are its own to add again, and so are their trees.
static bool gather_edits(sward_world_file *file, sward_error *error)
{
    return sward_world_flush(file->world, error) &&
           blame_file(file,
                      sward_put_tree_rows(file->database, "edits", file->world,
                                          file->description.map_count - 1, error) &&
                          sward_put_scar_rows(file->database, file->world, &file->scars, error),
                      error);
}

static bool commit_edits(sward_world_file *file, sward_error *error)
{
    return sward_database_run(file->database, "BEGIN IMMEDIATE", error) &&
           check_no_other_save(file, error) &&
           sward_database_run(file->database,
                              "INSERT OR REPLACE INTO chunks SELECT * FROM edits; UPDATE world SET "
                              "saves = saves + 1; COMMIT",
                              error);
}

// The lock keeps tasks' stores out of the transaction, which might be rolled back.
bool sward_world_file_save(sward_world_file *file, sward_error *error)
{
    if (!gather_edits(file, error)) {
        return false;
    }
    int64_t edits;
    sqlite3_mutex_enter(sqlite3_db_mutex(file->database));
    bool saved =
        sward_database_ask(file->database, "SELECT count(*) FROM edits", &edits, 1, error) &&
        (edits == 0 || commit_edits(file, error));
    file->saves += saved && edits > 0;

    // If the table cannot be emptied, the next save only writes the same chunks again.
    sward_database_run(file->database, saved ? "DELETE FROM edits" : "ROLLBACK", NULL);
    sqlite3_mutex_leave(sqlite3_db_mutex(file->database));
    return blame_file(file, saved, error);
}

// A draft that is cut off is thrown away, so it keeps no journal on the disk.
static bool copy_saved(sqlite3 *source, const char *name, sward_error *error)
{
    sqlite3 *copy = NULL;
    int result = sqlite3_open_v2(name, &copy, SQLITE_OPEN_READWRITE, NULL);
    result = result == SQLITE_OK
                 ? sqlite3_exec(copy, "PRAGMA journal_mode = MEMORY", NULL, NULL, NULL)
                 : result;
    sqlite3_backup *backup =
        result == SQLITE_OK ? sqlite3_backup_init(copy, "main", source, "main") : NULL;
    result = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy);
    sqlite3_backup_finish(backup);
    bool copied = sward_database_check(copy, result, error);
    sqlite3_close(copy);
    return copied;
}

static bool fill_copy(const char *draft, void *user, sward_error *error)
{
    sqlite3 *source = ((sward_world_file *)user)->database;
    char name[FILENAME_MAX];
    sward_database_name(draft, name, sizeof name);
    char *add_edits = sqlite3_mprintf(
        "ATTACH %Q AS copy; PRAGMA copy.journal_mode = MEMORY;"
        "INSERT OR REPLACE INTO copy.chunks SELECT * FROM edits;"
        "UPDATE copy.world SET saves = saves + 1 WHERE EXISTS (SELECT 1 FROM edits)",
        name);
    sqlite3_mutex_enter(sqlite3_db_mutex(source));
    bool copied = sward_database_check(source, add_edits ? SQLITE_OK : SQLITE_NOMEM, error) &&
                  copy_saved(source, name, error) && sward_database_run(source, add_edits, error);
    sward_database_run(source, "DETACH copy", NULL);
    sqlite3_mutex_leave(sqlite3_db_mutex(source));
    sqlite3_free(add_edits);
    return copied;
}

static bool is_open_at(const sward_world_file *file, const char *path)
{
    int moved = 0;
    sqlite3_file_control(file->database, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    char *own = sward_follow_links(sqlite3_db_filename(file->database, "main"));
    char *other = path ? sward_follow_links(path) : NULL;
    bool same = !moved && own && other && strcmp(own, other) == 0;
    free(own);
    free(other);
    return same;
}

bool sward_world_file_save_copy(sward_world_file *file, const char *path,
                                const sward_bake_desc *desc, sward_error *error)
{
    // Replacing the open file would leave later saves nowhere to go.
    if (is_open_at(file, path)) {
        return sward_world_file_save(file, error);
    }
    return gather_edits(file, error) &&
           sward_replace_world_file(path, desc, fill_copy, file, error);
}

bool sward_world_file_describe(sward_world_file *file, sward_world_file_info *info,
                               sward_error *error)
{
    static const char totals[] =
        "SELECT count(*), sum(length(bytes) * (map = 1)), sum(length(bytes) * (map > 1)) "
        "FROM chunks WHERE map > 0 AND map < " SWARD_FIRST_TREE_MAP;
    int64_t numbers[3];
    if (!blame_file(file, sward_database_ask(file->database, totals, numbers, 3, error), error)) {
        return false;
    }
    *info = (sward_world_file_info){SWARD_WORLD_FORMAT, (uint64_t)file->saves, (uint64_t)numbers[0],
                                    (uint64_t)numbers[1], (uint64_t)numbers[2]};
    return true;
}

static bool add_to_overview(const open_map *map, const sward_overview *overview, int32_t x,
                            int32_t z, sward_error *error)
{
    static const char saved[] = "SELECT bytes FROM chunks" AT_KEY;
    const sward_values *values = &overview->values;
    const int64_t number = map->index + 1;
    int32_t side = (int32_t)map->file->description.maps[map->index].desc.chunk_side;
    void *bytes = NULL;
    size_t size;
    sward_chunk *chunk =
        read_chunk(map, saved, (sward_row_key){{overview->stride > 1 ? -number : number, x, z}},
                   &bytes, &size, error)
            ? sward_chunk_decode(bytes, size, NULL, error)
            : NULL;
    bool fits = chunk && ((chunk->type == values->type && sward_chunk_side(chunk) == side) ||
                          SWARD_FAIL(error, SWARD_ERROR_FILE,
                                     "the world file is damaged: a chunk does not fit its map"));
    sward_rect all = sward_rect_at(0, 0, (int32_t)values->columns, (int32_t)values->rows);
    sward_rect part = sward_rect_overlap(all, sward_rect_at(x * side, z * side, side, side));
    for (int32_t row = part.low[1]; fits && row < part.high[1]; ++row) {
        size_t first = sward_rect_index(all, values->columns, part.low[0], row);
        sward_chunk_read_row(chunk, row - part.low[1], sward_rect_side(part, 0),
                             (char *)map->overview + first * sward_value_size(values->type));
    }
    sward_chunk_destroy(chunk);
    free(bytes);
    return fits;
}

bool sward_world_file_overview(sward_world_file *file, sward_map_id map, sward_overview *overview,
                               sward_error *error)
{
    if (!sward_check_ranges(
            &(sward_range_check){"the map's number", map.number, 1, file->description.map_count}, 1,
            error)) {
        return false;
    }
    open_map *open = &file->maps[map.number - 1];
    const sward_map_desc *desc = &file->description.maps[map.number - 1].desc;
    uint32_t stride = sward_overview_stride(desc);
    sward_values values = {NULL, desc->type, sward_overview_side(desc->columns, stride),
                           sward_overview_side(desc->rows, stride), 0};
    free(open->overview);
    values.data = open->overview =
        sward_allocate(&heap, sward_value_size(desc->type) * values.columns * values.rows, error);
    *overview = (sward_overview){values, stride};

    bool read = values.data;
    for (uint32_t z = 0; read && z * desc->chunk_side < values.rows; ++z) {
        for (uint32_t x = 0; read && x * desc->chunk_side < values.columns; ++x) {
            read = add_to_overview(open, overview, (int32_t)x, (int32_t)z, error);
        }
    }
    return blame_file(file, read, error);
}
