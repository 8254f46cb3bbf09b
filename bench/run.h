// Running every method of a case, interleaved.
#ifndef BENCH_RUN_H
#define BENCH_RUN_H

#include "reference.h"
#include "times.h"

enum {
    BENCH_MAX_METHODS = 5
};

typedef struct bench_settings {
    int quick;            // An int, as the option parser wants.
    const char *pictures; // A folder for each method's first frame, or NULL.
    const char *scene;    // A scene file with other modelled plants, or NULL.
    int alone;            // Leave the other methods out.
} bench_settings;

typedef struct bench_result {
    const char *method;
    bench_times times;
    uint64_t plants; // In the first frame.
    uint64_t gpu_bytes;
    bench_error error;
    bench_error flicker; // All 0 if it was not measured.
} bench_result;

// Returns how many results it filled in. The product's is the first. The reference is drawn on
// `vulkan`, and the methods on `host`, which is either the same or OpenGL.
size_t bench_run_case(host_device *vulkan, host_device *host, const bench_case *work,
                      const bench_settings *settings, bench_result results[BENCH_MAX_METHODS]);

#endif
