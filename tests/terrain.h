// A host's own endless terrain, served through providers, with switches for all that can go wrong.
#ifndef TESTS_TERRAIN_H
#define TESTS_TERRAIN_H

#include "support.h"

#include <stdatomic.h>

enum {
    TERRAIN_LOG = 4096,
    TERRAIN_STORE = 256
};

typedef struct stored_chunk {
    int32_t place[2];
    void *bytes;
    size_t size;
} stored_chunk;

typedef struct test_terrain {
    sward_map_desc desc;
    uint32_t tile_side; // Samples from one tile to the next. Each also has its neighbour's first.
    float lift;         // m added to every height

    sward_answer answer; // To every load.
    bool store_fails;

    atomic_int loads;
    int32_t load_log[TERRAIN_LOG][2];
    int cancels;
    int stores;
    stored_chunk stored[TERRAIN_STORE]; // Not for use with threads.
} test_terrain;

// Chunks of 64 samples, from tiles of 37.
void terrain_init(test_terrain *terrain, sward_map_id map);
void terrain_attach(test_terrain *terrain, sward_world *world, sward_map_id map);
void terrain_free(test_terrain *terrain);

// What it has at a sample: rough hills with a hole here and there, and patchy density.
float terrain_height(int64_t column, int64_t row);
uint8_t terrain_density(int64_t column, int64_t row);

#endif
