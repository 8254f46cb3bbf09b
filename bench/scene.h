// The drawing cases: the field that every method draws, and the camera's walk through it.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "host/backdrop.h"
#include "host/target.h"

// What a case asks of a machine with no GPU.
typedef enum bench_weight {
    BENCH_LIGHT,
    BENCH_HEAVY,
    BENCH_GPU_ONLY,

} bench_weight;

typedef struct bench_case {
    const char *name;
    sward_look look;
    float density; // plants/m2
    float radius;  // m
    bench_weight weight;
    float altitude; // m above a walker's eye. From the air, the camera looks 20 degrees down.
} bench_case;

// The camera stays within this many metres of the world's origin.
#define BENCH_WALK_RADIUS 4.0

typedef struct bench_scene {
    host_device *host;
    const bench_case *work;
    sward_world *world;
    sward_species_id species;
    sward_light light;
    sward_vulkan_target formats;
    host_backdrop backdrop;
    host_field field; // For the baselines.
} bench_scene;

// `plants` names a scene file whose first species stands in for a modelled case's, or is NULL. A
// mottled mask takes up to a quarter off each sample.
sward_world *bench_world_create(const bench_case *work, const char *plants, bool mottled,
                                sward_observer_id *observer);
bench_scene bench_scene_create(host_device *host, const bench_case *work, const char *plants);
void bench_scene_destroy(const bench_scene *scene);

// Moves the world to a frame of the walk, at 30 a second, and returns its camera.
sward_camera bench_scene_walk(const bench_scene *scene, int frame);

// The same for a sixtieth of a second after frame 0, had the camera walked straight on.
sward_camera bench_scene_step(const bench_scene *scene);
sward_view bench_view(const sward_camera *camera);

// Clears the target and draws the sky and terrain, in a submit of their own.
void bench_scene_draw_backdrop(const bench_scene *scene, const host_target *target,
                               const sward_view *view);

#endif
