// One species of trees: its model, its stands by tile, and its trees by id.
#ifndef SWARD_GROVES_GROVE_H
#define SWARD_GROVES_GROVE_H

#include "groves/pattern.h"
#include "groves/stand.h"
#include "plants/species.h"
#include "plants/trees/kit.h"

enum {
    SWARD_PLANTED_CELL_SHIFT = 6, // Planted trees' tiles are 2^this cells a side.
    SWARD_TILE_BITS = 21,         // Of each axis in an id. Nothing is scattered farther out.
    SWARD_LEDGER_TREES = 4096,
    SWARD_GROUP_TREES = 64, // Planted trees share a stamp in groups of so many.
    SWARD_LEDGER_GROUPS = SWARD_LEDGER_TREES / SWARD_GROUP_TREES,
};

#define SWARD_NOWHERE UINT32_MAX

// Where a run of planted trees are: each one's stand above its place, or SWARD_NOWHERE.
typedef struct sward_ledger {
    uint32_t *places; // NULL once none is left.
    uint64_t *stamps; // Of each group, while it has places; 0 for part of the base world.
    uint64_t stamp;   // The newest of them, which then stands for all.
    uint32_t standing;
    uint32_t unsaved; // A bit for each sward_keeper.
} sward_ledger;

typedef struct sward_grove {
    sward_texture_store *store;
    uint64_t *stamp; // The world's count of changes.
    sward_species_id id;
    const sward_species *species;
    sward_tree_kit *kit;
    sward_tree_params params;
    sward_pattern pattern;
    float overhang; // m that a tree's box has ever reached past its tile

    sward_stand_state **stands; // With gaps.
    uint32_t stand_count, stand_capacity;
    uint64_t revision;  // The newest of any that it has had.
    uint32_t first_gap; // None lies before this.
    sward_stand_state **buckets;
    uint32_t bucket_count;        // 0 or a power of two
    sward_stand_state *unsettled; // Those with records that their trees do not cover yet.
    bool untidy;                  // Some stand may be.
    bool needs_plan;              // A stand has become due.

    sward_ledger *ledgers;
    uint32_t ledger_capacity;
    uint32_t planted; // Ever.
} sward_grove;

// NOLINTBEGIN(bugprone-macro-parentheses): stand is a name.
#define SWARD_FOR_EACH_STAND(grove, stand)                                                         \
    for (sward_stand_state **place = (grove)->stands, *stand = NULL;                               \
         place && place < (grove)->stands + (grove)->stand_count; ++place)                         \
        if ((stand = *place))
// NOLINTEND(bugprone-macro-parentheses)

static inline const sward_allocator *sward_grove_allocator(const sward_grove *grove)
{
    return &grove->store->allocator;
}

void sward_grove_destroy(sward_grove *grove, const sward_task_hook *hook);

// m
static inline double sward_tile_side(const sward_grove *grove, bool planted)
{
    return planted ? SWARD_CELL_SIZE * (1 << SWARD_PLANTED_CELL_SHIFT)
                   : (double)SWARD_TILE_SPACINGS * grove->species->desc.tree.spacing;
}

// Those that touch min <= (x, z) <= max.
sward_rect sward_tiles_over(const sward_grove *grove, bool planted, const double min[2],
                            const double max[2]);

// Steps through a tile's stands. Pass NULL for the first.
sward_stand_state *sward_grove_find(const sward_grove *grove, bool planted, int32_t x, int32_t z,
                                    const sward_stand_state *after);
sward_stand_state *sward_grove_add_stand(sward_grove *grove, bool planted, int32_t x, int32_t z,
                                         sward_error *error);

// It must watch nothing.
void sward_grove_drop_stand(sward_grove *grove, sward_stand_state *stand);

// Call when a stand's bounds may have grown.
void sward_grove_note_bounds(sward_grove *grove, const sward_stand_state *stand);

sward_tree sward_grove_tree(const sward_grove *grove, const sward_stand_state *stand,
                            uint32_t place);
size_t sward_grove_bytes(const sward_grove *grove);

// ids.c
typedef struct sward_tree_name {
    sward_species_id species;
    bool planted;
    int32_t tile[2]; // Of a scattered tree.
    uint64_t number; // Its count among the planted, or its point in the pattern.
} sward_tree_name;

sward_tree_id sward_id_of(sward_tree_name name);
sward_tree_name sward_name_of(sward_tree_id id);

// The stand that has the tree, or NULL.
sward_stand_state *sward_grove_locate(const sward_grove *grove, sward_tree_name name,
                                      uint32_t *place);
bool sward_refuse_tree(sward_tree_id id, sward_error *error);

static inline bool sward_is_felled(const sward_stand_state *stand, size_t point)
{
    return stand->felled && stand->felled[point / 8] >> point % 8 & 1;
}

#endif
