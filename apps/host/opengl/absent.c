// For systems with no EGL.
#include "host/api.h"
#include "host/fail.h"

static _Noreturn void refuse(void)
{
    host_fail("this program was built without EGL, so it has no OpenGL back end");
}

void host_opengl_create(host_device *host, host_opengl_version version, bool validate)
{
    (void)host;
    (void)version;
    (void)validate;
    refuse();
}

void host_opengl_adopt(host_device *host, sward_opengl_loader loader)
{
    (void)host;
    (void)loader;
    refuse();
}

void host_opengl_show(const host_target *target)
{
    (void)target;
    refuse();
}
