#include "grass/query.h"

#include "base/error.h"
#include "plants/scatter_noise.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <sward/shader/traits.h>

enum {
    COPIED_SAMPLES = 24 * 24
};

// A map's samples under the current cell. Its plants read each many times, so they are copied
// unless the map is very fine.
typedef struct cell_samples {
    sward_map_cursor cursor;
    sward_rect rect;
    float low, high;
    bool on_edge; // Of the map, so that part of the cell may be off it.
    bool copied;
    float values[COPIED_SAMPLES];
} cell_samples;

typedef struct search {
    const sward_query *query;
    const sward_layer *layer;
    sward_species_params species; // With the current cell's density grid.
    sward_grid ground;
    cell_samples heights;
    cell_samples density;
    sward_rect box; // In steps from the cell's corner, as far as it lies in the cell.
    sward_clearance clearance;
    sward_clearing clearing;
    bool scarred; // The cell is, in a way that the species may feel.
    uint32_t scars[SWARD_MARKS];
    uint64_t count;
    bool ended;
} search;

static inline float fetch_copy(void *source, int32_t column, int32_t row)
{
    cell_samples *cell = source;
    return cell->copied ? cell->values[sward_rect_index(cell->rect, sward_rect_side(cell->rect, 0),
                                                        column, row)]
                        : sward_fetch(sward_map_samples(&cell->cursor), column, row);
}

static inline sward_samples samples_of(cell_samples *cell)
{
    return (sward_samples){fetch_copy, cell};
}

static void read_samples(cell_samples *cell, int32_t cell_x, int32_t cell_z)
{
    const sward_map *map = cell->cursor.map;
    const sward_rect rect = sward_samples_under(&map->layout, sward_rect_at(cell_x, cell_z, 1, 1));
    const size_t count = sward_rect_side(rect, 0) * sward_rect_side(rect, 1);
    cell->rect = rect;
    cell->on_edge =
        !sward_rect_covers(map->layout.cells, sward_rect_at(cell_x - 1, cell_z - 1, 3, 3));
    cell->copied = count <= COPIED_SAMPLES;
    if (cell->copied) {
        uint32_t wide[COPIED_SAMPLES];
        sward_map_read(map, rect, wide, sward_rect_side(rect, 0));
        sward_to_shader_values(wide, count, map->blank.type);
        memcpy(cell->values, wide, count * sizeof *wide);
    }
    float low = FLT_MAX;
    float high = -FLT_MAX;
    SWARD_FOR_EACH_IN (rect, x, z) {
        const float value = fetch_copy(cell, x, z);
        low = sward_min(value, low);
        high = sward_max(value, high);
    }
    cell->low = low;
    cell->high = high;
}

// The first step of the cell that is not below the coordinate. All of this is exact.
static int32_t first_step_from(int32_t cell, double coordinate)
{
    const double step =
        ceil(coordinate * (SWARD_CELL_STEPS / SWARD_CELL_SIZE)) - (double)cell * SWARD_CELL_STEPS;
    return step < 0.0 ? 0 : step < SWARD_CELL_STEPS ? (int32_t)step : (int32_t)SWARD_CELL_STEPS;
}

static void aim_box(search *state, int32_t cell_x, int32_t cell_z)
{
    const sward_query *query = state->query;
    state->box = (sward_rect){
        {first_step_from(cell_x, query->min[0]), first_step_from(cell_z, query->min[1])},
        {first_step_from(cell_x, query->max[0]), first_step_from(cell_z, query->max[1])}};
}

// With no branch, as plants fall either side at random.
static inline bool is_in_box(sward_rect box, sward_spot spot)
{
    return (spot.x - (uint32_t)box.low[0] < (uint32_t)(box.high[0] - box.low[0])) &
           (spot.z - (uint32_t)box.low[1] < (uint32_t)(box.high[1] - box.low[1]));
}

static bool box_holds_cell(const search *state)
{
    return sward_rect_covers(state->box, sward_rect_at(0, 0, UINT16_MAX + 1, UINT16_MAX + 1));
}

// Returns whether more must be known of a plant that grows in the box. Otherwise it is counted.
static bool admit(search *state, sward_seed seed, int32_t height, sward_plant *plant)
{
    if (!state->query->visit && !state->scarred) {
        ++state->count;
        return false;
    }
    *plant = (sward_plant){
        .position = {sward_coordinate_of(seed.spot.cell_x, seed.spot.x),
                     sward_from_height_steps(height),
                     sward_coordinate_of(seed.spot.cell_z, seed.spot.z)},
        .cell = {seed.spot.cell_x, seed.spot.cell_z},
        .scale = 1.0f,
    };
    return true;
}

static sward_scar scar_of(const search *state, uint32_t texel)
{
    return sward_scar_for(state->species,
                          sward_scar_from(sward_scars_params(state->query->flora->scars), texel));
}

// Takes a plant at its whole height.
static void visit_plant(search *state, sward_spot spot, sward_plant *plant)
{
    if (state->scarred) {
        const sward_scar scar = scar_of(state, state->scars[sward_square_of(spot)]);
        plant->state = sward_state_of(scar, plant->height);
        plant->height = sward_scarred_height(scar, plant->height);
    }
    state->count += plant->state == SWARD_PLANT_STANDING;
    state->ended = state->query->visit && !state->query->visit(plant, state->query->user);
}

static void visit_blade(search *state, sward_seed seed, uint32_t rank, sward_plant *plant)
{
    sward_traits traits = sward_traits_of(state->species, seed);
    plant->height = traits.height;
    plant->width = traits.width;
    plant->rank = rank;
    visit_plant(state, seed.spot, plant);
}

// Returns false if a count can pass the cell by, as nothing in it stands.
static bool read_scars(search *state, int32_t cell_x, int32_t cell_z)
{
    const bool touched =
        sward_scars_draw(state->query->flora->scars, cell_x, cell_z, 0, state->scars);
    const float shortest = state->layer->kit ? 0.0f : state->species.min_height;
    bool stands = !touched;
    state->scarred = false;
    for (size_t i = 0; touched && i < SWARD_MARKS; ++i) {
        if (i == 0 || state->scars[i] != state->scars[i - 1]) {
            const sward_scar scar = scar_of(state, state->scars[i]);
            stands |= sward_state_of(scar, shortest) == SWARD_PLANT_STANDING;
            state->scarred |=
                sward_state_of(scar, state->species.max_height) != SWARD_PLANT_STANDING;
        }
    }
    return stands || state->query->visit;
}

static inline bool sow(search *state, sward_seed seed, sward_plant *plant)
{
    if (!is_in_box(state->box, seed.spot)) {
        return false;
    }
    uint32_t openness =
        state->clearance == SWARD_CELL_OPEN
            ? UINT8_MAX
            : state->clearing
                  .texels[sward_clearing_texel(seed.spot.z)][sward_clearing_texel(seed.spot.x)];
    sward_site site = sward_sow(state->species, state->ground, samples_of(&state->heights),
                                samples_of(&state->density), seed, openness);
    return sward_site_is_grown(site) && admit(state, seed, site.ground.height, plant);
}

// In height steps, at least as great as any in the cell.
static double steepest_slope(cell_samples *heights)
{
    const sward_rect rect = heights->rect;
    int32_t rises[2] = {0};
    SWARD_FOR_EACH_IN (rect, x, z) {
        int32_t here = sward_fetch_height(samples_of(heights), x, z);
        int32_t west = sward_fetch_height(samples_of(heights), sward_most(x - 1, rect.low[0]), z);
        int32_t north = sward_fetch_height(samples_of(heights), x, sward_most(z - 1, rect.low[1]));
        rises[0] = sward_most(rises[0], abs(here - west));
        rises[1] = sward_most(rises[1], abs(here - north));
    }
    const double *spacing = heights->cursor.map->layout.desc.spacing;
    return hypot((rises[0] + 1) / spacing[0], (rises[1] + 1) / spacing[1]);
}

static bool is_within(sward_tolerance tolerance, double low, double high)
{
    return low >= (double)tolerance.low + tolerance.low_fade &&
           high <= (double)tolerance.high - tolerance.high_fade;
}

// Whether nothing but density and the box can keep a plant of the cell from being counted.
static bool is_plain(search *state)
{
    const sward_species_params *species = &state->species;
    cell_samples *heights = &state->heights;
    return !state->query->visit && !state->scarred && state->clearance == SWARD_CELL_OPEN &&
           !state->density.on_edge && !heights->on_edge && heights->low != SWARD_HOLE &&
           is_within(species->altitude, (heights->low - 0.1) * SWARD_HEIGHT_STEPS,
                     (heights->high + 0.1) * SWARD_HEIGHT_STEPS) &&
           (is_within(species->slope, 0.0, 1.45 * SWARD_MAX_SLOPE * SWARD_HEIGHT_STEPS) ||
            is_within(species->slope, 0.0, steepest_slope(heights)));
}

static uint32_t limit_at(const search *state, float density)
{
    return sward_rank_limit(state->species.rank_limit, (uint32_t)density);
}

// In a plain cell.
static inline bool is_counted(search *state, sward_seed seed)
{
    const uint32_t here =
        sward_density_at(state->species.density_grid, samples_of(&state->density), seed.spot);
    const bool grows = seed.rank < sward_rank_limit(state->species.rank_limit, here);
    return is_in_box(state->box, seed.spot) & grows;
}

static uint32_t blades_at(const search *state, int32_t cell_x, int32_t cell_z, float density)
{
    return sward_ranks_below(limit_at(state, density),
                             sward_cell_hash(state->species.key, cell_x, cell_z));
}

// The ranks that grow even at a plain cell's least density need no map to be counted.
static void count_blades(search *state, int32_t cell_x, int32_t cell_z)
{
    const uint32_t key = state->species.key;
    const uint32_t certain = blades_at(state, cell_x, cell_z, state->density.low);
    const uint32_t end = blades_at(state, cell_x, cell_z, state->density.high);
    const uint32_t unplaced = box_holds_cell(state) ? certain : 0;
    uint32_t count = unplaced;
    for (uint32_t rank = unplaced; rank < certain; ++rank) {
        count += is_in_box(state->box, sward_blade_seed(key, cell_x, cell_z, rank).spot);
    }
    for (uint32_t rank = certain; rank < end; ++rank) {
        count += is_counted(state, sward_blade_seed(key, cell_x, cell_z, rank));
    }
    state->count += count;
}

static void search_blades(search *state, int32_t cell_x, int32_t cell_z)
{
    const uint32_t end = blades_at(state, cell_x, cell_z, state->density.high);
    for (uint32_t rank = 0; rank < end && !state->ended; ++rank) {
        sward_seed seed = sward_blade_seed(state->species.key, cell_x, cell_z, rank);
        sward_plant plant;
        if (sow(state, seed, &plant)) {
            visit_blade(state, seed, rank, &plant);
        }
    }
}

static inline uint32_t noise_of(const search *state, sward_square square, sward_slot slot)
{
    return sward_scatter_noise_at(state->query->flora->scatter_noise,
                                  sward_scatter_texel(state->species, square, slot, 0),
                                  sward_scatter_texel(state->species, square, slot, 1));
}

// Whatever its square draws.
static uint32_t least_rank(sward_slot slot)
{
    return slot.rank & 0xffffu;
}

// Only slots whose ranks may lie between a plain cell's least and greatest density are placed.
static void count_models(search *state, int32_t cell_x, int32_t cell_z)
{
    const sward_kit *kit = state->layer->kit;
    const uint32_t certain = box_holds_cell(state) ? limit_at(state, state->density.low) : 0;
    const uint32_t end = limit_at(state, state->density.high);
    for (const sward_kit_plant *model = kit->plants; model < kit->plants + kit->plant_count;
         ++model) {
        const sward_slot slot = model->slot;
        if ((uint64_t)least_rank(slot) + slot.rank_step < certain) {
            state->count += SWARD_SQUARES;
            continue;
        }
        for (uint32_t i = 0; i < SWARD_SQUARES && least_rank(slot) < end; ++i) {
            const sward_square square = sward_square_in(cell_x, cell_z, i);
            const uint32_t rank = sward_model_rank(state->species.key, square, slot);
            state->count +=
                rank < certain ||
                (rank < end && is_counted(state, sward_model_seed(state->species, square, slot,
                                                                  noise_of(state, square, slot))));
        }
    }
}

static void search_models(search *state, int32_t cell_x, int32_t cell_z)
{
    const sward_species_params *species = &state->species;
    const sward_kit *kit = state->layer->kit;
    const uint32_t end = limit_at(state, state->density.high);
    for (uint32_t i = 0; i < kit->plant_count * SWARD_SQUARES && !state->ended; ++i) {
        const sward_kit_plant *model = &kit->plants[i / SWARD_SQUARES];
        if (least_rank(model->slot) >= end) {
            continue;
        }
        sward_square square = sward_square_in(cell_x, cell_z, i);
        uint32_t noise = noise_of(state, square, model->slot);
        const sward_seed seed = sward_model_seed(*species, square, model->slot, noise);
        sward_plant plant;
        if (sow(state, seed, &plant)) {
            plant.scale = sward_model_scale(*species, noise);
            plant.yaw = sward_model_yaw(*species, noise);
            plant.height = model->height * plant.scale;
            plant.width = model->width * plant.scale;
            plant.rank = (model->slot.lod_rank >> 8) * SWARD_SQUARES + i % SWARD_SQUARES;
            plant.prototype = model->prototype;
            visit_plant(state, seed.spot, &plant);
        }
    }
}

static void search_cell(search *state, int32_t x, int32_t z)
{
    read_samples(&state->density, x, z);
    if (state->density.high == 0.0f || !read_scars(state, x, z)) {
        return;
    }
    state->clearance =
        sward_exclusions_draw(state->query->flora->exclusions, x, z, &state->clearing);
    if (state->clearance == SWARD_CELL_CLEARED) {
        return;
    }
    const sward_rect cell = sward_rect_at(x, z, 1, 1);
    read_samples(&state->heights, x, z);
    aim_box(state, x, z);
    state->species.density_grid = sward_make_grid(&state->density.cursor.map->layout, cell);
    if (is_plain(state)) {
        (state->layer->kit ? count_models : count_blades)(state, x, z);
        return;
    }
    state->ground = sward_make_grid(&state->heights.cursor.map->layout, cell);
    (state->layer->kit ? search_models : search_blades)(state, x, z);
}

static void search_patch(search *state, const sward_patch *patch, sward_rect cells)
{
    for (const sward_root_group *group = patch->groups; group < patch->groups + patch->group_count;
         ++group) {
        const int32_t *cell = group->cell;
        uint32_t count =
            sward_rect_holds(cells, cell[0], cell[1]) && read_scars(state, cell[0], cell[1])
                ? group->count
                : 0;
        aim_box(state, cell[0], cell[1]);
        for (uint32_t i = group->first; i < group->first + count && !state->ended; ++i) {
            const sward_root *root = &patch->roots[i];
            const sward_seed seed = {
                .spot = {group->cell[0], group->cell[1], root->steps & 0xffffu, root->steps >> 16},
                .hash = root->hash,
            };
            sward_plant plant;
            if (is_in_box(state->box, seed.spot) && admit(state, seed, root->height, &plant)) {
                plant.patch = patch->number;
                visit_blade(state, seed, i, &plant);
            }
        }
    }
}

static bool find_cells(const sward_query *query, sward_rect *cells, sward_error *error)
{
    if (!sward_check_place("the box's least corner", query->min, 2, error) ||
        !sward_check_given(query->max, "the box's greatest corner", error)) {
        return false;
    }
    const sward_range_check checks[] = {
        {"the box's width", query->max[0] - query->min[0], 0, SWARD_MAX_QUERY_SIDE},
        {"the box's depth", query->max[1] - query->min[1], 0, SWARD_MAX_QUERY_SIDE},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        return false;
    }
    for (int axis = 0; axis < 2; ++axis) {
        cells->low[axis] = sward_cell_of(query->min[axis]);
        cells->high[axis] = -sward_cell_of(-query->max[axis]);
    }
    return true;
}

bool sward_query_run(const sward_query *query, uint64_t *count, sward_error *error)
{
    sward_rect cells;
    if (!find_cells(query, &cells, error)) {
        return false;
    }
    const sward_layer *layer = &query->flora->layers[query->species.number - 1];
    const sward_map *heights = query->flora->maps;
    const sward_map *density = &query->flora->maps[query->species.number];
    sward_rect mapped =
        sward_rect_overlap(cells, sward_rect_overlap(heights->layout.cells, density->layout.cells));
    mapped = layer->species.desc.on_ground ? mapped : (sward_rect){0};
    if (!sward_layer_check_loaded(layer, error) ||
        !sward_map_check_loaded(heights, sward_samples_under(&heights->layout, mapped), error) ||
        !sward_map_check_loaded(density, sward_samples_under(&density->layout, mapped), error)) {
        return false;
    }

    search state = {.query = query,
                    .layer = layer,
                    .species = sward_layer_params(layer),
                    .heights.cursor.map = heights,
                    .density.cursor.map = density};
    SWARD_FOR_EACH_IN (mapped, x, z) {
        if (!state.ended) {
            search_cell(&state, x, z);
        }
    }
    for (const sward_patch *patch = layer->patches; patch; patch = patch->next) {
        search_patch(&state, patch, cells);
    }
    *count = state.count;
    return true;
}
