// The world, its observers and time. Metres, Y up, right-handed.
//
// Calls that take a const world may run at once from any threads. The others need it to themselves.
#ifndef SWARD_WORLD_H
#define SWARD_WORLD_H

#include "base.h"

#define SWARD_MAX_COORDINATE 1e9   // m from the world's origin, on any axis
#define SWARD_MAX_RADIUS 2000      // m
#define SWARD_MAX_TRAIL_RADIUS 500 // m
#define SWARD_MAX_OBSERVERS 256
#define SWARD_MAX_TASKS 16
#define SWARD_MAX_TIME 1e10    // s from zero, either way
#define SWARD_MAX_TIME_STEP 60 // s

typedef struct sward_world sward_world;

typedef struct sward_world_desc {
    uint32_t seed; // The same seed grows the same plants on every machine. Default 1.

    // Names the base world in sward/changes.h. With 0, the default, its seed and maps do. Give your
    // own to tell providers' ground apart, or to keep saves valid when you patch a level.
    uint64_t identity;

    sward_allocator allocator;
    sward_task_hook tasks;
    uint32_t max_tasks;   // Chunks being loaded or stored at once, 1..SWARD_MAX_TASKS. Default 4.
    size_t memory_budget; // Bytes for chunks, scars, fire and observers' windows. Default 512 MiB.

    // Bytes for those and all else, such as trees and meshes. Nothing is dropped to keep within it:
    // a call fails instead. So no file and no changes can take more. Default 4 GiB.
    uint64_t memory_limit;

    // s after which an update starts no more work, 0..1. It always makes some progress, and always
    // shows edits. Default 0.0001.
    float update_budget;
} sward_world_desc;

SWARD_API sward_world_desc sward_default_world_desc(void);

// A new world has endless flat ground at height 0, the default wind, no plants and no observers.
SWARD_API sward_world *sward_world_create(const sward_world_desc *desc, sward_error *error);

// Waits for the world's tasks, and stores nothing: see sward_world_flush. Destroy its renderers
// first. Accepts NULL.
SWARD_API void sward_world_destroy(sward_world *world);

// A player or camera round which the ground is kept in memory. Zero is no observer.
typedef struct sward_observer_id {
    uint32_t number;
} sward_observer_id;

// 0..SWARD_MAX_OBSERVERS - 1, and different for all of a world's observers.
static inline uint32_t sward_observer_index(sward_observer_id observer)
{
    return observer.number % SWARD_MAX_OBSERVERS;
}

typedef struct sward_observer_desc {
    double position[3];     // m. Default 0.
    float refresh_distance; // m that it moves before its windows follow, 0..1000. Default 5.

    // m of ground to hold, 0..SWARD_MAX_RADIUS. With 0, the default, each species' radius. One that
    // draws holds at least that.
    float radius;
    bool draws; // Also keeps the textures that views near it need. Default true.

    // m within which bodies leave trails, 0..SWARD_MAX_TRAIL_RADIUS. The default, 48, takes 1.3 MB
    // from when the first one does.
    float trail_radius;
} sward_observer_desc;

SWARD_API sward_observer_desc sward_default_observer_desc(void);

// These three take effect in the next update.
SWARD_API sward_observer_id sward_world_add_observer(sward_world *world,
                                                     const sward_observer_desc *desc,
                                                     sward_error *error);
SWARD_API bool sward_world_move_observer(sward_world *world, sward_observer_id observer,
                                         const double position[3], sward_error *error);
SWARD_API bool sward_world_remove_observer(sward_world *world, sward_observer_id observer,
                                           sward_error *error);

// Call once a frame, before drawing. Follows the observers, takes in finished tasks, starts new
// ones nearest first, sweeps bodies, and shows edits. Returns false with the first failure, having
// done the rest of its work; what failed is tried again 60 updates later.
SWARD_API bool sward_world_update(sward_world *world, sward_error *error);

// Updates until everything round the observers is loaded: for loading screens and offline renders.
// Ends at the first failure, or after `timeout` seconds (which may be INFINITY) with
// SWARD_ERROR_NOT_LOADED.
SWARD_API bool sward_world_load(sward_world *world, double timeout, sward_error *error);

// Hands every edited chunk to its provider's `store`, and waits. One that fails stays edited.
SWARD_API bool sward_world_flush(sward_world *world, sward_error *error);

typedef struct sward_stream_stats {
    size_t bytes;             // Of the memory budget.
    uint64_t total_bytes;     // Of the memory limit.
    uint32_t chunks_resident; // In memory,
    uint32_t chunks_watched;  // in an observer's window,
    uint32_t chunks_unsaved;  // and edited but not stored.
    uint64_t cells_refreshed; // Cells of 4 m written to observers' textures so far.
    bool loaded;              // Whether the last update left nothing to load.
} sward_stream_stats;

SWARD_API sward_stream_stats sward_world_stream_stats(const sward_world *world);

// Game time in seconds. It starts at 0, or as it was saved. What passes between two calls moves
// the wind, lets trampled plants rise and cut ones regrow, and runs the fire, in this call. Setting
// it back passes no time. Of a leap past SWARD_MAX_TIME_STEP, the fire sees only that much.
SWARD_API bool sward_world_set_time(sward_world *world, double seconds, sward_error *error);
SWARD_API double sward_world_time(const sward_world *world);

#endif
