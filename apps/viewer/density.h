// Painting and erasing a species' density.
#ifndef VIEWER_DENSITY_H
#define VIEWER_DENSITY_H

#include "viewer/history.h"

// m, the least radius of a brush that is sure to take a sample of the species' map.
double least_density_radius(const sward_world *world, sward_species_id species);

// Makes a segment's middle full, or bare, with a soft edge. Going over it again does nothing more.
bool sweep_density(sward_world *world, sward_species_id species, const sward_swath *segment,
                   bool erases, viewer_history *history, sward_error *error);

#endif
