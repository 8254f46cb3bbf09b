// Queries over every stand that could hold an answer.
#include "groves/forest.h"

#include "base/error.h"
#include "forest/queries.h"

// m by which a search in floats may pass a root that lies on its edge.
static const float rounding = 0.01f;

typedef struct walk {
    const sward_forest *forest;
    sward_forest_search *search;
    const sward_grove *grove;
    const sward_stand_state *stand;
    bool checking; // Looks for stands that are missing, and at no trees.
    float nearest_missing;
    double missing_at[2];
} walk;

static sward_bounds box_of(const void *user, uint32_t place)
{
    const walk *state = user;
    return sward_stand_box(state->stand, &state->grove->params, state->stand->records[place]);
}

static bool visit_place(uint32_t place, void *user)
{
    const walk *state = user;
    sward_forest_search *search = state->search;
    sward_tree tree = sward_grove_tree(state->grove, state->stand, place);
    bool wanted = !search->by_root ||
                  (tree.position[0] >= search->min[0] && tree.position[0] < search->max[0] &&
                   tree.position[2] >= search->min[2] && tree.position[2] < search->max[2]);
    search->reach = !wanted || search->visit(&tree, search->user) ? search->reach : -1.0f;
    return search->reach >= 0.0f;
}

static float refine_place(uint32_t place, float to_box, void *user)
{
    const walk *state = user;
    sward_tree tree = sward_grove_tree(state->grove, state->stand, place);
    return state->search->refine(&tree, to_box, state->search->user);
}

// In the space that starts from (x, 0, z).
static sward_search search_from(walk *state, double x, double z)
{
    const sward_forest_search *search = state->search;
    const double origin[] = {x, 0.0, z};
    sward_search local = {
        .box_of = box_of,
        .boxes = state,
        .reach = search->reach,
        .visit = search->visit ? visit_place : NULL,
        .refine = search->refine ? refine_place : NULL,
        .user = state,
    };
    for (size_t axis = 0; axis < 3; ++axis) {
        local.from.min[axis] =
            (float)(search->min[axis] - origin[axis]) - (search->by_root ? rounding : 0.0f);
        local.from.max[axis] =
            (float)(search->max[axis] - origin[axis]) + (search->by_root ? rounding : 0.0f);
        local.direction[axis] = search->direction[axis];
        local.is_ray |= search->direction[axis] != 0.0f;
    }
    return local;
}

static void search_stand(walk *state, const sward_stand_state *stand)
{
    sward_search local = search_from(state, sward_coordinate_of(stand->cell[0], 0),
                                     sward_coordinate_of(stand->cell[1], 0));
    local.tree = &stand->tree;
    state->stand = stand;
    if (state->search->by_root) {
        // A tree that leans has its root outside its box.
        for (uint32_t place = 0; place < stand->count && state->search->reach >= 0.0f; ++place) {
            float x = sward_tree_offset(stand->records[place].x, stand->cell[0]);
            float z = sward_tree_offset(stand->records[place].z, stand->cell[1]);
            if (x >= local.from.min[0] && x <= local.from.max[0] && z >= local.from.min[2] &&
                z <= local.from.max[2] && sward_tree_is_standing(stand->records[place])) {
                visit_place(place, state);
            }
        }
        return;
    }
    sward_instance_hit hit = sward_search_run(local);
    if (hit.found) {
        state->search->hit =
            (sward_tree_hit){sward_grove_tree(state->grove, stand, hit.number), hit.distance};
        state->search->reach = hit.distance;
    }
}

static void search_tile(walk *state, bool planted, int32_t x, int32_t z, float overhang)
{
    const double side = sward_tile_side(state->grove, planted);
    const float far = (float)side + overhang;
    const sward_search local = search_from(state, x * side, z * side);
    float distance = sward_search_distance(
        &local, (sward_bounds){{-overhang, -1e9f, -overhang}, {far, 1e9f, far}});
    if (distance > local.reach) {
        return;
    }
    const sward_stand_state *stand = sward_grove_find(state->grove, planted, x, z, NULL);
    bool missing = !planted && (!stand || !stand->grown) &&
                   sward_is_fertile(state->forest, state->grove, x, z);
    for (; stand; stand = sward_grove_find(state->grove, planted, x, z, stand)) {
        missing |= planted && !stand->grown;
        if (!state->checking) {
            search_stand(state, stand);
        }
    }
    if (missing && distance < state->nearest_missing) {
        state->nearest_missing = distance;
        state->missing_at[0] = x * side;
        state->missing_at[1] = z * side;
    }
}

// The tile under the start goes first, as what it finds rules most others out.
static void search_tiles(walk *state, bool planted)
{
    const sward_forest_search *search = state->search;
    const sward_grove *grove = state->grove;
    const float largest = grove->species->desc.tree.max_scale *
                          (grove->params.spread + grove->params.top * grove->params.sway);
    const float overhang = search->by_root ? 0.001f : fmaxf(grove->overhang, largest);
    const bool is_ray = glm_vec3_norm2((float *)search->direction) > 0.0f;
    double min[2];
    double max[2];
    for (size_t i = 0; i < 2; ++i) {
        double travel = search->reach * search->direction[2 * i];
        min[i] = search->min[2 * i] - overhang - (is_ray ? fmax(-travel, 0.0) : search->reach);
        max[i] = search->max[2 * i] + overhang + (is_ray ? fmax(travel, 0.0) : search->reach);
    }
    const double start[] = {search->min[0], search->min[2]};
    const sward_rect first = sward_tiles_over(grove, planted, start, start);
    const sward_rect tiles = sward_tiles_over(grove, planted, min, max);
    SWARD_FOR_EACH_IN (first, x, z) {
        search_tile(state, planted, x, z, overhang);
    }
    SWARD_FOR_EACH_IN (tiles, x, z) {
        if (!sward_rect_holds(first, x, z)) {
            search_tile(state, planted, x, z, overhang);
        }
    }
}

static bool walk_forest(const sward_forest *forest, sward_forest_search *search, bool checking,
                        sward_error *error)
{
    walk state = {forest, search, .checking = checking, .nearest_missing = INFINITY};
    SWARD_FOR_EACH_GROVE (forest, grove) {
        state.grove = grove;
        if (search->species.number && search->species.number != grove->id.number) {
            continue;
        }
        if (grove->planted > 0) {
            search_tiles(&state, true);
        }
        if (sward_is_scattered(grove)) {
            search_tiles(&state, false);
        }
    }
    return state.nearest_missing > search->reach ||
           SWARD_FAIL(error, SWARD_ERROR_NOT_LOADED, "the trees at %.10g, %.10g are not loaded",
                      state.missing_at[0], state.missing_at[1]);
}

bool sward_search_forest(const sward_forest *forest, sward_forest_search *search,
                         sward_error *error)
{
    return (!search->visit || walk_forest(forest, search, true, error)) &&
           walk_forest(forest, search, false, error);
}
