// One step of the fire in one cell.
//
// A square catches when a neighbour has flamed for as long as the fire takes to cross between them.
// That is always more than a step, so what catches in a step lights nothing in it, and the order of
// the cells does not matter. Catching is dated to a tick, so speeds do not snap to the grid.
#include "forces/fire.h"

enum {
    SIDE = SWARD_MARK_SIDE,
    BORDERED = SIDE + 2,
    LONGEST_CROSSING = 4095, // ticks; longer than a flame lasts
};

// What a wind's strength and a slope in m per m each add to the pull on the flames.
static const float wind_pull = 2.5f;
static const float slope_pull = 2.5f;

// The mean dampness along the quickest ways through the fuel.
static const float usual_dampness = 1.6f;

// In ticks, or -1 if it has no flame.
static inline int16_t flame_age(uint16_t now, uint16_t lit_at)
{
    const uint16_t age = (uint16_t)(now - lit_at);
    return (int16_t)((lit_at != 0) & (age <= SWARD_FLAME_TICKS) ? age : -1);
}

// Copies the part of a cell that borders the middle one, or all of that one.
static inline void copy_ages(uint16_t now, const sward_fire_cell *cell, int32_t x, int32_t z,
                             int16_t ages[restrict BORDERED][BORDERED])
{
    static const sward_embers cold = {0};
    const uint16_t *lit_at = (cell ? &cell->embers : &cold)->lit_at;
    const sward_rect part = sward_rect_overlap(sward_rect_at(x * SIDE, z * SIDE, SIDE, SIDE),
                                               sward_rect_at(-1, -1, BORDERED, BORDERED));
    SWARD_FOR_EACH_IN (part, column, row) {
        ages[row + 1][column + 1] =
            flame_age(now, lit_at[(row - z * SIDE) * SIDE + column - x * SIDE]);
    }
}

// Eight times the ticks to come from each neighbour, at the least slowness. Speeds with and against
// the pull multiply to the square of that in still air.
static void find_crossings(const sward_fire *fire, const double force[2], const float slope[2],
                           uint16_t crossings[SWARD_NEIGHBOURS])
{
    const float pull_x = wind_pull * (float)force[0] + slope_pull * slope[0];
    const float pull_z = wind_pull * (float)force[1] + slope_pull * slope[1];
    const float still = SWARD_CELL_SIZE / SIDE * SWARD_FIRE_TICKS / (fire->speed * usual_dampness);
    for (size_t i = 0; i < SWARD_NEIGHBOURS; ++i) {
        const float x = (float)sward_neighbours[i][0];
        const float z = (float)sward_neighbours[i][1];
        const float against = pull_x * x + pull_z * z;
        const float ticks = still * (sqrtf(x * x + z * z + against * against) + against);
        crossings[i] = (uint16_t)(8.0f * sward_clamp(ticks, SWARD_STEP_TICKS, LONGEST_CROSSING));
    }
}

bool sward_spread(const sward_fire *fire, const double force[2], sward_fire_cell *cell)
{
    const uint16_t now = fire->scars->fire_tick;
    int16_t ages[BORDERED][BORDERED];
    copy_ages(now, cell, 0, 0, ages);
    copy_ages(now, cell->near[0], -1, -1, ages);
    copy_ages(now, cell->near[1], 0, -1, ages);
    copy_ages(now, cell->near[2], 1, -1, ages);
    copy_ages(now, cell->near[3], -1, 0, ages);
    copy_ages(now, cell->near[4], 1, 0, ages);
    copy_ages(now, cell->near[5], -1, 1, ages);
    copy_ages(now, cell->near[6], 0, 1, ages);
    copy_ages(now, cell->near[7], 1, 1, ages);
    uint16_t crossings[SWARD_NEIGHBOURS];
    find_crossings(fire, force, cell->slope, crossings);

    uint16_t caught = 0;
    for (int32_t z = 0; z < SIDE; ++z) {
        for (int32_t x = 0; x < SIDE; ++x) {
            const uint16_t slowness = (uint16_t)(cell->slowness[z * SIDE + x] << 8);
            int16_t since = -1; // Ticks since the flames first came.
            for (size_t i = 0; i < SWARD_NEIGHBOURS; ++i) {
                const uint16_t crossing = (uint16_t)((uint32_t)crossings[i] * slowness >> 16);
                const int16_t lead =
                    (int16_t)(ages[z + 1 + sward_neighbours[i][1]][x + 1 + sward_neighbours[i][0]] -
                              crossing);
                since = (int16_t)(lead > since ? lead : since);
            }
            uint16_t *lit_at = &cell->embers.lit_at[z * SIDE + x];
            const int16_t age =
                (int16_t)(since < SWARD_STEP_TICKS - 2 ? since : SWARD_STEP_TICKS - 2);
            const uint16_t tick =
                (uint16_t)((since >= 0) & (slowness != 0) & (*lit_at == 0) ? (now - age - 1) | 1
                                                                           : 0);
            *lit_at |= tick;
            caught |= tick;
        }
    }
    return caught;
}
