#include "command/source.h"

#include "command/loose.h"
#include "host/fail.h"

#include <math.h>
#include <stdio.h>

enum {
    LOADING_THREADS = 4
};

// A command serves one picture or query, and must not fail on fine maps seen from far.
static const size_t memory_budget = (size_t)3 << 30;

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
    } else if (kind == SWARD_MODEL_FILE) {
        host_fail_usage("%s is a model: name it with --model or --plants", options->file);
    } else if (kind == SWARD_LIST_FILE) {
        host_fail_usage("%s is a plant list: name it with --plants", options->file);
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
    print_warnings(source.scene->warnings, source.scene->warning_count, source.read_scene);
    return source;
}

// By the overview, so on a large map a small void may be missed.
static bool is_on_ground(const sward_map_desc *ground, const sward_overview *heights,
                         const double position[3])
{
    const sward_map_area area = sward_map_area_of(ground);
    const uint32_t sizes[] = {heights->values.columns, heights->values.rows};
    size_t first[2];
    size_t last[2];
    for (size_t axis = 0; axis < 2; ++axis) {
        const double along = position[2 * axis] - area.origin[axis];
        if (along < 0.0 || along > area.extent[axis]) {
            return false;
        }
        const double sample = (along / ground->spacing[axis] -
                               (ground->position == SWARD_SAMPLES_IN_CENTRES ? 0.5 : 0.0)) /
                              heights->stride;
        first[axis] = (size_t)fmin(fmax(floor(sample), 0.0), sizes[axis] - 1);
        last[axis] = (size_t)fmin(floor(sample) + 1.0, sizes[axis] - 1);
    }
    const float *north = (const float *)heights->values.data + first[1] * sizes[0];
    const float *south = (const float *)heights->values.data + last[1] * sizes[0];
    return !isnan(north[first[0]] + north[last[0]] + south[first[0]] + south[last[0]]);
}

void warn_of_stray_trees(const sward_scene *scene, sward_world_file *baked)
{
    sward_map_desc ground;
    sward_overview heights = {0};
    sward_error error;
    sward_world_get_map(sward_world_file_world(baked), sward_map_of_heights(), &ground, NULL);
    size_t strays = 0;
    for (uint32_t i = 0; ground.columns && i < scene->species_count; ++i) {
        for (uint32_t j = 0; j < scene->species[i].tree_count; ++j) {
            const sward_tree *tree = &scene->species[i].trees[j];
            host_require(heights.stride || sward_world_file_overview(baked, sward_map_of_heights(),
                                                                     &heights, &error),
                         &error);
            strays += tree->on_ground && !is_on_ground(&ground, &heights, tree->position);
        }
    }
    const sward_map_area area = sward_map_area_of(&ground);
    const sward_georeference *map = &scene->ground.georeference;
    if (strays > 0) {
        fprintf(stderr,
                "sward: warning: %zu trees do not show, as they are in voids or off the ground, "
                "which runs from %.10g,%.10g to %.10g,%.10g\n",
                strays, sward_world_to_map(map, 0, area.origin[0]),
                sward_world_to_map(map, 1, area.origin[1]),
                sward_world_to_map(map, 0, area.origin[0] + area.extent[0]),
                sward_world_to_map(map, 1, area.origin[1] + area.extent[1]));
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

const sward_georeference *georeference_of(const app_source *source)
{
    return &source->scene->ground.georeference;
}

void place_in_world(const app_source *source, double *east, double *north)
{
    sward_error error;
    if (!sward_place_in_world(georeference_of(source), east, north, &error)) {
        fail_on_file(&error, !source->loose);
    }
}

void box_in_world(const app_source *source, numbers box, double min[2], double max[2])
{
    place_in_world(source, &box.value[0], &box.value[1]);
    place_in_world(source, &box.value[2], &box.value[3]);
    for (size_t axis = 0; axis < 2; ++axis) {
        min[axis] = fmin(box.value[axis], box.value[axis + 2]);
        max[axis] = fmax(box.value[axis], box.value[axis + 2]);
    }
}

json_t *point_on_map(const app_source *source, const double point[3])
{
    const sward_georeference *map = georeference_of(source);
    return json_pack("[fff]", sward_world_to_map(map, 0, point[0]), point[1],
                     sward_world_to_map(map, 1, point[2]));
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

void refuse_input_or_world(const app_source *source, const char *output)
{
    refuse_to_overwrite(source, output);
    if (output && sward_kind_of_file(output) == SWARD_WORLD_FILE) {
        host_fail_usage("%s names a world file, which only sward bake may write", output);
    }
}
