// World files of format 1, which every version must open whole. Never write them again.
#include "disk.h"
#include "sample.h"

#include "io/world_file/database.h"

#include <jansson.h>
#include <stdio.h>

static const char stored[] = "stored.sward";
static const char rewritten[] = "rewritten.sward";

static sward_world_file *open_fixture(const char *name, const char *copy)
{
    size_t size;
    uint8_t *bytes = read_fixture(name, &size);
    put_file(copy, bytes, size);
    free(bytes);
    return open_world_file(copy);
}

static void *get_row(const char *path, const char *sql, int64_t number, size_t *size)
{
    void *bytes;
    sqlite3 *database = sward_database_open(path, NULL);
    assert_true(
        sward_database_get(database, sql, (sward_row_key){{number}}, 1 << 20, &bytes, size, NULL) &&
        bytes);
    sqlite3_close(database);
    return bytes;
}

static json_t *description_of(const char *path)
{
    size_t size;
    char *text = get_row(path, "SELECT description FROM world", 0, &size);
    json_t *root = json_loadb(text, size, 0, NULL);
    free(text);
    return root;
}

static void assert_same_asset(json_t *old, json_t *new)
{
    static const char sql[] = "SELECT bytes FROM assets WHERE number = ?1";
    size_t sizes[2];
    void *bytes[] = {get_row(stored, sql, json_integer_value(old), &sizes[0]),
                     get_row(rewritten, sql, json_integer_value(new), &sizes[1])};
    assert_true(sizes[0] == sizes[1] && memcmp(bytes[0], bytes[1], sizes[0]) == 0);
    free(bytes[0]);
    free(bytes[1]);
}

// A later version may add keys. Returns how many values there were.
// NOLINTNEXTLINE(misc-no-recursion)
static int assert_kept(const char *key, json_t *old, json_t *new)
{
    int count = 0;
    assert_int_equal(json_array_size(new), json_array_size(old));
    for (size_t i = 0; i < json_array_size(old); ++i) {
        count += assert_kept(key, json_array_get(old, i), json_array_get(new, i));
    }
    for (void *at = json_object_iter(old); at; at = json_object_iter_next(old, at)) {
        const char *inner = json_object_iter_key(at);
        count += assert_kept(inner, json_object_iter_value(at), json_object_get(new, inner));
    }
    if (json_is_array(old) || json_is_object(old)) {
        return count;
    }
    if (strstr("asset vertices indices positions", key) && json_is_integer(old)) {
        assert_same_asset(old, new);
    } else if (!json_equal(old, new)) {
        fail_msg("\"%s\" has changed", key);
    }
    return 1;
}

// Whatever the opened scene lacked would be missing when it is written again.
static void every_value_and_asset_of_their_scenes_is_read(void **state)
{
    static const char *const names[] = {"worlds/format-1.sward", "worlds/format-1-fire.sward",
                                        "worlds/format-1-trees.sward",
                                        "faults/format-1-played.sward"};
    for (size_t i = 0; i < LENGTH(names); ++i) {
        sward_error error;
        sward_world_file *file = open_fixture(names[i], stored);
        sward_scene scene = *sward_world_file_scene(file);
        scene.ground.source.values = (sward_values){(float[4]){0}, SWARD_VALUE_HEIGHT, 2, 2, 0};
        remove(rewritten);
        assert_done(sward_bake(&scene, rewritten, NULL, &error), &error);
        sward_world_file_close(file);
        json_t *roots[] = {description_of(stored), description_of(rewritten)};

        // A bake works out an extent that was not given.
        if (scene.ground.source.area.extent[0] == 0) {
            json_object_del(json_object_get(json_object_get(roots[0], "scene"), "ground"),
                            "extent");
        }
        assert_between(assert_kept("scene", json_object_get(roots[0], "scene"),
                                   json_object_get(roots[1], "scene")),
                       50, 1000);
        json_decref(roots[0]);
        json_decref(roots[1]);
    }
}

// It is the sample after all its moves, so it has a row of every kind.
static void a_saved_game_has_all_that_its_player_did(void **state)
{
    const uint64_t as_saved = 5828827479529u;
    sward_world_file *file = open_fixture("faults/format-1-played.sward", stored);
    sward_world *world = sward_world_file_world(file);
    assert_int_equal(digest_of_state(world), as_saved);

    // It still knows what was baked and what was changed, so it can bring the base up to date.
    sward_error error;
    sward_changes changes;
    sward_world_file *base = open_fixture("faults/format-1-baked.sward", "base.sward");
    assert_done(sward_world_take_changes(world, (sward_mark){0}, &changes, &error) &&
                    sward_world_apply_changes(sward_world_file_world(base), changes.bytes,
                                              changes.size, NULL, &error),
                &error);
    assert_int_equal(digest_of_state(sward_world_file_world(base)), as_saved);
    sward_world_file_close(base);
    sward_world_file_close(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_and_asset_of_their_scenes_is_read),
        cmocka_unit_test(a_saved_game_has_all_that_its_player_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
