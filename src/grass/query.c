#include "grass/query.h"

#include "base/error.h"
#include "plants/scatter_noise.h"

#include <float.h>
#include <stdlib.h>
#include <sward/shader/traits.h>

typedef struct search {
    const sward_query *query;
    const sward_layer *layer;
    sward_species_params species; // With the current cell's density grid.
    sward_grid ground;
    sward_map_cursor heights;
    sward_map_cursor density;
    sward_clearance clearance;
    sward_clearing clearing;
    bool scarred; // The cell is, in a way that the species may feel.
    uint32_t scars[SWARD_MARKS];
    uint64_t count;
    bool ended;
} search;

static bool is_in_box(const sward_query *query, double x, double z)
{
    return x >= query->min[0] && x < query->max[0] && z >= query->min[1] && z < query->max[1];
}

// Returns whether the plant is in the box and more must be known of it. Otherwise it is counted.
static bool admit(search *state, sward_seed seed, int32_t height, sward_plant *plant)
{
    *plant = (sward_plant){
        .position = {sward_coordinate_of(seed.spot.cell_x, seed.spot.x),
                     sward_from_height_steps(height),
                     sward_coordinate_of(seed.spot.cell_z, seed.spot.z)},
        .cell = {seed.spot.cell_x, seed.spot.cell_z},
        .scale = 1.0f,
    };
    bool inside = is_in_box(state->query, plant->position[0], plant->position[2]);
    bool wanted = state->query->visit || state->scarred;
    state->count += inside && !wanted;
    return inside && wanted;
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

static bool sow(search *state, sward_seed seed, sward_plant *plant)
{
    uint32_t openness =
        state->clearance == SWARD_CELL_OPEN
            ? UINT8_MAX
            : state->clearing
                  .texels[sward_clearing_texel(seed.spot.z)][sward_clearing_texel(seed.spot.x)];
    sward_site site = sward_sow(state->species, state->ground, sward_map_samples(&state->heights),
                                sward_map_samples(&state->density), seed, openness);
    return sward_site_is_grown(site) && admit(state, seed, site.ground.height, plant);
}

typedef struct sample_range {
    float low, high;
    bool on_edge; // Of the map, so that part of the cell may be off it.
} sample_range;

static sample_range range_under(sward_map_cursor *cursor, int32_t cell_x, int32_t cell_z)
{
    const sward_layout *layout = &cursor->map->layout;
    sward_rect samples = sward_samples_under(layout, sward_rect_at(cell_x, cell_z, 1, 1));
    sample_range range = {
        FLT_MAX, -FLT_MAX,
        !sward_rect_covers(layout->cells, sward_rect_at(cell_x - 1, cell_z - 1, 3, 3))};
    SWARD_FOR_EACH_IN (samples, x, z) {
        float value = sward_fetch(sward_map_samples(cursor), x, z);
        range.low = value < range.low ? value : range.low;
        range.high = value > range.high ? value : range.high;
    }
    return range;
}

// In height steps, at least as great as any in the cell.
static double steepest_slope(sward_map_cursor *heights, int32_t cell_x, int32_t cell_z)
{
    const sward_layout *layout = &heights->map->layout;
    sward_rect samples = sward_samples_under(layout, sward_rect_at(cell_x, cell_z, 1, 1));
    int32_t rises[2] = {0};
    SWARD_FOR_EACH_IN (samples, x, z) {
        int32_t here = sward_fetch_height(sward_map_samples(heights), x, z);
        int32_t west =
            sward_fetch_height(sward_map_samples(heights), sward_most(x - 1, samples.low[0]), z);
        int32_t north =
            sward_fetch_height(sward_map_samples(heights), x, sward_most(z - 1, samples.low[1]));
        rises[0] = sward_most(rises[0], abs(here - west));
        rises[1] = sward_most(rises[1], abs(here - north));
    }
    return hypot((rises[0] + 1) / layout->desc.spacing[0],
                 (rises[1] + 1) / layout->desc.spacing[1]);
}

static bool is_within(sward_tolerance tolerance, double low, double high)
{
    return low >= (double)tolerance.low + tolerance.low_fade &&
           high <= (double)tolerance.high - tolerance.high_fade;
}

// Whether nothing but density can keep a plant of the cell from being counted.
static bool is_plain(search *state, int32_t cell_x, int32_t cell_z)
{
    const sward_species_params *species = &state->species;
    sample_range heights = range_under(&state->heights, cell_x, cell_z);
    return state->clearance == SWARD_CELL_OPEN && !heights.on_edge && heights.low != SWARD_HOLE &&
           is_in_box(state->query, sward_coordinate_of(cell_x, 0),
                     sward_coordinate_of(cell_z, 0)) &&
           is_in_box(state->query, sward_coordinate_of(cell_x, UINT16_MAX),
                     sward_coordinate_of(cell_z, UINT16_MAX)) &&
           is_within(species->altitude, (heights.low - 0.1) * SWARD_HEIGHT_STEPS,
                     (heights.high + 0.1) * SWARD_HEIGHT_STEPS) &&
           (is_within(species->slope, 0.0, 1.45 * SWARD_MAX_SLOPE * SWARD_HEIGHT_STEPS) ||
            is_within(species->slope, 0.0, steepest_slope(&state->heights, cell_x, cell_z)));
}

static void search_blades(search *state, int32_t cell_x, int32_t cell_z, sample_range density,
                          bool plain)
{
    const sward_species_params *species = &state->species;
    uint32_t hash = sward_cell_hash(species->key, cell_x, cell_z);
    uint32_t end =
        sward_ranks_below(sward_rank_limit(species->rank_limit, (uint32_t)density.high), hash);

    // The ranks that grow even at the cell's least density need no placing to be counted.
    uint32_t rank = 0;

    if (plain) {
        rank =
            sward_ranks_below(sward_rank_limit(species->rank_limit, (uint32_t)density.low), hash);
        state->count += rank;
    }
    for (; rank < end && !state->ended; ++rank) {
        sward_seed seed = sward_blade_seed(species->key, cell_x, cell_z, rank);
        sward_plant plant;
        if (plain) {
            uint32_t here = sward_density_at(species->density_grid,
                                             sward_map_samples(&state->density), seed.spot);
            state->count += seed.rank < sward_rank_limit(species->rank_limit, here);
        } else if (sow(state, seed, &plant)) {
            visit_blade(state, seed, rank, &plant);
        }
    }
}

static void search_models(search *state, int32_t cell_x, int32_t cell_z, sample_range density,
                          bool plain)
{
    const sward_species_params *species = &state->species;
    const sward_kit *kit = state->layer->kit;
    for (uint32_t i = 0; i < kit->plant_count * SWARD_SQUARES && !state->ended; ++i) {
        const sward_kit_plant *model = &kit->plants[i / SWARD_SQUARES];
        sward_square square = sward_square_in(cell_x, cell_z, i);
        if (plain && sward_model_rank(species->key, square, model->slot) <
                         sward_rank_limit(species->rank_limit, (uint32_t)density.low)) {
            ++state->count;
            continue;
        }
        uint32_t noise =
            sward_scatter_noise_at(state->query->flora->scatter_noise,
                                   sward_scatter_texel(*species, square, model->slot, 0),
                                   sward_scatter_texel(*species, square, model->slot, 1));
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
    const sward_query *query = state->query;
    sample_range density = range_under(&state->density, x, z);
    if (density.high == 0.0f || !read_scars(state, x, z)) {
        return;
    }
    state->clearance = sward_exclusions_draw(query->flora->exclusions, x, z, &state->clearing);
    state->ground = sward_make_grid(&state->heights.map->layout, sward_rect_at(x, z, 1, 1));
    state->species.density_grid =
        sward_make_grid(&state->density.map->layout, sward_rect_at(x, z, 1, 1));
    if (state->clearance == SWARD_CELL_CLEARED) {
        return;
    }
    bool plain = !query->visit && !state->scarred && !density.on_edge && is_plain(state, x, z);
    (state->layer->kit ? search_models : search_blades)(state, x, z, density, plain);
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
        for (uint32_t i = group->first; i < group->first + count && !state->ended; ++i) {
            const sward_root *root = &patch->roots[i];
            const sward_seed seed = {
                .spot = {group->cell[0], group->cell[1], root->steps & 0xffffu, root->steps >> 16},
                .hash = root->hash,
            };
            sward_plant plant;
            if (admit(state, seed, root->height, &plant)) {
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
                    .heights.map = heights,
                    .density.map = density};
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
