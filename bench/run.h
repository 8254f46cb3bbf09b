// Running every method of a case, interleaved.
#ifndef BENCH_RUN_H
#define BENCH_RUN_H

#include "reference.h"
#include "times.h"

enum {
    BENCH_MAX_METHODS = 7
};

typedef struct bench_settings {
    int quick;            // An int, as the option parser wants.
    const char *pictures; // A folder for each method's first frame, or NULL.
    const char *scene;    // A scene file with other modelled plants, or NULL.
    const char *program;  // As sward-bench was started.
    int alone;            // Leave the other methods out.
} bench_settings;

typedef struct bench_result {
    const char *method;
    bench_times times;
    double recording_ms; // On the CPU; the median.
    uint64_t plants;     // In the first frame.
    uint64_t gpu_bytes;
    bench_error error, flicker; // Each is all 0 if it was not measured.
} bench_result;

// Says so if the case is to be skipped for want of a GPU. A hurried run has not been asked for it
// by name.
bool bench_is_too_slow(const host_device *host, const char *name, bench_weight weight,
                       bool hurried);

// Returns how many results it filled in. The product's is the first, and a surveyed case's floor
// the last. `opengl` is NULL, or draws beside Vulkan in a surveyed case and in its place in others.
size_t bench_run_case(host_device *vulkan, host_device *opengl, const bench_case *work,
                      const bench_settings *settings, bench_result results[BENCH_MAX_METHODS]);

#endif
