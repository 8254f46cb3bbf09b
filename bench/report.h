// Results as rows of a JSON list or, where that is NULL, as printed tables.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "forces.h"
#include "planting.h"
#include "run.h"
#include "stream.h"
#include "survey.h"
#include "trees.h"
#include "world.h"

#include <jansson.h>

void bench_report_drawing(json_t *rows, const char *device, const bench_case *work,
                          const bench_result *results, size_t count);
void bench_report_stream(json_t *rows, const bench_stream_result results[BENCH_STREAM_METHODS]);
void bench_report_trees(json_t *rows, const char *name, const bench_tree_result *results,
                        size_t count);

// `device` is NULL for work that needs none.
void bench_report_forces(json_t *rows, const char *name, const char *device,
                         const bench_force_result *results, size_t count);
void bench_report_planting(json_t *rows, const bench_planting_result *result);
void bench_report_world(json_t *rows, const bench_world_result *result);
void bench_report_survey(json_t *rows, const bench_finding *findings, size_t count);

#endif
