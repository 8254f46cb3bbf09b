// The trees of one species in one tile, either all scattered or all planted, and their cluster
// tree.
//
// No edit moves any other tree. A felled one leaves a gap, and a planted one goes at the end and
// widens the nodes over it. An update later puts the stand in order again.
#ifndef SWARD_GROVES_STAND_H
#define SWARD_GROVES_STAND_H

#include "base/rect.h"
#include "forest/cluster_tree.h"
#include "groves/record.h"

enum {
    SWARD_STAND_SHIFT = 13,
    SWARD_STAND_TREES = 1 << SWARD_STAND_SHIFT, // At most. A crowded tile has several stands.
};

// Who stores what was felled and planted. Each must be handed every change, whatever the other
// took.
typedef enum sward_keeper {
    SWARD_KEEPER_NONE = 0,
    SWARD_KEEPER_GAME = 1,
    SWARD_KEEPER_FILE = 2,
    SWARD_ALL_KEEPERS = 3,
} sward_keeper;

typedef struct sward_stand_state sward_stand_state;

struct sward_stand_state {
    sward_stand_state *next; // In its bucket.
    sward_stand_state *next_unsettled;
    int32_t tile[2];
    bool planted;
    bool grown; // Its trees are all there, as the ground once was,
    bool due;   // and are to be grown or seated again.
    bool untidy;
    bool on_ground;  // Some planted tree of it is.
    uint32_t number; // Its slot in its grove.

    sward_tree_record *records;
    uint64_t *page_revisions;
    uint32_t count, capacity;
    uint32_t gaps;
    int32_t cell[2]; // Its origin.
    sward_bounds bounds;
    float least_size, greatest_size; // m along a tree's box
    uint64_t identity, revision;
    uint64_t *grove_revision; // That each new one is counted from.
    sward_cluster_tree tree;  // Its count is that of the records that it covers.

    float distance;        // m to the nearest observer that wants it, or INFINITY
    sward_rect watched;    // Cells whose chunks it waits for,
    uint32_t watched_maps; // of the heights and of this many species.
    uint8_t *felled;       // A bit for each point of the pattern, or NULL for none.
    uint32_t unsaved;      // A bit for each sward_keeper that lacks those.
    uint64_t stamp;        // The world's when they last changed.
};

void sward_stand_init(const sward_allocator *allocator, sward_stand_state *stand);

// Takes all its trees away, and frees their memory.
void sward_stand_empty(sward_stand_state *stand);

// Changes nothing on failure.
bool sward_stand_reserve(sward_stand_state *stand, uint32_t capacity, sward_error *error);

// Replaces its trees, which are in order, or on failure changes nothing.
bool sward_stand_fill(sward_stand_state *stand, const sward_tree_params *model,
                      const sward_tree_record *records, uint32_t count, uint32_t spare,
                      sward_error *error);

// Takes note of records that were written: those in the range, or those past the tree's count.
void sward_stand_cover(sward_stand_state *stand, const sward_tree_params *model, uint32_t first,
                       uint32_t end);

static inline void sward_stand_cover_new(sward_stand_state *stand, const sward_tree_params *model)
{
    sward_stand_cover(stand, model, stand->tree.count, stand->count);
}

void sward_stand_remove(sward_stand_state *stand, uint32_t place);

// In the stand's space.
sward_bounds sward_stand_box(const sward_stand_state *stand, const sward_tree_params *model,
                             sward_tree_record record);

size_t sward_stand_bytes(const sward_stand_state *stand);

#endif
