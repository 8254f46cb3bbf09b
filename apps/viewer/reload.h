// Loading the source again when its files change, on a thread, while the last good level runs on.
#ifndef VIEWER_RELOAD_H
#define VIEWER_RELOAD_H

#include "viewer/level.h"

// It starts all 0 but for the options, and for the watch that the first level filled.
typedef struct viewer_reload {
    const render_options *options;
    viewer_watch watch;
    double next_look;     // s
    bool wanted;          // Set it to load again whether or not anything changed.
    struct load_job *job; // While it loads.
    sward_error failure;  // Of the last load. Its status is SWARD_OK if that went well.
} viewer_reload;

// Call each frame. Returns a level when one is ready, loaded round the eye.
viewer_level *reload_poll(viewer_reload *reload, double now, const double eye[3]);

// Waits for any load.
void reload_destroy(viewer_reload *reload);

#endif
