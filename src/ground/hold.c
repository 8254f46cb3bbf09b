#include "ground/hold.h"

#include "ground/edit.h"

// The chunk under the centre, and enough rings round it to reach that far from anywhere in it.
static sward_rect chunks_round(const sward_map *map, const double centre[2], double reach)
{
    const sward_map_desc *desc = &map->layout.desc;
    const double edge = 2.0 * SWARD_MAX_MAP_REACH / desc->chunk_side;
    sward_rect chunks;
    for (int axis = 0; axis < 2; ++axis) {
        double size = desc->chunk_side * desc->spacing[axis];
        double middle = floor((centre[axis] - desc->origin[axis]) / size);
        chunks.low[axis] = (int32_t)fmin(fmax(middle - ceil(reach / size), -edge), edge);
        chunks.high[axis] = (int32_t)fmin(fmax(middle + ceil(reach / size) + 1.0, -edge), edge);
    }
    return sward_rect_overlap(chunks, sward_map_chunks_over(map, map->layout.samples));
}

// Drops the outer cells that would read past the samples.
static sward_rect cells_served_by(const sward_layout *layout, sward_rect samples, sward_rect cells)
{
    for (int axis = 0; axis < 2; ++axis) {
        while (!sward_rect_is_empty(cells) &&
               sward_samples_under(layout, cells).low[axis] < samples.low[axis]) {
            ++cells.low[axis];
        }
        while (!sward_rect_is_empty(cells) &&
               sward_samples_under(layout, cells).high[axis] > samples.high[axis]) {
            --cells.high[axis];
        }
    }
    return sward_rect_overlap(cells, layout->cells);
}

static bool open_window(sward_hold *hold, const sward_exclusions *exclusions, double reach,
                        sward_error *error)
{
    bool was_open = hold->window.map;
    sward_window_close(&hold->window);
    if (!sward_window_open(&hold->window, hold->map, exclusions, reach, error)) {
        return false;
    }
    sward_window_aim(&hold->window, hold->cells, hold->centre);

    // Grass that was showing must not blink because a radius changed.
    if (was_open) {
        hold->window.listener.changed(&hold->window.listener, hold->cells, SWARD_MAP_EDITED);
    }
    return true;
}

bool sward_hold_follow(sward_hold *hold, sward_map *map, const sward_exclusions *exclusions,
                       const sward_observer_desc *observer, double radius, sward_error *error)
{
    const sward_layout *layout = &map->layout;
    const double here[] = {observer->position[0], observer->position[2]};
    const double moved[] = {here[0] - hold->centre[0], here[1] - hold->centre[1]};
    const double slack = observer->refresh_distance;
    sward_rect needed = sward_rect_overlap(sward_cells_round(here, radius), layout->cells);
    bool fits = hold->map && hold->radius == radius && (hold->window.map || !observer->draws);
    if (fits && moved[0] * moved[0] + moved[1] * moved[1] <= slack * slack &&
        sward_rect_covers(hold->cells, needed)) {
        return true;
    }

    sward_rect pages =
        sward_rect_coarser(sward_cells_round(here, radius + slack), SWARD_PAGE_SHIFT);
    sward_rect cells = sward_rect_overlap(sward_rect_finer(pages, SWARD_PAGE_SHIFT), layout->cells);
    sward_rect chunks = {0};
    if (sward_map_provider(map)->load) {
        chunks = sward_rect_union(chunks_round(map, here, radius + slack),
                                  sward_map_chunks_over(map, sward_samples_under(layout, needed)));
        cells = cells_served_by(layout, sward_rect_finer(chunks, map->blank.shift), cells);
        if (!sward_check_span(sward_samples_under(layout, cells), "an observer's window", error) ||
            !sward_map_watch(map, chunks, here, error)) {
            return false;
        }
        sward_map_unwatch(map, hold->chunks);
    }
    hold->map = map;
    hold->centre[0] = here[0];
    hold->centre[1] = here[1];
    hold->radius = radius;
    hold->chunks = chunks;
    hold->cells = cells;
    if (observer->draws && fits) {
        sward_window_aim(&hold->window, cells, here);
    }
    return !observer->draws || fits || open_window(hold, exclusions, radius + slack, error);
}

void sward_hold_release(sward_hold *hold)
{
    if (hold->map) {
        sward_window_close(&hold->window);
        sward_map_unwatch(hold->map, hold->chunks);
        hold->map = NULL;
        hold->chunks = (sward_rect){0};
    }
}
