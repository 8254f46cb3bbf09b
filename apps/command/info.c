// sward info
#include "command/commands.h"
#include "command/source.h"
#include "host/fail.h"

#include <stdlib.h>

static void describe_image(const info_options *options)
{
    static const char *const layouts[] = {"grey", "grey and alpha", "RGB", "RGBA"};
    sward_image image;
    sward_error error;
    if (!sward_image_describe(options->path, &options->raw, &image, &error)) {
        fail_on_file(&error, false);
    }
    if (options->json) {
        print_json(json_pack("{ss si si si si si si}", "kind", "image", "width", image.width,
                             "height", image.height, "channels", image.channels, "bits", image.bits,
                             "min", image.min, "max", image.max));
    } else {
        printf("%s: %u x %u, %u-bit %s, values %u to %u\n", options->path, image.width,
               image.height, image.bits, layouts[image.channels - 1], image.min, image.max);
    }
}

static const char *look_name(const sward_scene_species *species)
{
    static const char *const looks[] = {"natural", "stylised", "modelled", "tree"};
    return looks[species->desc.look];
}

static json_t *world_json(const char *kind, const sward_scene *scene, const sward_map_desc *ground,
                          const sward_world_file_info *info)
{
    json_t *species = json_array();
    for (const sward_scene_species *one = scene->species;
         one < scene->species + scene->species_count; ++one) {
        json_array_append_new(species,
                              json_pack("{ss? ss}", "name", one->name, "look", look_name(one)));
    }
    sward_map_area area = sward_map_area_of(ground);
    json_t *extent =
        ground->columns ? json_pack("[ff]", area.extent[0], area.extent[1]) : json_null();
    return json_pack("{ss si sI s[ff] so si si so si sI sI sI sI}", "kind", kind, "format",
                     info->format, "seed", (json_int_t)scene->seed, "origin", area.origin[0],
                     area.origin[1], "extent", extent, "width", ground->columns, "height",
                     ground->rows, "species", species, "exclusions", scene->exclusion_count,
                     "saves", (json_int_t)info->saves, "chunks", (json_int_t)info->chunks,
                     "height_bytes", (json_int_t)info->height_bytes, "density_bytes",
                     (json_int_t)info->density_bytes);
}

static void print_world(const sward_scene *scene, const sward_map_desc *ground,
                        const sward_world_file_info *info)
{
    sward_map_area area = sward_map_area_of(ground);
    if (ground->columns) {
        printf("  ground: %.10g x %.10g m from %.10g, %.10g, in %u x %u samples\n", area.extent[0],
               area.extent[1], area.origin[0], area.origin[1], ground->columns, ground->rows);
    } else {
        puts("  ground: endless");
    }
    for (uint32_t i = 0; i < scene->species_count; ++i) {
        // Quoted as JSON, so that a name cannot steer the terminal.
        json_t *name = json_string(scene->species[i].name ? scene->species[i].name : "");
        printf("  species %u, %s: ", i + 1, look_name(&scene->species[i]));
        print_json(name);
    }
    printf("  exclusions: %u\n  chunks: %llu, with %llu bytes of height and %llu of density\n  "
           "saves: %llu\n",
           scene->exclusion_count, (unsigned long long)info->chunks,
           (unsigned long long)info->height_bytes, (unsigned long long)info->density_bytes,
           (unsigned long long)info->saves);
}

// A scene is described as it would bake, which also checks all of it.
static void describe_world(const info_options *options, const char *kind)
{
    const source_options named = {.file = options->path};
    app_source source = read_source(&named);
    sward_map_desc ground;
    sward_world_file_info info;
    sward_error error;
    host_require(
        sward_world_get_map(open_world(&source), sward_map_of_heights(), &ground, &error) &&
            sward_world_file_describe(source.file, &info, &error),
        &error);
    if (options->json) {
        print_json(world_json(kind, source.scene, &ground, &info));
    } else {
        printf("%s: a %s, format %u, seed %u\n", options->path, kind, info.format,
               source.scene->seed);
        print_world(source.scene, &ground, &info);
    }
    close_source(&source);
}

void run_info(int count, const char **arguments)
{
    info_options options = parse_info_options(count, arguments);
    sward_file_kind kind = sward_kind_of_file(options.path);
    if (kind == SWARD_IMAGE_FILE) {
        describe_image(&options);
    } else {
        describe_world(&options, kind == SWARD_WORLD_FILE ? "world" : "scene");
    }
    free(options.path);
}
