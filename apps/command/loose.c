#include "command/loose.h"

#include "command/demo.h"
#include "command/source.h"
#include "host/fail.h"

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

loose_scene *create_loose_scene(const source_options *options)
{
    loose_scene *loose = host_allocate(1, sizeof *loose);
    sward_error error;
    const sward_loose_trees files = {options->model, (float)options->model_height.value[0],
                                     options->plants};
    host_require((loose->trees = sward_scene_of_loose_trees(&files, &error)), &error);
    sward_scene *scene = &loose->scene;
    *scene = *loose->trees;
    scene->species =
        memcpy(loose->species, scene->species, scene->species_count * sizeof *scene->species);
    loose->species->desc = describe_grass(options);
    loose->species[0].density = (sward_map_source){
        .path = options->density, .raw = options->raw, .channel = options->density_channel};
    if (options->model && !options->plants) {
        loose->species[1].density = loose->species[0].density;
    }
    override(&scene->wind.strength, options->wind, 0);

    sward_map_source *ground = &scene->ground.source;
    *ground = (sward_map_source){.path = options->heightmap, .raw = options->raw};
    memcpy(ground->area.origin, options->origin.value, sizeof ground->area.origin);
    memcpy(ground->area.extent, options->extent.value, sizeof ground->area.extent);
    if (options->height_range.given) {
        memcpy(scene->ground.height_range, options->height_range.value,
               sizeof scene->ground.height_range);
    }
    if (!options->heightmap && !options->density && !options->plants) {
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
