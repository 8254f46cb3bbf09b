// How readily each square of a cell burns.
#include "forces/fire.h"

#include <string.h>
#include <sward/shader/traits.h>

// m2 of leaf over each m2 of ground at which fire has its full speed, and below which it has none.
static const float full_fuel = 0.3f;
static const float least_fuel = 0.03f;

typedef struct tinder {
    sward_fire_cell *cell;
    sward_scar_cell scars;
    float fuel[SWARD_MARKS];
    float most[SWARD_METRES]; // That any one species would give, if it were whole.
} tinder;

static void find_slope(const sward_ground_point *roots, float slope[2])
{
    int32_t sums[2] = {0};
    int32_t count = 0;
    for (const sward_ground_point *root = roots; root < roots + SWARD_METRES; ++root) {
        sums[0] += root->inside ? root->slope_x : 0;
        sums[1] += root->inside ? root->slope_z : 0;
        count += root->inside;
    }
    for (size_t axis = 0; axis < 2; ++axis) {
        slope[axis] = sward_from_height_steps(sums[axis] / sward_most(count, 1));
    }
}

// Plants burn while they have at least the middle of their species' heights, and 3 cm.
static void add_fuel(const sward_stratum *stratum, void *user)
{
    tinder *found = user;
    const float worth = stratum->leaf_area * stratum->layer->species.desc.flammability;
    const int32_t needed = (int32_t)fminf(
        fmaxf(0.5f * (stratum->shortest + stratum->tallest), 0.03f) * SWARD_GROWTH_STEPS,
        SWARD_HEALED);
    const int32_t uncut = stratum->species.cuttable ? needed : 0;

    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        const bool stands = (found->scars.cut[i] >= uncut) & (found->scars.regrown[i] >= needed);
        found->fuel[i] += (stands ? worth : 0.0f) * stratum->density[i];
    }
    float sums[SWARD_METRES] = {0};
    for (size_t i = 0; i < SWARD_MARKS; i += 4) {
        const float *four = stratum->density + i;
        sums[sward_metre_of(i)] += worth * (four[0] + four[1] + four[2] + four[3]);
    }
    for (size_t i = 0; i < SWARD_METRES; ++i) {
        if (sums[i] > found->most[i]) {
            found->most[i] = sums[i];
            found->cell->species[i] = (uint8_t)stratum->id.number;
            found->cell->roots[i] = sward_from_height_steps(stratum->roots[i].height);
        }
    }
    if (!stratum->on_patch) {
        find_slope(stratum->roots, found->cell->slope);
    }
}

// 1..2.5. Damp spots of a metre, of 4 m and of 16 m make the front ragged.
static float dampness_of(const int32_t cell[2], uint32_t metre, float broad)
{
    const int32_t x = 4 * cell[0] + (int32_t)(metre & 3);
    const int32_t z = 4 * cell[1] + (int32_t)(metre >> 2);
    return 1.0f + 0.65f * sward_ease(2.0f * broad - 0.5f) +
           0.6f * sward_ease(2.0f * sward_patch_at(2, (sward_spot){x, z, 0, 0}) - 0.5f) +
           0.25f * sward_hash_byte(sward_hash_point(3, (uint32_t)x, (uint32_t)z), 0);
}

void sward_find_fuel(const sward_flora *flora, int64_t growth, sward_fire_cell *cell)
{
    const int32_t *place = cell->embers.key.place;
    tinder found = {.cell = cell};
    if (!sward_scars_read(flora->scars, place[0], place[1], growth, &found.scars)) {
        sward_scar_cell_heal(&found.scars);
    }
    memset(cell->species, 0, sizeof cell->species);
    cell->slope[0] = cell->slope[1] = 0.0f;
    sward_flora_visit(flora, place[0], place[1], SWARD_WHOLE_CELL, add_fuel, &found);

    // Eddies pull the flames as a slope would, and hide that they have only eight ways to go.
    for (uint32_t axis = 0; axis < 2; ++axis) {
        cell->slope[axis] +=
            0.5f * (sward_patch_at(4 + axis, (sward_spot){place[0], place[1], 0, 0}) - 0.5f);
    }
    const float broad = sward_patch_at(1, (sward_spot){place[0], place[1], 0, 0});
    float dampness[SWARD_MARKS];
    for (uint32_t metre = 0; metre < SWARD_METRES; ++metre) {
        const float damp = SWARD_FASTEST_FUEL * dampness_of(place, metre, broad);
        SWARD_FOR_EACH_IN (SWARD_WHOLE_CELL, x, z) {
            dampness[(metre >> 2 << 6) + (metre & 3) * 4 + (uint32_t)(z * SWARD_MARK_SIDE + x)] =
                damp;
        }
    }
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        const float fuel = sward_clamp(found.fuel[i], least_fuel, full_fuel);
        const int32_t slowness = (int32_t)(dampness[i] * sqrtf(full_fuel / fuel));
        cell->slowness[i] = (uint8_t)(found.fuel[i] >= least_fuel ? slowness : 0);
    }
}
