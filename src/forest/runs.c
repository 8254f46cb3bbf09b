#include "forest/runs.h"

#include <string.h>

// The instances that joining would add, or move to a finer LOD.
static uint32_t cost_of_joining(const sward_run *run)
{
    const sward_run *next = run + 1;
    const sward_run *coarser = run->lod > next->lod ? run : next;
    return next->first - run->end + (run->lod == next->lod ? 0 : coarser->end - coarser->first);
}

static uint32_t joins_within(const sward_runs *found, uint32_t cost)
{
    uint32_t joins = 0;
    for (uint32_t i = 0; i + 1 < found->count; ++i) {
        joins += cost_of_joining(&found->runs[i]) <= cost;
    }
    return joins;
}

// The least cost at which that many pairs can be joined.
static uint32_t price_of(const sward_runs *found, uint32_t joins)
{
    uint32_t low = 0;
    uint32_t high = SWARD_MAX_INSTANCES;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        bool enough = joins_within(found, middle) >= joins;
        low = enough ? low : middle + 1;
        high = enough ? middle : high;
    }
    return low;
}

// A join changes what the next one costs, so each round does only half of what is left.
void sward_runs_fit(sward_runs *found)
{
    while (found->count > found->capacity) {
        uint32_t joins = (found->count - found->capacity + 1) / 2;
        uint32_t price = price_of(found, joins);
        sward_run *last = found->runs;
        for (uint32_t i = 1; i < found->count; ++i) {
            last[1] = found->runs[i];
            if (joins > 0 && cost_of_joining(last) <= price) {
                *last = (sward_run){last->first, last[1].end,
                                    last->lod < last[1].lod ? last->lod : last[1].lod};
                --joins;
            } else {
                ++last;
            }
        }
        found->count = (uint32_t)(last - found->runs) + 1;
    }
}

void sward_runs_group_by_lod(const sward_runs *found, sward_range_list *list)
{
    memset(list->range_counts, 0, sizeof list->range_counts);
    memset(list->instance_counts, 0, sizeof list->instance_counts);
    for (const sward_run *run = found->runs; run < found->runs + found->count; ++run) {
        ++list->range_counts[run->lod];
        list->instance_counts[run->lod] += run->end - run->first;
    }
    sward_range *next[SWARD_MAX_LODS] = {list->ranges};
    for (size_t lod = 1; lod < SWARD_MAX_LODS; ++lod) {
        next[lod] = next[lod - 1] + list->range_counts[lod - 1];
    }
    for (const sward_run *run = found->runs; run < found->runs + found->count; ++run) {
        *next[run->lod]++ = (sward_range){run->first, run->end - run->first};
    }
}

void sward_range_list_unpack(const sward_range_list *list, uint32_t *places)
{
    const sward_range *range = list->ranges;
    for (size_t lod = 0; lod < SWARD_MAX_LODS; ++lod) {
        for (uint32_t left = list->range_counts[lod]; left > 0; --left, ++range) {
            for (uint32_t i = 0; i < range->count; ++i) {
                *places++ = range->first + i;
            }
        }
    }
}
