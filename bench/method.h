// A way of drawing a case's plants.
#ifndef BENCH_METHOD_H
#define BENCH_METHOD_H

#include "scene.h"

#include <sward/io.h>

typedef struct bench_method bench_method;

// Each method puts its own fields after these.
struct bench_method {
    const char *name;
    const bench_scene *scene;
    const host_target *target; // Of the frame being recorded.
    uint64_t gpu_bytes;        // Maps and the target aside. Known after the first frame.

    void (*prepare)(bench_method *method, const sward_view *view); // Outside the render pass.
    void (*draw)(bench_method *method);                            // Inside it.
    uint64_t (*finish)(bench_method *method); // After the submit. Returns the plants drawn.
    void (*destroy)(bench_method *method);
};

typedef enum bench_role {
    BENCH_BASELINE,
    BENCH_REFERENCE,   // Every plant, at its finest.
    BENCH_BAND_MARKER, // Red where the grass is near, green in the middle and blue where far.
} bench_role;

bench_method *bench_create_sward(const bench_scene *scene, const char *name, sward_tier tier);
bench_method *bench_create_triangles(const bench_scene *scene, bench_role role);
bench_method *bench_create_stored(const bench_scene *scene);
bench_method *bench_create_cells(const bench_scene *scene, bench_role role);
bench_method *bench_create_ranges(const bench_scene *scene, bench_role role);

// No plants: one triangle that writes a colour and a depth to every pixel.
bench_method *bench_create_floor(const bench_scene *scene);

// The best known method for the case's plants.
static inline bench_method *bench_create_peer(const bench_scene *scene, bench_role role)
{
    if (scene->work->look == SWARD_LOOK_TREE) {
        return bench_create_ranges(scene, role);
    }
    return (scene->work->look == SWARD_LOOK_MODELLED ? bench_create_cells
                                                     : bench_create_triangles)(scene, role);
}

typedef struct bench_frame {
    double milliseconds;
    double recording_milliseconds; // On the CPU.
    uint64_t plants;
} bench_frame;

// Draws over what the target holds, and times every grass pass.
bench_frame bench_run_frame(bench_method *method, const host_target *target,
                            const sward_view *view);

// Does nothing if the folder is NULL.
void bench_write_picture(const bench_case *work, const char *method, sward_pixels picture,
                         const char *folder);

// Returns the target's picture, to be freed, and also writes it if there is a folder.
uint8_t *bench_save_picture(const bench_method *method, const host_target *target,
                            const char *folder);

#endif
