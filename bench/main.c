// sward-bench: the product beside its baselines. docs/performance.md gives the method.
#include "demo.h"
#include "host/fail.h"
#include "report.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

static const bench_case cases[] = {
    {"meadow", BENCH_MEADOW},
    {"meadow-stylised", SWARD_LOOK_STYLISED, 100, 100, .weight = BENCH_LIGHT},
    {"meadow-portable", BENCH_MEADOW},
    {"prairie", BENCH_PRAIRIE, .weight = BENCH_HEAVY},
    {"prairie-stylised", SWARD_LOOK_STYLISED, 256, 200, .weight = BENCH_HEAVY},
    {"steppe", SWARD_LOOK_NATURAL, 256, 500, .weight = BENCH_GPU_ONLY},
    {"steppe-stylised", SWARD_LOOK_STYLISED, 256, 500, .weight = BENCH_GPU_ONLY},
    {"tufts", BENCH_TUFTS},
    {"forest", BENCH_FOREST},
    {"forest-10m", BENCH_FOREST},
    {"forest-air", BENCH_FOREST, .altitude = 150, .dip = 0.364f},
    {"meadow-disturbed", BENCH_MEADOW},
    {"prairie-disturbed", BENCH_PRAIRIE, .weight = BENCH_HEAVY},
    {"tufts-disturbed", BENCH_TUFTS},
    {.name = "demo"},
    {.name = "trample"},
    {.name = "cut"},
    {.name = "fire"},
    {.name = "stream"},
    {.name = "world"},
    {.name = "tree-build"},
    {.name = "tree-build-10m"},
    {.name = "tree-build-clumped"},
    {.name = "tree-build-cliff"},
    {.name = "tree-cull"},
    {.name = "tree-cull-10m"},
    {.name = "tree-cull-clumped"},
    {.name = "tree-cull-cliff"},
    {.name = "tree-edit"},
};

#define CASE_NAMES                                                                                 \
    "meadow, prairie, steppe, tufts, forest, demo, trample, cut, fire, meadow-disturbed, "         \
    "meadow-portable, stream, world, tree-build, tree-cull, tree-edit, survey or a part of it"

// A name such as "meadow" also implies the same case in the stylised look.
typedef enum choice {
    UNCHOSEN,
    IMPLIED,
    NAMED,
} choice;

static choice match(const bench_case *work, const char *name)
{
    size_t length = strlen(name);
    if (strncmp(work->name, name, length) != 0) {
        return UNCHOSEN;
    }
    if (!work->name[length]) {
        return NAMED;
    }
    return strcmp(work->name + length, "-stylised") == 0 ? IMPLIED : UNCHOSEN;
}

static void choose_cases(const char **names, choice chosen[COUNT_OF(cases)])
{
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        chosen[i] = names ? UNCHOSEN : NAMED;
    }
    for (; names && *names; ++names) {
        bool known = bench_survey_has(*names);
        for (size_t i = 0; i < COUNT_OF(cases); ++i) {
            choice found = match(&cases[i], *names);
            chosen[i] = found > chosen[i] ? found : chosen[i];
            known |= found == NAMED;
        }
        if (!known) {
            host_fail_usage("unknown case '%s': expected " CASE_NAMES, *names);
        }
    }
}

static void run_drawing(host_device *vulkan, host_device *opengl, const bench_case *work,
                        const bench_settings *settings, json_t *rows)
{
    bench_result results[BENCH_MAX_METHODS];
    size_t count = bench_run_case(vulkan, opengl, work, settings, results);
    bench_report_drawing(rows, (opengl ? opengl : vulkan)->properties.deviceName, work, results,
                         count);
}

// The device is made when a case first needs it.
static void run_case(host_device *host, const bench_case *work, choice chosen,
                     const bench_settings *settings, json_t *rows)
{
    if (strcmp(work->name, "tree-edit") == 0) {
        bench_planting_result result = bench_run_planting();
        bench_report_planting(rows, &result);
        return;
    }
    if (strstr(work->name, "tree-")) {
        bench_tree_result results[BENCH_TREE_METHODS];
        bench_report_trees(rows, work->name, results,
                           bench_run_trees(work->name, settings->quick, results));
        return;
    }
    if (strcmp(work->name, "world") == 0) {
        bench_world_result result = bench_run_world(settings->quick);
        bench_report_world(rows, &result);
        return;
    }
    if (strcmp(work->name, "stream") == 0) {
        bench_stream_result results[BENCH_STREAM_METHODS];
        bench_run_stream(results);
        bench_report_stream(rows, results);
        return;
    }
    bench_force_result forces[BENCH_FORCE_ROWS];
    const bool is_demo = strcmp(work->name, "demo") == 0;
    if (work->density == 0.0f && !is_demo) {
        bench_report_forces(rows, work->name, NULL, forces, bench_run_forces(work->name, forces));
        return;
    }
    if (!host->device) {
        host_device_create(host, false);
    }
    if (is_demo) {
        bench_force_result steps[BENCH_DEMO_ROWS];
        bench_run_demo(host, settings, steps);
        bench_report_forces(rows, work->name, host->properties.deviceName, steps, BENCH_DEMO_ROWS);
    } else if (strstr(work->name, "-disturbed")) {
        bench_report_forces(rows, work->name, host->properties.deviceName, forces,
                            bench_run_disturbed(host, work, settings, forces));
    } else if (strstr(work->name, "-portable")) {
        host_device opengl;
        host_opengl_create(&opengl, HOST_OPENGL_3_3, false);
        run_drawing(host, &opengl, work, settings, rows);
        opengl.api->destroy(&opengl);
    } else if (!bench_is_too_slow(host, work->name, work->weight,
                                  settings->quick && chosen == IMPLIED)) {
        run_drawing(host, NULL, work, settings, rows);
    }
}

int main(int count, const char **arguments)
{
    int json = 0;
    bench_settings settings = {.program = arguments[0]};
    const struct poptOption flags[] = {
        {"json", '\0', POPT_ARG_NONE, &json, 0, "print a JSON list", NULL},
        {"quick", '\0', POPT_ARG_NONE, &settings.quick, 0, "run fewer frames", NULL},
        {"alone", '\0', POPT_ARG_NONE, &settings.alone, 0,
         "draw with the product alone, as for a profiler", NULL},
        {"pictures", '\0', POPT_ARG_STRING, &settings.pictures, 0, "save each method's picture",
         "FOLDER"},
        {"scene", '\0', POPT_ARG_STRING, &settings.scene, 0,
         "take the tufts or trees from its first species", "SCENE.json"},
        POPT_AUTOHELP POPT_TABLEEND,
    };
    poptContext context = poptGetContext(NULL, count, arguments, flags, POPT_CONTEXT_NO_EXEC);
    poptSetOtherOptionHelp(context, "[OPTION...] [CASE...]\nA case is " CASE_NAMES);
    int problem = poptGetNextOpt(context);
    if (problem != -1) {
        host_fail_usage("%s: %s", poptBadOption(context, 0), poptStrerror(problem));
    }
    choice chosen[COUNT_OF(cases)];
    const char **names = poptGetArgs(context);
    choose_cases(names, chosen);

    host_device host = {0};
    json_t *rows = json ? json_array() : NULL;
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        if (chosen[i]) {
            run_case(&host, &cases[i], chosen[i], &settings, rows);
        }
    }
    bench_run_survey(&host, names, &settings, rows);
    if (rows) {
        json_dumpf(rows, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(5));
        putchar('\n');
    }
    json_decref(rows);
    if (host.device) {
        host_device_destroy(&host);
    }
    free((void *)settings.pictures);
    free((void *)settings.scene);
    poptFreeContext(context);
    return 0;
}
