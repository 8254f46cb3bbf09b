#include "ground/window.h"

#include "base/task.h"
#include "ground/edit.h"

#include <float.h>
#include <string.h>

enum {
    PAGE_SIDE = 1 << SWARD_PAGE_SHIFT
};

typedef enum page_state {
    PAGE_FRESH,
    PAGE_STALE,
    PAGE_EDITED,
} page_state;

struct sward_page {
    sward_rect cells; // Those whose records it holds.
    page_state state;
};

static size_t pages_size(const sward_window *window)
{
    return (size_t)window->page_counts[0] * (size_t)window->page_counts[1] * sizeof(sward_page);
}

static sward_page *page_at(const sward_window *window, int32_t x, int32_t z)
{
    return &window->pages[sward_wrap(z, window->page_counts[1]) * window->page_counts[0] +
                          sward_wrap(x, window->page_counts[0])];
}

static void note_change(sward_map_listener *listener, sward_rect cells, sward_map_change change)
{
    sward_window *window = (sward_window *)listener;
    sward_rect pages =
        sward_rect_coarser(sward_rect_overlap(cells, window->cells), SWARD_PAGE_SHIFT);
    if (sward_rect_is_empty(pages)) {
        return;
    }
    window->ring = 0;
    if (change == SWARD_MAP_LOADED) {
        return;
    }
    SWARD_FOR_EACH_IN (pages, x, z) {
        sward_page *page = page_at(window, x, z);
        page->state =
            change == SWARD_MAP_EDITED || page->state == PAGE_EDITED ? PAGE_EDITED : PAGE_STALE;
    }
    if (change == SWARD_MAP_EDITED) {
        window->edited = sward_rect_union(window->edited, pages);
    }
}

sward_window *sward_window_of(sward_map_listener *listener)
{
    return listener->changed == note_change ? (sward_window *)listener : NULL;
}

bool sward_window_open(sward_window *window, sward_map *map, const sward_exclusions *exclusions,
                       double reach, sward_error *error)
{
    const sward_layout *layout = &map->layout;
    const double page_size = PAGE_SIDE * SWARD_CELL_SIZE;
    sward_rect map_pages = sward_rect_coarser(layout->cells, SWARD_PAGE_SHIFT);
    sward_rect texels = {0};
    *window = (sward_window){.listener = {map->listeners, note_change},
                             .map = map,
                             .exclusions = exclusions,
                             .grid = SWARD_EMPTY_GRID,
                             .cells_refreshed = window->cells_refreshed};
    map->listeners = &window->listener;
    for (int axis = 0; axis < 2; ++axis) {
        double pages =
            fmin(floor(2.0 * reach / page_size) + 2.0, (double)sward_rect_side(map_pages, axis));
        window->page_counts[axis] = (int32_t)pages;
        texels.high[axis] = (int32_t)fmin(pages * page_size / layout->desc.spacing[axis] + 4.0,
                                          (double)sward_rect_side(layout->samples, axis));
    }

    if (sward_check_span(texels, "an observer's window", error) &&
        sward_pool_create_texture(map->pool, SWARD_TEXEL_R32_FLOAT, (uint32_t)texels.high[0],
                                  (uint32_t)texels.high[1], &window->samples, error) &&
        sward_pool_create_texture(
            map->pool, SWARD_TEXEL_RGBA32_FLOAT, (uint32_t)window->page_counts[0] * PAGE_SIDE,
            (uint32_t)window->page_counts[1] * PAGE_SIDE, &window->records, error) &&
        (!exclusions || sward_clearings_create(map->pool, &window->clearings, error))) {
        window->pages = sward_pool_take(map->pool, pages_size(window), error);
    }
    if (!window->pages) {
        sward_window_close(window);
        return false;
    }
    memset(window->pages, 0, pages_size(window));
    return true;
}

void sward_window_close(sward_window *window)
{
    sward_map *map = window->map;
    if (!map) {
        return;
    }
    sward_map_listener **link = &map->listeners;
    while (*link != &window->listener) {
        link = &(*link)->next;
    }
    *link = window->listener.next;
    sward_pool_destroy_texture(map->pool, &window->samples);
    sward_pool_destroy_texture(map->pool, &window->records);
    sward_pool_destroy_texture(map->pool, &window->clearings.texture);
    sward_pool_give(map->pool, window->pages, pages_size(window));
    *window = (sward_window){.cells_refreshed = window->cells_refreshed};
}

// Where the rectangle starts in a texture that wraps round, and as much of it as fits from there.
static sward_rect wrapped(const sward_texture *texture, sward_rect rect)
{
    int32_t x = sward_wrap(rect.low[0], (int32_t)texture->width);
    int32_t z = sward_wrap(rect.low[1], (int32_t)texture->height);
    return sward_rect_overlap(
        sward_rect_moved(rect, x - rect.low[0], z - rect.low[1]),
        sward_rect_at(0, 0, (int32_t)texture->width, (int32_t)texture->height));
}

static void empty_page(sward_window *window, sward_page *page)
{
    sward_vec4 *records =
        sward_texture_change(&window->records, wrapped(&window->records, page->cells));
    SWARD_FOR_EACH_IN (page->cells, x, z) {
        sward_vec4 *record = &records[sward_rect_index(page->cells, window->records.width, x, z)];
        sward_clearings_remove(&window->clearings, (int32_t)record->z);
        *record = (sward_vec4){0};
    }
    *page = (sward_page){0};
}

static void wrap_axis(sward_grid_axis *axis, uint32_t texels, uint32_t records)
{
    axis->texels = (int32_t)texels;
    axis->first_texel = sward_wrap(axis->first_sample, axis->texels);
    axis->records = (int32_t)records;
    axis->first_record = sward_wrap(axis->first_cell, axis->records);
}

void sward_window_aim(sward_window *window, sward_rect cells, const double centre[2])
{
    if (sward_rect_equals(cells, window->cells)) {
        return;
    }
    sward_rect old = sward_rect_coarser(window->cells, SWARD_PAGE_SHIFT);
    SWARD_FOR_EACH_IN (old, x, z) {
        sward_page *page = page_at(window, x, z);
        if (!sward_rect_covers(cells, page->cells)) {
            empty_page(window, page);
        }
    }
    window->cells = cells;
    window->grid = sward_make_grid(&window->map->layout, cells);
    wrap_axis(&window->grid.x, window->samples.width, window->records.width);
    wrap_axis(&window->grid.z, window->samples.height, window->records.height);

    sward_rect pages = sward_rect_coarser(cells, SWARD_PAGE_SHIFT);
    window->ring = window->rings = 0;
    for (int axis = 0; axis < 2 && !sward_rect_is_empty(pages); ++axis) {
        int32_t middle = window->middle[axis] = sward_cell_of(centre[axis]) >> SWARD_PAGE_SHIFT;
        window->rings = sward_most(
            window->rings, sward_most(middle - pages.low[axis] + 1, pages.high[axis] - middle));
    }
}

static void copy_samples(sward_window *window, sward_rect samples)
{
    for (sward_rect rest = samples; rest.low[1] < samples.high[1];) {
        sward_rect texels = wrapped(&window->samples, rest);
        sward_rect piece =
            sward_rect_moved(texels, rest.low[0] - texels.low[0], rest.low[1] - texels.low[1]);
        uint32_t *wide = sward_texture_change(&window->samples, texels);
        sward_map_read(window->map, piece, wide, window->samples.width);
        for (size_t row = 0; row < sward_rect_side(piece, 1); ++row) {
            sward_to_shader_values(wide + row * window->samples.width, sward_rect_side(piece, 0),
                                   window->map->blank.type);
        }
        bool row_ends = piece.high[0] == samples.high[0];
        rest.low[0] = row_ends ? samples.low[0] : piece.high[0];
        rest.low[1] = row_ends ? piece.high[1] : piece.low[1];
    }
}

static sward_vec4 bound_cell(const sward_window *window, int32_t cell_x, int32_t cell_z)
{
    const sward_texture *texture = &window->samples;
    sward_rect samples =
        sward_samples_under(&window->map->layout, sward_rect_at(cell_x, cell_z, 1, 1));
    sward_rect first = wrapped(texture, samples);
    samples =
        sward_rect_moved(samples, first.low[0] - samples.low[0], first.low[1] - samples.low[1]);

    float low = FLT_MAX;
    float high = SWARD_HOLE;
    float whole = 1.0f;
    SWARD_FOR_EACH_IN (samples, x, z) {
        size_t row = (size_t)sward_wrap_once(z, (int32_t)texture->height);
        size_t column = (size_t)sward_wrap_once(x, (int32_t)texture->width);
        float value = ((const float *)texture->texels)[row * texture->width + column];
        low = value < low && value != SWARD_HOLE ? value : low;
        high = value > high ? value : high;
        whole = value == SWARD_HOLE ? 0.5f : whole;
    }
    return low <= high ? (sward_vec4){low, high, SWARD_OPEN_TILE, whole} : (sward_vec4){0};
}

// Returns whether it did any work.
static bool refresh_page(sward_window *window, int32_t page_x, int32_t page_z, sward_error *failure)
{
    sward_rect cells = sward_rect_overlap(
        sward_rect_finer(sward_rect_at(page_x, page_z, 1, 1), SWARD_PAGE_SHIFT), window->cells);
    sward_page *page = page_at(window, page_x, page_z);
    if (sward_rect_is_empty(cells) ||
        (page->state == PAGE_FRESH && sward_rect_equals(page->cells, cells))) {
        return false;
    }
    sward_rect samples = sward_samples_under(&window->map->layout, cells);
    if (!sward_map_check_loaded(window->map, samples, NULL)) {
        return false;
    }
    empty_page(window, page);
    copy_samples(window, samples);

    sward_vec4 *records = sward_texture_change(&window->records, wrapped(&window->records, cells));
    SWARD_FOR_EACH_IN (cells, x, z) {
        sward_vec4 record = bound_cell(window, x, z);
        if (window->exclusions) {
            record.z = (float)sward_clearings_add(window->map->pool, &window->clearings,
                                                  window->exclusions, x, z, failure);
        }
        records[sward_rect_index(cells, window->records.width, x, z)] = record;
        ++window->cells_refreshed;
    }
    page->cells = cells;
    return true;
}

void sward_window_show_edits(sward_window *window, sward_error *failure)
{
    SWARD_FOR_EACH_IN (window->edited, x, z) {
        if (page_at(window, x, z)->state == PAGE_EDITED) {
            refresh_page(window, x, z, failure);
        }
    }
    window->edited = (sward_rect){0};
}

void sward_window_refresh_ring(sward_window *window, double deadline, sward_error *failure)
{
    SWARD_FOR_EACH_IN_RING (window->ring, x, z) {
        if (refresh_page(window, window->middle[0] + x, window->middle[1] + z, failure) &&
            sward_clock() > deadline) {
            return;
        }
    }
    ++window->ring;
}

sward_vec4 sward_window_record(const sward_window *window, int32_t cell_x, int32_t cell_z)
{
    if (!sward_rect_holds(window->cells, cell_x, cell_z)) {
        return (sward_vec4){0};
    }
    size_t row = (size_t)sward_grid_record(window->grid.z, cell_z);
    size_t column = (size_t)sward_grid_record(window->grid.x, cell_x);
    return ((const sward_vec4 *)window->records.texels)[row * window->records.width + column];
}
