// For systems with no GLFW.
#include "command/commands.h"
#include "host/fail.h"

void run_view(int count, const char **arguments)
{
    (void)count;
    (void)arguments;
    host_fail("this program was built without GLFW, so it has no viewer: install libglfw3-dev and "
              "build it again");
}
