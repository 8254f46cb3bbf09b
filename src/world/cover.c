// The calls of sward/cover.h.
#include "world/world.h"

#include "base/error.h"

// What is known of one place, for any species.
typedef struct turf {
    size_t square;
    sward_scar scar;
    sward_trail_params trail;
    sward_trail_texel trodden;
    float range; // m from the trail map's centre
    sward_push painted;
} turf;

static sward_push painted_at(const sward_world *world, double x, double z)
{
    const sward_texture *image = &world->trail_image;
    const sward_map_area *area = &world->trail_area;
    if (!image->texels) {
        return (sward_push){0};
    }
    const double column = (x - area->origin[0]) / area->extent[0] * image->width;
    const double row = (z - area->origin[1]) / area->extent[1] * image->height;
    if (column < 0.0 || row < 0.0 || column >= image->width || row >= image->height) {
        return (sward_push){0};
    }
    const uint8_t *texel =
        (const uint8_t *)image->texels + 4 * ((size_t)row * image->width + (size_t)column);
    return sward_painted_press((float)texel[0] / UINT8_MAX, (float)texel[1] / UINT8_MAX,
                               (float)texel[2] / UINT8_MAX);
}

// The one that has the place farthest from its edge, or NULL.
static const sward_trail_map *best_trail_map(const sward_world *world, double x, double z)
{
    const sward_trail_map *best = NULL;
    double least = 1.0;
    for (uint32_t i = 0; i < world->observer_end; ++i) {
        const sward_trail_map *map = world->observers[i] ? &world->observers[i]->trails : NULL;
        if (map && map->texture.texels) {
            const double share = hypot(x - map->centre[0], z - map->centre[1]) / map->radius;
            best = share < least ? map : best;
            least = fmin(share, least);
        }
    }
    return best;
}

static turf read_turf(const sward_world *world, const sward_trail_map *map,
                      const uint32_t scars[SWARD_MARKS], double x, double z)
{
    const sward_spot spot = sward_spot_of(x, z);
    turf here = {.square = sward_square_of(spot), .painted = painted_at(world, x, z)};
    here.scar = sward_scar_from(sward_scars_params(&world->scars), scars[here.square]);
    if (map) {
        here.trail = sward_trail_map_params(map, world->clock, (double[]){x, 0.0, z});
        here.trodden = sward_trail_map_read(map, world->clock, spot);
        here.range = sqrtf(here.trail.centre_x * here.trail.centre_x +
                           here.trail.centre_z * here.trail.centre_z);
    }
    return here;
}

// m. The slope carries it from the middle of the square metre.
static float root_height(const sward_stratum *stratum, size_t square, double x, double z)
{
    const sward_ground_point *root = &stratum->roots[sward_metre_of(square)];
    return sward_from_height_steps(root->height) +
           sward_from_height_steps(root->slope_x) * (float)(x - floor(x) - 0.5) +
           sward_from_height_steps(root->slope_z) * (float)(z - floor(z) - 0.5);
}

static sward_cover cover_of(const sward_stratum *stratum, const turf *here, float root)
{
    const sward_scar scar = sward_scar_for(stratum->species, here->scar);
    const float whole = sward_mean_height_below(stratum, stratum->tallest);
    const float length =
        sward_mean_height_below(stratum, sward_scarred_height(scar, stratum->tallest));
    const sward_push press = sward_sum_presses(
        stratum->species,
        sward_trail_press(here->trail, stratum->species.recovery_rate, here->trodden.press,
                          here->range),
        sward_contact(sward_clearance_over(here->trodden.underside - root, stratum->on_patch),
                      1.0f / length),
        here->painted);
    const float flatness = sqrtf(press.x * press.x + press.z * press.z);
    return (sward_cover){
        .species = stratum->id,
        .state = sward_state_of(scar, whole),
        .height = length * sward_mix(1.0f, 0.2f, flatness),
        .density = stratum->density[here->square],
        .flatness = flatness,
        .lean = {press.x, press.z},
    };
}

typedef struct probe {
    turf here;
    double x, z;
    sward_cover cover;
    float most_leaf;
} probe;

static void probe_stratum(const sward_stratum *stratum, void *user)
{
    probe *found = user;
    const sward_cover own = cover_of(stratum, &found->here,
                                     root_height(stratum, found->here.square, found->x, found->z));
    const float density = found->cover.density + own.density;
    if (own.density * stratum->leaf_area > found->most_leaf) {
        found->most_leaf = own.density * stratum->leaf_area;
        found->cover = own;
    }
    found->cover.density = density;
}

static sward_rect metre_at(double x, double z)
{
    const int32_t metre = (int32_t)sward_metre_of(sward_square_of(sward_spot_of(x, z)));
    return sward_rect_at(metre & 3, metre >> 2, 1, 1);
}

bool sward_world_cover_at(const sward_world *world, double x, double z, sward_cover *cover,
                          sward_error *error)
{
    const sward_flora flora = sward_world_flora(world);
    if (!sward_check_place("the place", (double[]){x, z}, 2, error) ||
        !sward_check_given(cover, "the cover", error) ||
        !sward_flora_check_loaded(&flora, sward_rect_at(sward_cell_of(x), sward_cell_of(z), 1, 1),
                                  error)) {
        return false;
    }
    uint32_t scars[SWARD_MARKS];
    sward_scars_draw(&world->scars, sward_cell_of(x), sward_cell_of(z), 0, scars);
    probe found = {read_turf(world, best_trail_map(world, x, z), scars, x, z), x, z,
                   .most_leaf = 0.0f};
    sward_flora_visit(&flora, sward_cell_of(x), sward_cell_of(z), metre_at(x, z), probe_stratum,
                      &found);
    *cover = found.cover;
    return true;
}

enum {
    CELL_STEPS = 24 // More than a line takes through a cell.
};

static const double longest_step = 0.25; // m

// The steps of a line that lie in one cell.
typedef struct stretch {
    double places[CELL_STEPS][3];
    turf turfs[CELL_STEPS];
    float thickness[CELL_STEPS]; // m2 of leaf in each m3
    size_t count;
} stretch;

// Leaves are spread evenly from the root to the plants' height.
static void thicken(const sward_stratum *stratum, void *user)
{
    stretch *line = user;
    const float whole = sward_mean_height_below(stratum, stratum->tallest);
    for (size_t i = 0; i < line->count; ++i) {
        const double *at = line->places[i];
        const size_t square = line->turfs[i].square;
        const float root = root_height(stratum, square, at[0], at[2]);
        const float above = (float)at[1] - root;
        if (stratum->density[square] > 0.0f && above > -0.1f && above < whole) {
            const sward_cover cover = cover_of(stratum, &line->turfs[i], root);
            line->thickness[i] +=
                above < cover.height ? cover.density * stratum->leaf_area / whole : 0.0f;
        }
    }
}

typedef struct looker {
    const sward_world *world;
    const double *from;
    double way[3]; // m from one step to the next
    double step;   // m
    int32_t steps, done;
    double depth; // Optical.
    sward_sight sight;
} looker;

static void place_of_step(const looker *eye, int32_t step, double place[3])
{
    for (size_t axis = 0; axis < 3; ++axis) {
        place[axis] = eye->from[axis] + eye->way[axis] * (step + 0.5);
    }
}

// Takes the steps in the next step's cell, up to any that is under the ground. Returns the square
// metres that they cross, if any is low enough to meet a plant.
static sward_rect take_stretch(looker *eye, sward_rect cell, float reach, stretch *line)
{
    const sward_grid grid = sward_make_grid(&eye->world->maps->layout, cell);
    sward_map_cursor heights = {.map = eye->world->maps};
    sward_rect metres = {0};
    bool low = false;
    for (line->count = 0; line->count < CELL_STEPS && eye->done + (int32_t)line->count < eye->steps;
         ++line->count) {
        double *at = line->places[line->count];
        place_of_step(eye, eye->done + (int32_t)line->count, at);
        const sward_spot spot = sward_spot_of(at[0], at[2]);
        if (!sward_rect_holds(cell, spot.cell_x, spot.cell_z)) {
            break;
        }
        const sward_ground_point ground = sward_ground_at(grid, sward_map_samples(&heights), spot);
        const double above = ground.inside ? at[1] - sward_from_height_steps(ground.height) : 0.0;
        if ((eye->sight.blocked = above < -0.01)) {
            break;
        }
        low |= above < reach;
        line->thickness[line->count] = 0.0f;
        metres = sward_rect_union(metres, metre_at(at[0], at[2]));
    }
    return low ? metres : (sward_rect){0};
}

static void look_through(looker *eye, const stretch *line)
{
    const double half = log(2.0);
    for (size_t i = 0; i < line->count; ++i, ++eye->done) {
        const double depth = eye->depth + line->thickness[i] * eye->step;
        if (eye->depth < half && depth >= half) {
            eye->sight.distance =
                (float)(eye->done * eye->step + (half - eye->depth) / line->thickness[i]);
        }
        eye->sight.in_grass += line->thickness[i] > 0.0f ? (float)eye->step : 0.0f;
        eye->depth = depth;
    }
}

static bool look_across_cell(looker *eye, const sward_flora *flora, float reach, sward_error *error)
{
    double start[3];
    place_of_step(eye, eye->done, start);
    const sward_rect cell = sward_rect_at(sward_cell_of(start[0]), sward_cell_of(start[2]), 1, 1);
    if (!sward_flora_check_loaded(flora, cell, error)) {
        return false;
    }
    stretch line;
    const sward_rect metres = take_stretch(eye, cell, reach, &line);
    if (!sward_rect_is_empty(metres)) {
        const sward_trail_map *map = best_trail_map(eye->world, start[0], start[2]);
        uint32_t scars[SWARD_MARKS];
        sward_scars_draw(flora->scars, cell.low[0], cell.low[1], 0, scars);
        for (size_t i = 0; i < line.count; ++i) {
            line.turfs[i] = read_turf(eye->world, map, scars, line.places[i][0], line.places[i][2]);
        }
        sward_flora_visit(flora, cell.low[0], cell.low[1], metres, thicken, &line);
    }
    look_through(eye, &line);
    return true;
}

// m above the ground that any plant can be.
static float reach_of(const sward_flora *flora)
{
    float reach = 0.0f;
    for (const sward_layer *layer = flora->layers; layer < flora->layers + flora->layer_count;
         ++layer) {
        reach = layer->patches ? INFINITY : fmaxf(reach, sward_layer_params(layer).max_height);
    }
    return reach;
}

bool sward_world_line_of_sight(const sward_world *world, const double from[3], const double to[3],
                               sward_sight *sight, sward_error *error)
{
    if (!sward_check_place("the line's start", from, 3, error) ||
        !sward_check_place("the line's end", to, 3, error) ||
        !sward_check_given(sight, "the sight", error)) {
        return false;
    }
    const double length = hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
    if (!sward_check_ranges(&(sward_range_check){"the line's length", length, 0, SWARD_MAX_SIGHT},
                            1, error)) {
        return false;
    }
    looker eye = {world, from, .steps = (int32_t)(length / longest_step) + 1,
                  .sight.distance = INFINITY};
    eye.step = length / eye.steps;
    for (size_t axis = 0; axis < 3; ++axis) {
        eye.way[axis] = (to[axis] - from[axis]) / eye.steps;
    }
    const sward_flora flora = sward_world_flora(world);
    const float reach = reach_of(&flora);
    while (eye.done < eye.steps && !eye.sight.blocked) {
        if (!look_across_cell(&eye, &flora, reach, error)) {
            return false;
        }
    }
    *sight = eye.sight;
    sight->hidden = sight->blocked ? 1.0f : (float)(1.0 - exp(-eye.depth));
    sight->distance =
        sight->blocked ? fminf(sight->distance, (float)(eye.done * eye.step)) : sight->distance;
    return true;
}
