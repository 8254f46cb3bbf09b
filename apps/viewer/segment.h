// The ground that a brush passes over in a frame, as a swath of kind SWARD_SWATH_SEGMENT.
#ifndef VIEWER_SEGMENT_H
#define VIEWER_SEGMENT_H

#include <math.h>
#include <sward/cutting.h>

// m from its middle line.
static inline double segment_distance(const sward_swath *segment, double x, double z)
{
    const double way[] = {segment->end[0] - segment->position[0],
                          segment->end[1] - segment->position[1]};
    x -= segment->position[0];
    z -= segment->position[1];
    const double square = fmax(way[0] * way[0] + way[1] * way[1], 1e-12);
    const double share = fmin(fmax((x * way[0] + z * way[1]) / square, 0.0), 1.0);
    return hypot(x - share * way[0], z - share * way[1]);
}

static inline void segment_box(const sward_swath *segment, double min[2], double max[2])
{
    for (size_t axis = 0; axis < 2; ++axis) {
        min[axis] = fmin(segment->position[axis], segment->end[axis]) - 0.5 * segment->width;
        max[axis] = fmax(segment->position[axis], segment->end[axis]) + 0.5 * segment->width;
    }
}

#endif
