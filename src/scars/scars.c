#include "scars/scars.h"

#include "base/memory.h"

#include <string.h>

enum {
    PLOT_SIDE = 1 << SWARD_PLOT_SHIFT
};

static void give_plot(sward_scars *scars, sward_plot *plot)
{
    sward_pool_give(scars->pool, plot, sizeof *plot + plot->size);
}

static void drop_plot(sward_scars *scars, sward_plot *plot)
{
    sward_table_unlink(&scars->plots, &plot->key);
    give_plot(scars, plot);
}

void sward_scars_destroy(sward_scars *scars)
{
    for (sward_plot *plot = sward_table_next(&scars->plots, NULL), *next; plot; plot = next) {
        next = sward_table_next(&scars->plots, plot);
        drop_plot(scars, plot);
    }
    sward_table_release(scars->pool, &scars->plots, 0);
    sward_release(&scars->pool->store->allocator, scars->scratch);
}

// In whole numbers, so that the sum is the same however the time is divided.
void sward_scars_grow(sward_scars *scars, int64_t microseconds)
{
    const int64_t enough = 2 * SWARD_REST_PER_STEP * SWARD_HEALED;
    const bool heals_all = scars->regrowth > 0 && microseconds > enough / scars->regrowth;
    scars->growth_rest += heals_all ? enough : microseconds * scars->regrowth;
    scars->growth += scars->growth_rest / SWARD_REST_PER_STEP;
    scars->growth_rest %= SWARD_REST_PER_STEP;
}

void sward_scars_tidy(sward_scars *scars)
{
    for (int i = 0; i < 4 && scars->plots.count > 0; ++i) {
        sward_table_entry *entry =
            scars->plots.buckets[scars->next_to_heal++ & (scars->plots.bucket_count - 1)];
        for (sward_table_entry *next; entry; entry = next) {
            next = entry->next;
            if (scars->growth - ((sward_plot *)entry)->growth >= SWARD_HEALED) {
                drop_plot(scars, (sward_plot *)entry);
            }
        }
    }
}

typedef struct record {
    uint32_t number; // SWARD_PLOT_CELLS past the last.
    uint64_t stamp;
    sward_reader bytes;
} record;

static sward_reader records_of(const sward_plot *plot)
{
    return plot ? sward_reader_of(plot->bytes, plot->size) : (sward_reader){0};
}

static inline record take_record(sward_reader *records, bool stamped)
{
    record next = {.number = SWARD_PLOT_CELLS};
    if (sward_reader_has_more(records)) {
        next.number = (uint32_t)sward_take_number(records, SWARD_PLOT_CELLS - 1);
        next.stamp = stamped ? sward_take_number(records, UINT64_MAX) : 0;
        next.bytes = sward_take_span(records);
    }
    return next;
}

// Passes the records before a cell's. Returns that one, or a later, and leaves it to be taken.
static record seek_record(sward_reader *records, uint32_t number, bool stamped)
{
    for (;;) {
        sward_reader after = *records;
        const record next = take_record(&after, stamped);
        if (next.number >= number) {
            return next;
        }
        *records = after;
    }
}

static uint32_t number_in_plot(int32_t cell_x, int32_t cell_z)
{
    return (uint32_t)((cell_z & (PLOT_SIDE - 1)) * PLOT_SIDE + (cell_x & (PLOT_SIDE - 1)));
}

bool sward_scars_read(const sward_scars *scars, int32_t cell_x, int32_t cell_z, int64_t growth,
                      sward_scar_cell *cell)
{
    sward_reader records = records_of(
        sward_table_find(&scars->plots, cell_x >> SWARD_PLOT_SHIFT, cell_z >> SWARD_PLOT_SHIFT));
    const record found = seek_record(&records, number_in_plot(cell_x, cell_z), true);
    return found.number == number_in_plot(cell_x, cell_z) &&
           sward_scar_cell_decode(found.bytes, growth, cell);
}

static uint8_t *copy_bytes(uint8_t *out, const uint8_t *first, const uint8_t *end)
{
    if (!first || first == end) {
        return out;
    }
    memcpy(out, first, (size_t)(end - first));
    return out + (end - first);
}

static uint8_t *put_record(const sward_scars *scars, uint32_t number, const sward_scar_cell *cell,
                           uint8_t *out)
{
    uint8_t bytes[SWARD_SCAR_CELL_BYTES];
    const uint8_t *end = sward_scar_cell_encode(cell, scars->growth, bytes);
    out = sward_put_number(sward_put_number(out, number), *scars->stamp + 1);
    return copy_bytes(sward_put_number(out, (uint64_t)(end - bytes)), bytes, end);
}

typedef struct treatment {
    sward_wound_source *source;
    void *user;
    bool (*apply)(sward_scar_cell *restrict cell, const sward_scar_cell *restrict given);
} treatment;

// Writes the plot's next bytes to the scratch. Returns their number, or 0 if nothing changed.
static size_t rewrite_plot(sward_scars *scars, const sward_plot *old, sward_rect cells,
                           treatment work)
{
    sward_reader records = records_of(old);
    const uint8_t *copied = records.next;
    uint8_t *out = scars->scratch;
    sward_scar_cell wound;
    sward_scar_cell cell;
    sward_scar_cell_heal(&wound);
    SWARD_FOR_EACH_IN (cells, x, z) {
        if (!work.source(x, z, &wound, work.user)) {
            continue;
        }
        const uint32_t number = number_in_plot(x, z);
        const record found = seek_record(&records, number, true);
        if (found.number == number) {
            sward_scar_cell_decode(found.bytes, scars->growth, &cell);
        } else {
            sward_scar_cell_heal(&cell);
        }
        if (work.apply(&cell, &wound)) {
            out = put_record(scars, number, &cell, copy_bytes(out, copied, records.next));
            copied = found.number == number ? found.bytes.end : records.next;
            sward_scars_announce(scars, (int32_t[]){x, z});
        }
        sward_scar_cell_heal(&wound);
    }
    return out == scars->scratch ? 0
                                 : (size_t)(copy_bytes(out, copied, records.end) - scars->scratch);
}

static bool draft_plots(sward_scars *scars, sward_rect cells, treatment work,
                        sward_table_entry **drafts, sward_error *error)
{
    const sward_rect plots = sward_rect_coarser(cells, SWARD_PLOT_SHIFT);
    size_t count = 0;
    SWARD_FOR_EACH_IN (plots, x, z) {
        const size_t size = rewrite_plot(scars, sward_table_find(&scars->plots, x, z),
                                         sward_rect_overlap(cells, sward_plot_cells(x, z)), work);
        if (size == 0) {
            continue;
        }
        sward_plot *draft = sward_pool_take(scars->pool, sizeof *draft + size, error);
        if (!draft) {
            return false;
        }
        *draft = (sward_plot){{*drafts, {x, z}}, *scars->stamp + 1, scars->growth, (uint32_t)size};
        memcpy(draft->bytes, scars->scratch, size);
        *drafts = &draft->key;
        ++count;
    }
    return sward_table_reserve(scars->pool, &scars->plots, count, error);
}

static bool treat(sward_scars *scars, sward_rect cells, treatment work, sward_error *error)
{
    if (!scars->scratch) {
        scars->scratch =
            sward_allocate_uncleared(&scars->pool->store->allocator, SWARD_MAX_PLOT_BYTES, error);
    }
    sward_table_entry *drafts = NULL;
    const bool drafted = scars->scratch && draft_plots(scars, cells, work, &drafts, error);
    *scars->stamp += drafted && drafts;
    for (sward_table_entry *draft = drafts, *next; draft; draft = next) {
        next = draft->next;
        sward_plot *old = sward_table_find(&scars->plots, draft->place[0], draft->place[1]);
        if (!drafted) {
            give_plot(scars, (sward_plot *)draft);
            continue;
        }
        if (old) {
            drop_plot(scars, old);
        }
        sward_table_link(&scars->plots, draft);
    }
    return drafted;
}

bool sward_scars_wound(sward_scars *scars, sward_rect cells, sward_wound_source *source, void *user,
                       sward_error *error)
{
    return treat(scars, cells, (treatment){source, user, sward_scar_cell_wound}, error);
}

bool sward_scars_heal(sward_scars *scars, sward_rect cells, sward_wound_source *source, void *user,
                      sward_error *error)
{
    return treat(scars, cells, (treatment){source, user, sward_scar_cell_raise}, error);
}

static uint32_t depth_of(int16_t room, int32_t grown)
{
    return room < SWARD_HEALED ? (uint32_t)(SWARD_HEALED - room + grown) : 0;
}

bool sward_scars_draw(const sward_scars *scars, int32_t cell_x, int32_t cell_z, int32_t grown,
                      uint32_t texels[SWARD_MARKS])
{
    static const sward_embers cold = {0};
    const sward_embers *embers = sward_table_find(&scars->embers, cell_x, cell_z);
    sward_scar_cell cell;
    if (!sward_scars_read(scars, cell_x, cell_z, scars->growth, &cell)) {
        if (!embers) {
            memset(texels, 0, SWARD_MARKS * sizeof *texels);
            return false;
        }
        sward_scar_cell_heal(&cell);
    }
    const uint16_t *lit_at = (embers ? embers : &cold)->lit_at;
    uint32_t any = 0;
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        const uint32_t cut = depth_of(cell.cut[i], grown);
        const uint32_t burn = depth_of(cell.regrown[i], grown);

        // A burning square has no room for its last burn, so that counts as a cut.
        const uint32_t alight =
            (uint32_t)lit_at[i] << 16 | SWARD_ALIGHT | (cut > burn ? cut : burn);
        any |= texels[i] = lit_at[i] ? alight : burn << 16 | cut;
    }
    return any;
}

sward_scar_params sward_scars_params(const sward_scars *scars)
{
    return (sward_scar_params){
        .fire_tick = scars->fire_tick,
        .fire_lead = sward_min((float)scars->fire_owed * 1e-6f, (float)SWARD_FIRE_STEP),
        .burning = scars->embers.count > 0};
}

void sward_plot_write(const sward_plot *plot, uint64_t since, sward_writer *writer)
{
    for (sward_reader records = records_of(plot); sward_reader_has_more(&records);) {
        const record next = take_record(&records, true);
        if (next.stamp > since) {
            sward_write_number(writer, next.number);
            sward_write_span(writer, next.bytes.next, sward_reader_left(&next.bytes));
        }
    }
}

bool sward_plot_check(int64_t x, int64_t z, sward_reader bytes)
{
    const int64_t edge = (int64_t)(2 * SWARD_MAX_COORDINATE / SWARD_CELL_SIZE) / PLOT_SIDE;
    sward_reader_expect(&bytes, x >= -edge && x <= edge && z >= -edge && z <= edge);
    for (uint32_t least = 0; sward_reader_has_more(&bytes);) {
        const record next = take_record(&bytes, false);
        sward_reader_expect(&bytes,
                            next.number >= least &&
                                sward_scar_cell_decode(next.bytes, 0, &(sward_scar_cell){0}));
        least = next.number + 1;
    }
    return !bytes.failed;
}

typedef struct merger {
    sward_reader records;
    int64_t growth;
} merger;

static bool stored_wound(int32_t cell_x, int32_t cell_z, sward_scar_cell *wound, void *user)
{
    merger *stored = user;
    const record found = seek_record(&stored->records, number_in_plot(cell_x, cell_z), false);
    return found.number == number_in_plot(cell_x, cell_z) &&
           sward_scar_cell_decode(found.bytes, stored->growth, wound);
}

bool sward_plot_merge(sward_scars *scars, int32_t x, int32_t z, sward_reader bytes,
                      sward_error *error)
{
    return sward_scars_wound(scars, sward_plot_cells(x, z), stored_wound,
                             &(merger){bytes, scars->growth}, error);
}
