// The cells that a fire is in or next to, and the ground that they hold.
#include "forces/fire.h"

#include "base/memory.h"

#include <assert.h>

static_assert(sizeof(sward_fire_cell) <= 1024, "one block of the pool");

enum {
    // Cells round a plot whose ground is asked for, so that tasks load it before it is needed.
    LOOK_AHEAD = 4
};

struct sward_fire_plot {
    sward_table_entry key;
    uint32_t cells;
    sward_lease lease;
};

static void drop_plot_if_empty(sward_fire *fire, sward_fire_plot *plot)
{
    if (plot && plot->cells == 0) {
        sward_lease_release(&plot->lease, fire->maps);
        sward_table_unlink(&fire->plots, &plot->key);
        sward_pool_give(fire->scars->pool, plot, sizeof *plot);
    }
}

static sward_fire_plot *take_plot(sward_fire *fire, int32_t x, int32_t z, sward_error *error)
{
    const int32_t side = 1 << SWARD_PLOT_SHIFT;
    sward_fire_plot *plot = sward_table_find(&fire->plots, x, z);
    plot =
        plot ? plot : sward_table_add(fire->scars->pool, &fire->plots, x, z, sizeof *plot, error);
    if (plot) {
        plot->lease.cells = sward_rect_at(x * side - LOOK_AHEAD, z * side - LOOK_AHEAD,
                                          side + 2 * LOOK_AHEAD, side + 2 * LOOK_AHEAD);
    }
    return plot;
}

sward_fire_entry *sward_fire_take(sward_fire *fire, int32_t x, int32_t z, sward_error *error)
{
    sward_pool *pool = fire->scars->pool;
    sward_fire_cell *cell = sward_fire_find(fire, x, z);
    if (cell) {
        return &fire->entries[cell->entry];
    }
    void *entries = sward_grow(&pool->store->allocator, fire->entries, sizeof *fire->entries,
                               &fire->capacity, fire->count + 1, error);
    fire->entries = entries ? entries : fire->entries;
    sward_fire_plot *plot =
        entries ? take_plot(fire, x >> SWARD_PLOT_SHIFT, z >> SWARD_PLOT_SHIFT, error) : NULL;
    cell = plot ? sward_table_add(pool, &fire->scars->embers, x, z, sizeof *cell, error) : NULL;
    if (!cell) {
        drop_plot_if_empty(fire, plot);
        return NULL;
    }
    ++plot->cells;
    cell->plot = plot;
    for (size_t i = 0; i < SWARD_NEIGHBOURS; ++i) {
        cell->near[i] =
            sward_fire_find(fire, x + sward_neighbours[i][0], z + sward_neighbours[i][1]);
        if (cell->near[i]) {
            cell->near[i]->near[SWARD_NEIGHBOURS - 1 - i] = cell;
        }
    }
    cell->entry = fire->count++;
    fire->entries[cell->entry] =
        (sward_fire_entry){cell, .turn = (uint8_t)sward_hash_point(0, (uint32_t)x, (uint32_t)z)};
    return &fire->entries[cell->entry];
}

void sward_fire_drop(sward_fire *fire, sward_fire_entry *entry)
{
    sward_fire_cell *cell = entry->cell;
    if (entry->changed) {
        sward_scars_announce(fire->scars, cell->embers.key.place);
    }
    for (size_t i = 0; i < SWARD_NEIGHBOURS; ++i) {
        if (cell->near[i]) {
            cell->near[i]->near[SWARD_NEIGHBOURS - 1 - i] = NULL;
            fire->entries[cell->near[i]->entry].surrounded = false;
        }
    }
    *entry = fire->entries[--fire->count];
    entry->cell->entry = cell->entry;
    --cell->plot->cells;
    drop_plot_if_empty(fire, cell->plot);
    sward_table_unlink(&fire->scars->embers, &cell->embers.key);
    sward_pool_give(fire->scars->pool, cell, sizeof *cell);
}

void sward_fire_destroy(sward_fire *fire)
{
    sward_pool *pool = fire->scars->pool;
    while (fire->count > 0) {
        sward_fire_drop(fire, fire->entries);
    }
    sward_table_release(pool, &fire->scars->embers, 0);
    sward_table_release(pool, &fire->plots, 0);
    sward_release(&pool->store->allocator, fire->entries);
}

void sward_fire_review(const sward_fire *fire, sward_fire_entry *entry)
{
    const sward_fire_cell *cell = entry->cell;
    const uint16_t now = fire->scars->fire_tick;
    int16_t youngest = INT16_MAX;
    uint16_t open = 0;
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        const uint16_t lit_at = cell->embers.lit_at[i];
        const int16_t age = (int16_t)(lit_at ? (now - lit_at) & INT16_MAX : INT16_MAX);
        youngest = (int16_t)(age < youngest ? age : youngest);
        open = (uint16_t)(open | (lit_at ? 0 : cell->slowness[i]));
    }
    entry->alight = youngest < INT16_MAX;
    entry->last_lit = (uint16_t)(now - youngest);
    entry->open = open;
}

void sward_fire_note_change(const sward_fire *fire, sward_fire_entry *entry)
{
    sward_fire_review(fire, entry);
    entry->changed = true;
}

void sward_fire_announce(sward_fire *fire)
{
    for (uint32_t i = 0; i < fire->count; ++i) {
        if (fire->entries[i].changed) {
            sward_scars_announce(fire->scars, fire->entries[i].cell->embers.key.place);
            fire->entries[i].changed = false;
        }
    }
}

void sward_fire_refuel(sward_fire *fire, sward_rect cells)
{
    if ((double)sward_rect_side(cells, 0) * (double)sward_rect_side(cells, 1) < fire->count) {
        SWARD_FOR_EACH_IN (cells, x, z) {
            const sward_fire_cell *cell = sward_fire_find(fire, x, z);
            if (cell) {
                fire->entries[cell->entry].fuelled = false;
            }
        }
        return;
    }
    for (uint32_t i = 0; i < fire->count; ++i) {
        const int32_t *place = fire->entries[i].cell->embers.key.place;
        fire->entries[i].fuelled &= !sward_rect_holds(cells, place[0], place[1]);
    }
}

void sward_fire_release_map(sward_fire *fire, size_t map)
{
    for (sward_fire_plot *plot = sward_table_next(&fire->plots, NULL); plot;
         plot = sward_table_next(&fire->plots, plot)) {
        sward_lease_release_map(&plot->lease, fire->maps, map);
    }
    sward_fire_refuel(fire, SWARD_EVERYWHERE);
}

bool sward_fire_survey(sward_fire *fire, const sward_land *land, sward_fire_entry *entry,
                       sward_error *error)
{
    sward_fire_cell *cell = entry->cell;
    const int32_t *place = cell->embers.key.place;
    if (entry->fuelled) {
        return true;
    }
    if (!sward_lease_load(&cell->plot->lease, land, sward_rect_at(place[0], place[1], 1, 1),
                          error)) {
        return false;
    }
    sward_find_fuel(&land->flora, fire->fuel_growth, cell);
    sward_fire_review(fire, entry);
    entry->fuelled = entry->surveyed = true;
    return true;
}
