// A body seen from above, as it moves in a straight line, and pressing that into a trail map.
#ifndef SWARD_FORCES_FOOTPRINT_H
#define SWARD_FORCES_FOOTPRINT_H

#include "forces/trail_map.h"

#include <sward/trampling.h>

// m past a body's edge over which plants lean away from it.
#define SWARD_PRESS_MARGIN 0.3f

// Any body: a turned rectangle with a rounded margin, over a sloping underside.
typedef struct sward_footprint {
    float way[2];  // Of its length.
    float half[2]; // m along and across
    float radius;  // m

    // m above its centre. At d from there, the underside is at least `lowest`, and otherwise
    // `middle` + tilt . d.
    float lowest, middle;
    float tilt[2];
} sward_footprint;

// `rotation` is a unit quaternion.
sward_footprint sward_footprint_of(const sward_body_desc *body, const float rotation[4]);

// m from its centre that it presses, along X and Z.
static inline float sward_footprint_reach(const sward_footprint *print, size_t axis)
{
    return fabsf(print->way[axis]) * print->half[0] + fabsf(print->way[1 - axis]) * print->half[1] +
           print->radius + SWARD_PRESS_MARGIN;
}

typedef struct sward_stride {
    sward_footprint print;
    double start[3];
    float motion[3]; // m
    float start_age; // s before the tick
    float duration;  // s
    float ground;    // m, under the start
    float slope[2];

    uint32_t tick;
    float per_tallest;   // 1/m, of any plant
    float recovery_rate; // 1/s, of the slowest species
} sward_stride;

// press.c, compiled twice. The map is open.
void sward_press_plain(const sward_stride *stride, sward_trail_map *map);
void sward_press_avx2(const sward_stride *stride, sward_trail_map *map);

#endif
