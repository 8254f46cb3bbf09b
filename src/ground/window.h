// The cells of one map round one observer, as wrap-around textures. It is refreshed in pages of
// cells, from the middle outward, and only where it moved or the map changed.
#ifndef SWARD_GROUND_WINDOW_H
#define SWARD_GROUND_WINDOW_H

#include "ground/clearings.h"

enum {
    SWARD_PAGE_SHIFT = 2 // A page is 2^this cells a side.
};

typedef struct sward_page sward_page;

typedef struct sward_window {
    sward_map_listener listener;
    sward_map *map;                     // NULL while closed.
    const sward_exclusions *exclusions; // Only for heights.
    sward_texture samples;
    sward_texture records;
    sward_atlas clearings;
    sward_page *pages;
    int32_t page_counts[2];

    sward_rect cells;
    sward_grid grid;
    int32_t middle[2]; // page
    int32_t ring;      // The first round the middle that may have a page to refresh,
    int32_t rings;     // and one past the last.
    sward_rect edited; // Pages, some of which must be refreshed whatever the budget.
    uint64_t cells_refreshed;
} sward_window;

// NULL for a listener of another kind.
sward_window *sward_window_of(sward_map_listener *listener);

// Makes room for any cells within `reach` metres of one place, rounded out to pages.
bool sward_window_open(sward_window *window, sward_map *map, const sward_exclusions *exclusions,
                       double reach, sward_error *error);

// Accepts one that is closed.
void sward_window_close(sward_window *window);

void sward_window_aim(sward_window *window, sward_rect cells, const double centre[2]);

static inline bool sward_window_is_due(const sward_window *window)
{
    return window->ring < window->rings;
}

// Both keep their first failure. The second ends at the deadline, after at least one page.
void sward_window_show_edits(sward_window *window, sward_error *failure);
void sward_window_refresh_ring(sward_window *window, double deadline, sward_error *failure);

// The cell's texel among the records; all 0 outside the window.
sward_vec4 sward_window_record(const sward_window *window, int32_t cell_x, int32_t cell_z);

#endif
