#include "viewer/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *name_of_source(const source_options *options)
{
    const char *paths[] = {options->file, options->heightmap, options->density, options->plants,
                           "demo"};
    const char *const *path = paths;
    while (!*path) {
        ++path;
    }
    const char *name = *path + strlen(*path);
    while (name > *path && !strchr("/\\", name[-1])) {
        --name;
    }
    return name;
}

// Makes an empty file, NAME-001 or the first such that is free, so that nobody else can take it.
static bool claim_name(const source_options *options, const char *extension,
                       char path[FILENAME_MAX], sward_error *error)
{
    const char *name = name_of_source(options);
    const char *dot = strrchr(name, '.');
    const int length = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    for (unsigned number = 1;; ++number) {
        snprintf(path, FILENAME_MAX, "%.*s-%03u%s", length, name, number, extension);
        FILE *file = fopen(path, "wbx");
        if (file) {
            fclose(file);
            return true;
        }
        if (errno != EEXIST) {
            snprintf(error->message, sizeof error->message, "cannot write %.300s: %s", path,
                     strerror(errno));
            return false;
        }
    }
}

static bool save_as(viewer_level *level, const char *path, bool overwrite, sward_error *error)
{
    const sward_bake_desc desc = {.overwrite = overwrite};
    if (!sward_world_file_save_copy(level->source.file, path, &desc, error)) {
        return false;
    }
    const file_stamp saved = stamp_of(path);
    free(level->saved.path);
    level->saved = saved;
    level->saved_state = history_state(&level->history);
    level->wind_unsaved = false;
    return true;
}

bool save_level_aside(viewer_level *level, const render_options *options, sward_error *error)
{
    char path[FILENAME_MAX];
    if (!claim_name(&options->source, ".sward", path, error)) {
        return false;
    }
    const bool saved = save_as(level, path, false, error);
    if (!saved) {
        remove(path);
    }
    return saved;
}

// NULL if it has none.
static const char *usual_place(const viewer_level *level, const render_options *options)
{
    const bool is_world_file = !level->source.read_scene && !level->source.loose;
    return level->saved.path ? level->saved.path
           : options->output ? options->output
           : is_world_file   ? options->source.file
                             : NULL;
}

bool save_level(viewer_level *level, const render_options *options, viewer_notice *notice)
{
    // Only the level's own last save may be replaced, and only while nobody has touched it.
    file_stamp last = level->saved;
    const bool overwrite = last.path && !stamp_refresh(&last);
    const char *place = usual_place(level, options);
    sward_error refusal;
    sward_error error;
    if (place && save_as(level, place, overwrite, &refusal)) {
        notify(notice, "Saved %s", level->saved.path);
        return true;
    }
    const bool refused = place != NULL;
    if (!save_level_aside(level, options, &error)) {
        complain(notice, "not saved: %s", refused ? refusal.message : error.message);
        return false;
    }
    if (refused) {
        complain(notice, "saved as %s instead, since %s", level->saved.path, refusal.message);
    } else {
        notify(notice, "Saved %s", level->saved.path);
    }
    return true;
}

void save_screenshot(sward_pixels picture, const source_options *options, viewer_notice *notice)
{
    char path[FILENAME_MAX];
    sward_error error;
    if (!check(notice, claim_name(options, ".png", path, &error), &error)) {
        return;
    }
    if (check(notice, sward_write_png(path, picture, &error), &error)) {
        notify(notice, "Wrote %s", path);
    } else {
        remove(path);
    }
}
