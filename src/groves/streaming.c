// Growing stands round the observers, nearest first. A stand holds chunks only until it has grown,
// so trees reach much farther than the ground that stays in memory.
#include "groves/forest.h"

#include "base/error.h"
#include "base/memory.h"
#include "ground/edit.h"

#include <stdlib.h>

// Enough for a ring of stands, whose chunks the next ring then finds still loaded.
enum {
    MAX_WATCHED_CHUNKS = 384
};

// The heights, and for a scattered stand the maps of its species and of those that it gives way to.
static bool reads_map(const sward_forest *forest, sward_errand errand, size_t map)
{
    return map == 0 || (!errand.stand->planted && sward_is_scattered(forest->groves[map]));
}

static size_t area_of(sward_rect chunks)
{
    return sward_rect_side(chunks, 0) * sward_rect_side(chunks, 1);
}

static void unwatch(sward_forest *forest, sward_errand errand)
{
    for (size_t map = 0; map < errand.stand->watched_maps; ++map) {
        if (reads_map(forest, errand, map)) {
            sward_rect chunks = sward_map_chunks_under(&forest->maps[map], errand.stand->watched);
            sward_map_unwatch(&forest->maps[map], chunks);
            forest->watched_chunks -= area_of(chunks);
        }
    }
    errand.stand->watched_maps = 0;
}

static bool watch(sward_forest *forest, sward_errand errand, sward_error *error)
{
    sward_stand_state *stand = errand.stand;
    stand->watched = sward_tile_cells(
        errand.grove, stand, stand->planted ? 0.0 : sward_scatter_margin(forest, errand.grove));

    // The loader goes by distance from a point, which is put as far off as the observer is.
    const double from[] = {sward_coordinate_of(stand->watched.low[0], 0) - stand->distance,
                           sward_coordinate_of(stand->watched.low[1], 0)};
    for (; stand->watched_maps <= errand.grove->id.number; ++stand->watched_maps) {
        sward_map *map = &forest->maps[stand->watched_maps];
        if (!reads_map(forest, errand, stand->watched_maps)) {
            continue;
        }
        if (!sward_check_span(sward_samples_under(&map->layout, stand->watched), "a tile of trees",
                              error) ||
            !sward_map_watch(map, sward_map_chunks_under(map, stand->watched), from, error)) {
            unwatch(forest, errand);
            return false;
        }
        forest->watched_chunks += area_of(sward_map_chunks_under(map, stand->watched));
    }
    return true;
}

static bool has_ground(const sward_forest *forest, sward_errand errand)
{
    for (size_t map = 0; map < errand.stand->watched_maps; ++map) {
        sward_rect chunks = reads_map(forest, errand, map)
                                ? sward_map_chunks_under(&forest->maps[map], errand.stand->watched)
                                : (sward_rect){0};
        SWARD_FOR_EACH_IN (chunks, x, z) {
            const sward_map_entry *entry = sward_map_find(&forest->maps[map], x, z);
            if (!entry->loaded || entry->outdated) {
                return false;
            }
        }
    }
    return true;
}

void sward_forest_empty_queue(sward_forest *forest)
{
    for (uint32_t i = forest->queue_first; i < forest->queue_end; ++i) {
        if (forest->queue[i].stand) {
            unwatch(forest, forest->queue[i]);
        }
    }
    forest->queue_first = forest->queue_end = 0;
    forest->needs_plan = true;
}

bool sward_forest_needs_plan(const sward_forest *forest)
{
    bool needed = forest->needs_plan;
    SWARD_FOR_EACH_GROVE (forest, grove) {
        needed |= grove->needs_plan;
    }
    return needed && forest->workshop && forest->retry_at <= forest->loader->update;
}

// INFINITY if the observer does not want the tile.
static float distance_to_tile(const sward_grove *grove, const sward_forest_observer *observer,
                              bool planted, const int32_t tile[2])
{
    double side = sward_tile_side(grove, planted);
    double gaps[2];
    for (size_t axis = 0; axis < 2; ++axis) {
        double gap = fabs((tile[axis] + 0.5) * side - observer->centre[axis]) - 0.5 * side -
                     SWARD_FOREST_SLACK;
        gaps[axis] = gap > 0.0 ? gap : 0.0;
    }
    double distance = sqrt(gaps[0] * gaps[0] + gaps[1] * gaps[1]);
    bool held =
        observer->radius > 0.0f && gaps[0] <= observer->radius && gaps[1] <= observer->radius;
    return held || (observer->sees && distance <= grove->params.radius) ? (float)distance
                                                                        : INFINITY;
}

static bool add_wanted_stands(const sward_forest *forest, sward_grove *grove,
                              const sward_forest_observer *observer, sward_error *error)
{
    const double *centre = observer->centre;
    double reach =
        fmaxf(observer->radius, observer->sees ? grove->params.radius : 0.0f) + SWARD_FOREST_SLACK;
    sward_rect tiles =
        sward_tiles_over(grove, false, (double[]){centre[0] - reach, centre[1] - reach},
                         (double[]){centre[0] + reach, centre[1] + reach});
    SWARD_FOR_EACH_IN (tiles, x, z) {
        if (distance_to_tile(grove, observer, false, (int32_t[]){x, z}) < INFINITY &&
            !sward_grove_find(grove, false, x, z, NULL) && sward_is_fertile(forest, grove, x, z) &&
            !sward_grove_add_stand(grove, false, x, z, error)) {
            return false;
        }
    }
    return true;
}

// Returns how many errands it has.
static uint32_t review_stands(const sward_forest *forest, sward_grove *grove,
                              const sward_forest_observer *observers, uint32_t count)
{
    uint32_t errands = 0;
    SWARD_FOR_EACH_STAND (grove, stand) {
        stand->distance = INFINITY;
        for (uint32_t i = 0; i < count; ++i) {
            stand->distance =
                glm_min(stand->distance,
                        distance_to_tile(grove, &observers[i], stand->planted, stand->tile));
        }
        if (stand->planted ||
            (stand->distance < INFINITY &&
             (!stand->due || sward_is_fertile(forest, grove, stand->tile[0], stand->tile[1])))) {
            errands += stand->due && stand->distance < INFINITY;
            stand->grown &= !stand->due || stand->distance < INFINITY;
        } else if (stand->felled) {
            sward_stand_empty(stand);
            stand->distance = INFINITY;
            stand->grown = false;
            stand->due = true;
        } else {
            sward_grove_drop_stand(grove, stand);
        }
    }
    return errands;
}

static bool run_errand(sward_forest *forest, sward_errand errand, sward_error *error)
{
    sward_stand_state *stand = errand.stand;
    if (stand->planted) {
        sward_seat(forest->maps, errand.grove, stand, 0, stand->count);
        sward_stand_cover(stand, &errand.grove->params, 0, stand->count);
        errand.grove->untidy = stand->untidy = true;
    } else if (!sward_scatter(forest, errand.grove, stand, error)) {
        return false;
    }
    sward_grove_note_bounds(errand.grove, stand);
    stand->grown = true;
    stand->due = false;
    unwatch(forest, errand);
    return true;
}

// Past the deadline it only asks for chunks.
static bool run_errands(sward_forest *forest, double deadline, bool *has_time, sward_error *error)
{
    for (uint32_t i = forest->queue_first; i < forest->queue_end; ++i) {
        sward_errand *errand = &forest->queue[i];
        if (errand->stand && !errand->stand->watched_maps) {
            if (i > forest->queue_first && (forest->watched_chunks >= MAX_WATCHED_CHUNKS ||
                                            i >= forest->queue_first + MAX_WATCHED_CHUNKS)) {
                break;
            }
            if (!watch(forest, *errand, error)) {
                return false;
            }
        }
        if (errand->stand && *has_time && has_ground(forest, *errand)) {
            if (!run_errand(forest, *errand, error)) {
                return false;
            }
            errand->stand = NULL;
            *has_time = sward_clock() <= deadline;
        }
        forest->queue_first += i == forest->queue_first && !errand->stand;
    }
    return true;
}

static int compare_errands(const void *a, const void *b)
{
    float first = ((const sward_errand *)a)->stand->distance;
    float second = ((const sward_errand *)b)->stand->distance;
    return (first > second) - (first < second);
}

bool sward_forest_plan(sward_forest *forest, const sward_forest_observer *observers, uint32_t count,
                       sward_error *error)
{
    sward_forest_empty_queue(forest);
    forest->retry_at = forest->loader->update + SWARD_RETRY_UPDATES;
    size_t errands = 0;
    SWARD_FOR_EACH_GROVE (forest, grove) {
        for (uint32_t i = 0; i < count && sward_is_scattered(grove); ++i) {
            if (!add_wanted_stands(forest, grove, &observers[i], error)) {
                return false;
            }
        }
        errands += review_stands(forest, grove, observers, count);
        grove->needs_plan = false;
    }
    sward_errand *queue = sward_grow(&forest->loader->pool->store->allocator, forest->queue,
                                     sizeof *queue, &forest->queue_capacity, errands, error);
    if (!queue) {
        return false;
    }
    SWARD_FOR_EACH_GROVE (forest, grove) {
        SWARD_FOR_EACH_STAND (grove, stand) {
            if (stand->due && stand->distance < INFINITY) {
                queue[forest->queue_end++] = (sward_errand){grove, stand};
            }
        }
    }
    qsort(forest->queue = queue, forest->queue_end, sizeof *queue, compare_errands);
    forest->needs_plan = false;

    // Chunks that nothing watches would be cancelled or evicted before the next errand.
    bool watching = run_errands(forest, 0.0, &(bool){false}, error);
    forest->retry_at = watching ? 0 : forest->retry_at;
    return watching;
}

static bool tidy_stands(sward_forest *forest, double deadline, bool *has_time, sward_error *error)
{
    SWARD_FOR_EACH_GROVE (forest, grove) {
        for (uint32_t i = 0; grove->untidy && i < grove->stand_count; ++i) {
            sward_stand_state *stand = grove->stands[i];
            if (stand && stand->untidy) {
                if (!*has_time || !sward_tidy(forest, grove, stand, error)) {
                    return !*has_time;
                }
                *has_time = sward_clock() <= deadline;
            }
        }
        grove->untidy = false;
    }
    return true;
}

bool sward_forest_work(sward_forest *forest, double deadline, sward_error *failure)
{
    sward_error cause;
    bool has_time = true;
    if (forest->retry_at <= forest->loader->update &&
        !(run_errands(forest, deadline, &has_time, &cause) &&
          tidy_stands(forest, deadline, &has_time, &cause))) {
        forest->retry_at = forest->loader->update + SWARD_RETRY_UPDATES;
        sward_keep_failure(failure, &cause);
    }
    return !forest->workshop || (forest->queue_first == forest->queue_end && !forest->needs_plan);
}
