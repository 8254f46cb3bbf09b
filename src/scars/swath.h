// Which squares of 25 cm a swath takes.
#ifndef SWARD_SCARS_SWATH_H
#define SWARD_SCARS_SWATH_H

#include "base/rect.h"
#include "scars/scar_cell.h"

#include <sward/cutting.h>

// Any swath: a turned rectangle with a margin, less what an arc leaves out.
typedef struct sward_stencil {
    double centre[2];
    float way[2];  // Of its own Z axis.
    float half[2]; // m across and along
    float margin;  // m
    float hole;    // m
    float least_cosine;
    int64_t sure[2]; // A square that it takes however small it is.
    sward_rect cells;
} sward_stencil;

bool sward_make_stencil(const sward_swath *swath, sward_stencil *stencil, sward_error *error);

// 1 for each square that it takes. Returns false, perhaps with the mask unset, if it takes none.
bool sward_stencil_draw(const sward_stencil *stencil, int32_t cell_x, int32_t cell_z,
                        uint8_t mask[SWARD_MARKS]);

// Sets the masked squares to a room, in growth steps.
void sward_fill_masked(int16_t *restrict rooms, const uint8_t *restrict mask, int16_t room);

#endif
