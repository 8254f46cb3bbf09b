// One row of a world file, as it is before compression: the description, an asset, a chunk, trees
// or scars. An input is the number of a file and its table, the row's key, and its bytes.
#include "exercise.h"

#include "base/bytes.h"
#include "io/world_file/database.h"

#include <stdio.h>

static const char path[] = "input.sward";
static const struct {
    const char *list, *put;
} tables[] = {
    {"SELECT 0, 0, 0, description FROM world", "UPDATE world SET description = ?4"},
    {"SELECT number, 0, 0, bytes FROM assets", "REPLACE INTO assets VALUES(?1, ?4)"},
    {"SELECT map, x, z, bytes FROM chunks", "REPLACE INTO chunks VALUES(?1, ?2, ?3, ?4)"},
};

// The second has no trees, which take long to make.
static struct {
    uint8_t *bytes;
    size_t size;
} files[2];

enum {
    PLACES = LENGTH(files) * LENGTH(tables)
};

static bool add_row(sward_row_key key, const void *bytes, size_t size, void *place,
                    sward_error *error)
{
    sward_writer seed = {.allocator = &(sward_allocator){0}};
    sward_write_number(&seed, *(size_t *)place);
    for (size_t i = 0; i < LENGTH(key.parts); ++i) {
        sward_write_signed(&seed, key.parts[i]);
    }
    sward_write_bytes(&seed, bytes, size);
    add_seed(seed.bytes, seed.size);
    free(seed.bytes);
    return true;
}

static sqlite3 *open_copy(size_t place)
{
    put_file(path, files[place / LENGTH(tables)].bytes, files[place / LENGTH(tables)].size);
    sqlite3 *database = sward_database_open(path, NULL);
    assert_true(database && sward_database_run(database, "PRAGMA synchronous = OFF", NULL));
    return database;
}

// Small chunks are quick to load. The maps then start blank.
static void shrink_chunks(void)
{
    static const char small[] = "\"chunk_side\":16,\"baked\":false";
    sqlite3 *database = sward_database_open(path, NULL);
    char *text;
    size_t size;
    assert_true(sward_database_get(database, "SELECT description FROM world", (sward_row_key){0},
                                   1 << 20, (void **)&text, &size, NULL));
    text[size] = '\0';
    for (char *key = text; (key = strstr(key, "\"chunk_side\":256"));) {
        memset(key, ' ', strcspn(key, "}"));
        memcpy(key, small, sizeof small - 1);
    }
    assert_true(sward_database_put(database, tables->put, (sward_row_key){0}, text, size, NULL) &&
                sward_database_run(database, "DELETE FROM chunks WHERE map < 1000", NULL));
    free(text);
    sqlite3_close(database);
}

static void make_file(size_t number)
{
    sward_scene scene = *sample_scene();
    const sward_scene_species grasses[] = {scene.species[0], scene.species[2], scene.species[3]};
    if (number == 1) {
        scene.species = grasses;
        scene.species_count = LENGTH(grasses);
    }
    remove(path);
    assert_true(sward_bake(&scene, path, NULL, NULL));
    shrink_chunks();
    sward_world_file *file = open_world_file(path);
    for (int move = 0; move < SAMPLE_MOVES; ++move) {
        make_move(sward_world_file_world(file), move, NULL);
    }
    assert_true(sward_world_file_save(file, NULL));
    sward_world_file_close(file);
    files[number].bytes = get_file(path, &files[number].size);
}

void fuzz_prepare(void)
{
    make_file(0);
    make_file(1);
    for (size_t place = 0; place < PLACES; ++place) {
        sqlite3 *database = open_copy(place);
        assert_true(sward_database_each(database, tables[place % LENGTH(tables)].list, 1 << 20,
                                        add_row, &place, NULL));
        sqlite3_close(database);
    }
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    sward_reader input = sward_reader_of(bytes, size);
    const size_t place = (size_t)sward_take_number(&input, PLACES - 1);
    sward_row_key key;
    for (size_t i = 0; i < LENGTH(key.parts); ++i) {
        key.parts[i] = sward_take_signed(&input, INT64_MAX);
    }
    if (input.failed) {
        return;
    }
    sqlite3 *database = open_copy(place);
    assert_true(sward_database_put(database, tables[place % LENGTH(tables)].put, key, input.next,
                                   sward_reader_left(&input), NULL));
    sqlite3_close(database);
    exercise_file(path);
}
