#include "grass/cell_list.h"

#include "base/error.h"

#include <string.h>

typedef struct lister {
    const sward_scene_params *scene;
    const sward_species_params *species;
    const sward_window *ground;
    const sward_window *density;
    sward_cell_instance *cells; // NULL while counting.
    size_t next[SWARD_MODEL_LODS];
} lister;

static uint32_t density_in_middle(const lister *state, int32_t cell_x, int32_t cell_z,
                                  uint32_t square)
{
    const sward_spot middle = {cell_x, cell_z, (square % 4) << 14 | 0x2000,
                               (square / 4) << 14 | 0x2000};
    return sward_density_at(state->species->density_grid,
                            sward_texture_samples(&state->density->samples), middle);
}

static void list_squares(lister *state, int32_t cell_x, int32_t cell_z)
{
    const sward_view_params *view = &state->scene->view;
    sward_cell cell = sward_cell_from(*state->scene, *state->species, cell_x, cell_z,
                                      sward_window_record(state->ground, cell_x, cell_z),
                                      sward_window_record(state->density, cell_x, cell_z));
    if (cell.limit == 0 || !sward_box_in_frustum(*view, cell.roots, state->species->reach)) {
        return;
    }
    for (uint32_t square = 0; square < SWARD_SQUARES; ++square) {
        sward_box roots = sward_square_roots(cell, square);
        if (!sward_square_shows(*view, *state->species, roots)) {
            continue;
        }
        uint32_t lod =
            sward_model_lod(*view, *state->species, sward_box_distance(roots, view->lod_eye));
        if (state->cells) {
            state->cells[state->next[lod]] =
                (sward_cell_instance){(int32_t)roots.low_x, (int32_t)roots.low_z,
                                      density_in_middle(state, cell_x, cell_z, square), lod};
        }
        ++state->next[lod];
    }
}

static void list_in_rings(lister *state)
{
    const sward_view_params *view = &state->scene->view;
    for (int32_t ring = 0; (float)(ring - 1) * SWARD_CELL_SIZE < state->species->radius; ++ring) {
        SWARD_FOR_EACH_IN_RING (ring, x, z) {
            list_squares(state, view->origin_cell_x + x, view->origin_cell_z + z);
        }
    }
}

bool sward_list_cells(const sward_scene_params *scene, const sward_species_params *species,
                      const sward_window *ground, const sward_window *density,
                      sward_cell_list *list, sward_error *error)
{
    lister state = {scene, species, ground, density, NULL, {0}};
    list_in_rings(&state);
    memcpy(list->counts, state.next, sizeof list->counts);
    if (!list->cells) {
        return true;
    }
    size_t total = 0;
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; total += list->counts[lod++]) {
        state.next[lod] = total;
    }
    if (total > list->capacity) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the list has room for %zu cells, not %zu",
                          list->capacity, total);
    }
    state.cells = list->cells;
    list_in_rings(&state);
    return true;
}
