// Every allocation of a whole game fails in turn: opening, playing, saving, sharing and watching.
#include "disk.h"
#include "sample.h"

static const char path[] = "allocation.sward";

typedef struct game {
    counting_allocator counter;
    sward_world_file *file;
    sward_changes changes;
    int failures;
} game;

enum {
    OPEN = -1,
    TAKE = SAMPLE_MOVES,
    SAVE,
    APPLY,
    JOIN,
    WALK,
    WATCH
};

static bool try_step(game *played, int step, sward_error *error)
{
    if (step == OPEN) {
        sward_world_desc desc = sward_default_world_desc();
        desc.allocator = count_allocations(&played->counter);
        return (played->file = sward_world_file_open(path, &desc, error));
    }
    sward_world *world = sward_world_file_world(played->file);
    switch (step) {
    case TAKE:
        return sward_world_take_changes(world, (sward_mark){0}, &played->changes, error);
    case SAVE:
        return sward_world_file_save(played->file, error);
    case APPLY:
        return sward_world_apply_changes(world, played->changes.bytes, played->changes.size, NULL,
                                         error);
    case JOIN:
        return sward_world_add_observer(
                   world, (sward_observer_desc[]){sward_default_observer_desc()}, error)
            .number;
    case WALK:
        return sward_world_add_body(
                   world, (sward_body_desc[]){sward_default_body_desc(SWARD_BODY_BOX)}, error)
            .number;
    case WATCH:
        return sward_world_load(world, INFINITY, error);
    default:
        return make_move(world, step, error);
    }
}

// One that fails must succeed when it is tried again.
static void take_step(game *played, int step)
{
    sward_error error;
    if (!try_step(played, step, &error)) {
        assert_error(&error, SWARD_ERROR_MEMORY, "out of memory");
        assert_int_equal(++played->failures, 1);
        assert_done(try_step(played, step, &error), &error);
    }
}

static void play(game *played)
{
    for (int step = OPEN; step <= SAVE; ++step) {
        take_step(played, step);
    }
}

static void catch_up(game *played)
{
    take_step(played, OPEN);
    take_step(played, APPLY);
}

static void reopen(game *played)
{
    take_step(played, OPEN);
}

// An observer that draws needs windows, trails and impostors.
static void watch(game *played)
{
    take_step(played, OPEN);
    for (int step = JOIN; step <= WATCH; ++step) {
        take_step(played, step);
    }
}

static game expected;
static uint64_t expected_digest;

static int play_unharmed(void **state)
{
    bake_sample(path);
    play(&expected);
    expected_digest = digest_of_state(sward_world_file_world(expected.file));
    return 0;
}

static int quit(void **state)
{
    sward_world_file_close(expected.file);
    return 0;
}

// Returns how many failures were reported. The others were of memory that it can do without.
static int fail_each_from(int first, void (*run)(game *played))
{
    size_t size;
    uint8_t *bytes = get_file(path, &size);
    int failures = 0;
    for (int fail_at = first, calls = first; calls >= fail_at; ++fail_at) {
        game played = {.counter.fail_at = fail_at, .changes = expected.changes};
        put_file(path, bytes, size);
        run(&played);
        calls = played.counter.calls;
        played.counter.fail_at = 0;
        assert_true(digest_of_state(sward_world_file_world(played.file)) == expected_digest);
        sward_world_file_close(played.file);
        assert_int_equal(played.counter.live, 0);
        failures += played.failures;
    }
    free(bytes);
    return failures;
}

// Those of opening the file have a test of their own.
static int fail_each_once_open(void (*run)(game *played))
{
    game opened = {0};
    reopen(&opened);
    sward_world_file_close(opened.file);
    return fail_each_from(opened.counter.calls + 1, run);
}

static void opening_a_saved_game(void **state)
{
    assert_between(fail_each_from(1, reopen), 80, 400);
}

static void playing_and_saving(void **state)
{
    bake_sample(path);
    assert_between(fail_each_once_open(play), 50, 400);
}

static void applying_changes(void **state)
{
    bake_sample(path);
    assert_between(fail_each_once_open(catch_up), 30, 400);
}

static void getting_ready_to_draw(void **state)
{
    assert_between(fail_each_once_open(watch), 20, 400);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, play_unharmed, quit)
    const struct CMUnitTest tests[] = {
        TEST(opening_a_saved_game),
        TEST(playing_and_saving),
        TEST(applying_changes),
        TEST(getting_ready_to_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
