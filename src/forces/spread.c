// One step of the fire in one cell.
//
// A square catches when a neighbour has flamed for as long as the fire takes to cross between them.
// That is always more than a step, so what catches in a step lights nothing in it, and the order of
// the cells does not matter. Catching is dated to a tick, so speeds do not snap to the grid.
#include "forces/fire.h"

#include <simde/x86/sse2.h>
#include <string.h>

enum {
    SIDE = SWARD_MARK_SIDE,
    BORDERED = SIDE + 2,
    LANES = 8,
    LONGEST_CROSSING = 4095, // ticks; longer than a flame lasts
};

// What a wind's strength and a slope in m per m each add to the pull on the flames.
static const float wind_pull = 2.5f;
static const float slope_pull = 2.5f;

// The mean dampness along the quickest ways through the fuel.
static const float usual_dampness = 1.6f;

typedef simde__m128i lanes; // Half of a row.

static lanes load(const void *from)
{
    return simde_mm_loadu_si128(from);
}

static lanes all(int value)
{
    return simde_mm_set1_epi16((int16_t)value);
}

// In ticks, or -1 where there is no flame.
static lanes flame_ages(uint16_t now, lanes lit_at)
{
    const lanes age = simde_mm_sub_epi16(all(now), lit_at);
    const lanes unlit = simde_mm_cmpeq_epi16(lit_at, all(0));
    const lanes spent = simde_mm_cmpgt_epi16(age, all(SWARD_FLAME_TICKS));
    return simde_mm_or_si128(age, simde_mm_or_si128(unlit, spent));
}

// A cell's squares, inside a border of its neighbours'.
typedef struct surroundings {
    uint16_t squares[BORDERED * BORDERED + LANES];
} surroundings;

static const uint16_t *squares_of(const sward_fire_cell *cell)
{
    static const sward_embers cold = {0};
    return (cell ? &cell->embers : &cold)->lit_at;
}

static void copy_row(const sward_fire_cell *west, const sward_fire_cell *middle,
                     const sward_fire_cell *east, size_t row, uint16_t *bordered)
{
    bordered[0] = squares_of(west)[row * SIDE + SIDE - 1];
    memcpy(bordered + 1, squares_of(middle) + row * SIDE, SIDE * sizeof *bordered);
    bordered[SIDE + 1] = squares_of(east)[row * SIDE];
}

static void find_ages(uint16_t now, const sward_fire_cell *cell, surroundings *ages)
{
    sward_fire_cell *const *near = cell->near;
    copy_row(near[0], near[1], near[2], SIDE - 1, ages->squares);
    for (size_t row = 0; row < SIDE; ++row) {
        copy_row(near[3], cell, near[4], row, ages->squares + (row + 1) * BORDERED);
    }
    copy_row(near[5], near[6], near[7], 0, ages->squares + (size_t)(SIDE + 1) * BORDERED);
    memset(ages->squares + (size_t)BORDERED * BORDERED, 0, LANES * sizeof *ages->squares);
    for (size_t i = 0; i < (size_t)BORDERED * BORDERED; i += LANES) {
        simde_mm_storeu_si128((void *)(ages->squares + i),
                              flame_ages(now, load(ages->squares + i)));
    }
}

// Eight times the ticks to come from each neighbour, at the least slowness. Speeds with and against
// the pull multiply to the square of that in still air.
static void find_crossings(const sward_fire *fire, const double force[2], const float slope[2],
                           lanes crossings[SWARD_NEIGHBOURS])
{
    const float pull_x = wind_pull * (float)force[0] + slope_pull * slope[0];
    const float pull_z = wind_pull * (float)force[1] + slope_pull * slope[1];
    const float still = SWARD_CELL_SIZE / SIDE * SWARD_FIRE_TICKS / (fire->speed * usual_dampness);
    for (size_t i = 0; i < SWARD_NEIGHBOURS; ++i) {
        const float x = (float)sward_neighbours[i][0];
        const float z = (float)sward_neighbours[i][1];
        const float against = pull_x * x + pull_z * z;
        const float ticks = still * (sqrtf(x * x + z * z + against * against) + against);
        crossings[i] = all((int)(8.0f * sward_clamp(ticks, SWARD_STEP_TICKS, LONGEST_CROSSING)));
    }
}

// The ticks at which half a row catches, or 0. `ages` is its own, among the surroundings.
static lanes catching(uint16_t now, const lanes crossings[SWARD_NEIGHBOURS], const uint16_t *ages,
                      lanes slowness)
{
    lanes since = all(-1); // Ticks since the flames first came.
    for (size_t i = 0; i < SWARD_NEIGHBOURS; ++i) {
        const lanes age =
            load(ages + (ptrdiff_t)sward_neighbours[i][1] * BORDERED + sward_neighbours[i][0]);
        since = simde_mm_max_epi16(
            since, simde_mm_sub_epi16(age, simde_mm_mulhi_epu16(crossings[i], slowness)));
    }
    const lanes tick =
        simde_mm_sub_epi16(all(now - 1), simde_mm_min_epi16(since, all(SWARD_STEP_TICKS - 2)));
    return simde_mm_and_si128(simde_mm_or_si128(tick, all(1)),
                              simde_mm_cmpgt_epi16(since, all(-1)));
}

bool sward_spread(const sward_fire *fire, const double force[2], sward_fire_cell *cell)
{
    const uint16_t now = fire->scars->fire_tick;
    surroundings ages;
    lanes crossings[SWARD_NEIGHBOURS];
    find_ages(now, cell, &ages);
    find_crossings(fire, force, cell->slope, crossings);

    lanes caught = all(0);
    for (size_t first = 0; first < SWARD_MARKS; first += LANES) {
        const lanes lit_at = load(cell->embers.lit_at + first);
        const lanes slowness =
            simde_mm_unpacklo_epi8(all(0), simde_mm_loadu_si64(cell->slowness + first));
        const lanes open = simde_mm_andnot_si128(simde_mm_cmpeq_epi16(slowness, all(0)),
                                                 simde_mm_cmpeq_epi16(lit_at, all(0)));
        const uint16_t *own = ages.squares + (first / SIDE + 1) * BORDERED + first % SIDE + 1;
        const lanes ticks = simde_mm_and_si128(open, catching(now, crossings, own, slowness));
        simde_mm_storeu_si128((void *)(cell->embers.lit_at + first),
                              simde_mm_or_si128(lit_at, ticks));
        caught = simde_mm_or_si128(caught, ticks);
    }
    return simde_mm_movemask_epi8(simde_mm_cmpeq_epi16(caught, all(0))) != 0xffff;
}
