#include "forces/fire.h"

#include "base/error.h"
#include "forces/cutting.h"

#include <string.h>

enum {
    TIDY_STEPS = 16 // Each cell hands its cold squares to the scars once in so many.
};

static const int64_t most_owed = (int64_t)SWARD_MAX_TIME_STEP * 1000000;

static bool has_flames(const sward_fire *fire, const sward_fire_entry *entry)
{
    return entry->alight && sward_ticks_since(fire, entry->last_lit) <= SWARD_FLAME_TICKS;
}

static bool is_near_flames(const sward_fire *fire, const sward_fire_entry *entry)
{
    bool near = has_flames(fire, entry);
    for (size_t i = 0; !near && i < SWARD_NEIGHBOURS; ++i) {
        near =
            entry->cell->near[i] && has_flames(fire, &fire->entries[entry->cell->near[i]->entry]);
    }
    return near;
}

static bool surround(sward_fire *fire, uint32_t number, sward_error *error)
{
    const sward_fire_cell *cell = fire->entries[number].cell;
    const int32_t *place = cell->embers.key.place;
    for (size_t i = 0; i < SWARD_NEIGHBOURS; ++i) {
        if (!cell->near[i] && !sward_fire_take(fire, place[0] + sward_neighbours[i][0],
                                               place[1] + sward_neighbours[i][1], error)) {
            return false;
        }
    }
    return fire->entries[number].surrounded = true;
}

static void follow_growth(sward_fire *fire)
{
    const int64_t growth = fire->scars->growth - fire->scars->growth % SWARD_FUEL_GROWTH;
    if (growth != fire->fuel_growth) {
        fire->fuel_growth = growth;
        sward_fire_refuel(fire, SWARD_EVERYWHERE);
    }
}

bool sward_fire_prepare(sward_fire *fire, const sward_land *land, sward_error *error)
{
    follow_growth(fire);
    for (uint32_t i = 0; i < fire->count; ++i) {
        const bool needs_neighbours =
            !fire->entries[i].surrounded && has_flames(fire, &fire->entries[i]);
        if ((needs_neighbours && !surround(fire, i, error)) ||
            (!fire->entries[i].fuelled &&
             !sward_fire_survey(fire, land, &fire->entries[i], error))) {
            return false;
        }
    }
    return true;
}

// Moves the masked squares that are alight to the scars.
static bool put_out(sward_fire *fire, sward_fire_entry *entry, uint8_t *restrict mask,
                    sward_error *error)
{
    sward_fire_cell *cell = entry->cell;
    uint8_t any = 0;
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        any |= mask[i] &= cell->embers.lit_at[i] != 0;
    }
    if (!any || !sward_burn_squares(fire->scars, cell->embers.key.place, mask, error)) {
        return !any;
    }
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        cell->embers.lit_at[i] = mask[i] ? 0 : cell->embers.lit_at[i];
        cell->slowness[i] = mask[i] ? 0 : cell->slowness[i];
    }
    sward_fire_note_change(fire, entry);
    return true;
}

static bool has_turn(const sward_fire *fire, const sward_fire_entry *entry)
{
    return (fire->scars->fire_tick / SWARD_STEP_TICKS + entry->turn) % TIDY_STEPS == 0;
}

// It can be done again after a failure, and changes no more than it would have.
static bool tidy(sward_fire *fire, sward_error *error)
{
    for (uint32_t i = fire->count; i-- > 0;) {
        sward_fire_entry *entry = &fire->entries[i];
        if (!has_turn(fire, entry)) {
            continue;
        }
        uint8_t cold[SWARD_MARKS];
        for (size_t square = 0; entry->alight && square < SWARD_MARKS; ++square) {
            cold[square] =
                sward_ticks_since(fire, entry->cell->embers.lit_at[square]) >= SWARD_EMBER_TICKS;
        }
        if (entry->alight && !put_out(fire, entry, cold, error)) {
            return false;
        }
        if (!entry->alight && !is_near_flames(fire, entry)) {
            sward_fire_drop(fire, entry);
        }
    }
    return true;
}

static bool step(sward_fire *fire, const sward_land *land, const double force[2],
                 sward_error *error)
{
    if (!tidy(fire, error) || !sward_fire_prepare(fire, land, error)) {
        return false;
    }
    fire->scars->fire_tick += SWARD_STEP_TICKS;
    for (uint32_t i = 0; fire->speed > 0.0f && i < fire->count; ++i) {
        sward_fire_entry *entry = &fire->entries[i];
        if (entry->open && is_near_flames(fire, entry) && sward_spread(fire, force, entry->cell)) {
            sward_fire_note_change(fire, entry);
        }
    }
    return true;
}

bool sward_fire_advance(sward_fire *fire, const sward_land *land, const double force[2],
                        int64_t microseconds, sward_error *error)
{
    sward_scars *scars = fire->scars;
    bool running = true;
    while (running && fire->count > 0 &&
           scars->fire_owed + microseconds >= SWARD_STEP_MICROSECONDS) {
        const int64_t wait = scars->fire_owed < SWARD_STEP_MICROSECONDS
                                 ? SWARD_STEP_MICROSECONDS - scars->fire_owed
                                 : 0;
        sward_scars_grow(scars, wait);
        microseconds -= wait;
        running = step(fire, land, force, error);
        scars->fire_owed += wait - (running ? SWARD_STEP_MICROSECONDS : 0);
    }
    sward_scars_grow(scars, microseconds);
    scars->fire_owed += microseconds;
    if (fire->count == 0) {
        scars->fire_tick +=
            (uint16_t)(scars->fire_owed / SWARD_STEP_MICROSECONDS * SWARD_STEP_TICKS);
        scars->fire_owed %= SWARD_STEP_MICROSECONDS;
    }
    scars->fire_owed = scars->fire_owed < most_owed ? scars->fire_owed : most_owed;
    sward_fire_announce(fire);
    return running;
}

// Returns how many squares caught.
static uint32_t light(sward_fire *fire, sward_fire_cell *cell, const uint8_t mask[SWARD_MARKS])
{
    uint32_t caught = 0;
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        if (mask[i] && cell->slowness[i] && !cell->embers.lit_at[i]) {
            cell->embers.lit_at[i] = (uint16_t)(fire->scars->fire_tick - 1);
            ++caught;
        }
    }
    if (caught) {
        sward_fire_note_change(fire, &fire->entries[cell->entry]);
    }
    return caught;
}

static void drop_idle_cells(sward_fire *fire, uint32_t first)
{
    for (uint32_t i = fire->count; i-- > first;) {
        if (!fire->entries[i].alight) {
            sward_fire_drop(fire, &fire->entries[i]);
        }
    }
}

bool sward_fire_ignite(sward_fire *fire, const sward_land *land, const sward_stencil *stencil,
                       float *area, sward_error *error)
{
    const uint32_t old_count = fire->count;
    uint8_t mask[SWARD_MARKS];
    follow_growth(fire);
    SWARD_FOR_EACH_IN (stencil->cells, x, z) {
        if (!sward_stencil_draw(stencil, x, z, mask)) {
            continue;
        }
        sward_fire_entry *entry = sward_fire_take(fire, x, z, error);
        if (!entry || !sward_fire_survey(fire, land, entry, error)) {
            drop_idle_cells(fire, old_count);
            return false;
        }
    }
    uint64_t caught = 0;
    SWARD_FOR_EACH_IN (stencil->cells, x, z) {
        caught += sward_stencil_draw(stencil, x, z, mask)
                      ? light(fire, sward_fire_find(fire, x, z), mask)
                      : 0;
    }
    drop_idle_cells(fire, old_count);
    sward_fire_announce(fire);
    *area = (float)caught * SWARD_METRES / SWARD_MARKS;
    return true;
}

bool sward_fire_extinguish(sward_fire *fire, const sward_stencil *stencil, sward_error *error)
{
    bool done = true;
    for (uint32_t i = 0; done && i < fire->count; ++i) {
        sward_fire_entry *entry = &fire->entries[i];
        const int32_t *place = entry->cell->embers.key.place;
        uint8_t mask[SWARD_MARKS];
        memset(mask, 1, sizeof mask);
        if (entry->alight && (!stencil || sward_stencil_draw(stencil, place[0], place[1], mask))) {
            done = put_out(fire, entry, mask, error);
        }
    }
    sward_fire_announce(fire);
    return done;
}
