#include "scars/scar_window.h"

#include "base/error.h"
#include "ground/layout.h"

#include <string.h>

enum {
    ROW_SHIFT = SWARD_SCAR_ROW_SHIFT + SWARD_MARK_SHIFT, // A row of the texture is 2^this texels.
    MOST_GROWN = SWARD_HEALED / 2                        // Beyond this, a depth might not fit.
};

static sward_rect word_place(const sward_scar_window *window, int32_t cell_x, int32_t cell_z)
{
    const int32_t mask = (1 << window->table_shift) - 1;
    const int32_t number = (cell_z & mask) << window->table_shift | (cell_x & mask);
    return sward_rect_at(number & ((1 << ROW_SHIFT) - 1), number >> ROW_SHIFT, 1, 1);
}

static uint32_t word_of(const sward_scar_window *window, sward_rect place)
{
    const uint32_t *words = window->atlas.texture.texels;
    return words ? words[place.low[1] << ROW_SHIFT | place.low[0]] : 0;
}

static void set_word(sward_scar_window *window, sward_rect place, uint32_t word)
{
    const uint32_t old = word_of(window, place);
    if (word == old) {
        return;
    }
    if (old & SWARD_ALIGHT) {
        sward_atlas_give(&window->atlas, (int32_t)(old >> 16));
    }
    *(uint32_t *)sward_texture_change(&window->atlas.texture, place) = word;
}

static bool open_atlas(sward_scar_window *window, sward_pool *pool, sward_error *error)
{
    const sward_atlas_shape shape = {SWARD_TEXEL_R32_UINT, SWARD_MARK_SHIFT, SWARD_SCAR_ROW_SHIFT,
                                     "the edges of cuts and burns"};
    const int32_t table_tiles =
        sward_most((1 << 2 * window->table_shift) / SWARD_MARKS, 1 << SWARD_SCAR_ROW_SHIFT);
    return window->atlas.texture.texels ||
           sward_atlas_create(pool, shape, table_tiles, &window->atlas, error);
}

static bool show_cell(sward_scar_window *window, const sward_scars *scars, int32_t cell_x,
                      int32_t cell_z, sward_error *error)
{
    const sward_rect place = word_place(window, cell_x, cell_z);
    uint32_t texels[SWARD_MARKS];
    if (!sward_scars_draw(scars, cell_x, cell_z, (int32_t)(scars->growth - window->growth),
                          texels)) {
        set_word(window, place, 0);
        return true;
    }
    if (!open_atlas(window, scars->pool, error)) {
        return false;
    }
    if (!(texels[0] & SWARD_ALIGHT) &&
        memcmp(texels, texels + 1, sizeof texels - sizeof *texels) == 0) {
        set_word(window, place, texels[0]);
        return true;
    }
    const uint32_t old = word_of(window, place);
    const int32_t tile = old & SWARD_ALIGHT ? (int32_t)(old >> 16)
                                            : sward_atlas_take(scars->pool, &window->atlas, error);
    if (tile) {
        sward_atlas_write(&window->atlas, tile, texels);
    }

    // With no room for a tile, one square stands for the cell.
    set_word(window, place,
             tile                       ? (uint32_t)tile << 16 | SWARD_ALIGHT
             : texels[0] & SWARD_ALIGHT ? 0
                                        : texels[0]);
    return tile;
}

static void show_or_fail(sward_scar_window *window, const sward_scars *scars, int32_t cell_x,
                         int32_t cell_z, sward_error *failure)
{
    sward_error cause;
    if (!show_cell(window, scars, cell_x, cell_z, &cause)) {
        sward_keep_failure(failure, &cause);
        window->failed = true;
    }
}

// The next column from `x` on that is outside `known`.
static int32_t skip_known(sward_rect known, int32_t x, int32_t z)
{
    return sward_rect_holds(known, x, z) ? known.high[0] : x;
}

// NOLINTBEGIN(bugprone-macro-parentheses): x and z are names.
#define FOR_EACH_BEYOND(rect, known, x, z)                                                         \
    for (int32_t z = (rect).low[1]; z < (rect).high[1]; ++z)                                       \
        for (int32_t x = skip_known(known, (rect).low[0], z); x < (rect).high[0];                  \
             x = skip_known(known, x + 1, z))
// NOLINTEND(bugprone-macro-parentheses)

static void move(sward_scar_window *window, sward_pool *pool, sward_rect cells)
{
    if (sward_rect_side(cells, 0) != sward_rect_side(window->cells, 0)) {
        sward_scar_window_close(window, pool);
        while (sward_rect_side(cells, 0) > 1u << window->table_shift) {
            ++window->table_shift;
        }
    }
    const sward_rect old = window->atlas.texture.texels ? window->cells : (sward_rect){0};
    FOR_EACH_BEYOND (old, cells, x, z) {
        set_word(window, word_place(window, x, z), 0);
    }
    window->cells = cells;
}

void sward_scar_window_update(sward_scar_window *window, const sward_scars *scars,
                              const double centre[2], double reach, sward_error *failure)
{
    const sward_rect cells = sward_cells_square(centre, reach);
    const bool resized = sward_rect_side(cells, 0) != sward_rect_side(window->cells, 0);
    const int64_t grown = scars->growth - window->growth;
    const bool whole = resized || grown < 0 || grown > MOST_GROWN ||
                       scars->logged - window->logged > SWARD_SCAR_LOG ||
                       (window->failed && !sward_rect_equals(cells, window->cells));
    const sward_rect known = whole ? (sward_rect){0} : sward_rect_overlap(cells, window->cells);
    move(window, scars->pool, cells);
    if (whole) {
        window->growth = scars->growth;
        window->logged = scars->logged;
        window->failed = false;
    }
    if (window->atlas.texture.texels || scars->plots.count > 0 || scars->embers.count > 0) {
        FOR_EACH_BEYOND (cells, known, x, z) {
            show_or_fail(window, scars, x, z, failure);
        }
    }
    for (; window->logged < scars->logged; ++window->logged) {
        const int32_t *cell = scars->log[window->logged % SWARD_SCAR_LOG];
        if (sward_rect_holds(known, cell[0], cell[1])) {
            show_or_fail(window, scars, cell[0], cell[1], failure);
        }
    }
}

void sward_scar_window_close(sward_scar_window *window, sward_pool *pool)
{
    sward_pool_destroy_texture(pool, &window->atlas.texture);
    *window = (sward_scar_window){0};
}

sward_scar_params sward_scar_window_params(const sward_scar_window *window,
                                           const sward_scars *scars, const double origin[3])
{
    sward_scar_params params = sward_scars_params(scars);
    if (window->atlas.texture.texels &&
        sward_marks_from_origin(window->cells, origin, &params.first_x, &params.first_z)) {
        const int64_t grown = scars->growth - window->growth;
        params.first_word_x = window->cells.low[0];
        params.first_word_z = window->cells.low[1];
        params.side = (int32_t)sward_rect_side(window->cells, 0) * SWARD_MARK_SIDE;
        params.table_shift = window->table_shift;
        params.grown = (int32_t)fmin(fmax((double)grown, 0.0), 2.0 * SWARD_HEALED);
    }
    return params;
}
