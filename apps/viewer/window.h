// A window, and a device that draws in it with either back end.
#ifndef VIEWER_WINDOW_H
#define VIEWER_WINDOW_H

#include "command/options.h"
#include "viewer/swapchain.h"

#include <GLFW/glfw3.h>

typedef struct viewer_window {
    GLFWwindow *handle;
    host_device host;
    viewer_swapchain swapchain;
    char title[256];
} viewer_window;

// Fails if there is no display.
void window_connect(void);

// The window must then stay where it is.
void window_open(viewer_window *window, const render_options *options);
void window_close(viewer_window *window);

// 0 while it is minimised.
VkExtent2D window_size(const viewer_window *window);
void window_set_title(viewer_window *window, const char *name, bool unsaved);

// The picture has the window's size.
void window_show(viewer_window *window, const host_target *picture);

#endif
