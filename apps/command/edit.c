// sward edit
#include "command/commands.h"
#include "command/plant_count.h"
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

static box box_round(const edit_options *options)
{
    const double *at = options->at.value;
    const double reach = options->radius + 0.5;
    return (box){{at[0] - reach, at[1] - reach}, {at[0] + reach, at[1] + reach}};
}

static json_t *fell(const app_source *source, sward_world *world, const edit_options *options)
{
    clearing work = {world, options, 0};
    const box near = box_round(options);
    visit_all_trees(world, near.min, near.max, scatters_trees(source->scene), fell_if_inside,
                    &work);
    return json_pack("{sI}", "felled", work.felled);
}

static json_int_t count_standing(sward_world *world, box near)
{
    uint64_t counts[SWARD_MAX_SPECIES] = {0};
    uint64_t total = 0;
    count_box(world, near, counts);
    for (size_t i = 0; i < COUNT_OF(counts); ++i) {
        total += counts[i];
    }
    return (json_int_t)total;
}

// A circle that is past the library's limit may only have to take in a small world.
static float radius_within(const edit_options *options, box near)
{
    const double *at = options->at.value;
    const double farthest = hypot(fmax(at[0] - near.min[0], near.max[0] - at[0]),
                                  fmax(at[1] - near.min[1], near.max[1] - at[1]));
    const double radius = fmin(options->radius, farthest);
    if (radius > 0.5 * SWARD_MAX_SWATH) {
        host_fail_usage("--radius is at most %g for a cut or a burn", 0.5 * SWARD_MAX_SWATH);
    }
    return (float)radius;
}

static json_t *scar(const app_source *source, sward_world *world, const edit_options *options)
{
    const box near = clip_to_ground(world, source->scene, box_round(options));
    const sward_swath circle = {.position = {options->at.value[0], options->at.value[1]},
                                .radius = radius_within(options, near)};
    const bool cuts = options->action == EDIT_CUT;
    const json_int_t before = count_standing(world, near);
    sward_error error;
    host_require(cuts ? sward_world_cut(world, &circle, options->height, NULL, &error)
                      : sward_world_burn(world, &circle, &error),
                 &error);
    return json_pack("{sI}", cuts ? "cut" : "burnt", before - count_standing(world, near));
}

void run_edit(int count, const char **arguments)
{
    edit_options options = parse_edit_options(count, arguments);
    if (sward_kind_of_file(options.source.file) != SWARD_WORLD_FILE) {
        host_fail("%s is not a world file: make one with sward bake", options.source.file);
    }
    app_source source = read_source(&options.source);
    place_in_world(&source, &options.at.value[0], &options.at.value[1]);
    json_t *report =
        (options.action == EDIT_FELL ? fell : scar)(&source, open_world(&source), &options);
    sward_error error;
    host_require(sward_world_file_save(source.file, &error), &error);
    print_json(report);
    close_source(&source);
    free_source_options(&options.source);
}
