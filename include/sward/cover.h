// What the grass means for play: hiding, tracking and footsteps. Trees have sward/trees.h.
//
// These take the plants' averages, and leave the wind out. They fail with SWARD_ERROR_NOT_LOADED
// where the ground is not in memory.
#ifndef SWARD_COVER_H
#define SWARD_COVER_H

#include "grass.h"

#define SWARD_MAX_SIGHT 4000 // m

typedef struct sward_cover {
    sward_species_id species; // With the most leaf here. Zero where nothing grows.
    sward_plant_state state;  // Of that species.
    float height;             // m that its plants reach, as they are now
    float density;            // plants/m2 of all species, stubble included
    float flatness;           // 0..1, how far it is trampled. It is 0 beyond the trail maps.
    float lean[2];            // X and Z of the way that it lies, as long as its flatness.
} sward_cover;

SWARD_API bool sward_world_cover_at(const sward_world *world, double x, double z,
                                    sward_cover *cover, sward_error *error);

typedef struct sward_sight {
    float hidden;   // 0..1, the share of the far end that is hidden
    float distance; // m at which half of the view is lost, or INFINITY
    float in_grass; // m of the line that pass through plants
    bool blocked;   // By the ground, which hides all.
} sward_sight;

SWARD_API bool sward_world_line_of_sight(const sward_world *world, const double from[3],
                                         const double to[3], sward_sight *sight,
                                         sward_error *error);

#endif
