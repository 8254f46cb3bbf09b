// Putting a new world file in the place of whatever was there, when that loses nothing.
#include "io/world_file/bake.h"

#include "base/error.h"
#include "io/system.h"
#include "io/write_file.h"

#include <stdlib.h>
#include <string.h>

static bool check_replaceable(const char *path, bool overwrite, sward_error *error)
{
    sward_entry existing = sward_look_at(path);
    if (existing == SWARD_ENTRY_NONE) {
        return true;
    }
    if (existing == SWARD_ENTRY_OTHER) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "cannot write %s: it is not a plain file", path);
    }

    // Opening it also rolls back a save that was cut off.
    int64_t saves = 0;
    sward_error cause;
    sqlite3 *database = existing == SWARD_ENTRY_FILE ? sward_database_open(path, &cause) : NULL;
    bool known =
        existing == SWARD_ENTRY_EMPTY_FILE ||
        (database && sward_database_ask(database, "SELECT saves FROM world", &saves, 1, &cause));
    sqlite3_close(database);
    return overwrite || (known && saves == 0) ||
           SWARD_FAIL(error, SWARD_ERROR_EXISTS, "%s would be lost: %s", path,
                      known ? "it has saved edits" : cause.message);
}

// An old file's journal would be played into the new one.
static void remove_journal(const char *path)
{
    char journal[FILENAME_MAX + 16];
    snprintf(journal, sizeof journal, "%s-journal", path);
    sward_remove_file(journal);
}

static bool replace(const char *path, bool overwrite,
                    bool (*fill)(const char *, void *, sward_error *), void *user,
                    sward_error *error)
{
    sward_file_draft draft;
    if (!sward_create_draft(path, &draft)) {
        return sward_refuse_to_write(path, error);
    }

    // A game may have saved while the draft was being made.
    if (!fill(draft.path, user, error) || !check_replaceable(path, overwrite, error)) {
        if (error && strcmp(error->message, SWARD_DISK_IS_FULL) == 0) {
            sward_prefix_error(error, "cannot write %s", path);
        }
        return sward_settle_claim(draft.claim, draft.path, NULL);
    }
    remove_journal(path);
    return sward_settle_claim(draft.claim, draft.path, path) || sward_refuse_to_write(path, error);
}

bool sward_replace_world_file(const char *path, const sward_bake_desc *desc,
                              bool (*fill)(const char *draft, void *user, sward_error *error),
                              void *user, sward_error *error)
{
    bool overwrite = desc && desc->overwrite;
    if (!sward_check_given(path, "the path", error) || !check_replaceable(path, overwrite, error)) {
        return false;
    }
    char *target = sward_follow_links(path);
    bool replaced = replace(target ? target : path, overwrite, fill, user, error);
    free(target);
    return replaced;
}
