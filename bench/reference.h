// Picture error, against strips of the frame drawn with every plant, at its finest, at 64 samples a
// pixel.
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include "scene.h"

enum {
    BENCH_NEAR,
    BENCH_MIDDLE,
    BENCH_FAR,
    BENCH_BANDS
};

typedef struct bench_reference {
    VkExtent2D size;
    float *rgb;      // sRGB, 0..255, of the whole frame
    float *next_rgb; // The same after bench_scene_step, or NULL.
    uint8_t *bands;  // BENCH_BANDS for a pixel that has no plant or is outside the strips
} bench_reference;

// Root mean square, in sRGB steps of 255. It is 0 for a band that no strip shows.
typedef struct bench_error {
    double band[BENCH_BANDS];
    double overall;
} bench_error;

// Of the walk's first frame.
bench_reference bench_reference_create(const bench_scene *scene, uint32_t strips,
                                       uint32_t strip_width, bool has_next);
void bench_reference_destroy(const bench_reference *reference);

bench_error bench_measure_error(const bench_reference *reference, const uint8_t *rgb);

// The error of the change from one picture to the next.
bench_error bench_measure_flicker(const bench_reference *reference, const uint8_t *rgb,
                                  const uint8_t *next_rgb);

#endif
