#include "command/commands.h"
#include "host/fail.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "Usage: sward render [SOURCE] -o OUT.png [OPTION...]\n"
    "       sward view [SOURCE] [OPTION...]\n"
    "       sward bake [SOURCE] -o WORLD.sward [OPTION...]\n"
    "       sward edit WORLD.sward cut|burn|fell --at X,Z --radius R\n"
    "       sward export [SOURCE] -o PLANTS.csv|.glb [OPTION...]\n"
    "       sward query [SOURCE] --box X0,Z0,X1,Z1 [OPTION...]\n"
    "       sward info FILE [--json]\n"
    "       sward --version\n"
    "SOURCE is a scene file, a world file, or --heightmap, --density, --model and --plants.\n"
    "Add --help to a command for its options.\n";

static const struct {
    const char *title; // As its help shows it.
    void (*run)(int count, const char **arguments);
} commands[] = {
    {"sward render", run_render}, {"sward view", run_view},     {"sward bake", run_bake},
    {"sward edit", run_edit},     {"sward export", run_export}, {"sward query", run_query},
    {"sward info", run_info},
};

static void run_command(int count, const char **arguments)
{
    for (size_t i = 0; i < COUNT_OF(commands); ++i) {
        if (strcmp(arguments[0], commands[i].title + strlen("sward ")) == 0) {
            arguments[0] = commands[i].title;
            commands[i].run(count, arguments);
            return;
        }
    }
    host_fail_usage(
        "unknown command '%s': expected render, view, bake, edit, export, query or info",
        arguments[0]);
}

int main(int count, const char **arguments)
{
    if (count < 2) {
        host_fail_usage(
            "expected a command: render, view, bake, edit, export, query or info (see --help)");
    }
    if (strcmp(arguments[1], "--help") == 0 || strcmp(arguments[1], "-h") == 0) {
        fputs(usage, stdout);
    } else if (strcmp(arguments[1], "--version") == 0) {
        puts("sward " SWARD_VERSION);
    } else {
        run_command(count - 1, arguments + 1);
    }
    if (fflush(stdout) != 0) {
        host_fail("cannot write to standard output");
    }
    return 0;
}
