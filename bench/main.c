// sward-bench: the product beside its baselines. docs/performance.md gives the method.
#include "host/fail.h"
#include "run.h"

#include <jansson.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>

static const bench_case cases[] = {
    {"meadow", SWARD_LOOK_NATURAL, 100, 100, BENCH_LIGHT},
    {"meadow-stylised", SWARD_LOOK_STYLISED, 100, 100, BENCH_LIGHT},
    {"prairie", SWARD_LOOK_NATURAL, 256, 200, BENCH_HEAVY},
    {"prairie-stylised", SWARD_LOOK_STYLISED, 256, 200, BENCH_HEAVY},
    {"steppe", SWARD_LOOK_NATURAL, 256, 500, BENCH_GPU_ONLY},
    {"steppe-stylised", SWARD_LOOK_STYLISED, 256, 500, BENCH_GPU_ONLY},
};

// A ratio counts only where the product's error is at most this many of the other's in every band.
static const double error_allowance = 1.05;

static bool ratio_counts(const bench_result *product, const bench_result *other)
{
    for (int band = 0; band < BENCH_BANDS; ++band) {
        if (product->error.band[band] > error_allowance * other->error.band[band]) {
            return false;
        }
    }
    return true;
}

static json_t *result_json(const char *device, const bench_case *work, const bench_result *result,
                           const bench_result *product)
{
    const bench_error *error = &result->error;
    return json_pack(
        "{ss ss ss ss sf sf si sI sI sf sf sf sf sf sb}", "case", work->name, "method",
        result->method, "look", work->look == SWARD_LOOK_STYLISED ? "stylised" : "natural",
        "device", device, "median_ms", result->median_ms, "p99_ms", result->p99_ms, "frames",
        result->frames, "grass_drawn", (json_int_t)result->blades, "gpu_bytes",
        (json_int_t)result->gpu_bytes, "rmse", error->overall, "rmse_near", error->band[BENCH_NEAR],
        "rmse_middle", error->band[BENCH_MIDDLE], "rmse_far", error->band[BENCH_FAR], "ratio",
        result->median_ms / product->median_ms, "ratio_counts", ratio_counts(product, result));
}

static void print_table(const char *device, const bench_case *work, const bench_result *results,
                        size_t count)
{
    printf("\n%s on %s, %d frames\n", work->name, device, results->frames);
    printf("%-14s %10s %10s %9s %7s %22s %7s\n", "method", "median ms", "p99 ms", "blades", "MB",
           "error near/middle/far", "ratio");
    for (const bench_result *result = results; result < results + count; ++result) {
        const double *error = result->error.band;
        printf("%-14s %10.2f %10.2f %9llu %7.0f %8.2f %6.2f %6.2f %6.2fx%s\n", result->method,
               result->median_ms, result->p99_ms, (unsigned long long)result->blades,
               (double)result->gpu_bytes / 1e6, error[BENCH_NEAR], error[BENCH_MIDDLE],
               error[BENCH_FAR], result->median_ms / results->median_ms,
               ratio_counts(results, result) ? "" : " (its picture is better)");
    }
    fflush(stdout);
}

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
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(cases); ++i) {
            choice found = match(&cases[i], *names);
            chosen[i] = found > chosen[i] ? found : chosen[i];
            known |= found == NAMED;
        }
        if (!known) {
            host_fail_usage("unknown case '%s': expected meadow, prairie or steppe", *names);
        }
    }
}

static bool is_too_slow(const host_device *host, const bench_case *work, choice chosen, bool quick)
{
    if (host->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) {
        return false;
    }
    if (work->weight == BENCH_GPU_ONLY) {
        fprintf(stderr, "%s is skipped: it needs a GPU\n", work->name);
        return true;
    }
    if (work->weight == BENCH_HEAVY && quick && chosen == IMPLIED) {
        fprintf(stderr, "%s is skipped to keep the run quick: name it to run it\n", work->name);
        return true;
    }
    return false;
}

// Appends to `rows`, or prints tables if that is NULL.
static void run_case(host_device *host, const bench_case *work, const bench_settings *settings,
                     json_t *rows)
{
    const char *device = host->properties.deviceName;
    bench_result results[BENCH_MAX_METHODS];
    size_t count = bench_run_case(host, work, settings, results);
    if (!rows) {
        print_table(device, work, results, count);
    }
    for (size_t i = 0; rows && i < count; ++i) {
        json_array_append_new(rows, result_json(device, work, &results[i], results));
    }
}

int main(int count, const char **arguments)
{
    int json = 0;
    bench_settings settings = {0};
    const struct poptOption flags[] = {
        {"json", '\0', POPT_ARG_NONE, &json, 0, "print a JSON list", NULL},
        {"quick", '\0', POPT_ARG_NONE, &settings.quick, 0, "run fewer frames", NULL},
        {"pictures", '\0', POPT_ARG_STRING, &settings.pictures, 0, "save each method's picture",
         "FOLDER"},
        POPT_AUTOHELP POPT_TABLEEND,
    };
    poptContext context = poptGetContext(NULL, count, arguments, flags, POPT_CONTEXT_NO_EXEC);
    poptSetOtherOptionHelp(context, "[OPTION...] [meadow] [prairie] [steppe]");
    int problem = poptGetNextOpt(context);
    if (problem != -1) {
        host_fail_usage("%s: %s", poptBadOption(context, 0), poptStrerror(problem));
    }
    choice chosen[COUNT_OF(cases)];
    choose_cases(poptGetArgs(context), chosen);

    host_device host;
    host_device_create(&host, false);
    json_t *rows = json ? json_array() : NULL;
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        if (chosen[i] && !is_too_slow(&host, &cases[i], chosen[i], settings.quick)) {
            run_case(&host, &cases[i], &settings, rows);
        }
    }
    if (rows) {
        json_dumpf(rows, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(5));
        putchar('\n');
    }
    json_decref(rows);
    host_device_destroy(&host);
    free((void *)settings.pictures);
    poptFreeContext(context);
    return 0;
}
