#include "survey.h"

#include "chore.h"
#include "host/fail.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

#define MEADOW BENCH_MEADOW, .surveyed = true
#define TUFTS BENCH_TUFTS, .surveyed = true
#define FOREST BENCH_FOREST, .surveyed = true, .weight = BENCH_HEAVY
#define GPU_FOREST BENCH_FOREST, .surveyed = true, .weight = BENCH_GPU_ONLY

static const bench_case drawings[] = {
    {"meadow-above", MEADOW, .altitude = 20, .dip = 10},
    {"meadow-inside", MEADOW, .altitude = -1.4f},
    {"meadow-zoom", MEADOW, .zoom = 8},
    {"meadow-270p", MEADOW, .rows = 270},
    {"meadow-4k", MEADOW, .rows = 2160, .weight = BENCH_HEAVY},
    {"meadow-no-msaa", MEADOW, .samples = VK_SAMPLE_COUNT_1_BIT},
    {"meadow-msaa-8", MEADOW, .samples = VK_SAMPLE_COUNT_8_BIT, .weight = BENCH_GPU_ONLY},
    {"meadow-sparse", MEADOW, .sparse = true},
    {"meadow-steep", MEADOW, .steep = true},
    {"meadow-species", MEADOW, .species = 16},
    {"meadow-shadows", MEADOW, .pass = SWARD_PASS_DEPTH},
    {"meadow-gbuffer", MEADOW, .pass = SWARD_PASS_GBUFFER, .samples = VK_SAMPLE_COUNT_1_BIT},
    {"meadow-teleport", MEADOW, .leap = 600},
    {"meadow-start", MEADOW, .species = 7, .rows = 270, .restarts = true},
    {"tufts-above", TUFTS, .altitude = 20, .dip = 10},
    {"tufts-inside", TUFTS, .altitude = -1.4f},
    {"tufts-zoom", TUFTS, .zoom = 8},
    {"forest-above", FOREST, .altitude = 80, .dip = 10},
    {"forest-inside", FOREST, .altitude = 7},
    {"forest-zoom", GPU_FOREST, .altitude = 30, .dip = 0.05f, .zoom = 8},
    {"forest-4k", GPU_FOREST, .rows = 2160},
    {"forest-sparse", FOREST, .sparse = true},
    {"forest-steep", FOREST, .steep = true},
    {"forest-models", FOREST, .species = 200},
    {"forest-shadows", FOREST, .pass = SWARD_PASS_DEPTH},
    {"forest-gbuffer", FOREST, .pass = SWARD_PASS_GBUFFER, .samples = VK_SAMPLE_COUNT_1_BIT},
    {"forest-start", FOREST, .rows = 270, .restarts = true},
};

static const bench_chore *const chore_lists[] = {bench_file_chores, bench_world_chores};

// NULL after the last.
static const bench_chore *chore_at(size_t index)
{
    for (size_t i = 0; i < COUNT_OF(chore_lists); ++i) {
        for (const bench_chore *chore = chore_lists[i]; chore->name; ++chore) {
            if (index-- == 0) {
                return chore;
            }
        }
    }
    return NULL;
}

static bool is_among(const char *name, const char *const *names)
{
    while (names && *names && strcmp(*names, name) != 0) {
        ++names;
    }
    return names && *names;
}

bool bench_survey_has(const char *name)
{
    bool has = strcmp(name, "survey") == 0;
    for (size_t i = 0; i < COUNT_OF(drawings); ++i) {
        has |= strcmp(name, drawings[i].name) == 0;
    }
    for (size_t i = 0; chore_at(i); ++i) {
        has |= strcmp(name, chore_at(i)->name) == 0;
    }
    return has;
}

// A tier's method is named after its back end's default, and a hyphen.
static const char *find_faster_tier(const bench_result *results, size_t count)
{
    const bench_result *fastest = NULL;
    for (const bench_result *usual = results; usual < results + count; ++usual) {
        for (const bench_result *tier = results; tier < results + count; ++tier) {
            if (strncmp(tier->method, usual->method, strlen(usual->method)) == 0 &&
                tier->times.median_ms < usual->times.median_ms &&
                (!fastest || tier->times.median_ms < fastest->times.median_ms)) {
                fastest = tier;
            }
        }
    }
    return fastest ? fastest->method : NULL;
}

static bench_finding run_drawing(host_device *vulkan, host_device *opengl, const bench_case *work,
                                 const bench_settings *settings, json_t *rows)
{
    if (!opengl->api && !settings->alone) {
        host_opengl_create(opengl, HOST_OPENGL_NEWEST, false);
    }
    bench_result results[BENCH_MAX_METHODS];
    const size_t count =
        bench_run_case(vulkan, settings->alone ? NULL : opengl, work, settings, results);
    bench_report_drawing(rows, vulkan->properties.deviceName, work, results, count);
    return (bench_finding){work->name, results->times, results[count - 1].times.median_ms,
                           find_faster_tier(results, count)};
}

static int compare_findings(const void *a, const void *b)
{
    const double first = bench_over_floor(a);
    const double second = bench_over_floor(b);
    return (first < second) - (first > second);
}

void bench_run_survey(host_device *vulkan, const char **names, const bench_settings *settings,
                      json_t *rows)
{
    const bool runs_all = !names || is_among("survey", names);
    size_t capacity = 0;
    bench_finding *findings = NULL;
    size_t count = 0;
    for (size_t i = 0; chore_at(i); ++i) {
        if (runs_all || is_among(chore_at(i)->name, names)) {
            findings = host_grow(findings, &capacity, count + 1, sizeof *findings);
            findings[count++] = bench_run_chore(chore_at(i), settings);
        }
    }
    host_device opengl = {0};
    for (const bench_case *work = drawings; work < drawings + COUNT_OF(drawings); ++work) {
        const bool named = is_among(work->name, names);
        if (!named && !runs_all) {
            continue;
        }
        if (!vulkan->device) {
            host_device_create(vulkan, false);
        }

        // Together, even the light ones are too much for a quick run.
        const bench_weight weight = work->weight == BENCH_LIGHT ? BENCH_HEAVY : work->weight;
        if (!bench_is_too_slow(vulkan, work->name, weight, settings->quick && !named)) {
            findings = host_grow(findings, &capacity, count + 1, sizeof *findings);
            findings[count++] = run_drawing(vulkan, &opengl, work, settings, rows);
        }
    }
    if (opengl.api) {
        opengl.api->destroy(&opengl);
    }
    if (count > 0) {
        qsort(findings, count, sizeof *findings, compare_findings);
        bench_report_survey(rows, findings, count);
    }
    free(findings);
}
