// sward bake
#include "command/commands.h"
#include "command/source.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

enum {
    BAR_WIDTH = 40,
    STANDARD_ERROR = 2
};

static volatile sig_atomic_t interrupted;

// Stopping through the bake lets it take its draft away.
static void interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

typedef struct progress_bar {
    bool wanted;
    int shown; // Percent; -1 before the first.
} progress_bar;

static bool show_progress(double share, void *user)
{
    progress_bar *bar = user;
    int percent = (int)(100.0 * share);
    if (bar->wanted && percent != bar->shown) {
        int filled = percent * BAR_WIDTH / 100;
        fprintf(stderr, "\rBaking [%.*s%*s] %3d%%", filled,
                "########################################", BAR_WIDTH - filled, "", percent);
        bar->shown = percent;
    }
    return !interrupted;
}

// A world file's scene never does.
static bool lists_trees(const sward_scene *scene)
{
    bool any = false;
    for (uint32_t i = 0; i < scene->species_count; ++i) {
        any |= scene->species[i].tree_count > 0;
    }
    return any;
}

void run_bake(int count, const char **arguments)
{
    bake_options options = parse_bake_options(count, arguments);
    app_source source = read_source(&options.source);
    refuse_to_overwrite(&source, options.output);

    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
#ifdef SIGHUP
    if (signal(SIGHUP, interrupt) == SIG_IGN) {
        signal(SIGHUP, SIG_IGN); // As under nohup.
    }
#endif
    progress_bar bar = {options.progress || isatty(STANDARD_ERROR), -1};
    const sward_bake_desc desc = {show_progress, &bar, options.force};
    sward_error error;
    bool baked = source.file
                     ? sward_world_file_save_copy(source.file, options.output, &desc, &error)
                     : sward_bake(source.scene, options.output, &desc, &error);
    if (bar.shown >= 0) {
        fputc('\n', stderr);
    }
    if (!baked) {
        fail_on_file(&error, source.read_scene);
    }
    if (lists_trees(source.scene) &&
        (source.file = sward_world_file_open(
             options.output, (sward_world_desc[]){sward_default_world_desc()}, NULL))) {
        warn_of_stray_trees(source.scene, source.file);
    }
    close_source(&source);
    free_source_options(&options.source);
    free(options.output);
}
