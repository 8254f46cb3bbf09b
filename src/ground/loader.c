#include "ground/loader.h"

#include "base/error.h"

// Chunks that nobody watches are kept for a while, for a player who paces over a border.
enum {
    SPARE_CHUNKS = 6
};

static void release_scratch(sward_loader *loader, sward_job *job)
{
    sward_pool_give(loader->pool, job->wide, job->room * sizeof(uint32_t));
    sward_pool_give(loader->pool, job->scratch, job->room * sizeof(uint32_t));
    job->wide = job->scratch = NULL;
}

void sward_loader_destroy(sward_loader *loader)
{
    for (sward_job *job = loader->jobs; job < loader->jobs + loader->job_count; ++job) {
        atomic_store(&job->task.cancelled, true);
    }
    sward_loader_drain(loader, NULL);
}

static void take_loaded(sward_job *job)
{
    sward_map_entry *entry = job->entry;
    sward_map_change change = entry->loaded ? SWARD_MAP_RELOADED : SWARD_MAP_LOADED;
    sward_map_drop_chunk(job->map, &entry->chunk);
    entry->chunk = job->result;
    job->result.data = NULL;
    sward_map_settle_chunk(job->map, &entry->chunk);
    entry->loaded = true;
    entry->outdated = false;

    sward_rect samples = sward_map_chunk_rect(job->map, entry->key.place[0], entry->key.place[1]);
    sward_map_announce(job->map, sward_cells_over(&job->map->layout, samples), change);
}

static void note_failure(const sward_loader *loader, const sward_map *map, sward_map_entry *entry,
                         sward_error *cause, sward_error *first)
{
    entry->retry_at = loader->update + SWARD_RETRY_UPDATES;
    sward_map_blame(map, entry->key.place[0], entry->key.place[1], cause);
    sward_keep_failure(first, cause);
}

static void finish_job(sward_loader *loader, sward_job *job, sward_error *failure)
{
    sward_map_entry *entry = job->entry;
    sward_task_join(&loader->hook, &job->task);
    bool storing = job->task.run == sward_run_store;
    bool counts = storing || !atomic_load(&job->task.cancelled);
    entry->job = NULL;
    entry->promised = job->task.answer == SWARD_ANSWER_NOT_YET;
    entry->retry_at = entry->promised ? loader->update + 1 : 0;
    job->map->has_work = true;

    if (counts && job->task.answer == SWARD_ANSWER_FAILED) {
        note_failure(loader, job->map, entry, &job->task.error, failure);
    } else if (storing) {
        entry->dirty = false;
        sward_map_drop_chunk(job->map, &entry->edited);
    } else if (counts && job->task.answer == SWARD_ANSWER_READY) {
        take_loaded(job);
    }
    sward_map_drop_chunk(job->map, &job->result);
    release_scratch(loader, job);
}

void sward_loader_collect(sward_loader *loader)
{
    for (sward_job *job = loader->jobs; job < loader->jobs + loader->job_count; ++job) {
        if (sward_task_is_done(&job->task)) {
            finish_job(loader, job, &loader->failure);
        }
    }
}

void sward_loader_drain(sward_loader *loader, const sward_map *map)
{
    for (sward_job *job = loader->jobs; job < loader->jobs + loader->job_count; ++job) {
        if (job->task.busy && (!map || job->map == map)) {
            finish_job(loader, job, &loader->failure);
        }
    }
}

static bool needs_load(const sward_map_entry *entry)
{
    return (!entry->loaded || entry->outdated) && (entry->watchers || entry->dirty);
}

static bool needs_store(const sward_map *map, const sward_map_entry *entry)
{
    return entry->dirty && !entry->watchers && sward_map_provider(map)->store;
}

static bool is_spare(const sward_map_entry *entry)
{
    return !entry->watchers && !entry->dirty && !entry->job;
}

static bool is_pressed(const sward_pool *pool)
{
    return pool->held - pool->spare > pool->budget / 2;
}

bool sward_loader_tidy(sward_loader *loader, sward_map *map)
{
    bool pressed = is_pressed(loader->pool);
    if (!map->has_work && !(pressed && map->has_spares)) {
        return false;
    }
    bool loading = false;
    map->has_work = map->has_spares = false;
    for (sward_map_entry *entry = sward_map_next(map, NULL), *next; entry; entry = next) {
        next = sward_map_next(map, entry);
        if (entry->job && !needs_load(entry)) {
            atomic_store(&entry->job->task.cancelled, true);
        }
        loading |= entry->watchers && needs_load(entry);
        map->has_work |= needs_load(entry) || needs_store(map, entry);
        if (is_spare(entry) && (pressed || !entry->loaded || entry->outdated ||
                                entry->left_at + SPARE_CHUNKS <= map->leavings)) {
            sward_map_remove(map, entry);
        } else {
            map->has_spares |= is_spare(entry);
        }
    }
    return loading;
}

static bool prepare_load(sward_loader *loader, sward_job *job, sward_error *error)
{
    job->keeps_edits = job->entry->dirty;
    job->room = sward_chunk_samples(&job->result);
    job->result.capacity = sward_chunk_array_size(&job->result);
    job->wide = sward_pool_take(loader->pool, job->room * sizeof(uint32_t), error);
    job->scratch = sward_pool_take(loader->pool, job->room * sizeof(uint32_t), error);
    job->result.data = sward_pool_take(loader->pool, job->result.capacity, error);
    if (job->wide && job->scratch && job->result.data) {
        return true;
    }
    sward_map_drop_chunk(job->map, &job->result);
    release_scratch(loader, job);
    return false;
}

// With no hook, the job is done on return.
static bool start_job(sward_loader *loader, const sward_task_hook *hook, sward_job *job,
                      sward_map *map, sward_map_entry *entry, sward_error *error)
{
    bool loading = !entry->loaded || entry->outdated;
    job->map = map;
    job->entry = entry;
    job->result = map->blank;
    if (loading && !prepare_load(loader, job, error)) {
        return false;
    }
    entry->job = job;
    sward_task_start(hook, &job->task, loading ? sward_run_load : sward_run_store);
    return true;
}

// Nearest first. Those that were told "not yet" take turns after the rest, so they starve none.
static bool is_more_pressing(const sward_map_entry *entry, const sward_map_entry *other)
{
    uint64_t turn = entry->promised ? entry->retry_at : 0;
    uint64_t other_turn = other->promised ? other->retry_at : 0;
    return turn != other_turn ? turn < other_turn : entry->distance < other->distance;
}

bool sward_loader_start_next(sward_loader *loader, sward_map *maps, size_t count, bool blocking)
{
    sward_job *free_job = NULL;
    bool others_run = false;
    for (sward_job *job = loader->jobs; job < loader->jobs + loader->job_count; ++job) {
        free_job = job->task.busy ? free_job : job;
        others_run |= job->task.busy;
    }
    sward_map *best_map = NULL;
    sward_map_entry *best = NULL;
    for (sward_map *map = maps; free_job && map < maps + count; ++map) {
        sward_map_entry *entry = map->has_work ? sward_map_next(map, NULL) : NULL;
        for (; entry; entry = sward_map_next(map, entry)) {
            if (!entry->job && entry->retry_at <= loader->update &&
                (needs_load(entry) || needs_store(map, entry)) &&
                (!best || is_more_pressing(entry, best))) {
                best = entry;
                best_map = map;
            }
        }
    }
    if (!best) {
        return false;
    }
    sward_error cause;
    free_job->request.blocking = blocking;
    if (start_job(loader, &loader->hook, free_job, best_map, best, &cause)) {
        return true;
    }
    // Running jobs hold scratch memory, so there may be room once they end.
    if (!others_run) {
        note_failure(loader, best_map, best, &cause, &loader->failure);
    }
    return !others_run;
}

static bool run_now(sward_loader *loader, sward_map *map, sward_map_entry *entry,
                    sward_error *error)
{
    sward_job job = {.request.blocking = true};
    sward_error failure = {0};
    if (start_job(loader, NULL, &job, map, entry, &failure)) {
        finish_job(loader, &job, &failure);
    }
    if (failure.status == SWARD_OK && entry->promised) {
        sward_set_error(&failure, SWARD_ERROR_NOT_LOADED, "its provider is not ready");
        sward_map_blame(map, entry->key.place[0], entry->key.place[1], &failure);
    }
    return sward_report_failure(&failure, error);
}

bool sward_loader_fetch(sward_loader *loader, sward_map *map, sward_map_entry *entry,
                        sward_error *error)
{
    if (entry->job) {
        finish_job(loader, entry->job, &loader->failure);
    }
    return (entry->loaded && !entry->outdated) || run_now(loader, map, entry, error);
}

bool sward_loader_fetch_all(sward_loader *loader, sward_map *map, sward_rect chunks,
                            sward_error *error)
{
    SWARD_FOR_EACH_IN (chunks, x, z) {
        if (!sward_loader_fetch(loader, map, sward_map_find(map, x, z), error)) {
            return false;
        }
    }
    return true;
}

static bool store_now(sward_loader *loader, sward_map *map, sward_map_entry *entry,
                      sward_error *error)
{
    return sward_loader_fetch(loader, map, entry, error) &&
           (!entry->dirty || run_now(loader, map, entry, error));
}

bool sward_loader_flush(sward_loader *loader, sward_map *map, sward_error *error)
{
    sward_error first = {0};
    sward_map_entry *entry = sward_map_provider(map)->store ? sward_map_next(map, NULL) : NULL;
    for (; entry; entry = sward_map_next(map, entry)) {
        sward_error failure;
        if (entry->dirty && !store_now(loader, map, entry, &failure)) {
            sward_keep_failure(&first, &failure);
        }
    }
    return sward_report_failure(&first, error);
}

void sward_loader_relieve(sward_loader *loader, sward_map *map)
{
    if (!is_pressed(loader->pool)) {
        return;
    }
    for (sward_map_entry *entry = sward_map_next(map, NULL); entry;
         entry = sward_map_next(map, entry)) {
        if (needs_store(map, entry) && entry->retry_at <= loader->update) {
            sward_error failure;
            if (!store_now(loader, map, entry, &failure)) {
                sward_keep_failure(&loader->failure, &failure);
            }
        }
    }
    sward_loader_tidy(loader, map);
}

void sward_loader_invalidate(sward_loader *loader, sward_map *map, sward_rect samples)
{
    sward_rect chunks = sward_map_chunks_over(map, samples);
    sward_map_entry *entry = sward_map_provider(map)->load ? sward_map_next(map, NULL) : NULL;
    for (; entry; entry = sward_map_next(map, entry)) {
        if (!sward_rect_holds(chunks, entry->key.place[0], entry->key.place[1])) {
            continue;
        }
        if (entry->job && entry->job->task.run == sward_run_store) {
            finish_job(loader, entry->job, &loader->failure);
        } else if (entry->job) {
            atomic_store(&entry->job->task.cancelled, true);
        }
        entry->outdated = true;
        entry->retry_at = 0;
        map->has_work = true;
    }
}
