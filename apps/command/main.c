#include "command/commands.h"
#include "host/fail.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "Usage: sward render [--heightmap FILE] [--density FILE] -o OUT.png [OPTION...]\n"
    "       sward info FILE [--json]\n"
    "       sward --version\n"
    "Add --help to a command for its options.\n";

int main(int count, const char **arguments)
{
    const char *command = count > 1 ? arguments[1] : NULL;
    if (!command) {
        host_fail_usage("expected a command: render or info (see --help)");
    }
    if (strcmp(command, "render") == 0) {
        arguments[1] = "sward render"; // The name that its help shows.
        run_render(count - 1, arguments + 1);
    } else if (strcmp(command, "info") == 0) {
        arguments[1] = "sward info";
        run_info(count - 1, arguments + 1);
    } else if (strcmp(command, "--help") == 0 || strcmp(command, "-h") == 0) {
        fputs(usage, stdout);
    } else if (strcmp(command, "--version") == 0) {
        puts("sward " SWARD_VERSION);
    } else {
        host_fail_usage("unknown command '%s': expected render or info", command);
    }
    if (fflush(stdout) != 0) {
        host_fail("cannot write to standard output");
    }
    return 0;
}
