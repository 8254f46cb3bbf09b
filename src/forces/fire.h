// Fire. Its whole state is the tick at which each burning square caught: the rest of a cell is
// worked out from the ground. So a fire that is saved and loaded goes on just as it would have.
#ifndef SWARD_FORCES_FIRE_H
#define SWARD_FORCES_FIRE_H

#include "forces/lease.h"
#include "scars/swath.h"

enum {
    SWARD_STEP_TICKS = 64,
    SWARD_STEP_MICROSECONDS = 50000,
    SWARD_FLAME_TICKS = 4000, // SWARD_FLAME_TIME,
    SWARD_EMBER_TICKS = 8960, // and SWARD_EMBER_TIME.
    SWARD_FASTEST_FUEL = 32,  // The least slowness.
    SWARD_NEIGHBOURS = 8,
    SWARD_FUEL_GROWTH = 64, // Regrowth counts as fuel in these many steps at a time.
};

// Opposite ones add up to 7.
static const int32_t sward_neighbours[SWARD_NEIGHBOURS][2] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                                              {1, 0},   {-1, 1}, {0, 1},  {1, 1}};

typedef struct sward_fire_plot sward_fire_plot;
typedef struct sward_fire_cell sward_fire_cell;

struct sward_fire_cell {
    sward_embers embers;
    uint8_t slowness[SWARD_MARKS]; // Of the fire in each square; 0 where it cannot burn.
    sward_fire_cell *near[SWARD_NEIGHBOURS];
    sward_fire_plot *plot;
    uint32_t entry;
    float slope[2];
    float roots[SWARD_METRES]; // m
    uint8_t species[SWARD_METRES];
};

// What a step must know of every cell, kept together so that it need not touch the idle ones.
typedef struct sward_fire_entry {
    sward_fire_cell *cell;
    uint16_t last_lit; // tick
    uint8_t turn;      // To be tidied.
    bool alight;       // Some square is.
    bool open;         // Some other square may yet catch.
    bool fuelled;      // The cell's slowness is up to date,
    bool surveyed;     // or at least has been.
    bool surrounded;   // It has all its neighbours.
    bool changed;      // Since it was last announced.
} sward_fire_entry;

typedef struct sward_fire {
    sward_scars *scars;
    sward_map *maps;
    sward_fire_entry *entries;
    uint32_t count, capacity;
    sward_table plots;
    float speed;
    int64_t fuel_growth;

} sward_fire;

static inline uint16_t sward_ticks_since(const sward_fire *fire, uint16_t tick)
{
    return (uint16_t)(fire->scars->fire_tick - tick);
}

static inline sward_fire_cell *sward_fire_find(const sward_fire *fire, int32_t x, int32_t z)
{
    return sward_table_find(&fire->scars->embers, x, z);
}

// fire_cells.c

// Finds or adds one. Adding moves the entries. NULL on failure.
sward_fire_entry *sward_fire_take(sward_fire *fire, int32_t x, int32_t z, sward_error *error);
void sward_fire_drop(sward_fire *fire, sward_fire_entry *entry);
void sward_fire_destroy(sward_fire *fire);

// Brings the entry up to date with its cell's squares.
void sward_fire_review(const sward_fire *fire, sward_fire_entry *entry);
void sward_fire_note_change(const sward_fire *fire, sward_fire_entry *entry);
void sward_fire_announce(sward_fire *fire);

// What can burn in these cells may have changed.
void sward_fire_refuel(sward_fire *fire, sward_rect cells);
void sward_fire_release_map(sward_fire *fire, size_t map);

// Loads the ground of a cell that needs it, and finds its fuel.
bool sward_fire_survey(sward_fire *fire, const sward_land *land, sward_fire_entry *entry,
                       sward_error *error);

// fuel.c. The ground is loaded.
void sward_find_fuel(const sward_flora *flora, int64_t growth, sward_fire_cell *cell);

// spread.c: lights the squares that the flames have reached by now. Returns whether any caught.
// `force` is the wind's.
bool sward_spread(const sward_fire *fire, const double force[2], sward_fire_cell *cell);

// fire.c

// Gives each burning cell its neighbours, and every cell its fuel. Nothing that shows changes.
bool sward_fire_prepare(sward_fire *fire, const sward_land *land, sward_error *error);

// Also lets plants regrow meanwhile. On failure the fire keeps the time that it could not run.
bool sward_fire_advance(sward_fire *fire, const sward_land *land, const double force[2],
                        int64_t microseconds, sward_error *error);

bool sward_fire_ignite(sward_fire *fire, const sward_land *land, const sward_stencil *stencil,
                       float *area, sward_error *error);

// With no stencil, everywhere.
bool sward_fire_extinguish(sward_fire *fire, const sward_stencil *stencil, sward_error *error);

// fire_bytes.c. docs/files.md gives the format.
void sward_fire_write(const sward_fire *fire, sward_writer *writer);
bool sward_fire_check(sward_reader bytes);

// Takes the place of whatever was burning. The bytes have been checked.
bool sward_fire_replace(sward_fire *fire, sward_reader bytes, sward_error *error);

#endif
