// The world's exclusion shapes, and what they leave of each cell.
#ifndef SWARD_GROUND_EXCLUSIONS_H
#define SWARD_GROUND_EXCLUSIONS_H

#include "ground/map.h"
#include "ground/outline.h"

#include <sward/exclusion.h>

enum {
    SWARD_EXCLUSION_BUCKETS = 8192,
    SWARD_EXCLUSION_LEVELS = 20,
};

typedef struct sward_exclusion_piece sward_exclusion_piece;

typedef struct sward_exclusion_slot {
    sward_exclusion_piece *pieces; // NULL while free.
    uint32_t generation;
    uint32_t next_free;
} sward_exclusion_slot;

// A loose grid for each size of shape, all hashed into one table.
typedef struct sward_exclusions {
    const sward_allocator *allocator;
    sward_exclusion_slot *slots;
    uint32_t slot_count;
    uint32_t slot_capacity;
    uint32_t first_free; // A slot's number, from 1; 0 for none.
    uint32_t level_counts[SWARD_EXCLUSION_LEVELS];
    sward_exclusion_piece *buckets[SWARD_EXCLUSION_BUCKETS];
} sward_exclusions;

// Both tell the listeners of the ground's map which cells changed.
sward_exclusion_id sward_exclusions_add(sward_exclusions *exclusions, const sward_shape *shape,
                                        const sward_map *ground, sward_error *error);
bool sward_exclusions_remove(sward_exclusions *exclusions, sward_exclusion_id id,
                             const sward_map *ground, sward_error *error);
void sward_exclusions_destroy(sward_exclusions *exclusions);

typedef enum sward_clearance {
    SWARD_CELL_OPEN,
    SWARD_CELL_PARTLY_CLEARED,
    SWARD_CELL_CLEARED,
} sward_clearance;

// Fills the tile unless the cell is open.
sward_clearance sward_exclusions_draw(const sward_exclusions *exclusions, int32_t cell_x,
                                      int32_t cell_z, sward_clearing *tile);

#endif
