// sward export
#include "command/commands.h"
#include "command/source.h"
#include "command/tree_tiles.h"
#include "host/fail.h"

#include <math.h>
#include <stdlib.h>
#include <sward/plant_list.h>

// A failure ends the program from anywhere, and must not leave the draft behind.
static sward_export *unfinished;

static void abandon(void)
{
    if (unfinished) {
        sward_export_abandon(unfinished);
    }
}

void run_export(int count, const char **arguments)
{
    export_options options = parse_export_options(count, arguments);
    app_source source = read_source(&options.source);
    refuse_input_or_world(&source, options.output);
    sward_world *world = open_world(&source);
    double min[] = {-INFINITY, -INFINITY};
    double max[] = {INFINITY, INFINITY};
    if (options.box.given) {
        box_in_world(&source, options.box, min, max);
    }

    sward_error error;
    atexit(abandon);
    sward_export *exporter = unfinished =
        sward_export_begin(options.output, world, source.scene, &error);
    host_require(exporter, &error);
    visit_all_trees(world, min, max, scatters_trees(source.scene), sward_export_add, exporter);
    unfinished = NULL;
    host_require(sward_export_finish(exporter, &error), &error);
    close_source(&source);
    free_source_options(&options.source);
    free(options.output);
}
