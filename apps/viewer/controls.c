#include "viewer/controls.h"

#include "host/fail.h"

#include <ctype.h>

typedef struct binding {
    int key;
    viewer_control control;
} binding;

// These go by where the key is, so that WASD has its shape on any keyboard,
static const binding by_place[] = {
    {GLFW_KEY_W, CONTROL_FORWARD},
    {GLFW_KEY_S, CONTROL_BACK},
    {GLFW_KEY_A, CONTROL_LEFT},
    {GLFW_KEY_D, CONTROL_RIGHT},
    {GLFW_KEY_SPACE, CONTROL_UP},
    {GLFW_KEY_C, CONTROL_DOWN},
    {GLFW_KEY_LEFT_SHIFT, CONTROL_RUN},
    {GLFW_KEY_RIGHT_SHIFT, CONTROL_RUN},
    {GLFW_KEY_LEFT, CONTROL_TURN_LEFT},
    {GLFW_KEY_RIGHT, CONTROL_TURN_RIGHT},
    {GLFW_KEY_UP, CONTROL_LOOK_UP},
    {GLFW_KEY_DOWN, CONTROL_LOOK_DOWN},
    {GLFW_KEY_MINUS, CONTROL_CALMER},
    {GLFW_KEY_EQUAL, CONTROL_WINDIER},
    {GLFW_KEY_COMMA, CONTROL_EARLIER},
    {GLFW_KEY_PERIOD, CONTROL_LATER},
    {GLFW_KEY_E, CONTROL_USE},
    {GLFW_KEY_1, CONTROL_FIRST_TOOL},
    {GLFW_KEY_2, CONTROL_FIRST_TOOL + 1},
    {GLFW_KEY_3, CONTROL_FIRST_TOOL + 2},
    {GLFW_KEY_4, CONTROL_FIRST_TOOL + 3},
    {GLFW_KEY_5, CONTROL_FIRST_TOOL + 4},
    {GLFW_KEY_6, CONTROL_FIRST_TOOL + 5},
    {GLFW_KEY_TAB, CONTROL_NEXT_SPECIES},
    {GLFW_KEY_LEFT_BRACKET, CONTROL_SMALLER},
    {GLFW_KEY_RIGHT_BRACKET, CONTROL_LARGER},
    {GLFW_KEY_F1, CONTROL_HELP},
    {GLFW_KEY_F3, CONTROL_TIMINGS},
    {GLFW_KEY_F6, CONTROL_LODS},
    {GLFW_KEY_F7, CONTROL_CLUSTERS},
    {GLFW_KEY_F8, CONTROL_CHUNKS},
    {GLFW_KEY_F9, CONTROL_FREEZE},
    {GLFW_KEY_F12, CONTROL_SCREENSHOT},
    {GLFW_KEY_ESCAPE, CONTROL_ESCAPE},
};

// and these by what is written on it.
static const binding by_letter[] = {{'F', CONTROL_FLY},   {'G', CONTROL_TURN_WIND},
                                    {'P', CONTROL_PLACE}, {'H', CONTROL_HELP},
                                    {'Y', CONTROL_YES},   {'N', CONTROL_NO}};
static const binding with_control[] = {
    {'Z', CONTROL_UNDO}, {'S', CONTROL_SAVE}, {'R', CONTROL_RELOAD}, {'Q', CONTROL_QUIT}};

void controls_describe(text_panel *help)
{
    static const char *const rows[] = {
        "Mouse, arrows\tLook; Esc frees the mouse",
        "W A S D\tMove; Shift runs",
        "Space, C\tJump, crouch; rise, sink",
        "F\tFly or walk",
        "1 to 6\tChoose a tool",
        "Click, E\tUse it",
        "Wheel, [ ]\tBrush size",
        "Tab\tNext species",
        "- =\tLess wind, more wind",
        "G\tBlow the way you face",
        ", .\tEarlier, later in the day",
        "Ctrl+Z, Ctrl+S\tUndo, save",
        "Ctrl+R, Ctrl+Q\tReload, quit",
        "F12, P\tScreenshot, print the camera",
        "F1, F3\tThis help, timings",
        "F6, F7\tLOD colours, cluster boxes",
        "F8, F9\tChunk borders, frozen culling",
    };
    for (size_t i = 0; i < COUNT_OF(rows); ++i) {
        panel_add(help, TEXT_PLAIN, "%s", rows[i]);
    }
}

// CONTROL_COUNT if there is none.
static viewer_control find(const binding *bindings, size_t count, int key)
{
    for (size_t i = 0; i < count; ++i) {
        if (bindings[i].key == key) {
            return bindings[i].control;
        }
    }
    return CONTROL_COUNT;
}

// On a keyboard with no Latin letters, it is the one that an American keyboard has there.
static int letter_of(int key)
{
    const char *name = key == GLFW_KEY_UNKNOWN ? NULL : glfwGetKeyName(key, 0);
    return name && name[0] && !name[1] ? toupper((unsigned char)name[0]) : key;
}

static void press(viewer_controls *controls, viewer_control control)
{
    if (control < CONTROL_COUNT && controls->press_count < COUNT_OF(controls->presses)) {
        controls->presses[controls->press_count++] = control;
    }
}

static void hold(viewer_controls *controls, viewer_control control, bool held)
{
    if (control < CONTROL_COUNT) {
        controls->held[control] = held;
    }
    if (held) {
        press(controls, control);
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    viewer_controls *controls = glfwGetWindowUserPointer(window);
    const viewer_control placed = find(by_place, COUNT_OF(by_place), key);
    if (action == GLFW_RELEASE) {
        hold(controls, placed, false);
    } else if (action == GLFW_REPEAT) {
        const bool repeats = placed == CONTROL_SMALLER || placed == CONTROL_LARGER;
        press(controls, repeats ? placed : CONTROL_COUNT);
    } else if (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) {
        press(controls, find(with_control, COUNT_OF(with_control), letter_of(key)));
    } else if (placed < CONTROL_COUNT) {
        hold(controls, modifiers & GLFW_MOD_ALT ? CONTROL_COUNT : placed, true);
    } else {
        press(controls, find(by_letter, COUNT_OF(by_letter), letter_of(key)));
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    viewer_controls *controls = glfwGetWindowUserPointer(window);
    if (!controls->captured && action == GLFW_PRESS) {
        press(controls, CONTROL_CAPTURE);
    } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
        hold(controls, CONTROL_USE, action == GLFW_PRESS);
    }
}

static void on_cursor(GLFWwindow *window, double x, double y)
{
    viewer_controls *controls = glfwGetWindowUserPointer(window);
    if (controls->captured) {
        controls->motion[0] += x - controls->cursor[0];
        controls->motion[1] += y - controls->cursor[1];
    }
    controls->cursor[0] = x;
    controls->cursor[1] = y;
}

static void on_wheel(GLFWwindow *window, double sideways, double notches)
{
    (void)sideways;
    ((viewer_controls *)glfwGetWindowUserPointer(window))->wheel += notches;
}

static void on_focus(GLFWwindow *window, int focused)
{
    viewer_controls *controls = glfwGetWindowUserPointer(window);
    if (focused) {
        press(controls, CONTROL_FOCUS);
    } else {
        controls_capture(controls, false);
    }
}

static void on_close(GLFWwindow *window)
{
    glfwSetWindowShouldClose(window, GLFW_FALSE);
    press(glfwGetWindowUserPointer(window), CONTROL_QUIT);
}

void controls_attach(viewer_controls *controls, GLFWwindow *window)
{
    *controls = (viewer_controls){.window = window};
    glfwSetWindowUserPointer(window, controls);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetWindowFocusCallback(window, on_focus);
    glfwSetWindowCloseCallback(window, on_close);
    if (glfwRawMouseMotionSupported()) {
        glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    }
}

void controls_poll(viewer_controls *controls, double patience)
{
    controls->press_count = 0;
    controls->motion[0] = controls->motion[1] = controls->wheel = 0.0;
    if (patience > 0.0) {
        glfwWaitEventsTimeout(patience);
    } else {
        glfwPollEvents();
    }
}

void controls_capture(viewer_controls *controls, bool captured)
{
    controls->captured = captured;
    glfwSetInputMode(controls->window, GLFW_CURSOR,
                     captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(controls->window, &controls->cursor[0], &controls->cursor[1]);
}

bool controls_active(const viewer_controls *controls, viewer_control control)
{
    bool active = controls->held[control];
    for (size_t i = 0; i < controls->press_count; ++i) {
        active |= controls->presses[i] == control;
    }
    return active;
}

double controls_axis(const viewer_controls *controls, viewer_control negative)
{
    return (int)controls_active(controls, negative + 1) - (int)controls_active(controls, negative);
}
