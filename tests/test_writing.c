// Replacing files. It needs none of sward-io's libraries, so cross builds run it too.
#include "support.h"

#include "io/system.h"
#include "io/write_file.h"
#include <sward/io.h>

#ifdef _WIN32
static const char nowhere[] = "NUL";
#else
static const char nowhere[] = "/dev/null";
#endif

// In no one code page of Windows.
static const char path[] = "pr\xc3\xa9-\xe8\x8d\x89.txt";

static void assert_holds(const char *text)
{
    char found[16] = "";
    FILE *file = sward_open_file(path, SWARD_READ);
    assert_non_null(file);
    assert_int_equal(fread(found, 1, sizeof found - 1, file), strlen(text));
    fclose(file);
    assert_string_equal(found, text);
}

static int start_with_a_file(void **state)
{
    return sward_write_file(path, "old\n", 4, NULL) ? 0 : -1;
}

static int remove_the_file(void **state)
{
    sward_remove_file(path);
    return sward_look_at(path) == SWARD_ENTRY_NONE ? 0 : -1;
}

static void a_file_is_replaced_whole_or_left_alone(void **state)
{
    sward_output kept;
    sward_output dropped;
    assert_true(sward_open_output(path, &kept));
    assert_true(sward_open_output(path, &dropped));
    assert_string_not_equal(kept.draft.path, dropped.draft.path);
    fputs("newer\n", kept.file);
    assert_false(sward_close_output(&dropped, false));
    assert_holds("old\n");
    assert_true(sward_close_output(&kept, true));
    assert_holds("newer\n");
    assert_int_equal(sward_look_at(kept.draft.path), SWARD_ENTRY_NONE);
    assert_int_equal(sward_look_at(dropped.draft.path), SWARD_ENTRY_NONE);
}

static void the_draft_of_a_killed_writer_is_cleared_away(void **state)
{
    char draft[FILENAME_MAX];
    snprintf(draft, sizeof draft, "%s.0.part", path);
    FILE *left = sward_open_file(draft, SWARD_WRITE);
    fputs("half of something longer", left);
    fclose(left);
    assert_true(sward_write_file(path, "new\n", 4, NULL));
    assert_holds("new\n");
    assert_int_equal(sward_look_at(draft), SWARD_ENTRY_NONE);
}

// Only Windows minds.
static void a_file_that_is_open_is_replaced_or_said_to_be_open(void **state)
{
    sward_error error;
    FILE *reader = sward_open_file(path, SWARD_READ);
    const bool written = sward_write_file(path, "new\n", 4, &error);
    fclose(reader);
    assert_holds(written ? "new\n" : "old\n");
    if (!written) {
        assert_error(&error, SWARD_ERROR_FILE, "has it open");
    }
}

static void only_plain_files_are_replaced(void **state)
{
    assert_int_equal(sward_look_at(path), SWARD_ENTRY_FILE);
    assert_int_equal(sward_look_at("."), SWARD_ENTRY_OTHER);
    assert_int_equal(sward_look_at(nowhere), SWARD_ENTRY_OTHER);
    assert_false(sward_write_file(".", "", 0, NULL));
    assert_false(sward_write_file("no/such/folder", "", 0, NULL));
}

static void a_file_is_known_by_any_spelling(void **state)
{
    char other[FILENAME_MAX];
    snprintf(other, sizeof other, "./%s", path);
    assert_true(sward_is_same_file(path, other));
    assert_false(sward_is_same_file(path, "."));
}

static void places_past_4_gb_can_be_reached(void **state)
{
    const int64_t place = (int64_t)5 << 30;
    FILE *file = sward_open_file(path, SWARD_READ);
    assert_int_equal(sward_seek(file, 0, SEEK_END), 4);
    assert_int_equal(sward_seek(file, place, SEEK_SET), place);
    fclose(file);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, start_with_a_file, remove_the_file)
    const struct CMUnitTest tests[] = {
        TEST(a_file_is_replaced_whole_or_left_alone),
        TEST(the_draft_of_a_killed_writer_is_cleared_away),
        TEST(a_file_that_is_open_is_replaced_or_said_to_be_open),
        TEST(only_plain_files_are_replaced),
        TEST(a_file_is_known_by_any_spelling),
        TEST(places_past_4_gb_can_be_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
