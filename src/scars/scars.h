// All of a world's cuts and burns. They stay in memory as bytes, apart from the maps, so they need
// no chunk to be loaded and no work to regrow.
#ifndef SWARD_SCARS_SCARS_H
#define SWARD_SCARS_SCARS_H

#include "base/table.h"
#include "scars/scar_cell.h"

enum {
    SWARD_PLOT_SHIFT = 3, // A plot is 2^this cells a side.
    SWARD_PLOT_CELLS = 1 << (2 * SWARD_PLOT_SHIFT),
    SWARD_MAX_PLOT_BYTES = SWARD_PLOT_CELLS * (SWARD_SCAR_CELL_BYTES + 2 * SWARD_NUMBER_BYTES),
    SWARD_SCAR_LOG = 8192,
};

#define SWARD_REST_PER_STEP (1000000000000000 / SWARD_GROWTH_STEPS)

// For each of its scarred cells in order: its number, its stamp, and its bytes with their size.
typedef struct sward_plot {
    sward_table_entry key;
    uint64_t stamp; // Of its last change,
    int64_t growth; // and the world's at that time.
    uint32_t size;
    uint8_t bytes[];
} sward_plot;

// A cell that is on fire, or beside one. The fire puts its own fields after these.
typedef struct sward_embers {
    sward_table_entry key;
    uint16_t lit_at[SWARD_MARKS]; // An odd tick, or 0.
} sward_embers;

typedef struct sward_scars {
    sward_pool *pool;
    uint64_t *stamp; // The world's count of changes.
    sward_table plots;
    uint8_t *scratch;
    uint32_t next_to_heal; // bucket

    int64_t growth;      // Steps so far,
    int64_t growth_rest; // and 1e-15 m beyond them.
    int64_t regrowth;    // nm/s

    sward_table embers;
    uint16_t fire_tick;
    int64_t fire_owed; // Microseconds that the fire has still to run.

    // The cells that changed last, in a ring, for observers' windows to catch up from.
    int32_t log[SWARD_SCAR_LOG][2];
    uint64_t logged;
} sward_scars;

// The embers must have gone.
void sward_scars_destroy(sward_scars *scars);

void sward_scars_grow(sward_scars *scars, int64_t microseconds);

// Drops a few plots that have healed.
void sward_scars_tidy(sward_scars *scars);

static inline void sward_scars_announce(sward_scars *scars, const int32_t cell[2])
{
    int32_t *entry = scars->log[scars->logged++ % SWARD_SCAR_LOG];
    entry[0] = cell[0];
    entry[1] = cell[1];
}

// Lowers a wound that starts healed. Returns false if it leaves the cell alone.
typedef bool sward_wound_source(int32_t cell_x, int32_t cell_z, sward_scar_cell *wound, void *user);

// Wounds all the cells, or on failure none. The source sees them all as they were.
bool sward_scars_wound(sward_scars *scars, sward_rect cells, sward_wound_source *source, void *user,
                       sward_error *error);

// The reverse: each square gets at least the room that the source leaves it.
bool sward_scars_heal(sward_scars *scars, sward_rect cells, sward_wound_source *source, void *user,
                      sward_error *error);

// As it is at that growth. Returns false, and leaves `cell` alone, if it has never been scarred.
bool sward_scars_read(const sward_scars *scars, int32_t cell_x, int32_t cell_z, int64_t growth,
                      sward_scar_cell *cell);

// The cell as texels of shader/scar.h, fire and all, for params with this `grown`. Returns whether
// any is not 0.
bool sward_scars_draw(const sward_scars *scars, int32_t cell_x, int32_t cell_z, int32_t grown,
                      uint32_t texels[SWARD_MARKS]);

// Has only the clocks, with `grown` at 0.
sward_scar_params sward_scars_params(const sward_scars *scars);

static inline sward_rect sward_plot_cells(int32_t x, int32_t z)
{
    return sward_rect_finer(sward_rect_at(x, z, 1, 1), SWARD_PLOT_SHIFT);
}

// Writes the plot's cells that have a stamp above `since`, without their stamps.
void sward_plot_write(const sward_plot *plot, uint64_t since, sward_writer *writer);

// Whether those bytes are sound, and lie in the world.
bool sward_plot_check(int64_t x, int64_t z, sward_reader bytes);

// Lays them over the plot. They have been checked.
bool sward_plot_merge(sward_scars *scars, int32_t x, int32_t z, sward_reader bytes,
                      sward_error *error);

#endif
