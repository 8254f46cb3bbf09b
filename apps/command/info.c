// sward info
#include "command/commands.h"
#include "command/source.h"
#include "host/fail.h"

#include <math.h>
#include <sward/plant_list.h>

// Whole if it is, with no more digits than a float has, and null for NaN.
static json_t *float_json(float value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.8g", value);
    if (!isfinite(value)) {
        return json_null();
    }
    return value == floorf(value) && fabsf(value) < 1e15f
               ? json_integer((json_int_t)value)
               : json_loads(digits, JSON_DECODE_ANY, NULL);
}

static json_t *crs_json(const char *crs)
{
    json_t *text = *crs ? json_string(crs) : NULL;
    return text ? text : json_null();
}

static json_t *image_json(const sward_image *image)
{
    const sward_image_site *site = &image->site;
    json_t *report = json_pack("{ss si si si si so so sI}", "kind", "image", "width", image->width,
                               "height", image->height, "channels", image->channels, "bits",
                               image->bits, "min", float_json(image->min), "max",
                               float_json(image->max), "no_data", (json_int_t)image->missing);
    if (site->cell[0] > 0.0) {
        json_object_update_new(report, json_pack("{so s[ff] s[ff]}", "crs", crs_json(site->crs),
                                                 "origin", site->corner[0], site->corner[1], "cell",
                                                 site->cell[0], site->cell[1]));
    }
    return report;
}

static void describe_image(const info_options *options)
{
    static const char *const layouts[] = {"grey", "grey and alpha", "RGB", "RGBA"};
    static const char *const kinds[] = {"", "signed ", "float "};
    const char *path = options->source.file;
    sward_image image;
    sward_error error;
    if (!sward_image_describe(path, &options->source.raw, &image, &error)) {
        fail_on_file(&error, false);
    }
    if (options->json) {
        print_json(image_json(&image));
        return;
    }
    printf("%s: %u x %u, %u-bit %s%s, values %.8g to %.8g\n", path, image.width, image.height,
           image.bits, kinds[image.numbers], layouts[image.channels - 1], image.min, image.max);
    if (image.missing > 0) {
        printf("  no data: %llu pixels\n", (unsigned long long)image.missing);
    }
    const sward_image_site *site = &image.site;
    if (site->cell[0] > 0.0) {
        printf("  cells: %.10g x %.10g from %.10g, %.10g, in %s\n", site->cell[0], site->cell[1],
               site->corner[0], site->corner[1], *site->crs ? site->crs : "no named system");
    }
}

static json_t *corner_json(const float corner[3])
{
    return json_pack("[ooo]", float_json(corner[0]), float_json(corner[1]), float_json(corner[2]));
}

static void describe_model(const info_options *options)
{
    sward_model_info model;
    sward_error error;
    if (!sward_model_describe(options->source.file, &model, &error)) {
        fail_on_file(&error, false);
    }
    if (!options->json) {
        printf("%s: a model; triangles: %llu; instances: %llu; LODs: %u\n", options->source.file,
               (unsigned long long)*model.triangles, (unsigned long long)model.instances,
               model.lod_count);
        if (!model.is_list) {
            printf("  from %g, %g, %g to %g, %g, %g\n", model.min[0], model.min[1], model.min[2],
                   model.max[0], model.max[1], model.max[2]);
        }
        return;
    }
    json_t *lods = json_array();
    for (size_t lod = 0; lod < model.lod_count; ++lod) {
        json_array_append_new(lods, json_integer((json_int_t)model.triangles[lod]));
    }
    print_json(json_pack("{ss sI sI so so* so*}", "kind", "model", "triangles",
                         (json_int_t)*model.triangles, "instances", (json_int_t)model.instances,
                         "lods", lods, "min", model.is_list ? NULL : corner_json(model.min), "max",
                         model.is_list ? NULL : corner_json(model.max)));
}

static void describe_list(const info_options *options)
{
    const source_options *source = &options->source;
    sward_error error;
    sward_plant_list *list = sward_plant_list_read(source->file, &source->list, NULL, &error);
    if (!list) {
        fail_on_file(&error, false);
    }
    print_warnings(list->warnings, list->warning_count, false);
    if (options->json) {
        print_json(json_pack("{ss sI si sI si}", "kind", "plant list", "rows",
                             (json_int_t)list->count + list->skipped, "plants", list->count,
                             "skipped", (json_int_t)list->skipped, "species", list->name_count));
    } else {
        printf("%s: a plant list; rows: %u; skipped: %u; species: %u\n", source->file,
               list->count + list->skipped, list->skipped, list->name_count);
    }
    sward_plant_list_destroy(list);
}

static const char *look_name(const sward_scene_species *species)
{
    static const char *const looks[] = {"natural", "stylised", "modelled", "tree"};
    return looks[species->desc.look];
}

// Its origin is in its own coordinates.
static sward_map_area area_of(const sward_scene *scene, const sward_map_desc *ground)
{
    sward_map_area area = sward_map_area_of(ground);
    for (size_t axis = 0; axis < 2; ++axis) {
        area.origin[axis] =
            sward_world_to_map(&scene->ground.georeference, axis, area.origin[axis]);
    }
    return area;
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
    sward_map_area area = area_of(scene, ground);
    json_t *extent =
        ground->columns ? json_pack("[ff]", area.extent[0], area.extent[1]) : json_null();
    return json_pack(
        "{ss si sI so s[ff] so si si so si sI sI sI sI}", "kind", kind, "format", info->format,
        "seed", (json_int_t)scene->seed, "crs", crs_json(scene->ground.georeference.crs), "origin",
        area.origin[0], area.origin[1], "extent", extent, "width", ground->columns, "height",
        ground->rows, "species", species, "exclusions", scene->exclusion_count, "saves",
        (json_int_t)info->saves, "chunks", (json_int_t)info->chunks, "height_bytes",
        (json_int_t)info->height_bytes, "density_bytes", (json_int_t)info->density_bytes);
}

static void print_world(const sward_scene *scene, const sward_map_desc *ground,
                        const sward_world_file_info *info)
{
    sward_map_area area = area_of(scene, ground);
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
    app_source source = read_source(&options->source);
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
        printf("%s: a %s, format %u, seed %u\n", options->source.file, kind, info.format,
               source.scene->seed);
        print_world(source.scene, &ground, &info);
    }
    close_source(&source);
}

void run_info(int count, const char **arguments)
{
    info_options options = parse_info_options(count, arguments);
    const sward_file_kind kind = sward_kind_of_file(options.source.file);
    if (kind == SWARD_IMAGE_FILE) {
        describe_image(&options);
    } else if (kind == SWARD_MODEL_FILE) {
        describe_model(&options);
    } else if (kind == SWARD_LIST_FILE) {
        describe_list(&options);
    } else {
        describe_world(&options, kind == SWARD_WORLD_FILE ? "world" : "scene");
    }
    free_source_options(&options.source);
}
