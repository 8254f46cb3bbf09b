// sward query
#include "command/commands.h"
#include "command/plant_count.h"
#include "command/source.h"
#include "command/tree_tiles.h"
#include "host/fail.h"

#include <jansson.h>

typedef struct tally {
    box tiled;
    uint64_t counts[SWARD_MAX_SPECIES];
} tally;

// A tree may be planted anywhere.
static bool count_if_beyond_tiles(const sward_tree *tree, void *user)
{
    tally *found = user;
    const box *tiled = &found->tiled;
    const double *root = tree->position;
    found->counts[tree->species.number - 1] += root[0] < tiled->min[0] ||
                                               root[0] >= tiled->max[0] ||
                                               root[2] < tiled->min[1] || root[2] >= tiled->max[1];
    return true;
}

void run_query(int count, const char **arguments)
{
    query_options options = parse_query_options(count, arguments);
    app_source source = read_source(&options.source);
    sward_world *world = open_world(&source);
    sward_playback *playback = start_playback(&source);
    sward_error error;
    host_require(sward_playback_run(playback, time_or_saved(options.time, world), &error), &error);
    sward_playback_destroy(playback);

    box whole;
    box_in_world(&source, options.box, whole.min, whole.max);
    tally found = {.tiled = clip_to_ground(world, source.scene, whole)};
    visit_all_trees(world, whole.min, whole.max, false, count_if_beyond_tiles, &found);
    count_box(world, found.tiled, found.counts);

    uint64_t totals[2] = {0};
    json_t *species = json_array();
    for (uint32_t i = 0; i < source.scene->species_count; ++i) {
        totals[source.scene->species[i].desc.look == SWARD_LOOK_TREE] += found.counts[i];
        json_array_append_new(species, json_pack("{ss? sI}", "name", source.scene->species[i].name,
                                                 "plants", (json_int_t)found.counts[i]));
    }
    print_json(json_pack("{sI sI so}", "grass", (json_int_t)totals[0], "instances",
                         (json_int_t)totals[1], "species", species));
    close_source(&source);
    free_source_options(&options.source);
}
