// How thickly each species grows over a cell, without placing a plant: for fuel, harvests and
// sight.
#ifndef SWARD_GRASS_FLORA_H
#define SWARD_GRASS_FLORA_H

#include "grass/layer.h"
#include "ground/exclusions.h"
#include "scars/scars.h"

enum {
    SWARD_METRES = 16 // Square metres in a cell.
};

// All that decides where grass grows. A species' map is at its number, after the heights.
typedef struct sward_flora {
    const sward_layer *layers;
    uint32_t layer_count;
    const sward_map *maps;
    const sward_exclusions *exclusions;
    const sward_texture *scatter_noise;
    const sward_scars *scars;
} sward_flora;

bool sward_flora_reads_map(const sward_flora *flora, uint32_t map);

// Fails with SWARD_ERROR_NOT_LOADED.
bool sward_flora_check_loaded(const sward_flora *flora, sward_rect cells, sward_error *error);

// One species in a cell, either on the ground or on a patch.
typedef struct sward_stratum {
    sward_species_id id;
    const sward_layer *layer;
    sward_species_params species;
    bool on_patch;
    float full_density;              // plants/m2 under a full map
    float leaf_area;                 // m2 of one plant, seen from the side
    float shortest, tallest;         // m, of its plants
    const sward_ground_point *roots; // In the middle of each square metre.
    float density[SWARD_MARKS];      // plants/m2
} sward_stratum;

typedef void sward_stratum_visitor(const sward_stratum *stratum, void *user);

#define SWARD_WHOLE_CELL sward_rect_at(0, 0, 4, 4)

// Visits those that grow in these square metres of the cell, which is loaded. The rest of the cell
// may read as bare.
void sward_flora_visit(const sward_flora *flora, int32_t cell_x, int32_t cell_z, sward_rect metres,
                       sward_stratum_visitor *visit, void *user);

// The square metre that one of a cell's squares lies in.
static inline size_t sward_metre_of(size_t square)
{
    return (square >> 6 << 2) | (square >> 2 & 3);
}

// Of the middle of one of a cell's square metres.
static inline void sward_metre_position(const int32_t cell[2], size_t metre, float y,
                                        double position[3])
{
    position[0] = sward_coordinate_of(cell[0], 0) + (double)(metre & 3) + 0.5;
    position[1] = y;
    position[2] = sward_coordinate_of(cell[1], 0) + (double)(metre >> 2) + 0.5;
}

// Of a plant that would be this many metres tall.
static inline sward_plant_state sward_state_of(sward_scar scar, float height)
{
    if (scar.fire_age >= 0.0f) {
        return scar.fire_age < SWARD_EMBER_TIME ? SWARD_PLANT_BURNING : SWARD_PLANT_BURNT;
    }
    if (sward_scarred_height(scar, height) == height) {
        return SWARD_PLANT_STANDING;
    }
    return scar.regrown <= scar.cut + 0.02f ? SWARD_PLANT_BURNT : SWARD_PLANT_CUT;
}

// The share of the plants that are taller than a height, and their mean when cut to it, in metres.
float sward_share_above(const sward_stratum *stratum, float height);
float sward_mean_height_below(const sward_stratum *stratum, float height);

#endif
