#include "forces/cutting.h"

#include "grass/query.h"

#include <string.h>

// Up to this many a square metre, each plant is worth finding, as it may be loot.
static const float countable_density = 4.0f;

typedef struct reaper {
    const sward_flora *flora;
    const sward_stencil *stencil;
    int16_t room;           // In growth steps.
    sward_harvest *harvest; // Or NULL.

    int32_t cell[2];
    uint8_t mask[SWARD_MARKS];
    uint32_t texels[SWARD_MARKS]; // The cell's scars before the cut.
    sward_species_id species;     // That is being counted one by one.
} reaper;

static void gather(sward_harvest *harvest, sward_clipping clipping)
{
    sward_clipping *total = &harvest->totals[clipping.species.number - 1];
    total->plants += clipping.plants;
    total->whole += clipping.whole;
    total->length += clipping.length;

    // A running mean, since a float total of millions of plants would misplace a weighted sum.
    for (size_t axis = 0; axis < 3; ++axis) {
        total->position[axis] +=
            (clipping.position[axis] - total->position[axis]) * (clipping.plants / total->plants);
    }
    if (harvest->count < harvest->capacity) {
        harvest->clippings[harvest->count] = clipping;
    }
    ++harvest->count;
}

static float height_of_cut(const reaper *work)
{
    sward_scar cut = sward_no_scar();
    cut.cut = (float)work->room / SWARD_GROWTH_STEPS;
    return sward_scarred_height(cut, 1e6f);
}

static bool reap_plant(const sward_plant *plant, void *user)
{
    const reaper *work = user;
    const float length = plant->height - height_of_cut(work);
    if (length > 0.0f &&
        work->mask[sward_square_of(sward_spot_of(plant->position[0], plant->position[2]))]) {
        gather(work->harvest,
               (sward_clipping){work->species,
                                1.0f,
                                plant->state == SWARD_PLANT_STANDING ? 1.0f : 0.0f,
                                length,
                                {plant->position[0], plant->position[1], plant->position[2]}});
    }
    return true;
}

static void reap_one_by_one(reaper *work, sward_species_id species)
{
    const double min[] = {sward_coordinate_of(work->cell[0], 0),
                          sward_coordinate_of(work->cell[1], 0)};
    const double max[] = {min[0] + SWARD_CELL_SIZE, min[1] + SWARD_CELL_SIZE};
    uint64_t count;
    work->species = species;
    sward_query_run(&(sward_query){work->flora, species, min, max, reap_plant, work}, &count, NULL);
}

// For one plant on average.
typedef struct yield {
    uint32_t texel;
    float plants, whole, length;
} yield;

static yield yield_of(const reaper *work, const sward_stratum *stratum, uint32_t texel)
{
    const sward_scar scar = sward_scar_for(
        stratum->species, sward_scar_from(sward_scars_params(work->flora->scars), texel));
    const float before = sward_scarred_height(scar, stratum->tallest);
    const float after = height_of_cut(work);
    if (before <= after) {
        return (yield){.texel = texel};
    }
    const float plants = sward_share_above(stratum, after);
    return (yield){texel, plants, plants - sward_share_above(stratum, before),
                   sward_mean_height_below(stratum, before) -
                       sward_mean_height_below(stratum, after)};
}

static void reap_stratum(const sward_stratum *stratum, void *user)
{
    reaper *work = user;
    if (!stratum->species.cuttable || work->species.number == stratum->id.number) {
        return;
    }
    if (stratum->full_density <= countable_density) {
        reap_one_by_one(work, stratum->id);
        return;
    }
    const float area = (float)SWARD_METRES / SWARD_MARKS;
    yield sums[SWARD_METRES] = {0};
    yield each = yield_of(work, stratum, 0);
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        if (work->mask[i]) {
            each = each.texel == work->texels[i] ? each : yield_of(work, stratum, work->texels[i]);
            yield *sum = &sums[sward_metre_of(i)];
            sum->plants += stratum->density[i] * each.plants;
            sum->whole += stratum->density[i] * each.whole;
            sum->length += stratum->density[i] * each.length;
        }
    }
    for (size_t i = 0; i < SWARD_METRES; ++i) {
        if (sums[i].plants > 0.0f) {
            sward_clipping clipping = {stratum->id,
                                       sums[i].plants * area,
                                       sums[i].whole * area,
                                       sums[i].length * area,
                                       {0}};
            sward_metre_position(work->cell, i, sward_from_height_steps(stratum->roots[i].height),
                                 clipping.position);
            gather(work->harvest, clipping);
        }
    }
}

static sward_rect metres_in(const uint8_t mask[SWARD_MARKS])
{
    uint32_t taken[SWARD_METRES] = {0};
    for (size_t i = 0; i < SWARD_MARKS; i += 4) {
        uint32_t four;
        memcpy(&four, mask + i, sizeof four);
        taken[sward_metre_of(i)] |= four;
    }
    sward_rect metres = {0};
    SWARD_FOR_EACH_IN (SWARD_WHOLE_CELL, x, z) {
        metres = taken[4 * z + x] ? sward_rect_union(metres, sward_rect_at(x, z, 1, 1)) : metres;
    }
    return metres;
}

static bool cut_cell(int32_t cell_x, int32_t cell_z, sward_scar_cell *wound, void *user)
{
    reaper *work = user;
    if (!sward_stencil_draw(work->stencil, cell_x, cell_z, work->mask)) {
        return false;
    }
    sward_fill_masked(wound->cut, work->mask, work->room);
    if (work->harvest) {
        work->cell[0] = cell_x;
        work->cell[1] = cell_z;
        work->species.number = 0;
        sward_scars_draw(work->flora->scars, cell_x, cell_z, 0, work->texels);
        sward_flora_visit(work->flora, cell_x, cell_z, metres_in(work->mask), reap_stratum, work);
    }
    return true;
}

static void empty(sward_harvest *harvest)
{
    harvest->count = 0;
    for (uint32_t i = 0; i < SWARD_MAX_SPECIES; ++i) {
        harvest->totals[i] = (sward_clipping){.species = {i + 1}};
    }
}

bool sward_cut(const sward_land *land, const sward_stencil *stencil, float height,
               sward_harvest *harvest, sward_error *error)
{
    reaper work = {&land->flora, stencil,
                   (int16_t)fminf(height * SWARD_GROWTH_STEPS + 0.5f, SWARD_HEALED),
                   .harvest = harvest};
    sward_lease lease = {.cells = stencil->cells};
    if (harvest) {
        empty(harvest);
    }
    const bool cut = (!harvest || sward_lease_load(&lease, land, stencil->cells, error)) &&
                     sward_scars_wound(land->scars, stencil->cells, cut_cell, &work, error);
    if (harvest && !cut) {
        empty(harvest);
    }
    sward_lease_release(&lease, land->maps);
    return cut;
}

typedef struct burner {
    const sward_stencil *stencil; // Or else the mask is given.
    const uint8_t *mask;
    int64_t growth;
} burner;

static bool burn_cell(int32_t cell_x, int32_t cell_z, sward_scar_cell *wound, void *user)
{
    const burner *work = user;
    uint8_t drawn[SWARD_MARKS];
    if (work->stencil && !sward_stencil_draw(work->stencil, cell_x, cell_z, drawn)) {
        return false;
    }

    // Burns are dated to 16 mm of growth, less than their stubble, so that most cells stay uniform.
    sward_fill_masked(wound->regrown, work->stencil ? drawn : work->mask,
                      (int16_t)(work->growth & 15));
    return true;
}

bool sward_burn_squares(sward_scars *scars, const int32_t cell[2], const uint8_t mask[SWARD_MARKS],
                        sward_error *error)
{
    return sward_scars_wound(scars, sward_rect_at(cell[0], cell[1], 1, 1), burn_cell,
                             &(burner){NULL, mask, scars->growth}, error);
}

bool sward_burn_stencil(sward_scars *scars, const sward_stencil *stencil, sward_error *error)
{
    return sward_scars_wound(scars, stencil->cells, burn_cell,
                             &(burner){stencil, NULL, scars->growth}, error);
}
