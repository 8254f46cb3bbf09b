// An instance's key is where its centre lies on the forest's two longest axes. keys.c is compiled
// once for each instruction set.
#ifndef SWARD_FOREST_KEYS_H
#define SWARD_FOREST_KEYS_H

#include "base/sort.h"
#include "forest/hilbert.h"

#include <sward/cluster_tree.h>

enum {
    SWARD_KEY_BATCH = 64
};

typedef struct sward_key_frame {
    size_t axes[2];
    float low[2]; // Of twice a centre.
    float scale;
} sward_key_frame;

typedef struct sward_key_batch {
    sward_keyed items[SWARD_KEY_BATCH]; // Each with its box's number.
    uint32_t cells[SWARD_KEY_BATCH];
} sward_key_batch;

// Reads a whole batch of boxes and one float more. Returns whether they are all sound.
typedef bool sward_key_maker(const sward_key_frame *frame, const sward_key_grid *grid,
                             const sward_bounds *boxes, uint32_t first_number,
                             sward_key_batch *batch);
sward_key_maker sward_make_keys_plain, sward_make_keys_avx2;

#endif
