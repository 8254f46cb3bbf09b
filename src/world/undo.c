// The calls of sward/undo.h.
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>
#include <sward/undo.h>

struct sward_scar_snapshot {
    sward_allocator allocator;
    uint64_t author;    // Of its world.
    sward_writer plots; // For each, its X, its Z and a span.
    sward_writer fire;
};

sward_scar_snapshot *sward_world_snapshot_scars(const sward_world *world, sward_error *error)
{
    sward_scar_snapshot *snapshot =
        sward_allocate(&world->store.allocator, sizeof *snapshot, error);
    if (!snapshot) {
        return NULL;
    }
    snapshot->allocator = world->store.allocator;
    snapshot->author = world->journal.author;
    snapshot->plots.allocator = snapshot->fire.allocator = &snapshot->allocator;
    sward_fire_write(&world->fire, &snapshot->fire);

    sward_writer cells = {.allocator = &snapshot->allocator};
    for (const sward_plot *plot = sward_table_next(&world->scars.plots, NULL); plot;
         plot = sward_table_next(&world->scars.plots, plot)) {
        cells.size = 0;
        sward_plot_write(plot, 0, &cells);
        sward_write_signed(&snapshot->plots, plot->key.place[0]);
        sward_write_signed(&snapshot->plots, plot->key.place[1]);
        sward_write_span(&snapshot->plots, cells.bytes, cells.size);
    }
    sward_release(cells.allocator, cells.bytes);
    if (!sward_report_failure(&cells.failure, error) ||
        !sward_report_failure(&snapshot->plots.failure, error) ||
        !sward_report_failure(&snapshot->fire.failure, error)) {
        sward_scar_snapshot_destroy(snapshot);
        return NULL;
    }
    return snapshot;
}

void sward_scar_snapshot_destroy(sward_scar_snapshot *snapshot)
{
    if (snapshot) {
        sward_release(&snapshot->allocator, snapshot->plots.bytes);
        sward_release(&snapshot->allocator, snapshot->fire.bytes);
        sward_release(&snapshot->allocator, snapshot);
    }
}

typedef struct reversion {
    const sward_stencil *stencil; // NULL for everywhere.
    bool of_burns;                // Otherwise of cuts.
    sward_scars *before;
} reversion;

static bool room_before(int32_t cell_x, int32_t cell_z, sward_scar_cell *room, void *user)
{
    const reversion *work = user;
    uint8_t mask[SWARD_MARKS];
    memset(mask, 1, sizeof mask);
    if (work->stencil && !sward_stencil_draw(work->stencil, cell_x, cell_z, mask)) {
        return false;
    }
    sward_scars_read(work->before, cell_x, cell_z, work->before->growth, room);
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        (work->of_burns ? room->cut : room->regrown)[i] = 0;
        room->cut[i] = (int16_t)(room->cut[i] * mask[i]);
    }
    return true;
}

static bool unpack(const sward_scar_snapshot *snapshot, sward_scars *before, sward_error *error)
{
    for (sward_reader plots = sward_written(&snapshot->plots); sward_reader_has_more(&plots);) {
        const int32_t x = (int32_t)sward_take_signed(&plots, INT32_MAX);
        const int32_t z = (int32_t)sward_take_signed(&plots, INT32_MAX);
        if (!sward_plot_merge(before, x, z, sward_take_span(&plots), error)) {
            return false;
        }
    }
    return true;
}

// Healing a plot replaces it in its table, so they are all listed first.
static bool heal_plots(sward_world *world, reversion *work, sward_error *error)
{
    const uint32_t count = world->scars.plots.count;
    sward_rect *areas = sward_allocate(&world->store.allocator, (count + 1) * sizeof *areas, error);
    if (!areas) {
        return false;
    }
    const sward_plot *plot = NULL;
    for (uint32_t i = 0; i < count; ++i) {
        plot = sward_table_next(&world->scars.plots, plot);
        areas[i] = sward_plot_cells(plot->key.place[0], plot->key.place[1]);
    }
    bool healed = true;
    for (uint32_t i = 0; healed && i < count; ++i) {
        healed = sward_scars_heal(&world->scars, areas[i], room_before, work, error);
    }
    sward_release(&world->store.allocator, areas);
    sward_fire_refuel(&world->fire, SWARD_EVERYWHERE);
    return healed;
}

static bool revert(sward_world *world, const sward_scar_snapshot *snapshot, reversion work,
                   sward_error *error)
{
    uint64_t stamp = 0;
    work.before = sward_allocate(&world->store.allocator, sizeof *work.before, error);
    if (!work.before) {
        return false;
    }
    work.before->pool = &world->pool;
    work.before->stamp = &stamp;
    work.before->growth = world->scars.growth;
    const bool reverted = unpack(snapshot, work.before, error) && heal_plots(world, &work, error);
    sward_scars_destroy(work.before);
    sward_release(&world->store.allocator, work.before);
    return reverted;
}

static bool check_own(const sward_world *world, const sward_scar_snapshot *snapshot,
                      sward_error *error)
{
    return sward_check_given(snapshot, "the snapshot", error) &&
           (snapshot->author == world->journal.author ||
            SWARD_FAIL(error, SWARD_ERROR_OTHER_WORLD, "the snapshot is of another world"));
}

bool sward_world_revert_cuts(sward_world *world, const sward_scar_snapshot *snapshot,
                             const sward_swath *swath, sward_error *error)
{
    sward_stencil stencil;
    return check_own(world, snapshot, error) &&
           (!swath || sward_make_stencil(swath, &stencil, error)) &&
           revert(world, snapshot, (reversion){.stencil = swath ? &stencil : NULL}, error);
}

bool sward_world_revert_fire(sward_world *world, const sward_scar_snapshot *snapshot,
                             sward_error *error)
{
    return check_own(world, snapshot, error) &&
           sward_fire_replace(&world->fire, sward_written(&snapshot->fire), error) &&
           revert(world, snapshot, (reversion){.of_burns = true}, error);
}
