// The part of loading or storing a chunk that runs in a task.
#ifndef SWARD_GROUND_JOB_H
#define SWARD_GROUND_JOB_H

#include "base/task.h"
#include "ground/map.h"

// While it is busy, the map's layout and the entry's place and chunks stay as they are.
struct sward_job {
    sward_task task;
    sward_request request;
    sward_map *map;
    sward_map_entry *entry;
    bool keeps_edits;
    sward_chunk result; // Its data is set beforehand, with room for an array.

    uint32_t *wide; // Each has room for `room` wide values.
    uint32_t *scratch;
    size_t room;
};

sward_answer sward_run_load(sward_task *task);
sward_answer sward_run_store(sward_task *task);

#endif
