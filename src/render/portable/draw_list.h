// The portable tier: the CPU lists cells and trees, and the vertex shader makes each plant.
#ifndef SWARD_RENDER_PORTABLE_DRAW_LIST_H
#define SWARD_RENDER_PORTABLE_DRAW_LIST_H

#include "gpu/gpu.h"

#include <sward/pass/params.h>

// See SWARD_DRAW_ENTRIES.
typedef struct sward_entry {
    uint32_t words[2];
} sward_entry;

// Entries that are drawn alike.
typedef struct sward_bin {
    sward_entry *entries;
    uint32_t count, capacity;
} sward_bin;

enum {
    // One for each LOD. Or one for blades that are wide enough to light by the pixel, and then one
    // for each number of segments, the most first.
    SWARD_BINS = 1 + SWARD_MAX_SEGMENTS
};

typedef struct sward_draw {
    const sward_gpu_object *pipeline;
    sward_gpu_bindings bindings;
    sward_gpu_indices indices;
    uint32_t first_index, index_count; // Of one instance,
    uint32_t entries_each;             // which takes this many entries.
    uint32_t order;                    // Lower ones are nearer, and drawn first.
    sward_part_params part;
} sward_draw;

typedef struct sward_draw_list {
    sward_bin bins[SWARD_BINS];
    sward_draw *draws;
    uint32_t count, capacity;
    sward_stats stats; // Only its counts and share.
} sward_draw_list;

void sward_bin_add(sward_gpu *gpu, sward_bin *bin, uint32_t first_word, uint32_t second_word);

// Uploads the bin's entries, as many draws like this one as they need, and empties it.
void sward_draw_list_add(sward_gpu *gpu, sward_draw_list *list, sward_draw draw, sward_bin *bin);
void sward_draw_list_record(const sward_canvas *canvas);
void sward_draw_list_release(const sward_gpu *gpu, const sward_draw_list *list);

// grass.c and trees.c. They take the view's layers, and its stands, as the canvas has gathered
// them.
void sward_list_grass(sward_canvas *canvas, const sward_view *view,
                      const sward_scene_params *scene);
void sward_list_trees(sward_canvas *canvas, const sward_view *view,
                      const sward_view_params *params);

#endif
