// What the renderer and the passes for trees tell each other. Compiles as both C and GLSL.
//
// They share one work buffer of words. It holds the depth pyramid, the host's depth, the view's
// species, and then counters and lists.
#ifndef SWARD_TREE_PASSES_H
#define SWARD_TREE_PASSES_H

#include "../passes.h"

#include <sward/shader/tree.h>

#define SWARD_WAVES 10u // Shells round the camera. Each is culled against all that lie inside it.

#define SWARD_TREE_GROUP 64      // Threads in a workgroup.
#define SWARD_TREE_INDEX_BITS 23 // Of a tree's place in the pool, or in the view.

// The pool is made of pages: a block of leaves, and then their trees.
#define SWARD_RECORD_WORDS 6u
#define SWARD_PAGE_WORDS (SWARD_PAGE_LEAF_FLOATS + SWARD_PAGE_TREES * SWARD_RECORD_WORDS)

// The pyramid has the farthest nearness in each square of 4, 8, 16 and 32 pixels, a bin at a time.
// Each bin ends with a flag for each finest square, which is set while it is stale.
#define SWARD_PYRAMID_SHIFT 2
#define SWARD_PYRAMID_LEVELS 4
#define SWARD_PYRAMID_BIN_WORDS 149u

// A page that is in view: its number in the pool, under its trees and then its species' place among
// the view's; and the X and Z of its stand's cell from the origin's, in halves. The passes know a
// tree by its place among the trees of these pages.
#define SWARD_LISTED_PAGE_WORDS 2u

// A model's impostor has this many strips in its set, each a column of pictures. A layer of colour
// is followed by one of normals.
#define SWARD_STRIP_PICTURES 32u
#define SWARD_MODEL_STRIPS 4u

// A species that is in view, in fours of words.
#define SWARD_SPECIES_FOURS 6u
SWARD_STRUCT(sward_listed_species)
{
    sward_tree_params model;
    uint32_t first_picture; // In its set's strips.
    uint32_t unused0;
    uint32_t unused1;
    uint32_t unused2;
};

// A list that is then dispatched has these words.
#define SWARD_QUEUE_ASKED 0u  // Entries, which may be more than it holds.
#define SWARD_QUEUE_END 1u    // The first entry that found no room, or all ones.
#define SWARD_QUEUE_GROUPS 2u // The three of a sward_dispatch_command.
#define SWARD_QUEUE_WORDS 5u

// Each wave has six. All but the clusters' lists are used again by the next.
#define SWARD_LEAF_QUEUE 0u     // A leaf's place among the listed pages'.
#define SWARD_CLUSTER_QUEUE 1u  // A posed tree, under its cluster's number.
#define SWARD_KEPT_QUEUE 2u     // The same.
#define SWARD_LEFT_QUEUE 3u     // The same, for those whose faces found no room.
#define SWARD_PATCH_QUEUE 4u    // A stored face, under the patch's height; then its first block.
#define SWARD_IMPOSTOR_QUEUE 5u // A tree, under its number of threads plus this one's.
#define SWARD_QUEUES 6u

// In the passes over faces and patches, as an axis may hold only 65,535 groups.
#define SWARD_QUEUE_ROWS 4u

#define SWARD_POSED_TREE_BITS 16
#define SWARD_POSED_TREE_FOURS 7u // See posed_trees.glsl.
#define SWARD_FACE_FOURS 7u       // See faces.glsl.

// Trees that are left to triangles: their number, their list's place, and their draw. Each species
// has one for each mesh, whose vertex offset is the species' place above this many bits.
#define SWARD_DRAW_TREES 0u
#define SWARD_DRAW_LIST 1u
#define SWARD_DRAW_COMMAND 2u
#define SWARD_DRAW_WORDS 7u
#define SWARD_VERTEX_BITS 22

// After the queues, each wave has these counts. Then come the number of posed trees, and the
// impostors' draw.
#define SWARD_STORED_FACES 0u
#define SWARD_SPARE_FACES 1u
#define SWARD_PATCH_DEMAND 2u // Of large faces, were none to grow.
#define SWARD_FACE_COUNTS 3u
#define SWARD_FACE_COUNTS_WORD (SWARD_WAVES * SWARD_QUEUES * SWARD_QUEUE_WORDS)
#define SWARD_POSED_COUNT_WORD (SWARD_FACE_COUNTS_WORD + SWARD_FACE_COUNTS * SWARD_WAVES)
#define SWARD_IMPOSTOR_DRAW_WORD (SWARD_POSED_COUNT_WORD + 1u)
#define SWARD_COUNTER_WORDS (SWARD_IMPOSTOR_DRAW_WORD + SWARD_DRAW_WORDS)

// For the species of one set of models. Places are words of the work buffer.
SWARD_STRUCT(sward_tree_pass_params)
{
    uint32_t unread; // See sward_frame_params.
    uint32_t occlusion;
    uint32_t species;
    uint32_t mesh_draws;
    uint32_t counters;
    uint32_t pages;
    uint32_t page_count;
    uint32_t leaves;

    uint32_t posed_trees;
    uint32_t posed_capacity;
    uint32_t clusters; // A list for each wave.
    uint32_t cluster_capacity;
    uint32_t kept;
    uint32_t left;
    uint32_t faces;
    uint32_t face_capacity;
    uint32_t spare_faces; // After those, for large ones only.
    uint32_t patches;
    uint32_t patch_capacity;
    uint32_t impostors;
    uint32_t impostor_capacity;

    uint32_t first_wave; // Of all sets.

    // Only these waves run the rasteriser's passes, as each pass costs some time even when empty.
    uint32_t last_mesh_wave;
    uint32_t first_impostor_wave;
};

SWARD_FUNCTION uint32_t sward_mesh_draw_word(uint32_t species, uint32_t lod)
{
    return (species * SWARD_UINT(SWARD_LODS) + lod) * SWARD_DRAW_WORDS;
}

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
