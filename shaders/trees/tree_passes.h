// What the renderer and the passes for trees tell each other. Compiles as both C and GLSL.
//
// They share one work buffer of words. It holds the depth pyramid, the host's depth, and then for
// each species its counters and lists.
#ifndef SWARD_TREE_PASSES_H
#define SWARD_TREE_PASSES_H

#include "../passes.h"

#include <sward/shader/tree.h>

#define SWARD_WAVES 10u // Shells round the camera. Each is culled against all that lie inside it.

#define SWARD_TREE_GROUP 64      // Threads in a workgroup.
#define SWARD_TREE_INDEX_BITS 23 // Of a tree's place in the pool.

// The pool is made of pages: a block of leaves, and then their trees.
#define SWARD_RECORD_WORDS 6u
#define SWARD_PAGE_WORDS (SWARD_PAGE_LEAF_FLOATS + SWARD_PAGE_TREES * SWARD_RECORD_WORDS)

// The pyramid has the farthest nearness in each square of 4, 8, 16 and 32 pixels, a bin at a time.
#define SWARD_PYRAMID_SHIFT 2
#define SWARD_PYRAMID_LEVELS 4
#define SWARD_PYRAMID_BIN_WORDS 85u

// A page that is in view: its number in the pool, its trees, and its stand's cell from the
// origin's.
#define SWARD_LISTED_PAGE_WORDS 4u

// A list that is then dispatched has these words.
#define SWARD_QUEUE_ASKED 0u // Entries, which may be more than it holds.
#define SWARD_QUEUE_HELD 1u
#define SWARD_QUEUE_GROUPS 2u // The three of a sward_dispatch_command.
#define SWARD_QUEUE_WORDS 5u

// Each wave has five. All but the clusters' lists are used again by the next.
#define SWARD_LEAF_QUEUE 0u     // A leaf's place among the listed pages'.
#define SWARD_CLUSTER_QUEUE 1u  // A tree; then its LOD, its first and last wave, and its cluster.
#define SWARD_KEPT_QUEUE 2u     // A place among the clusters.
#define SWARD_TILE_QUEUE 3u     // That place above a face's; then a tile's column, row and height.
#define SWARD_IMPOSTOR_QUEUE 4u // A tree, under its number of threads plus this one's.
#define SWARD_QUEUES 5u

#define SWARD_QUEUE_ROWS                                                                           \
    4u // In the last two passes over faces, as an axis may hold only 65,535 groups.
#define SWARD_TILE_THREAD_SHIFT 4u // 2^this threads share a tile.

// After the queues, each LOD has the number of trees that are left to triangles, and their draw.
#define SWARD_DRAW_WORDS 6u
#define SWARD_FIRST_DRAW_WORD (SWARD_WAVES * SWARD_QUEUES * SWARD_QUEUE_WORDS)
#define SWARD_COUNTER_WORDS (SWARD_FIRST_DRAW_WORD + SWARD_UINT(SWARD_TREE_LODS) * SWARD_DRAW_WORDS)

// Places are words of the work buffer.
SWARD_STRUCT(sward_tree_pass_params)
{
    sward_tree_params model;
    uint32_t counters;
    uint32_t pages;
    uint32_t page_count;
    uint32_t leaves;
    uint32_t clusters; // A list for each wave.
    uint32_t cluster_capacity;
    uint32_t kept;
    uint32_t tiles;
    uint32_t tile_capacity;
    float tile_pixels; // About the most of a face that a tile is to hold.
    uint32_t impostors;
    uint32_t impostor_capacity;
    uint32_t draws; // A list for each LOD, with room for every tree of the pages.
    uint32_t occlusion;

    // Only these waves run the rasteriser's passes, as each pass costs some time even when empty.
    uint32_t last_mesh_wave;
    uint32_t first_impostor_wave;
};

SWARD_FUNCTION uint32_t sward_queue_word(uint32_t wave, uint32_t queue)
{
    return (wave * SWARD_QUEUES + queue) * SWARD_QUEUE_WORDS;
}

// m from the camera. A canopy closes within a few metres, so the near ones are thin.
SWARD_FUNCTION float sward_wave_start(uint32_t wave)
{
    float number = SWARD_FLOAT(wave);
    return wave < SWARD_WAVES
               ? number * (6.0f + number * number * (0.05f + 0.008f * number * number))
               : 3e38f;
}

SWARD_FUNCTION uint32_t sward_wave_at(float range)
{
    uint32_t wave = 0u;
    for (uint32_t later = 1u; later < SWARD_WAVES; ++later) {
        wave += SWARD_UINT(range >= sward_wave_start(later));
    }
    return wave;
}

#endif
