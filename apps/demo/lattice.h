// A smooth function of the ground, found only at every few samples and interpolated between them.
#ifndef SWARD_DEMO_LATTICE_H
#define SWARD_DEMO_LATTICE_H

#include <stddef.h>

enum {
    LATTICE_MAX_STEP = 8
};

typedef struct lattice {
    size_t step; // Samples from one point to the next.
    size_t side; // Points, with those that lie round the samples.
    float *values;
} lattice;

// For a square of samples. Free its values.
lattice lattice_create(size_t samples, size_t step);

// The sample that a point lies at, on either axis.
static inline float lattice_sample_of(const lattice *grid, size_t point)
{
    return ((float)point - 1.0f) * (float)grid->step;
}

// Both arrays need room for LATTICE_MAX_STEP more than the samples.
void lattice_read_row(const lattice *grid, size_t row, float *scratch, float *samples);

#endif
