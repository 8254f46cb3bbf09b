// Ranges in the order of their places, each with its LOD, as a cull finds them.
#ifndef SWARD_FOREST_RUNS_H
#define SWARD_FOREST_RUNS_H

#include <sward/cluster_tree.h>

typedef struct sward_run {
    uint32_t first, end;
    uint32_t lod;
} sward_run;

typedef struct sward_runs {
    uint32_t count;
    uint32_t capacity;
    uint32_t max_gap;
    sward_run
        runs[2 * SWARD_MAX_RANGES]; // Room to spare, so that joining is seldom needed on the way.
} sward_runs;

// Joins neighbours, cheapest first, until there are no more than the capacity.
void sward_runs_fit(sward_runs *found);

static inline void sward_runs_add(sward_runs *found, sward_range range, uint32_t lod)
{
    sward_run *last = &found->runs[found->count - (found->count > 0)];
    if (found->count > 0 && last->lod == lod && range.first - last->end <= found->max_gap) {
        last->end = range.first + range.count;
        return;
    }
    if (found->count == 2 * SWARD_MAX_RANGES) {
        sward_runs_fit(found);
    }
    found->runs[found->count++] = (sward_run){range.first, range.first + range.count, lod};
}

void sward_runs_group_by_lod(const sward_runs *found, sward_range_list *list);

#endif
