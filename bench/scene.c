#include "scene.h"

#include "host/fail.h"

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

// A mask that is full everywhere keeps the case's density, but every method has to read it.
static void add_maps(sward_world *world, const bench_case *work, bool mottled)
{
    const land shape = land_of(work);
    const size_t side = shape.samples;
    const double spacing = shape.area.extent[0] / (shape.samples - 1);
    float *heights = host_allocate(side * side, sizeof *heights);
    uint16_t *density = host_allocate(side * side, sizeof *density);
    for (size_t row = 0; row < side; ++row) {
        for (size_t column = 0; column < side; ++column) {
            heights[row * side + column] =
                shape.height_at(shape.area.origin[0] + (double)column * spacing,
                                shape.area.origin[1] + (double)row * spacing);
            density[row * side + column] =
                (uint16_t)(UINT16_MAX -
                           (mottled ? sward_hash_point(0, (uint32_t)column, (uint32_t)row) >> 18
                                    : 0));
        }
    }
    const sward_values ground = {heights, SWARD_VALUE_HEIGHT, shape.samples, shape.samples, 0};
    const sward_values mask = {density, SWARD_VALUE_DENSITY16, shape.samples, shape.samples, 0};
    sward_error error;
    host_require(
        sward_world_set_map_image(world, sward_map_of_heights(), shape.area, &ground, &error) &&
            sward_world_set_map_image(world, sward_map_of_density((sward_species_id){1}),
                                      shape.area, &mask, &error),
        &error);
    free(heights);
    free(density);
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
    add_species(world, work, plants);
    add_maps(world, work, mottled);

    // The walk stays within its refresh distance, so all methods read the same windows throughout.
    const sward_observer_desc walker = sward_default_observer_desc();
    *observer = sward_world_add_observer(world, &walker, &error);
    host_require(observer->number && sward_world_load(world, INFINITY, &error), &error);
    return world;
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
        .formats = host_target_formats(VK_SAMPLE_COUNT_4_BIT, true),
    };
    scene.backdrop =
        host_backdrop_create(host, scene.world, observer, NULL, (host_looks){.lit = scene.formats});
    scene.field = host_field_create(host, scene.world, observer, scene.species);
    return scene;
}

bench_scene bench_scene_without_msaa(const bench_scene *scene)
{
    bench_scene twin = *scene;
    twin.formats.samples = VK_SAMPLE_COUNT_1_BIT;
    twin.backdrop = host_backdrop_create(twin.host, twin.world, twin.field.observer, NULL,
                                         (host_looks){.lit = twin.formats});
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
    double time = frame / 30.0;
    double around = 0.5 * time;
    double bearing = 0.4 + 3.0 * time;
    sward_camera camera = sward_default_camera();
    camera.position[0] = BENCH_WALK_RADIUS * cos(around);
    camera.position[2] = BENCH_WALK_RADIUS * sin(around);
    camera.position[1] = land_of(scene->work).height_at(camera.position[0], camera.position[2]) +
                         1.7 + scene->work->altitude;
    camera.target[0] = camera.position[0] + cos(bearing);
    camera.target[1] = camera.position[1] - (scene->work->altitude > 0.0f ? 0.364 : 0.0);
    camera.target[2] = camera.position[2] + sin(bearing);

    sward_error error;
    host_require(sward_world_set_time(scene->world, time, &error), &error);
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
    host_backdrop_draw(host, &scene->backdrop, view, &scene->light);
    host->api->end_pass(host);
    host->api->submit(host);
}
