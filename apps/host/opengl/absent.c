// For systems with no EGL.
#include "host/api.h"
#include "host/fail.h"

void host_opengl_create(host_device *host, host_opengl_version version, bool validate)
{
    (void)host;
    (void)version;
    (void)validate;
    host_fail("this program was built without EGL, so it has no OpenGL back end");
}
