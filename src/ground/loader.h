// Decides which chunks to load, store and evict, and runs that work as tasks.
#ifndef SWARD_GROUND_LOADER_H
#define SWARD_GROUND_LOADER_H

#include "ground/job.h"

typedef struct sward_loader {
    sward_pool *pool;
    sward_task_hook hook;
    uint32_t job_count;
    sward_job jobs[SWARD_MAX_TASKS];
    uint64_t update;     // Counts them.
    sward_error failure; // The first that has not been reported.
} sward_loader;

void sward_loader_destroy(sward_loader *loader);

// Takes in the jobs that are done.
void sward_loader_collect(sward_loader *loader);

// Waits for the map's jobs, or with NULL for all, and takes them in.
void sward_loader_drain(sward_loader *loader, const sward_map *map);

// Evicts and cancels what nobody needs. Returns whether a watched chunk is still to come.
bool sward_loader_tidy(sward_loader *loader, sward_map *map);

// Starts the most pressing job of any of the maps. Returns false if there is none, or no free slot.
bool sward_loader_start_next(sward_loader *loader, sward_map *maps, size_t count, bool blocking);

// Brings the entry up to date on the caller's thread.
bool sward_loader_fetch(sward_loader *loader, sward_map *map, sward_map_entry *entry,
                        sward_error *error);

// The same for chunks that are watched.
bool sward_loader_fetch_all(sward_loader *loader, sward_map *map, sward_rect chunks,
                            sward_error *error);

// Stores every dirty chunk that it can.
bool sward_loader_flush(sward_loader *loader, sward_map *map, sward_error *error);

// When memory is short, stores and evicts on the caller's thread what nobody watches.
void sward_loader_relieve(sward_loader *loader, sward_map *map);

void sward_loader_invalidate(sward_loader *loader, sward_map *map, sward_rect samples);

#endif
