// Saves, copies and bakes that are killed, or that the disk refuses.
#include "disk.h"
#include "sample.h"
#include "woods.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char path[] = "saved.sward";
static const char slot[] = "slot.sward";
static const sward_bake_desc overwrite = {.overwrite = true};

// SQLite's writes come through here. The mishap comes at the step with this number, from 1.
static struct {
    enum {
        KILL,
        FILL
    } mishap;
    int at, steps;
} disk;

static bool is_struck(void)
{
    return ++disk.steps >= disk.at && disk.at > 0;
}

static ssize_t write_or_fail(int file, const void *bytes, size_t size, int64_t offset)
{
    struct stat status;
    fstat(file, &status);
    const bool struck = is_struck();
    if (struck && disk.mishap == KILL) {
        pwrite(file, bytes, size / 2, offset);
        raise(SIGKILL);
    }
    if (struck && offset + (int64_t)size > status.st_size) {
        errno = ENOSPC;
        return -1;
    }
    return pwrite(file, bytes, size, offset);
}

static void kill_if_struck(void)
{
    if (is_struck() && disk.mishap == KILL) {
        raise(SIGKILL);
    }
}

// Removing the journal is what commits a save.
static int unlink_or_fail(const char *name)
{
    kill_if_struck();
    const int result = unlink(name);
    kill_if_struck();
    return result;
}

// In a folder that any user can reach, as one test gives up being root.
static char folder[] = "/tmp/sward-saving-XXXXXX";

static int take_over_the_disk(void **state)
{
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    return !mkdtemp(folder) || chmod(folder, 0777) || chdir(folder) ||
           system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)write_or_fail) ||
           system->xSetSystemCall(system, "unlink", (sqlite3_syscall_ptr)unlink_or_fail);
}

static int remove_the_folder(void **state)
{
    remove(path);
    remove(slot);
    return rmdir(folder);
}

static sward_tree_group plant_many(sward_world *world, uint32_t random)
{
    static sward_tree trees[4000];
    for (size_t i = 0; i < LENGTH(trees); ++i) {
        trees[i] = tree_at(SAMPLE_SIDE * next_random(&random), 45 + 3 * next_random(&random));
        trees[i].vary = SWARD_VARY_ALL;
    }
    sward_tree_group group;
    assert_true(
        sward_world_plant(world, (sward_species_id){2}, trees, LENGTH(trees), &group, NULL));
    return group;
}

// A file with one save, and every kind of edit since.
static struct {
    sward_world_file *file;
    uint64_t saved, edited;
    uint8_t *bytes;
    size_t size;
} game;

static int play(void **state)
{
    disk.at = 0;
    remove(slot);
    bake_sample(path);
    game.file = open_world_file(path);
    sward_world *world = sward_world_file_world(game.file);
    const sward_tree_group old = plant_many(world, 1);
    assert_true(sward_world_file_save(game.file, NULL));
    game.saved = digest_of_state(world);
    game.bytes = get_file(path, &game.size);

    make_moves(world);
    assert_true(sward_world_fell(world, old.first, NULL));
    plant_many(world, 1 << 20);
    game.edited = digest_of_state(world);
    return game.edited == game.saved;
}

static int quit(void **state)
{
    sward_world_file_close(game.file);
    free(game.bytes);
    return 0;
}

static uint64_t digest_of_file(const char *name)
{
    sward_world_file *file = open_world_file(name);
    const uint64_t digest = digest_of_state(sward_world_file_world(file));
    sward_world_file_close(file);
    return digest;
}

static size_t count_files(void)
{
    glob_t found;
    assert_int_equal(glob("*", 0, NULL, &found), 0);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

typedef bool writer(sward_error *error);

static bool save(sward_error *error)
{
    return sward_world_file_save(game.file, error);
}

static bool save_to_slot(sward_error *error)
{
    return sward_world_file_save_copy(game.file, slot, &overwrite, error);
}

static bool bake_over_slot(sward_error *error)
{
    return sward_bake(sample_scene(), slot, &overwrite, error);
}

// Returns false if it ended before that step.
static bool kill_at(int step, writer *write_it)
{
    const pid_t child = fork();
    if (child == 0) {
        disk.mishap = KILL;
        disk.at = disk.steps + step;
        _exit(!write_it(NULL));
    }
    int status;
    assert_true(waitpid(child, &status, 0) == child &&
                (status == 0 || WTERMSIG(status) == SIGKILL));
    return status != 0;
}

static void a_save_that_is_killed_at_any_write_leaves_the_old_state_or_the_new(void **state)
{
    int outcomes[2] = {0};
    for (int step = 1; kill_at(step, save); ++step) {
        const uint64_t found = digest_of_file(path);
        assert_true(found == game.saved || found == game.edited);
        ++outcomes[found == game.edited];
        put_file(path, game.bytes, game.size);
    }
    assert_between(outcomes[0], 200, 300);
    assert_true(outcomes[1] > 0 && digest_of_file(path) == game.edited);
}

static void a_killed_copy_or_bake_spoils_nothing_and_the_next_leaves_no_draft(void **state)
{
    writer *const writers[] = {save_to_slot, bake_over_slot};
    for (size_t i = 0; i < LENGTH(writers); ++i) {
        put_file(slot, game.bytes, game.size);
        int step = 1;
        for (; kill_at(step, writers[i]); step += 1 + step / 4) {
            assert_true(digest_of_file(slot) == game.saved);
            assert_int_equal(count_files(), 3);
        }
        assert_true(step > 5 && count_files() == 2);
        assert_int_equal(digest_of_file(slot) == game.edited, writers[i] == save_to_slot);
    }
}

static void a_full_disk_keeps_the_last_save_and_the_edits(void **state)
{
    writer *const writers[] = {bake_over_slot, save_to_slot, save};
    disk.mishap = FILL;
    for (size_t i = 0; i < LENGTH(writers); ++i) {
        const char *name = writers[i] == save ? path : slot;
        put_file(slot, game.bytes, game.size);
        int step = 1;
        for (sward_error error; disk.at = disk.steps + step, !writers[i](&error);
             step += 1 + step / 8) {
            disk.at = 0;
            assert_error(&error, SWARD_ERROR_FILE, "the disk is full");
            assert_error(&error, SWARD_ERROR_FILE, name);
            assert_true(digest_of_file(name) == game.saved && count_files() == 2);
        }
        disk.at = 0;
        assert_true(step > 5);
        assert_int_equal(digest_of_file(name) == game.edited, writers[i] != bake_over_slot);
    }
}

static void a_read_only_file_can_be_played_and_copied_but_not_written(void **state)
{
    const uid_t user = geteuid();
    sward_error errors[2];
    assert_true(chmod(path, 0444) == 0 && (user != 0 || seteuid(65534) == 0));
    sward_world_file_close(game.file);
    game.file = open_world_file(path);
    make_moves(sward_world_file_world(game.file));
    const bool written =
        save(&errors[0]) || sward_bake(sample_scene(), path, &overwrite, &errors[1]);
    const bool copied = save_to_slot(NULL);
    assert_true(seteuid(user) == 0 && chmod(path, 0644) == 0 && !written && copied);
    assert_error(&errors[0], SWARD_ERROR_FILE, "saved.sward: the file or its folder is read-only");
    assert_error(&errors[1], SWARD_ERROR_FILE, "saved.sward: Permission denied");
    assert_true(digest_of_file(path) == game.saved);
    assert_true(digest_of_file(slot) == digest_of_state(sward_world_file_world(game.file)));
}

static void a_private_file_stays_private(void **state)
{
    struct stat status;
    assert_true(save_to_slot(NULL) && chmod(slot, 0600) == 0 && save_to_slot(NULL));
    assert_true(stat(slot, &status) == 0 && (status.st_mode & 0777) == 0600);
}

static void a_file_that_another_is_writing_or_has_replaced_is_not_saved_to(void **state)
{
    sward_error error;
    sqlite3 *other;
    assert_true(sqlite3_open(path, &other) == SQLITE_OK &&
                sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
    assert_false(save(&error));
    assert_error(&error, SWARD_ERROR_FILE, "another program is using the file");
    sqlite3_close(other);

    bake_sample(path);
    const uint64_t baked = digest_of_file(path);
    assert_false(save(&error));
    assert_error(&error, SWARD_ERROR_FILE, "replaced while open");
    assert_true(digest_of_file(path) == baked);
    assert_true(save_to_slot(NULL) && digest_of_file(slot) == game.edited);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, play, quit)
    const struct CMUnitTest tests[] = {
        TEST(a_save_that_is_killed_at_any_write_leaves_the_old_state_or_the_new),
        TEST(a_killed_copy_or_bake_spoils_nothing_and_the_next_leaves_no_draft),
        TEST(a_full_disk_keeps_the_last_save_and_the_edits),
        TEST(a_read_only_file_can_be_played_and_copied_but_not_written),
        TEST(a_private_file_stays_private),
        TEST(a_file_that_another_is_writing_or_has_replaced_is_not_saved_to),
    };
    return cmocka_run_group_tests(tests, take_over_the_disk, remove_the_folder);
}
