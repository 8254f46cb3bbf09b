// One cell's cuts and burns, and their bytes. docs/files.md gives the format.
//
// Everything regrows at one speed, so a square needs only the room that its plants have. Laying one
// wound over another takes the lesser room, which gives the same in any order and any number of
// times.
#ifndef SWARD_SCARS_SCAR_CELL_H
#define SWARD_SCARS_SCAR_CELL_H

#include "base/bytes.h"

#include <sward/shader/scar.h>

enum {
    SWARD_MARKS = SWARD_MARK_SIDE * SWARD_MARK_SIDE,              // Squares in a cell.
    SWARD_SCAR_CELL_BYTES = SWARD_NUMBER_BYTES + SWARD_MARKS * 7, // At most.
};

#define SWARD_MAX_GROWTH ((int64_t)1 << 60)

// In growth steps, up to SWARD_HEALED.
typedef struct sward_scar_cell {
    int16_t cut[SWARD_MARKS];
    int16_t regrown[SWARD_MARKS];
} sward_scar_cell;

void sward_scar_cell_heal(sward_scar_cell *cell);

// These take the lesser room, and the greater. They return whether that changed the cell.
bool sward_scar_cell_wound(sward_scar_cell *restrict cell, const sward_scar_cell *restrict wound);
bool sward_scar_cell_raise(sward_scar_cell *restrict cell, const sward_scar_cell *restrict room);

// `growth` is the world's, in steps. Returns the end of the bytes.
uint8_t *sward_scar_cell_encode(const sward_scar_cell *cell, int64_t growth, uint8_t *bytes);

// Adds what has grown since. Returns whether the bytes are sound.
bool sward_scar_cell_decode(sward_reader bytes, int64_t growth, sward_scar_cell *cell);

#endif
