// The keyboard and the mouse, as what they ask for.
#ifndef VIEWER_CONTROLS_H
#define VIEWER_CONTROLS_H

#include "viewer/text.h"

#include <GLFW/glfw3.h>

typedef enum viewer_control {
    // These act while they are held. Opposites come in pairs, for controls_axis.
    CONTROL_BACK,
    CONTROL_FORWARD,
    CONTROL_LEFT,
    CONTROL_RIGHT,
    CONTROL_DOWN,
    CONTROL_UP,
    CONTROL_TURN_LEFT,
    CONTROL_TURN_RIGHT,
    CONTROL_LOOK_DOWN,
    CONTROL_LOOK_UP,
    CONTROL_CALMER,
    CONTROL_WINDIER,
    CONTROL_EARLIER,
    CONTROL_LATER,
    CONTROL_RUN,
    CONTROL_USE,

    CONTROL_FIRST_TOOL, // And the five after it.
    CONTROL_NEXT_SPECIES = CONTROL_FIRST_TOOL + 6,
    CONTROL_SMALLER,
    CONTROL_LARGER,
    CONTROL_FLY,
    CONTROL_TURN_WIND,
    CONTROL_UNDO,
    CONTROL_SAVE,
    CONTROL_RELOAD,
    CONTROL_QUIT,
    CONTROL_SCREENSHOT,
    CONTROL_PLACE,
    CONTROL_HELP,
    CONTROL_TIMINGS,
    CONTROL_LODS,
    CONTROL_CLUSTERS,
    CONTROL_CHUNKS,
    CONTROL_FREEZE,
    CONTROL_YES,
    CONTROL_NO,
    CONTROL_ESCAPE,
    CONTROL_CAPTURE, // A click while the mouse was free.
    CONTROL_FOCUS,   // The user has come back to the window.
    CONTROL_COUNT
} viewer_control;

typedef struct viewer_controls {
    GLFWwindow *window;
    bool captured; // The mouse turns the view.
    bool held[CONTROL_COUNT];
    double cursor[2]; // px

    // Since the last poll. A slow frame loses no press, however short.
    viewer_control presses[64];
    size_t press_count;
    double motion[2]; // px
    double wheel;
} viewer_controls;

// The controls must then stay where they are.
void controls_attach(viewer_controls *controls, GLFWwindow *window);

// Waits up to so many seconds for something to happen.
void controls_poll(viewer_controls *controls, double patience);
void controls_capture(viewer_controls *controls, bool captured);

// Whether it is held, or has been since the last poll.
bool controls_active(const viewer_controls *controls, viewer_control control);

// -1 for the control, 1 for its opposite, and 0 for both or neither.
double controls_axis(const viewer_controls *controls, viewer_control negative);

void controls_describe(text_panel *help);

#endif
