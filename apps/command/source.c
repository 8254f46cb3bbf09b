#include "command/source.h"

#include "command/loose.h"
#include "host/fail.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LOADING_THREADS = 4
};

// A command serves one picture or query, and must not fail on fine maps seen from far.
static const size_t memory_budget = (size_t)3 << 30;

void fail_on_file(const sward_error *error, bool in_scene)
{
    const char *hint = "";
    if (error->status == SWARD_ERROR_AMBIGUOUS && strstr(error->message, "any channel")) {
        hint = in_scene ? " with \"channel\"" : " with --density-channel r|g|b|a";
    } else if (error->status == SWARD_ERROR_AMBIGUOUS) {
        hint = in_scene ? " (\"raw_size\", \"raw_byte_order\")"
                        : " (--raw-size WxH, --raw-byte-order little|big)";
    } else if (error->status == SWARD_ERROR_EXISTS) {
        hint = " (--force replaces it)";
    }
    host_fail("%s%s", error->message, hint);
}

static sward_world_desc world_desc(const app_source *source)
{
    sward_world_desc desc = sward_default_world_desc();
    desc.tasks = host_workers_hook(source->workers);
    desc.memory_budget = memory_budget;
    return desc;
}

app_source read_source(const source_options *options)
{
    app_source source = {.options = options, .workers = host_workers_create(LOADING_THREADS)};
    sward_error error;
    sward_file_kind kind = options->file ? sward_kind_of_file(options->file) : SWARD_IMAGE_FILE;
    if (!options->file) {
        source.loose = create_loose_scene(options);
        source.scene = &source.loose->scene;
    } else if (kind == SWARD_WORLD_FILE) {
        const sward_world_desc desc = world_desc(&source);
        host_require((source.file = sward_world_file_open(options->file, &desc, &error)), &error);
        source.scene = sward_world_file_scene(source.file);
    } else if (kind == SWARD_IMAGE_FILE &&
               sward_image_describe(options->file, NULL, &(sward_image){0}, NULL)) {
        host_fail_usage("%s is an image: name it with --heightmap or --density", options->file);
    } else {
        host_require((source.scene = source.read_scene = sward_scene_read(options->file, &error)),
                     &error);
    }
    if (options->seed.given && source.file) {
        host_fail_usage("--seed does not go with a world file, whose plants are settled");
    }
    if (options->seed.given) {
        ((sward_scene *)source.scene)->seed = (uint32_t)options->seed.value[0];
    }
    for (uint32_t i = 0; i < source.scene->warning_count; ++i) {
        fprintf(stderr, "sward: warning: %s\n", source.scene->warnings[i]);
    }
    return source;
}

void warn_of_stray_trees(const sward_scene *scene, const sward_world_file *baked)
{
    sward_map_desc ground;
    sward_world_get_map(sward_world_file_world(baked), sward_map_of_heights(), &ground, NULL);
    const sward_map_area area = sward_map_area_of(&ground);
    size_t strays = 0;
    for (uint32_t i = 0; area.extent[0] > 0.0 && i < scene->species_count; ++i) {
        for (uint32_t j = 0; j < scene->species[i].tree_count; ++j) {
            const sward_tree *tree = &scene->species[i].trees[j];
            const double x = tree->position[0] - area.origin[0];
            const double z = tree->position[2] - area.origin[1];
            strays +=
                tree->on_ground && (x < 0.0 || z < 0.0 || x > area.extent[0] || z > area.extent[1]);
        }
    }
    if (strays > 0) {
        fprintf(stderr,
                "sward: warning: %zu trees do not show, as they are off the ground, which runs "
                "from %.10g,%.10g to %.10g,%.10g\n",
                strays, area.origin[0], area.origin[1], area.origin[0] + area.extent[0],
                area.origin[1] + area.extent[1]);
    }
}

sward_world *open_world(app_source *source)
{
    sward_error error;
    const sward_world_desc desc = world_desc(source);
    if (!source->file) {
        source->file = sward_world_file_open_scene(source->scene, &desc, &error);
        if (!source->file) {
            fail_on_file(&error, source->read_scene);
        }
        warn_of_stray_trees(source->scene, source->file);
    }

    return sward_world_file_world(source->file);
}

void close_source(const app_source *source)
{
    sward_world_file_close(source->file);
    sward_scene_destroy(source->read_scene);
    destroy_loose_scene(source->loose);
    host_workers_destroy(source->workers);
}

sward_playback *start_playback(const app_source *source)
{
    sward_error error;
    sward_playback *playback =
        sward_playback_create(source->scene->events, source->scene->event_count,
                              sward_world_file_world(source->file), &error);
    host_require(playback, &error);
    return playback;
}

double time_or_saved(numbers time, const sward_world *world)
{
    return time.given ? time.value[0] : sward_world_time(world);
}

double finest_spacing(const sward_world *world)
{
    double finest = INFINITY;
    sward_map_desc desc;
    for (sward_map_id map = sward_map_of_heights(); sward_world_get_map(world, map, &desc, NULL);
         ++map.number) {
        finest = fmin(finest, fmin(desc.spacing[0], desc.spacing[1]));
    }
    return finest;
}

bool scatters_trees(const sward_scene *scene)
{
    bool scatters = false;
    for (const sward_scene_species *species = scene->species;
         species < scene->species + scene->species_count; ++species) {
        scatters |= species->desc.look == SWARD_LOOK_TREE && species->desc.on_ground &&
                    species->desc.density > 0.0f;
    }
    return scatters;
}

void print_json(json_t *value)
{
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(value);
}

void refuse_to_overwrite(const app_source *source, const char *output)
{
    const source_options *options = source->options;
    const char *named[] = {options->file, options->heightmap, options->density, options->blade_mask,
                           options->blade_gradient};
    for (size_t i = 0; i < COUNT_OF(named) + source->scene->file_count; ++i) {
        const char *input =
            i < COUNT_OF(named) ? named[i] : source->scene->files[i - COUNT_OF(named)];
        if (sward_is_same_file(input, output)) {
            host_fail_usage("%s is an input, and would be overwritten", input);
        }
    }
}
