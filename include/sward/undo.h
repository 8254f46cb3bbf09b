// Taking back cuts and fires, for editors. Maps need only sward_world_search and
// sward_world_insert, and trees sward_world_plant and sward_world_fell.
//
// A world file saves what is taken back. Changes do not carry it to a world that has had the scars.
#ifndef SWARD_UNDO_H
#define SWARD_UNDO_H

#include "cutting.h"

// A copy of a world's cuts, burns and fire, about as large as they are in sward/changes.h.
typedef struct sward_scar_snapshot sward_scar_snapshot;

SWARD_API sward_scar_snapshot *sward_world_snapshot_scars(const sward_world *world,
                                                          sward_error *error);

// Accepts NULL. It may outlive its world.
SWARD_API void sward_scar_snapshot_destroy(sward_scar_snapshot *snapshot);

// These two take one of the world's own snapshots, and keep what has regrown since. After a failure
// they may have done part of their work, and calling them again completes it.

// Takes back what has been cut since, in the swath or, with NULL, everywhere.
SWARD_API bool sward_world_revert_cuts(sward_world *world, const sward_scar_snapshot *snapshot,
                                       const sward_swath *swath, sward_error *error);

// Takes back all that has burnt since, and puts the flames where they were.
SWARD_API bool sward_world_revert_fire(sward_world *world, const sward_scar_snapshot *snapshot,
                                       sward_error *error);

#endif
