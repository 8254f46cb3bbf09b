// What one observer keeps of one map: chunks and, if it draws, a window.
#ifndef SWARD_GROUND_HOLD_H
#define SWARD_GROUND_HOLD_H

#include "ground/window.h"

typedef struct sward_hold {
    sward_map *map; // NULL while it holds nothing.
    double centre[2];
    double radius; // m
    sward_rect chunks;
    sward_rect cells; // Those whose samples the chunks hold.
    sward_window window;
} sward_hold;

// Moves the hold if the observer has gone far enough, or wants another radius. `exclusions` is for
// the map of heights, and otherwise NULL.
bool sward_hold_follow(sward_hold *hold, sward_map *map, const sward_exclusions *exclusions,
                       const sward_observer_desc *observer, double radius, sward_error *error);

void sward_hold_release(sward_hold *hold);

#endif
