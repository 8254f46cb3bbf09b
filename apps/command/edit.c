// sward edit
#include "command/commands.h"
#include "command/source.h"
#include "command/tree_tiles.h"
#include "host/fail.h"

#include <math.h>

typedef struct clearing {
    sward_world *world;
    const edit_options *options;
    json_int_t felled;
} clearing;

static bool fell_if_inside(const sward_tree *tree, void *user)
{
    clearing *work = user;
    const double *at = work->options->at.value;
    sward_error error;
    if (hypot(tree->position[0] - at[0], tree->position[2] - at[1]) <= work->options->radius) {
        host_require(sward_world_fell(work->world, tree->id, &error), &error);
        ++work->felled;
    }
    return true;
}

void run_edit(int count, const char **arguments)
{
    edit_options options = parse_edit_options(count, arguments);
    if (sward_kind_of_file(options.source.file) != SWARD_WORLD_FILE) {
        host_fail("%s is not a world file: make one with sward bake", options.source.file);
    }
    app_source source = read_source(&options.source);
    clearing work = {open_world(&source), &options, 0};
    const double *at = options.at.value;
    const double reach = options.radius + 0.01;
    visit_all_trees(work.world, (double[]){at[0] - reach, at[1] - reach},
                    (double[]){at[0] + reach, at[1] + reach}, scatters_trees(source.scene),
                    fell_if_inside, &work);

    sward_error error;
    host_require(sward_world_file_save(source.file, &error), &error);
    print_json(json_pack("{sI}", "felled", work.felled));
    close_source(&source);
    free_source_options(&options.source);
}
