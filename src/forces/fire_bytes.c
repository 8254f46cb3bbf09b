// A fire as bytes.
#include "forces/fire.h"

#include <string.h>

enum {
    OLDEST = 2 * SWARD_EMBER_TICKS // ticks; no square is left alight so long
};

// A run of unlit squares, then a run of burning ones. Each age is given from the one before.
static void write_cell(const sward_fire *fire, const sward_embers *embers, sward_writer *writer)
{
    sward_write_signed(writer, embers->key.place[0]);
    sward_write_signed(writer, embers->key.place[1]);
    int32_t last = 0;
    for (size_t square = 0; square < SWARD_MARKS;) {
        const size_t start = square;
        while (square < SWARD_MARKS && !embers->lit_at[square]) {
            ++square;
        }
        size_t end = square;
        while (end < SWARD_MARKS && embers->lit_at[end]) {
            ++end;
        }
        sward_write_number(writer, square - start);
        sward_write_number(writer, end - square);
        for (; square < end; ++square) {
            const int32_t half_age = sward_ticks_since(fire, embers->lit_at[square]) / 2;
            sward_write_signed(writer, half_age - last);
            last = half_age;
        }
    }
}

void sward_fire_write(const sward_fire *fire, sward_writer *writer)
{
    sward_write_number(writer, fire->scars->fire_tick / SWARD_STEP_TICKS);
    sward_write_number(writer, (uint64_t)fire->scars->fire_owed);
    for (uint32_t i = 0; i < fire->count; ++i) {
        if (fire->entries[i].alight) {
            write_cell(fire, &fire->entries[i].cell->embers, writer);
        }
    }
}

typedef struct fire_clock {
    uint16_t tick;
    int64_t owed;
} fire_clock;

static fire_clock take_clock(sward_reader *bytes)
{
    const uint64_t step = sward_take_number(bytes, UINT16_MAX / SWARD_STEP_TICKS);
    return (fire_clock){(uint16_t)(step * SWARD_STEP_TICKS),
                        (int64_t)sward_take_number(bytes, (uint64_t)SWARD_MAX_TIME_STEP * 1000000)};
}

static sward_embers take_cell(sward_reader *bytes, uint16_t now)
{
    const int64_t edge = (int64_t)(1.5 * SWARD_MAX_COORDINATE / SWARD_CELL_SIZE);
    sward_embers embers = {0};
    embers.key.place[0] = (int32_t)sward_take_signed(bytes, edge);
    embers.key.place[1] = (int32_t)sward_take_signed(bytes, edge);
    int64_t half_age = 0;
    for (uint64_t square = 0; square < SWARD_MARKS && !bytes->failed;) {
        square += sward_take_number(bytes, SWARD_MARKS - square);
        const uint64_t end = square + sward_take_number(bytes, SWARD_MARKS - square);
        for (; square < end; ++square) {
            half_age += sward_take_signed(bytes, OLDEST);
            sward_reader_expect(bytes, half_age >= 0 && half_age < OLDEST / 2);
            embers.lit_at[square] = (uint16_t)(now - 2 * half_age - 1);
        }
    }
    return embers;
}

bool sward_fire_check(sward_reader bytes)
{
    take_clock(&bytes);
    while (sward_reader_has_more(&bytes)) {
        take_cell(&bytes, 0);
    }
    return !bytes.failed;
}

bool sward_fire_replace(sward_fire *fire, sward_reader bytes, sward_error *error)
{
    const fire_clock clock = take_clock(&bytes);
    for (sward_reader cells = bytes; sward_reader_has_more(&cells);) {
        const sward_embers embers = take_cell(&cells, clock.tick);
        if (!sward_fire_take(fire, embers.key.place[0], embers.key.place[1], error)) {
            return false;
        }
    }
    fire->scars->fire_tick = clock.tick;
    fire->scars->fire_owed = clock.owed;
    for (sward_fire_entry *entry = fire->entries; entry && entry < fire->entries + fire->count;
         ++entry) {
        if (entry->alight) {
            memset(entry->cell->embers.lit_at, 0, sizeof entry->cell->embers.lit_at);
            sward_fire_note_change(fire, entry);
        }
    }
    while (sward_reader_has_more(&bytes)) {
        const sward_embers embers = take_cell(&bytes, clock.tick);
        sward_fire_cell *cell = sward_fire_find(fire, embers.key.place[0], embers.key.place[1]);
        memcpy(cell->embers.lit_at, embers.lit_at, sizeof embers.lit_at);
        sward_fire_note_change(fire, &fire->entries[cell->entry]);
    }
    sward_fire_announce(fire);
    return true;
}
