#ifndef SWARD_RENDER_CANVAS_H
#define SWARD_RENDER_CANVAS_H

#include "render/renderer.h"
#include "render/scratch.h"
#include "render/tree_view.h"

// One more than can be in flight, so that the newest finished report is not being overwritten.
enum {
    SWARD_REPORT_SLOTS = SWARD_MAX_FRAMES_IN_FLIGHT + 1
};

// One layer of the view that was last prepared.
typedef struct sward_view_layer {
    sward_layer_kind kind;
    bool masked;
    uint32_t cell_reach;
    uint32_t root_groups;
    sward_gpu_range uniforms;
    const sward_gpu_object *textures[SWARD_TEXTURE_SLOT_COUNT];
    const sward_gpu_object *indices;
} sward_view_layer;

struct sward_canvas {
    sward_renderer *renderer;
    sward_quality quality;
    bool reversed_depth;
    float depth_step;
    sward_gpu_object *host_depth;  // NULL for none.
    sward_gpu_object *trail_image; // NULL for the world's.
    sward_map_area trail_area;
    sward_gpu_object *copy_host_depth;
    sward_gpu_object *tree_meshes;
    sward_gpu_object *impostors;
    sward_gpu_object *near_strips[SWARD_MASKINGS];
    sward_gpu_object *far_strips[SWARD_MASKINGS]; // Only in the compute tier.
    sward_gpu_object *models[SWARD_MASKINGS];
    sward_gpu_object *composite;
    uint32_t composite_passes;
    sward_scratch scratch;

    // What the last prepare left for the draw.
    uint64_t prepared_frame;
    uint32_t viewport_x, viewport_y;
    sward_gpu_range frame_uniforms;
    const sward_gpu_object *wind_noise;
    sward_tree_view trees;
    uint32_t layer_count;
    sward_view_layer layers[SWARD_LAYERS];

    sward_gpu_object *reports;
    uint64_t report_frames[SWARD_REPORT_SLOTS];
    bool report_is_empty[SWARD_REPORT_SLOTS];
    float report_tree_reaches[SWARD_REPORT_SLOTS];
    uint32_t newest_report;
};

sward_canvas *sward_canvas_create(sward_renderer *renderer, const sward_gpu_target *target,
                                  sward_error *error);

// pass_params.c: the uniforms for a view, whose scene params are already in `frame`.
void sward_complete_frame_params(const sward_canvas *canvas, const sward_view *view,
                                 sward_frame_params *frame);
sward_layer_pass_params sward_make_layer_pass_params(const sward_canvas *canvas,
                                                     const sward_view *view,
                                                     const sward_species_params *species);

// view_layers.c: lists the view's layers, and records the uploads that they need.
void sward_gather_layers(sward_canvas *canvas, const sward_view *view);

// frame.c
enum {
    SWARD_UNIFORM_FRAME,
    SWARD_UNIFORM_LAYER,
    SWARD_UNIFORM_PART
};
enum {
    SWARD_STORAGE_CONTROL,
    SWARD_STORAGE_WORK,
    SWARD_STORAGE_PLANTS,
    SWARD_STORAGE_SAMPLES
};

// The part of the work that a command is for.
typedef struct sward_pass_part {
    uint32_t layer;
    uint32_t band;
    uint32_t route;
    uint32_t blend_pass;
} sward_pass_part;

// Adds the bindings that every pass has.
void sward_bind_pass(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                     sward_gpu_bindings bindings, sward_pass_part part);
uint32_t sward_bin_rows(const sward_scratch *scratch, uint32_t band);

static inline bool sward_canvas_has_plants(const sward_canvas *canvas)
{
    return canvas->layer_count > 0 || canvas->trees.layer_count > 0;
}

// Both need plants.
void sward_record_prepare(const sward_canvas *canvas);
void sward_record_draw(const sward_canvas *canvas);

// grass_passes.c and tree_passes.c. A prepare needs at least one of its layers.
void sward_record_grass_prepare(const sward_canvas *canvas);
void sward_record_grass_draw(const sward_canvas *canvas);
void sward_record_tree_prepare(const sward_canvas *canvas);
void sward_record_tree_draw(const sward_canvas *canvas);

#endif
