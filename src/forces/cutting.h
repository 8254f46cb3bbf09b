// Cutting or burning a swath, and counting what that takes.
#ifndef SWARD_FORCES_CUTTING_H
#define SWARD_FORCES_CUTTING_H

#include "forces/lease.h"
#include "scars/swath.h"

// `harvest` may be NULL.
bool sward_cut(const sward_land *land, const sward_stencil *stencil, float height,
               sward_harvest *harvest, sward_error *error);

// Burns these squares of one cell, or all that the stencil takes.
bool sward_burn_squares(sward_scars *scars, const int32_t cell[2], const uint8_t mask[SWARD_MARKS],
                        sward_error *error);
bool sward_burn_stencil(sward_scars *scars, const sward_stencil *stencil, sward_error *error);

#endif
