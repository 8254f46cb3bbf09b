#include "report.h"

// A ratio counts only where the product's error is at most this many of the other's in every band.
static const double error_allowance = 1.05;

static bool is_judged(const bench_result *result)
{
    return result->error.overall > 0.0;
}

static bool ratio_counts(const bench_result *product, const bench_result *other)
{
    for (int band = 0; band < BENCH_BANDS; ++band) {
        if (product->error.band[band] > error_allowance * other->error.band[band]) {
            return false;
        }
    }
    return is_judged(other);
}

static void add_error(json_t *row, const char *name, const bench_error *error)
{
    static const char *const suffixes[] = {"_near", "_middle", "_far", ""};
    for (size_t band = 0; error->overall > 0.0 && band <= BENCH_BANDS; ++band) {
        char key[32];
        snprintf(key, sizeof key, "%s%s", name, suffixes[band]);
        json_object_set_new(row, key,
                            json_real(band < BENCH_BANDS ? error->band[band] : error->overall));
    }
}

static json_t *result_json(const char *device, const bench_case *work, const bench_result *result,
                           const bench_result *product)
{
    static const char *const looks[] = {"natural", "stylised", "modelled", "tree"};
    json_t *row = json_pack("{ss ss ss ss sf sf sf si sI sI sf sb}", "case", work->name, "method",
                            result->method, "look", looks[work->look], "device", device,
                            "median_ms", result->times.median_ms, "p99_ms", result->times.p99_ms,
                            "recording_ms", result->recording_ms, "frames", result->times.frames,
                            work->look == SWARD_LOOK_TREE ? "instances_drawn" : "grass_drawn",
                            (json_int_t)result->plants, "gpu_bytes", (json_int_t)result->gpu_bytes,
                            "ratio", result->times.median_ms / product->times.median_ms,
                            "ratio_counts", ratio_counts(product, result));
    add_error(row, "rmse", &result->error);
    add_error(row, "flicker", &result->flicker);
    return row;
}

static void print_table(const char *device, const bench_case *work, const bench_result *results,
                        size_t count)
{
    printf("\n%s on %s, %d frames\n", work->name, device, results->times.frames);
    printf("%-15s %10s %10s %8s %9s %7s %22s %22s %7s\n", "method", "median ms", "p99 ms", "CPU ms",
           "plants", "MB", "error near/middle/far", "flicker", "ratio");
    for (const bench_result *result = results; result < results + count; ++result) {
        const double *error = result->error.band;
        const double *flicker = result->flicker.band;
        printf(
            "%-15s %10.2f %10.2f %8.2f %9llu %7.0f %8.2f %6.2f %6.2f %8.2f %6.2f %6.2f %6.2fx%s\n",
            result->method, result->times.median_ms, result->times.p99_ms, result->recording_ms,
            (unsigned long long)result->plants, (double)result->gpu_bytes / 1e6, error[BENCH_NEAR],
            error[BENCH_MIDDLE], error[BENCH_FAR], flicker[BENCH_NEAR], flicker[BENCH_MIDDLE],
            flicker[BENCH_FAR], result->times.median_ms / results->times.median_ms,
            ratio_counts(results, result) || !is_judged(result) ? "" : " (its picture is better)");
    }
    fflush(stdout);
}

void bench_report_drawing(json_t *rows, const char *device, const bench_case *work,
                          const bench_result *results, size_t count)
{
    if (!rows) {
        print_table(device, work, results, count);
    }
    for (size_t i = 0; rows && i < count; ++i) {
        json_array_append_new(rows, result_json(device, work, &results[i], results));
    }
}

static json_t *stream_json(const bench_stream_result *result)
{
    return json_pack("{ss ss sf sf sf si sf si si si sI sI}", "case", "stream", "method",
                     result->method, "median_ms", result->times.median_ms, "p99_ms",
                     result->times.p99_ms, "worst_ms", result->times.worst_ms, "frames",
                     result->times.frames, "load_ms", result->load_ms, "late_frames",
                     result->late_frames, "teleport_frames", result->teleport_frames,
                     "allocating_frames", result->allocating_frames, "first_bytes",
                     (json_int_t)result->first_bytes, "last_bytes", (json_int_t)result->last_bytes);
}

void bench_report_stream(json_t *rows, const bench_stream_result results[BENCH_STREAM_METHODS])
{
    if (!rows) {
        printf("\nstream, %d frames\n%-14s %10s %8s %9s %8s %28s %15s\n", results->times.frames,
               "method", "median ms", "p99 ms", "worst ms", "load ms",
               "frames late/teleport/malloc", "MB early/later");
    }
    for (const bench_stream_result *result = results; result < results + BENCH_STREAM_METHODS;
         ++result) {
        if (rows) {
            json_array_append_new(rows, stream_json(result));
            continue;
        }
        printf("%-14s %10.4f %8.3f %9.3f %8.1f %12d %8d %6d %9.1f %5.1f\n", result->method,
               result->times.median_ms, result->times.p99_ms, result->times.worst_ms,
               result->load_ms, result->late_frames, result->teleport_frames,
               result->allocating_frames, (double)result->first_bytes / 1e6,
               (double)result->last_bytes / 1e6);
    }
}

void bench_report_world(json_t *rows, const bench_world_result *result)
{
    if (rows) {
        json_array_append_new(rows,
                              json_pack("{ss ss sf sf si sf sf sI sI}", "case", "world", "method",
                                        "sward", "median_ms", result->open.median_ms, "p99_ms",
                                        result->open.p99_ms, "side", result->side, "bake_ms",
                                        result->bake_ms, "save_ms", result->save.median_ms,
                                        "height_bytes", (json_int_t)result->height_bytes,
                                        "density_bytes", (json_int_t)result->density_bytes));
        return;
    }
    printf("\nworld, %u m a side\nbake: %.1f s, to %.0f MB of height and %.0f MB of density\n"
           "open: %.1f ms, at worst %.1f\nedit and save: %.1f ms, at worst %.1f\n",
           result->side, result->bake_ms / 1e3, (double)result->height_bytes / 1e6,
           (double)result->density_bytes / 1e6, result->open.median_ms, result->open.worst_ms,
           result->save.median_ms, result->save.worst_ms);
}

void bench_report_trees(json_t *rows, const char *name, const bench_tree_result *results,
                        size_t count)
{
    if (!rows) {
        printf("\n%s, %d runs\n%-14s %10s %10s %8s %9s %7s\n", name, results->times.frames,
               "method", "median ms", "p99 ms", "ranges", "surplus", "ratio");
    }
    for (const bench_tree_result *result = results; result < results + count; ++result) {
        double ratio = result->times.median_ms / results->times.median_ms;
        if (rows) {
            json_array_append_new(rows, json_pack("{ss ss sf sf sf sf sf}", "case", name, "method",
                                                  result->method, "median_ms",
                                                  result->times.median_ms, "p99_ms",
                                                  result->times.p99_ms, "ranges", result->ranges,
                                                  "surplus", result->surplus, "ratio", ratio));
        } else {
            printf("%-14s %10.4f %10.4f %8.0f %8.1f%% %6.2fx\n", result->method,
                   result->times.median_ms, result->times.p99_ms, result->ranges,
                   100.0 * result->surplus, ratio);
        }
    }
}

void bench_report_planting(json_t *rows, const bench_planting_result *result)
{
    static const char *const edits[] = {"plant-1000",  "move-1000",  "fell-1000",
                                        "plant-group", "fell-group", "update"};
    if (!rows) {
        printf("\ntree-edit, at %.1f bytes a tree\n%-14s %10s %10s %10s\n", result->bytes_per_tree,
               "edit", "median ms", "p99 ms", "worst ms");
    }
    for (size_t edit = 0; edit < BENCH_EDITS; ++edit) {
        const bench_times *times = &result->times[edit];
        if (rows) {
            json_array_append_new(rows, json_pack("{ss ss ss sf sf sf sf}", "case", "tree-edit",
                                                  "method", "sward", "edit", edits[edit],
                                                  "median_ms", times->median_ms, "p99_ms",
                                                  times->p99_ms, "worst_ms", times->worst_ms,
                                                  "bytes_per_tree", result->bytes_per_tree));
        } else {
            printf("%-14s %10.4f %10.3f %10.3f\n", edits[edit], times->median_ms, times->p99_ms,
                   times->worst_ms);
        }
    }
}

void bench_report_forces(json_t *rows, const char *name, const char *device,
                         const bench_force_result *results, size_t count)
{
    if (!rows) {
        printf("\n%s on %s, %d runs\n%-20s %10s %10s %12s\n", name, device ? device : "the CPU",
               results->times.frames, "method", "median ms", "p99 ms", results->amount_name);
    }
    for (const bench_force_result *result = results; result < results + count; ++result) {
        if (rows) {
            json_array_append_new(
                rows, json_pack("{ss ss ss* sf sf sf}", "case", name, "method", result->method,
                                "device", device, "median_ms", result->times.median_ms, "p99_ms",
                                result->times.p99_ms, result->amount_name, result->amount));
        } else {
            printf("%-20s %10.4f %10.4f %12.0f\n", result->method, result->times.median_ms,
                   result->times.p99_ms, result->amount);
        }
    }
}

void bench_report_survey(json_t *rows, const bench_finding *findings, size_t count)
{
    if (!rows) {
        printf("\nsurvey, the farthest from its floor first\n%-22s %10s %10s %10s  %s\n", "case",
               "median ms", "floor ms", "over floor", "a faster tier");
    }
    for (const bench_finding *found = findings; found < findings + count; ++found) {
        if (rows) {
            json_array_append_new(
                rows, json_pack("{ss ss ss sf sf sf sf ss*}", "case", "survey", "method", "sward",
                                "work", found->name, "median_ms", found->times.median_ms, "p99_ms",
                                found->times.p99_ms, "floor_ms", found->floor_ms, "over_floor",
                                bench_over_floor(found), "faster_tier", found->faster_tier));
        } else {
            printf("%-22s %10.3f %10.4f %9.1fx  %s\n", found->name, found->times.median_ms,
                   found->floor_ms, bench_over_floor(found),
                   found->faster_tier ? found->faster_tier : "");
        }
    }
}
