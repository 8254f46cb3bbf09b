// A level's picture at the size that the device can afford, stretched to the window's, with the
// overlay on top.
#ifndef VIEWER_DISPLAY_H
#define VIEWER_DISPLAY_H

#include "command/stage.h"
#include "viewer/overlay.h"
#include "viewer/resolution.h"

typedef struct viewer_display {
    host_device *host;
    host_scenery scenery;
    viewer_resolution resolution;
    viewer_overlay overlay;
    host_target frame;
    sward_debug debug;
    bool shadows_serve; // Clear it when something that casts them has changed.
} viewer_display;

viewer_display display_create(host_device *host, const app_stage *stage,
                              const render_options *options);
void display_change_stage(viewer_display *display, const app_stage *stage,
                          const render_options *options);
void display_destroy(const viewer_display *display);

// Draws the world at the camera's size if `in_full`, and otherwise at no more than that. Returns
// the view, for what goes in the overlay.
sward_view display_draw(viewer_display *display, sward_camera camera, const sward_light *light,
                        bool in_full);

// Puts that and the overlay into `frame`.
void display_compose(viewer_display *display);

#endif
