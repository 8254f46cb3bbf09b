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

// Past the first four, a field that is 0 leaves the case as `meadow` has it.
typedef struct bench_case {
    const char *name;
    sward_look look;
    float density; // plants/m2
    float radius;  // m
    bench_weight weight;

    uint32_t species; // That share the density: kinds of grass in patches, or models of trees.
    bool sparse;      // Plants grow in small patches, on a twentieth of the ground.
    bool steep;       // Slopes reach 45 degrees.

    bool surveyed; // Drawn on every tier and back end, and beside its floor.
    bool restarts; // Each frame makes its method anew, and is timed with that, on the wall clock.

    float altitude; // m above a walker's eye
    float dip;      // m by which the line of sight falls in a metre
    float zoom;     // Divides the angle of view.
    float leap;     // m that the camera is teleported, to and fro, before each frame

    uint32_t rows; // px, of a picture of 16 by 9
    VkSampleCountFlagBits samples;
    sward_pass pass; // A frame of depth is the sun's cascades.
} bench_case;

#define BENCH_MEADOW .look = SWARD_LOOK_NATURAL, .density = 100, .radius = 100
#define BENCH_PRAIRIE .look = SWARD_LOOK_NATURAL, .density = 256, .radius = 200
#define BENCH_TUFTS .look = SWARD_LOOK_MODELLED, .density = 25, .radius = 100
#define BENCH_FOREST .look = SWARD_LOOK_TREE, .density = 0.0625f, .radius = 2000

// Unless it leaps, the camera stays within this many metres of the world's origin.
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

// The same world, for another device or number of samples. Destroy only its backdrop.
bench_scene bench_scene_twin(const bench_scene *scene, host_device *host,
                             VkSampleCountFlagBits samples);
void bench_scene_destroy(const bench_scene *scene);

// Moves the world to a frame of the walk, at 30 a second, and returns its camera.
sward_camera bench_scene_walk(const bench_scene *scene, int frame);

// The same for a sixtieth of a second after frame 0, had the camera walked straight on.
sward_camera bench_scene_step(const bench_scene *scene);
sward_view bench_view(const sward_camera *camera);

// Clears the target and, in the lit pass, draws the sky and terrain, in a submit of their own.
void bench_scene_draw_backdrop(const bench_scene *scene, const host_target *target,
                               const sward_view *view);

#endif
