// All that the viewer has, and the files that work on the whole of it.
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "viewer/display.h"
#include "viewer/player.h"
#include "viewer/reload.h"
#include "viewer/tools.h"
#include "viewer/weather.h"
#include "viewer/window.h"

// What would lose unsaved work, and waits for an answer. Time stands still meanwhile.
typedef enum viewer_question {
    ASKS_NOTHING,
    ASKS_TO_QUIT,
    ASKS_TO_RELOAD,
} viewer_question;

// ms, each averaged over the last few frames.
typedef struct viewer_timings {
    double steps[HOST_STEPS]; // On the device.
    double world;             // Moving, editing and streaming.
    double submitting;        // The rest of the picture's time: uploads, lists and commands.
    double showing;           // The overlay, and waiting for the screen.
    double frame;
} viewer_timings;

typedef struct viewer {
    render_options options;
    viewer_window window;
    viewer_controls controls;
    viewer_display display;

    viewer_level *level;
    viewer_level *next_level; // While ASKS_TO_RELOAD.
    viewer_reload reload;
    viewer_player player;
    viewer_brush brush;
    viewer_day day;

    viewer_notice notice;
    viewer_question question;
    viewer_timings timings;
    bool shows_help, shows_timings, shows_clusters, shows_chunks;
    bool wants_screenshot, quits;
} viewer;

// actions.c: does what a press asks for.
void act(viewer *app, viewer_control control);
void aim_brush(viewer *app);

// Takes a level that has been loaded again, or asks first.
void offer_level(viewer *app, viewer_level *level);

// hud.c: these add to the overlay.
void draw_debug_views(viewer *app, const sward_view *view);
void draw_hud(viewer *app, const sward_view *view);

#endif
