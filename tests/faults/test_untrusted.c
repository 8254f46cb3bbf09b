// World files and changes that mean harm, and what the fuzzers have found.
#include "disk.h"
#include "sample.h"
#include "woods.h"

#include "io/world_file/database.h"

#include <stdio.h>

static const char path[] = "untrusted.sward";

static int bake_fresh(void **state)
{
    remove(path);
    bake_sample(path);
    return 0;
}

static void assert_refused(sward_status status, const char *words)
{
    sward_error error;
    sward_world_desc desc = sward_default_world_desc();
    desc.memory_limit = 16 << 20;
    assert_null(sward_world_file_open(path, &desc, &error));
    assert_error(&error, status, words);
    assert_error(&error, status, path);
}

static void put_row(const char *sql, sward_row_key key, const void *bytes, size_t size)
{
    sqlite3 *database = sward_database_open(path, NULL);
    assert_true(sward_database_put(database, sql, key, bytes, size, NULL));
    sqlite3_close(database);
}

// The item comes so many times between the start and the end.
static void describe(const char *start, const char *item, size_t count, const char *end)
{
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendall(text, start);
    for (size_t i = 0; i < count; ++i) {
        sqlite3_str_appendf(text, "%s%s", i ? "," : "", item);
    }
    sqlite3_str_appendall(text, end);
    put_row("UPDATE world SET description = ?4", (sward_row_key){0}, sqlite3_str_value(text),
            (size_t)sqlite3_str_length(text));
    sqlite3_free(sqlite3_str_finish(text));
}

static void put_blank_asset(size_t size)
{
    void *zeros = calloc(size, 1);
    put_row("REPLACE INTO assets VALUES(1, ?4)", (sward_row_key){0}, zeros, size);
    free(zeros);
}

#define MAP(type) "{\"spacing\":[1,1],\"chunk_side\":16,\"type\":\"" type "\"}"
#define TWO_MAPS "\"maps\":[" MAP("height") "," MAP("density8") "]"

static void nothing_in_a_schema_is_run(void **state)
{
    static const char *const changes[] = {
        "CREATE TRIGGER wipe AFTER UPDATE ON World BEGIN DELETE FROM chunks; END",
        "ALTER TABLE assets RENAME TO old; CREATE VIEW assets AS SELECT * FROM old",
        "ALTER TABLE chunks ADD COLUMN large AS (zeroblob(999999999))",
        "CREATE INDEX slow ON chunks(hex(zeroblob(999999999))) WHERE map = 3001",
        "DROP TABLE assets; CREATE VIRTUAL TABLE assets USING fts5(number, bytes)",
        "INSERT INTO world SELECT * FROM world",
        "UPDATE world SET saves = 9223372036854775807",
    };
    for (size_t i = 0; i < LENGTH(changes); ++i) {
        bake_fresh(state);
        run_sql(path, changes[i]);
        assert_refused(SWARD_ERROR_FILE, "damaged");
    }

    bake_fresh(state);
    run_sql(path, "CREATE TABLE inventory(item); CREATE INDEX items ON inventory(item); ANALYZE");
    sward_world_file_close(open_world_file(path));
}

// Each of the pages that are put above the table's own points a hundred times to the next.
static void a_table_with_a_million_million_rows_is_not_read_through(void **state)
{
    enum {
        PAGE = 1024,
        LEVELS = 6,
        POINTERS = 100,
        CELL = PAGE - 5 * POINTERS
    };
    size_t size;
    describe("{}", "", 0, "");
    uint8_t *old = get_file(path, &size);
    uint8_t *bytes = memcpy(calloc(size + (size_t)LEVELS * PAGE, 1), old, size);
    memcpy(bytes + size + (size_t)(LEVELS - 1) * PAGE, bytes + PAGE, PAGE);
    for (size_t level = 0; level < LEVELS; ++level) {
        uint8_t *page = level ? bytes + size + (level - 1) * PAGE : bytes + PAGE;
        const uint8_t next = (uint8_t)(size / PAGE + 1 + level);
        const uint8_t header[] = {5, 0, 0, 0, POINTERS, CELL >> 8, CELL & 255, 0, 0, 0, 0, next};
        memcpy(memset(page, 0, PAGE), header, sizeof header);
        for (size_t i = 0; i < POINTERS; ++i) {
            memcpy(page + sizeof header + 2 * i, header + 5, 2);
        }
        page[CELL + 3] = next;
    }
    bytes[31] += LEVELS; // The number of pages.
    put_file(path, bytes, size + (size_t)LEVELS * PAGE);
    assert_refused(SWARD_ERROR_FILE, "more rows than it has room for");
    free(old);
    free(bytes);
}

static void a_description_names_no_other_file(void **state)
{
    static const char *const species[] = {
        "{\"map\":\"other.png\"}",
        "{\"map\":{\"file\":\"/other.png\"}}",
        "{\"color_map\":\"other.png\"}",
        "{\"model\":\"other.obj\"}",
        "{\"lods\":[\"other.obj\"]}",
        "{\"prototypes\":[{\"card\":\"other.png\"}]}",
        "{\"patches\":[{\"model\":\"other.obj\"}]}",
    };
    for (size_t i = 0; i < LENGTH(species); ++i) {
        describe("{" TWO_MAPS ",\"scene\":{\"species\":[", species[i], 1, "]}}");
        assert_refused(SWARD_ERROR_FILE, i < 2 ? "names another file" : "");
    }
    describe("{" TWO_MAPS ",\"scene\":{\"plants\":\"other.csv\"}}", "", 0, "");
    assert_refused(SWARD_ERROR_FILE, "unknown key");
}

static void a_small_file_cannot_take_more_than_the_memory_limit(void **state)
{
    describe("[", "{}", 200000, "]");
    assert_refused(SWARD_ERROR_FILE, "past the limit");

    put_blank_asset(17 << 20);
    describe("{\"scene\":{\"wind_noise\":{\"asset\":1,\"width\":9999}}}", "", 0, "");
    assert_refused(SWARD_ERROR_FILE, "past the limit");

    // One mesh, used over and over.
    static const char start[] = "{" TWO_MAPS ",\"scene\":{\"species\":[{\"patches\":[";
    static const char patch[] = "{\"positions\":1,\"planting\":\"vertices\"}";
    put_blank_asset(1200000);
    describe(start, patch, 30, "]}]}}");
    assert_refused(SWARD_ERROR_MEMORY, "memory_limit");
    describe(start, patch, 1000, "]}]}}");
    assert_refused(SWARD_ERROR_ARGUMENT, "all the patches' meshes");

    // One tree, with nearly the greatest number.
    bake_fresh(state);
    put_row("INSERT INTO chunks VALUES(?1, ?2, ?3, ?4)", (sward_row_key){{2002, 488000}},
            (uint8_t[28]){0}, 28);
    assert_refused(SWARD_ERROR_MEMORY, "memory_limit");
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup(name, bake_fresh)
    const struct CMUnitTest tests[] = {
        TEST(nothing_in_a_schema_is_run),
        TEST(a_table_with_a_million_million_rows_is_not_read_through),
        TEST(a_description_names_no_other_file),
        TEST(a_small_file_cannot_take_more_than_the_memory_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
