// One loading of the source: its world as it runs, and what the user has done to it.
#ifndef VIEWER_LEVEL_H
#define VIEWER_LEVEL_H

#include "command/stage.h"
#include "viewer/history.h"
#include "viewer/notices.h"
#include "viewer/watch.h"

typedef struct viewer_level {
    app_source source;
    app_stage stage;
    sward_playback *playback;
    sward_body_id body;
    viewer_history history;
    bool trees_changed; // For the caller to clear.

    uint64_t saved_state; // Of the history.
    bool wind_unsaved;
    file_stamp saved; // Where it was last saved, if it has been.
} viewer_level;

// A level starts all 0. It is read, its stage is set, and it is started; whichever of those calls
// host_fail, it can be closed. `watch` is given its files.
void level_read(viewer_level *level, const render_options *options, viewer_watch *watch);
void level_start(viewer_level *level, const render_options *options, const double eye[3]);

// Frees it too. Accepts NULL.
void level_close(viewer_level *level);

// Lets so many seconds pass, with the body and the observer at the pose.
void level_run(viewer_level *level, double seconds, const sward_body_pose *pose,
               viewer_notice *notice);

// Call before the user lights a fire.
void level_allow_fire(viewer_level *level);

bool level_is_unsaved(const viewer_level *level);

#endif
