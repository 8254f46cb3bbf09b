#include "command/loose.h"

#include "command/hints.h"
#include "demo/demo.h"
#include "host/fail.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns no pixels for no path. Free their data.
static sward_pixels read_pixels(const char *path, const sward_raw_layout *raw, size_t pixel_bytes,
                                void (*convert)(const sward_image *, uint8_t *))
{
    sward_image image;
    sward_error error;
    if (!path) {
        return (sward_pixels){0};
    }
    if (!sward_image_read(path, raw, &image, &error)) {
        fail_on_file(&error, false);
    }
    uint8_t *bytes = host_allocate(sward_image_pixels(&image), pixel_bytes);
    convert(&image, bytes);
    sward_pixels pixels = {bytes, image.width, image.height};
    sward_image_free(&image);
    return pixels;
}

static void override(float *setting, numbers flag, int which)
{
    if (flag.given) {
        *setting = (float)flag.value[which];
    }
}

static sward_species_desc describe_grass(const source_options *options)
{
    sward_species_desc desc = sward_default_species_desc(options->look);
    int lower = options->blade_height.value[0] > options->blade_height.value[1];
    override(&desc.density, options->blades, 0);
    override(&desc.radius, options->radius, 0);
    override(&desc.width, options->blade_width, 0);
    override(&desc.min_height, options->blade_height, lower);
    override(&desc.max_height, options->blade_height, !lower);
    desc.mask = read_pixels(options->blade_mask, &options->raw, 1, sward_image_to_coverage);
    desc.gradient = read_pixels(options->blade_gradient, &options->raw, 3, sward_image_to_rgb);
    return desc;
}

static sward_scene_ground describe_ground(const source_options *options)
{
    sward_scene_ground ground = sward_default_scene().ground;
    ground.source = (sward_map_source){.path = options->heightmap, .raw = options->raw};
    ground.unit = options->elevation_unit;
    ground.is_placed = options->origin.given;
    memcpy(ground.source.area.origin, options->origin.value, sizeof ground.source.area.origin);
    memcpy(ground.source.area.extent, options->extent.value, sizeof ground.source.area.extent);
    snprintf(ground.georeference.crs, sizeof ground.georeference.crs, "%s",
             options->crs ? options->crs : "");
    if (options->height_range.given) {
        memcpy(ground.height_range, options->height_range.value, sizeof ground.height_range);
    }
    return ground;
}

static sward_scene *read_trees(const source_options *options)
{
    const sward_scene_ground ground = describe_ground(options);
    const sward_loose_trees files = {options->model,       (float)options->model_height.value[0],
                                     options->recentre,    options->plants,
                                     options->list,        options->models.items,
                                     options->models.count};
    sward_error error;
    sward_scene *trees = sward_scene_of_loose_trees(&files, &ground, &error);
    if (!trees) {
        fail_on_file(&error, false);
    }
    return trees;
}

static void release_loose(void *loose)
{
    destroy_loose_scene(loose);
}

loose_scene *create_loose_scene(const source_options *options)
{
    loose_scene *loose = host_allocate(1, sizeof *loose);
    host_on_failure(release_loose, loose);
    loose->trees = read_trees(options);
    sward_scene *scene = &loose->scene;
    *scene = *loose->trees;
    scene->species =
        memcpy(loose->species, scene->species, scene->species_count * sizeof *scene->species);
    loose->species->desc = describe_grass(options);
    loose->species[0].density = (sward_map_source){
        .path = options->density, .raw = options->raw, .channel = options->density_channel};
    if (options->heightmap) {
        loose->species[0].density.raw.type = SWARD_RAW_UNSTATED;
    }
    const bool is_listed = options->plants || loose->species[1].tree_count > 0;
    if (options->model && !is_listed) {
        loose->species[1].density = loose->species[0].density;
    }
    override(&scene->wind.strength, options->wind, 0);
    if (!options->heightmap && !options->density && !is_listed) {
        loose->demo = build_demo(scene, loose->species);
    }
    return loose;
}

void destroy_loose_scene(loose_scene *loose)
{
    if (!loose) {
        return;
    }
    free((void *)loose->species->desc.mask.data);
    free((void *)loose->species->desc.gradient.data);
    free(loose->demo);
    sward_scene_destroy(loose->trees);
    free(loose);
}
