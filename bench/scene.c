#include "scene.h"

#include "host/fail.h"
#include "host/shadows.h"
#include "sapling.h"

#include <stdlib.h>
#include <string.h>
#include <sward/scene.h>
#include <sward/shader/hash.h>

typedef struct land {
    sward_map_area area;
    uint32_t samples;
    float (*height_at)(double x, double z);
} land;

// Rolling ground in a shallow bowl, so that every distance has pixels to be judged on.
static float field_height(double x, double z)
{
    return (float)(1.2 * sin(x / 23.0) * sin(z / 31.0) + 0.3 * sin(x / 7.0 + z / 11.0) +
                   0.03 * (hypot(hypot(x, z), 40.0) - 40.0));
}

static float forest_height(double x, double z)
{
    return field_height(x, z) + (float)(14.0 * sin(x / 190.0) * sin(z / 260.0));
}

static land land_of(const bench_case *work)
{
    if (strstr(work->name, "-10m")) {
        return (land){{{-6326.0, -6326.0}, {12652.0, 12652.0}}, 6327, forest_height};
    }
    return work->look == SWARD_LOOK_TREE
               ? (land){{{-2000.0, -2000.0}, {4000.0, 4000.0}}, 2001, forest_height}
               : (land){{{-600.0, -600.0}, {1200.0, 1200.0}}, 1201, field_height};
}

static float height_of(const bench_case *work, const land *shape, double x, double z)
{
    const double size = shape->area.extent[0] / 30.0;
    return shape->height_at(x, z) +
           (work->steep ? (float)(size * sin(x / size) * cos(0.7 * z / size)) : 0.0f);
}

static void add_ground(sward_world *world, const bench_case *work)
{
    const land shape = land_of(work);
    const size_t side = shape.samples;
    const double spacing = shape.area.extent[0] / (shape.samples - 1);
    float *heights = host_allocate(side * side, sizeof *heights);
    for (size_t row = 0; row < side; ++row) {
        for (size_t column = 0; column < side; ++column) {
            heights[row * side + column] =
                height_of(work, &shape, shape.area.origin[0] + (double)column * spacing,
                          shape.area.origin[1] + (double)row * spacing);
        }
    }
    const sward_values ground = {heights, SWARD_VALUE_HEIGHT, shape.samples, shape.samples, 0};
    sward_error error;
    host_require(
        sward_world_set_map_image(world, sward_map_of_heights(), shape.area, &ground, &error),
        &error);
    free(heights);
}

// A mask that is full everywhere keeps the case's density, but every method has to read it.
static void add_mask(sward_world *world, const bench_case *work, sward_species_id species,
                     bool mottled)
{
    const land shape = land_of(work);
    const uint32_t one_patch_in = work->sparse ? 20 : work->species ? work->species : 1;
    uint16_t *density = host_allocate((size_t)shape.samples * shape.samples, sizeof *density);
    for (uint32_t row = 0; row < shape.samples; ++row) {
        for (uint32_t column = 0; column < shape.samples; ++column) {
            if (sward_hash_point(species.number, column / 4, row / 4) % one_patch_in == 0) {
                density[(size_t)row * shape.samples + column] =
                    (uint16_t)(UINT16_MAX - (mottled ? sward_hash_point(0, column, row) >> 18 : 0));
            }
        }
    }
    const sward_values mask = {density, SWARD_VALUE_DENSITY16, shape.samples, shape.samples, 0};
    sward_error error;
    host_require(
        sward_world_set_map_image(world, sward_map_of_density(species), shape.area, &mask, &error),
        &error);
    free(density);
}

// Every ready species in turn, each in patches of its own.
static void add_grasses(sward_world *world, const bench_case *work)
{
    for (uint32_t i = 0; i < work->species; ++i) {
        sward_species_desc species =
            sward_ready_species_desc((sward_ready_species)(i % (SWARD_READY_STYLISED + 1)));
        species.density = fminf(species.density, work->density);
        species.radius = work->radius;
        sward_error error;
        const sward_species_id added = sward_world_add_species(world, &species, &error);
        host_require(added.number, &error);
        add_mask(world, work, added, false);
    }
}

// They stand among one another.
static void add_tree_models(sward_world *world, const bench_case *work)
{
    const uint32_t count = work->species < SWARD_MAX_SPECIES ? work->species : SWARD_MAX_SPECIES;
    for (uint32_t i = 0; i < count; ++i) {
        sward_species_desc species = sward_default_species_desc(SWARD_LOOK_TREE);
        species.density = work->density / (float)count;
        species.radius = work->radius;
        bench_add_sapling(world, species, i, 500);
    }
}

static void add_species(sward_world *world, const bench_case *work, const char *plants)
{
    sward_error error;
    sward_species_desc species = sward_default_species_desc(work->look);
    species.density = work->density;
    species.radius = work->radius;
    species.width = 0.016f;
    species.min_height = 0.4f;
    species.max_height = 0.8f;

    sward_scene *scene = NULL;
    if (plants && work->look >= SWARD_LOOK_MODELLED) {
        scene = sward_scene_read(plants, &error);
        host_require(scene, &error);
        if (!scene->species_count || scene->species->desc.look != work->look) {
            host_fail("%s: its first species does not have the look that %s draws", plants,
                      work->name);
        }
        species.modelled = scene->species->desc.modelled;
        species.tree = scene->species->desc.tree;
    }
    host_require(sward_world_add_species(world, &species, &error).number, &error);
    sward_scene_destroy(scene);
}

sward_world *bench_world_create(const bench_case *work, const char *plants, bool mottled,
                                sward_observer_id *observer)
{
    sward_error error;
    const sward_world_desc desc = sward_default_world_desc();
    sward_world *world = sward_world_create(&desc, &error);
    host_require(world, &error);
    add_ground(world, work);
    if (!work->species) {
        add_species(world, work, plants);
        add_mask(world, work, (sward_species_id){1}, mottled);
    } else {
        (work->look == SWARD_LOOK_TREE ? add_tree_models : add_grasses)(world, work);
    }

    // The walk stays within its refresh distance, so all methods read the same windows throughout.
    const sward_observer_desc walker = sward_default_observer_desc();
    *observer = sward_world_add_observer(world, &walker, &error);
    host_require(observer->number && sward_world_load(world, INFINITY, &error), &error);
    return world;
}

static sward_vulkan_target formats_of(const bench_case *work)
{
    if (work->pass == SWARD_PASS_DEPTH) {
        return host_shadow_formats();
    }
    sward_vulkan_target formats =
        host_target_formats(work->samples ? work->samples : VK_SAMPLE_COUNT_4_BIT, true);
    formats.canvas.pass = work->pass;
    if (work->pass == SWARD_PASS_GBUFFER) {
        formats.color_formats[1] = formats.color_formats[0];
    }
    return formats;
}

static host_backdrop create_backdrop(const bench_scene *scene, sward_observer_id observer)
{
    const host_looks looks = {.lit = host_target_formats(scene->formats.samples, true)};
    return host_backdrop_create(scene->host, scene->world, observer, NULL, looks);
}

bench_scene bench_scene_create(host_device *host, const bench_case *work, const char *plants)
{
    sward_observer_id observer;
    bench_scene scene = {
        .host = host,
        .work = work,
        .world = bench_world_create(work, plants, false, &observer),
        .species = {1},
        .light = sward_default_light(),
        .formats = formats_of(work),
    };
    scene.backdrop = create_backdrop(&scene, observer);
    scene.field = host_field_create(host, scene.world, observer, scene.species);
    return scene;
}

bench_scene bench_scene_twin(const bench_scene *scene, host_device *host,
                             VkSampleCountFlagBits samples)
{
    bench_scene twin = *scene;
    twin.host = host;
    twin.formats.samples = samples;
    twin.backdrop = create_backdrop(&twin, scene->field.observer);
    return twin;
}

void bench_scene_destroy(const bench_scene *scene)
{
    host_field_destroy(scene->host, &scene->field);
    host_backdrop_destroy(scene->host, &scene->backdrop);
    sward_world_destroy(scene->world);
}

sward_camera bench_scene_walk(const bench_scene *scene, int frame)
{
    const bench_case *work = scene->work;
    const land shape = land_of(work);
    double time = frame / 30.0;
    double around = 0.5 * time;
    double bearing = 0.4 + 3.0 * time;
    sward_camera camera = sward_default_camera();
    camera.position[0] = BENCH_WALK_RADIUS * cos(around) + (frame % 2 ? -0.5 : 0.5) * work->leap;
    camera.position[2] = BENCH_WALK_RADIUS * sin(around);
    camera.position[1] =
        height_of(work, &shape, camera.position[0], camera.position[2]) + 1.7 + work->altitude;
    camera.target[0] = camera.position[0] + cos(bearing);
    camera.target[1] = camera.position[1] - work->dip;
    camera.target[2] = camera.position[2] + sin(bearing);
    camera.vertical_fov /= fmaxf(work->zoom, 1.0f);
    if (work->rows) {
        camera.height = work->rows;
        camera.width = work->rows * 16 / 9;
    }

    sward_error error;
    host_require(sward_world_set_time(scene->world, time, &error), &error);
    if (work->leap > 0.0f) {
        host_require(sward_world_move_observer(scene->world, scene->field.observer, camera.position,
                                               &error) &&
                         sward_world_load(scene->world, INFINITY, &error),
                     &error);
    }
    return camera;
}

sward_camera bench_scene_step(const bench_scene *scene)
{
    const double time = 1.0 / 60.0;
    sward_camera camera = bench_scene_walk(scene, 0);
    for (size_t axis = 0; axis < 3; axis += 2) {
        const double step = 1.5 * time * (camera.target[axis] - camera.position[axis]);
        camera.position[axis] += step;
        camera.target[axis] += step;
    }
    sward_error error;
    host_require(sward_world_set_time(scene->world, time, &error), &error);
    return camera;
}

sward_view bench_view(const sward_camera *camera)
{
    sward_view view;
    sward_error error;
    host_require(sward_view_from_camera(camera, &view, &error), &error);
    return view;
}

void bench_scene_draw_backdrop(const bench_scene *scene, const host_target *target,
                               const sward_view *view)
{
    host_device *host = scene->host;
    host->api->begin(host);
    host->api->begin_pass(host, target, true);
    if (scene->work->pass == SWARD_PASS_LIT) {
        host_backdrop soil = scene->backdrop;
        soil.cover_count = 1; // Other species' turf is slow to draw, and no part of any figure.
        host_backdrop_draw(host, &soil, view, &scene->light);
    }
    host->api->end_pass(host);
    host->api->submit(host);
}
