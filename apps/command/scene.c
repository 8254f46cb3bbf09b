#include "command/scene.h"

#include "command/demo.h"
#include "host/fail.h"

#include <math.h>
#include <stdlib.h>

// Without --height-range, the ground rises by this share of the map's longer side.
static const double default_relief = 0.1;

sward_image read_image(const char *path, const sward_raw_layout *raw)
{
    sward_image image;
    sward_error error;
    if (!sward_image_read(path, raw, &image, &error)) {
        host_fail("%s%s", error.message,
                  error.status == SWARD_ERROR_AMBIGUOUS
                      ? " (--raw-size WxH, --raw-byte-order little|big)"
                      : "");
    }
    return image;
}

// Returns no pixels for no path. Free their data.
static sward_pixels read_pixels(const char *path, const sward_raw_layout *raw, size_t pixel_bytes,
                                void (*convert)(const sward_image *, uint8_t *))
{
    if (!path) {
        return (sward_pixels){0};
    }
    sward_image image = read_image(path, raw);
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

static void add_grass(app_scene *scene, const source_options *options)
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

    sward_error error;
    scene->grass = sward_world_add_species(scene->world, &desc, &error);
    host_require(scene->grass.number, &error);
    free((void *)desc.mask.data);
    free((void *)desc.gradient.data);
}

static sward_map_area area_of(const source_options *options, double width, double depth)
{
    const double *extent = options->extent.given ? options->extent.value : (double[]){width, depth};
    return (sward_map_area){{options->origin.value[0], options->origin.value[1]},
                            {extent[0], extent[1]}};
}

static void load_heightmap(app_scene *scene, const source_options *options)
{
    sward_image image = read_image(options->heightmap, &options->raw);
    scene->area = area_of(options, image.width - 1.0, image.height - 1.0);

    double low = options->height_range.value[0];
    double high = options->height_range.value[1];
    if (!options->height_range.given) {
        double relief = default_relief * fmax(scene->area.extent[0], scene->area.extent[1]);
        double step = relief / fmax(image.max - image.min, 1.0);
        low = -step * image.min;
        high = low + step * (ldexp(1.0, (int)image.bits) - 1.0);
    }

    float *heights = host_allocate(sward_image_pixels(&image), sizeof *heights);
    const sward_heightmap map = {heights, image.width, image.height, scene->area};
    sward_error error;
    if (!sward_image_to_heights(&image, low, high, heights, &error) ||
        !sward_world_set_heightmap(scene->world, &map, &error)) {
        host_fail("%s: %s", options->heightmap, error.message);
    }
    free(heights);
    sward_image_free(&image);
}

static void load_density(app_scene *scene, const source_options *options)
{
    sward_image image = read_image(options->density, &options->raw);
    sward_error error;
    if (!options->heightmap) {
        scene->area = area_of(options, image.width, image.height);
        const sward_heightmap flat = {(const float[4]){0}, 2, 2, scene->area};
        host_require(sward_world_set_heightmap(scene->world, &flat, &error), &error);
    }

    uint16_t *values = host_allocate(sward_image_pixels(&image), sizeof *values);
    const sward_density_map map = {values, image.width, image.height, scene->area};
    if (!sward_image_to_density(&image, options->density_channel, values, &error) ||
        !sward_world_set_density_map(scene->world, scene->grass, &map, &error)) {
        host_fail("%s: %s%s", options->density, error.message,
                  error.status == SWARD_ERROR_AMBIGUOUS ? " with --density-channel r|g|b|a" : "");
    }
    free(values);
    sward_image_free(&image);
}

app_scene load_scene(const source_options *options)
{
    sward_error error;
    sward_world_desc desc = sward_default_world_desc();
    app_scene scene = {.world = sward_world_create(&desc, &error)};
    host_require(scene.world, &error);
    add_grass(&scene, options);

    sward_wind wind = sward_default_wind();
    override(&wind.strength, options->wind, 0);
    host_require(sward_world_set_wind(scene.world, &wind, &error), &error);

    if (options->heightmap) {
        load_heightmap(&scene, options);
    }
    if (options->density) {
        load_density(&scene, options);
    }
    if (!options->heightmap && !options->density) {
        scene.area = area_of(options, DEMO_EXTENT, DEMO_EXTENT);
        build_demo(scene.world, scene.grass, scene.area);
    }
    return scene;
}
