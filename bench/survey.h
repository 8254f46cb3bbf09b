// The `survey`: every feature, on input that nothing was tuned to, ranked by time over its floor.
#ifndef BENCH_SURVEY_H
#define BENCH_SURVEY_H

#include "run.h"

#include <jansson.h>

typedef struct bench_finding {
    const char *name;
    bench_times times;
    double floor_ms;
    const char *faster_tier; // The fastest method that beats the default of its back end, or NULL.
} bench_finding;

static inline double bench_over_floor(const bench_finding *finding)
{
    return finding->times.median_ms / finding->floor_ms;
}

// Whether that names the survey or one of its cases.
bool bench_survey_has(const char *name);

// Runs and reports those of the names that it has, or with NULL all. It makes the device if it
// must.
void bench_run_survey(host_device *vulkan, const char **names, const bench_settings *settings,
                      json_t *rows);

#endif
