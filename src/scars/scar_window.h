// The scars round one observer, as the texture that shader/scar.h describes. It has no memory until
// there is a scar in it.
#ifndef SWARD_SCARS_SCAR_WINDOW_H
#define SWARD_SCARS_SCAR_WINDOW_H

#include "base/atlas.h"
#include "scars/scars.h"

typedef struct sward_scar_window {
    sward_atlas atlas;
    sward_rect cells;
    int32_t table_shift;
    int64_t growth;  // The world's when every texel was last written.
    uint64_t logged; // How much of the log it has shown.
    bool failed;
} sward_scar_window;

// Holds what lies within `reach` metres along each axis, and shows every change.
void sward_scar_window_update(sward_scar_window *window, const sward_scars *scars,
                              const double centre[2], double reach, sward_error *failure);
void sward_scar_window_close(sward_scar_window *window, sward_pool *pool);

sward_scar_params sward_scar_window_params(const sward_scar_window *window,
                                           const sward_scars *scars, const double origin[3]);

#endif
