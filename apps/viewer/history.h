// What each stroke of a tool changed, so that it can be undone.
#ifndef VIEWER_HISTORY_H
#define VIEWER_HISTORY_H

#include <sward/sward.h>

typedef enum change_kind {
    CHANGE_CUTS,
    CHANGE_FIRE,
    CHANGE_DENSITY,
    CHANGE_PLANTED,
    CHANGE_FELLED,
} change_kind;

// Each kind has only its own fields, and owns what they point to.
typedef struct viewer_change {
    change_kind kind;
    uint64_t stroke;
    sward_scar_snapshot *scars; // From before cuts or a fire.
    double low[2], high[2];     // m, the box round cuts
    sward_map_id map;
    sward_block samples; // From before density was changed.
    sward_tree tree;
} viewer_change;

// It starts all 0.
typedef struct viewer_history {
    viewer_change *changes;
    size_t count, capacity;
    uint64_t strokes;   // That have been begun.
    uint64_t forgotten; // The last that can no longer be undone.
} viewer_history;

// Later changes are undone together.
void history_begin_stroke(viewer_history *history);
void history_add(viewer_history *history, viewer_change change);

// The last change of the stroke that was begun last, or NULL.
viewer_change *history_current(const viewer_history *history);

// Differs for each state that strokes have left the world in.
uint64_t history_state(const viewer_history *history);

// Undoes the last stroke, of which there is one. After a failure, the rest of it is kept.
bool history_undo(viewer_history *history, sward_world *world, sward_error *error);
void history_clear(viewer_history *history);

#endif
