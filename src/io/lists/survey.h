// A CSV plant list between its reading and the settling of its places and sizes.
#ifndef SWARD_IO_LISTS_SURVEY_H
#define SWARD_IO_LISTS_SURVEY_H

#include "io/lists/owned_list.h"

// The pairs of columns that can place a row, the likeliest first.
typedef enum sward_pair {
    SWARD_X_AND_Z,
    SWARD_X_AND_Y,
    SWARD_GRID,
    SWARD_DEGREES,
    SWARD_PLOT,
    SWARD_PAIRS
} sward_pair;

typedef struct sward_survey {
    sward_owned_list *owner;
    const sward_list_options *options;

    // For each tree: its trunk's diameter if that is to size it, and then each pair that the file
    // has. NaN where missing.
    double *cells;
    uint32_t stride, capacity;
    uint32_t offsets[SWARD_PAIRS]; // In a tree's cells, or 0.
    sward_unit units[SWARD_PAIRS];
    bool has_sizes;
    sward_unit height_unit, diameter_unit;
} sward_survey;

// placing.c: chooses a pair, and gives each tree its X and Z, or NaN.
bool sward_place_survey(const sward_survey *survey, const sward_scene_ground *ground,
                        sward_error *error);

// sizing.c: brings the trees' heights to metres, or finds them from their diameters.
bool sward_size_survey(const sward_survey *survey, sward_error *error);

#endif
