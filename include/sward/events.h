// A scene's timed events, and playing them in its world. docs/files.md gives their keys.
#ifndef SWARD_EVENTS_H
#define SWARD_EVENTS_H

#include "sward.h"

#define SWARD_MAX_EVENTS 100000

// s after the last ignition at which a playback puts out whatever still burns.
#define SWARD_PLAYBACK_FIRE_TIME 300

typedef enum sward_event_kind {
    SWARD_EVENT_WIND,
    SWARD_EVENT_BLAST,
    SWARD_EVENT_DOWNWASH,
    SWARD_EVENT_BODY,
    SWARD_EVENT_TRAILS,
    SWARD_EVENT_CUT,
    SWARD_EVENT_IGNITE,
    SWARD_EVENT_EXTINGUISH,
    SWARD_EVENT_BURN,
    SWARD_EVENT_REGROW,
} sward_event_kind;

// Each kind reads only its own fields.
typedef struct sward_event { // NOLINT(clang-analyzer-optin.performance.Padding)
    sward_event_kind kind;
    double time; // s, 0..SWARD_MAX_TIME. Default 0.

    sward_wind wind;     // What is NaN, the default, stays as it is.
    sward_pixels image;  // The wind's new noise, if it has data; or the trails.
    sward_map_area area; // Of the trails.

    // A blast, a downwash or a body starts at the path's first point, and the last two follow it
    // over the ground. A body's own Z axis points along it.
    sward_wind_source source;
    sward_body_desc body;
    const double *path; // m, X and Z of each point
    uint32_t point_count;
    float speed;     // m/s along it, 0.001..1000, or of regrowth. Default 1.5, 0.
    float lift;      // m from the ground up to it. Default 0, or 10 for a downwash.
    double duration; // s until a downwash or body goes. Default INFINITY.

    sward_swath swath;
    bool everywhere; // Extinguishes with no swath.
    float height;    // m, of a cut. Default 0.1.
} sward_event;

SWARD_API sward_event sward_default_event(sward_event_kind kind);

typedef struct sward_playback sward_playback;

// Starts at the world's time, and leaves out the events that are over by then. They may be in any
// order. They and the world must outlive it.
SWARD_API sward_playback *sward_playback_create(const sward_event *events, uint32_t count,
                                                sward_world *world, sward_error *error);

// Sets the world's time, with every event on the way, and updates it. Trails are left round the
// observers as they stand. An earlier time undoes nothing.
SWARD_API bool sward_playback_run(sward_playback *playback, double time, sward_error *error);

// Removes its bodies and downwash. Accepts NULL.
SWARD_API void sward_playback_destroy(sward_playback *playback);

#endif
