#include "viewer/history.h"

#include "host/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Past either, the oldest strokes are forgotten.
static const size_t most_bytes = (size_t)512 << 20;
static const size_t most_strokes = 1000;

static void release(const viewer_change *change)
{
    sward_scar_snapshot_destroy(change->scars);
    free((void *)change->samples.values.data);
}

static size_t oldest_to_keep(const viewer_history *history)
{
    size_t bytes = 0;
    size_t strokes = 0;
    for (size_t i = history->count; i-- > 0;) {
        const viewer_change *change = &history->changes[i];
        const bool ends_stroke = i + 1 < history->count && change[1].stroke != change->stroke;
        if (ends_stroke && (++strokes >= most_strokes || bytes > most_bytes)) {
            return i + 1;
        }
        const sward_values *values = &change->samples.values;
        bytes += sward_value_size(values->type) * values->columns * values->rows;
    }
    return 0;
}

void history_begin_stroke(viewer_history *history)
{
    ++history->strokes;
    const size_t first = oldest_to_keep(history);
    if (first == 0) {
        return;
    }
    for (size_t i = 0; i < first; ++i) {
        release(&history->changes[i]);
    }
    history->forgotten = history->changes[first - 1].stroke;
    history->count -= first;
    memmove(history->changes, history->changes + first, history->count * sizeof(viewer_change));
}

void history_add(viewer_history *history, viewer_change change)
{
    history->changes =
        host_grow(history->changes, &history->capacity, history->count + 1, sizeof change);
    change.stroke = history->strokes;
    history->changes[history->count++] = change;
}

uint64_t history_state(const viewer_history *history)
{
    return history->count > 0 ? history->changes[history->count - 1].stroke : history->forgotten;
}

viewer_change *history_current(const viewer_history *history)
{
    return history->count > 0 && history_state(history) == history->strokes
               ? &history->changes[history->count - 1]
               : NULL;
}

// Only round the stroke, so that what the scene's events have cut elsewhere stays cut.
static bool uncut(const viewer_change *change, sward_world *world, sward_error *error)
{
    sward_swath box = {.kind = SWARD_SWATH_BOX};
    for (size_t axis = 0; axis < 2; ++axis) {
        box.position[axis] = 0.5 * (change->low[axis] + change->high[axis]);
        box.size[axis] = (float)(change->high[axis] - change->low[axis] + 1.0);
    }
    const bool fits = hypotf(box.size[0], box.size[1]) < SWARD_MAX_SWATH;
    return sward_world_revert_cuts(world, change->scars, fits ? &box : NULL, error);
}

// No felled tree comes back, so its like takes its place, here and in the stroke that planted it.
static bool replant(const viewer_history *history, const sward_tree *felled, sward_world *world,
                    sward_error *error)
{
    const uint64_t old_id = felled->id.number;
    sward_tree_group group;
    if (!sward_world_plant(world, felled->species, felled, 1, &group, error)) {
        return false;
    }
    for (size_t i = 0; i < history->count; ++i) {
        if (history->changes[i].tree.id.number == old_id) {
            history->changes[i].tree.id = group.first;
        }
    }
    return true;
}

static bool take_back(const viewer_history *history, const viewer_change *change,
                      sward_world *world, sward_error *error)
{
    switch (change->kind) {
    case CHANGE_CUTS:
        return uncut(change, world, error);
    case CHANGE_FIRE:
        return sward_world_revert_fire(world, change->scars, error);
    case CHANGE_DENSITY:
        return sward_world_insert(world, change->map, &change->samples, error);
    case CHANGE_PLANTED:
        return sward_world_fell(world, change->tree.id, error);
    default:
        return replant(history, &change->tree, world, error);
    }
}

bool history_undo(viewer_history *history, sward_world *world, sward_error *error)
{
    const uint64_t stroke = history_state(history);
    while (history->count > 0 && history_state(history) == stroke) {
        if (!take_back(history, &history->changes[history->count - 1], world, error)) {
            return false;
        }
        release(&history->changes[--history->count]);
    }
    return true;
}

void history_clear(viewer_history *history)
{
    for (size_t i = 0; i < history->count; ++i) {
        release(&history->changes[i]);
    }
    free(history->changes);
    *history = (viewer_history){0};
}
