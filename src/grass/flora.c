#include "grass/flora.h"

#include <string.h>
#include <sward/shader/placement.h>

enum {
    SIDE = SWARD_MARK_SIDE,
    SQUARE_SHIFT = 16 - SWARD_MARK_SHIFT, // From steps in a cell to its squares,
    METRE_SHIFT = 14,                     // and to its metres.
    FRAILTIES = 4,
};

static bool is_grass(const sward_layer *layer)
{
    return layer->species.desc.look != SWARD_LOOK_TREE;
}

bool sward_flora_reads_map(const sward_flora *flora, uint32_t map)
{
    return map == 0 ||
           (is_grass(&flora->layers[map - 1]) && flora->layers[map - 1].species.desc.on_ground);
}

bool sward_flora_check_loaded(const sward_flora *flora, sward_rect cells, sward_error *error)
{
    for (uint32_t i = 0; i <= flora->layer_count; ++i) {
        const sward_map *map = &flora->maps[i];
        if (sward_flora_reads_map(flora, i) &&
            !((i == 0 || sward_layer_check_loaded(&flora->layers[i - 1], error)) &&
              sward_map_check_loaded(map, sward_samples_under(&map->layout, cells), error))) {
            return false;
        }
    }
    return true;
}

// The ground and the exclusion shapes, which every species shares.
typedef struct soil {
    sward_rect cell;
    sward_rect metres;
    sward_ground_point points[SWARD_METRES];
    sward_clearance clearance;
    sward_clearing clearing;
} soil;

static void read_soil(const sward_flora *flora, soil *ground)
{
    const int32_t *cell = ground->cell.low;
    const sward_grid grid = sward_make_grid(&flora->maps->layout, ground->cell);
    sward_map_cursor cursor = {.map = flora->maps};
    memset(ground->points, 0, sizeof ground->points);
    SWARD_FOR_EACH_IN (ground->metres, x, z) {
        const sward_spot middle = {cell[0], cell[1], (2 * (uint32_t)x + 1) << (METRE_SHIFT - 1),
                                   (2 * (uint32_t)z + 1) << (METRE_SHIFT - 1)};
        ground->points[4 * z + x] = sward_ground_at(grid, sward_map_samples(&cursor), middle);
    }
    ground->clearance =
        sward_exclusions_draw(flora->exclusions, cell[0], cell[1], &ground->clearing);
}

// Of 1, on one row of samples, under each column of squares. Neighbours mostly share samples.
static void blend_row(sward_samples map, const sward_grid_place columns[SIDE], int32_t row,
                      float values[SIDE])
{
    float before = 0.0f;
    float after = 0.0f;
    for (size_t i = 0; i < SIDE; ++i) {
        if (i == 0 || columns[i].before != columns[i - 1].before) {
            before = i > 0 && columns[i].before == columns[i - 1].after
                         ? after
                         : sward_fetch(map, columns[i].before, row);
            after = sward_fetch(map, columns[i].after, row);
        }
        const float value = sward_mix(before, after, (float)columns[i].fraction / 65536.0f);
        values[i] = columns[i].inside ? value * (1.0f / UINT16_MAX) : 0.0f;
    }
}

static uint32_t middle_of_square(int32_t square)
{
    return (2 * (uint32_t)square + 1) << (SQUARE_SHIFT - 1);
}

static void read_density(const sward_map *map, const soil *ground, float density[SWARD_MARKS])
{
    const sward_grid grid = sward_make_grid(&map->layout, ground->cell);
    sward_map_cursor cursor = {.map = map};
    sward_grid_place columns[SIDE];
    for (int32_t x = 0; x < SIDE; ++x) {
        columns[x] = sward_grid_locate(grid.x, ground->cell.low[0], middle_of_square(x));
    }
    float rows[2][SIDE];
    sward_grid_place last = {.before = INT32_MIN, .after = INT32_MIN};
    memset(density, 0, SWARD_MARKS * sizeof *density);
    for (int32_t z = 4 * ground->metres.low[1]; z < 4 * ground->metres.high[1]; ++z) {
        const sward_grid_place row =
            sward_grid_locate(grid.z, ground->cell.low[1], middle_of_square(z));
        if (row.before != last.before) {
            if (row.before == last.after) {
                memcpy(rows[0], rows[1], sizeof rows[0]);
            } else {
                blend_row(sward_map_samples(&cursor), columns, row.before, rows[0]);
            }
            blend_row(sward_map_samples(&cursor), columns, row.after, rows[1]);
        }
        last = row;
        for (int32_t x = 0; row.inside && x < SIDE; ++x) {
            density[z * SIDE + x] =
                sward_mix(rows[0][x], rows[1][x], (float)row.fraction / 65536.0f);
        }
    }
}

// Of 1. The least of a square's four texels, so that no fire slips through a narrow road.
static float openness_of(const sward_clearing *clearing, size_t square)
{
    const uint8_t *texel = &clearing->texels[square / SIDE * 2][square % SIDE * 2];
    const uint8_t *below = &clearing->texels[square / SIDE * 2 + 1][square % SIDE * 2];
    return (float)sward_least(sward_least(texel[0], texel[1]), sward_least(below[0], below[1])) /
           UINT8_MAX;
}

// Returns whether any grows.
static bool spread_on_ground(const sward_map *map, const soil *ground, sward_stratum *stratum)
{
    float full[SWARD_METRES] = {0};
    bool habitable = false;
    for (size_t i = 0; i < (size_t)SWARD_METRES * FRAILTIES; ++i) {
        const uint32_t frailty = (2 * (uint32_t)(i % FRAILTIES) + 1) * (32768 / FRAILTIES);
        const bool lives =
            sward_tolerates(stratum->species, ground->points[i / FRAILTIES], frailty);
        full[i / FRAILTIES] += lives ? stratum->full_density / FRAILTIES : 0.0f;
        habitable |= lives;
    }
    if (!habitable || ground->clearance == SWARD_CELL_CLEARED) {
        return false;
    }
    read_density(map, ground, stratum->density);
    int grows = 0;
    for (size_t i = 0; i < SWARD_MARKS; i += 4) {
        for (size_t j = i; j < i + 4; ++j) {
            stratum->density[j] *= full[sward_metre_of(i)];
            grows |= stratum->density[j] > 0.0f;
        }
    }
    for (size_t i = 0; ground->clearance != SWARD_CELL_OPEN && i < SWARD_MARKS; ++i) {
        stratum->density[i] *= openness_of(&ground->clearing, i);
    }
    return grows;
}

// Returns whether any grows.
static bool spread_on_patch(const sward_patch *patch, const int32_t cell[2], sward_stratum *stratum,
                            sward_ground_point roots[SWARD_METRES])
{
    const sward_root_group *group = sward_patch_find(patch, cell[0], cell[1]);
    if (!group) {
        return false;
    }
    int64_t heights[SWARD_METRES] = {0};
    int64_t counts[SWARD_METRES] = {0};
    memset(stratum->density, 0, sizeof stratum->density);
    for (; group < patch->groups + patch->group_count && group->cell[0] == cell[0] &&
           group->cell[1] == cell[1];
         ++group) {
        for (const sward_root *root = patch->roots + group->first;
             root < patch->roots + group->first + group->count; ++root) {
            const size_t square = (root->steps >> (16 + SQUARE_SHIFT)) * SIDE +
                                  ((root->steps & 0xffffu) >> SQUARE_SHIFT);
            stratum->density[square] += (float)SWARD_MARKS / SWARD_METRES;
            heights[sward_metre_of(square)] += root->height;
            ++counts[sward_metre_of(square)];
        }
    }
    for (size_t i = 0; i < SWARD_METRES; ++i) {
        roots[i] = (sward_ground_point){.height = counts[i] ? (int32_t)(heights[i] / counts[i]) : 0,
                                        .inside = counts[i] > 0};
    }
    return true;
}

static void describe(const sward_layer *layer, sward_stratum *stratum)
{
    const sward_species_params *species = &stratum->species;
    stratum->layer = layer;
    stratum->species = sward_layer_params(layer);
    stratum->full_density = layer->species.desc.density;
    stratum->shortest = species->min_height;
    stratum->tallest = species->max_height;
    if (!layer->kit) {
        stratum->leaf_area = species->leaf_area * (float)sward_rank_limit_of(1.0f);
        return;
    }
    const sward_kit *kit = layer->kit;
    stratum->full_density = kit->density;
    stratum->leaf_area =
        species->leaf_area * (float)species->rank_limit / fmaxf(kit->density, 1e-9f);
    stratum->shortest = kit->mean_height * species->model.min_scale;
    stratum->tallest = kit->mean_height * species->model.max_scale;
}

void sward_flora_visit(const sward_flora *flora, int32_t cell_x, int32_t cell_z, sward_rect metres,
                       sward_stratum_visitor *visit, void *user)
{
    soil ground;
    ground.cell = sward_rect_at(cell_x, cell_z, 1, 1);
    ground.metres = metres;
    read_soil(flora, &ground);
    for (uint32_t number = 1; number <= flora->layer_count; ++number) {
        const sward_layer *layer = &flora->layers[number - 1];
        if (!is_grass(layer)) {
            continue;
        }
        sward_stratum stratum;
        describe(layer, &stratum);
        stratum.id.number = number;
        stratum.on_patch = false;
        stratum.roots = ground.points;
        if (sward_flora_reads_map(flora, number) &&
            spread_on_ground(&flora->maps[number], &ground, &stratum)) {
            visit(&stratum, user);
        }
        sward_ground_point roots[SWARD_METRES];
        stratum.on_patch = true;
        stratum.roots = roots;
        for (const sward_patch *patch = layer->patches; patch; patch = patch->next) {
            if (spread_on_patch(patch, ground.cell.low, &stratum, roots)) {
                visit(&stratum, user);
            }
        }
    }
}

// A height is the sum of the plant's own share and its clump's, each spread evenly. This gives the
// share of plants below a height or, integrated, the m by which they fall short of it.
static float fold_heights(const sward_stratum *stratum, float height, bool integrated)
{
    const float range = sward_max(stratum->tallest - stratum->shortest, 1e-6f);
    const float clumping = stratum->layer->kit ? 0.5f : stratum->species.clumping;
    const float own = sward_max(1.0f - clumping, 0.05f);
    const float shared = sward_max(0.74f * clumping, 0.05f);
    const float from_middle = (height - stratum->shortest) / range - 0.5f;
    const float edge = sward_min(0.5f * (own + shared), 0.5f);

    // The lower tail, which the upper mirrors.
    const float rise = sward_max(edge - fabsf(from_middle), 0.0f);
    const float level = sward_max(rise - sward_min(own, shared), 0.0f);
    if (integrated) {
        const float tail = (rise * rise * rise - level * level * level) / (6.0f * own * shared);
        return range * (tail + sward_max(from_middle, 0.0f));
    }
    const float tail = (rise * rise - level * level) / (2.0f * own * shared);
    return from_middle < 0.0f ? tail : 1.0f - tail;
}

float sward_share_above(const sward_stratum *stratum, float height)
{
    return 1.0f - fold_heights(stratum, height, false);
}

float sward_mean_height_below(const sward_stratum *stratum, float height)
{
    const float limit = sward_min(height, stratum->tallest);
    return limit - fold_heights(stratum, limit, true);
}
