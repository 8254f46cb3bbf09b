#include "viewer/window.h"

#include "host/api.h"
#include "host/fail.h"

#include <stdio.h>
#include <string.h>

static const char *glfw_complaint(void)
{
    const char *text;
    return glfwGetError(&text) && text ? text : "no reason given";
}

void window_connect(void)
{
    if (!glfwInit()) {
        host_fail("no display to open a window on (%s); sward render needs none", glfw_complaint());
    }
}

static VkSurfaceKHR create_surface(VkInstance instance, void *handle)
{
    VkSurfaceKHR surface;
    HOST_VK(glfwCreateWindowSurface, instance, handle, NULL, &surface);
    return surface;
}

static void create_vulkan(viewer_window *window)
{
    host_window needs = {.create_surface = create_surface, .user = window->handle};
    needs.extensions = glfwGetRequiredInstanceExtensions(&needs.extension_count);
    if (!needs.extensions) {
        host_fail("no Vulkan driver draws in windows: install a GPU driver, or mesa-vulkan-drivers "
                  "to draw on the CPU, or try --backend opengl");
    }
    host_device_create_for(&window->host, &needs);
}

void window_open(viewer_window *window, const render_options *options)
{
    if (options->opengl) {
        // Drivers give their newest version that can stand in for this one.
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
    } else {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    }
    *window = (viewer_window){
        .handle = glfwCreateWindow((int)options->width, (int)options->height, "Sward", NULL, NULL)};
    if (!window->handle) {
        host_fail("cannot open a window: %s", glfw_complaint());
    }
    if (options->opengl) {
        glfwMakeContextCurrent(window->handle);
        glfwSwapInterval(1);
        host_opengl_adopt(&window->host, glfwGetProcAddress);
    } else {
        create_vulkan(window);
    }
}

void window_close(viewer_window *window)
{
    if (!window->host.opengl) {
        swapchain_destroy(&window->host, &window->swapchain);
    }
    window->host.api->destroy(&window->host);
    glfwTerminate();
}

VkExtent2D window_size(const viewer_window *window)
{
    int width;
    int height;
    glfwGetFramebufferSize(window->handle, &width, &height);
    const bool shows =
        width > 0 && height > 0 && !glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED);
    return shows ? (VkExtent2D){(uint32_t)width, (uint32_t)height} : (VkExtent2D){0};
}

void window_set_title(viewer_window *window, const char *name, bool unsaved)
{
    char title[sizeof window->title];
    snprintf(title, sizeof title, "%s%s - Sward", unsaved ? "*" : "", name);
    if (strcmp(title, window->title) != 0) {
        glfwSetWindowTitle(window->handle, memcpy(window->title, title, sizeof title));
    }
}

void window_show(viewer_window *window, const host_target *picture)
{
    if (window->host.opengl) {
        host_opengl_show(picture);
        glfwSwapBuffers(window->handle);
    } else {
        swapchain_show(&window->host, &window->swapchain, picture);
    }
}
