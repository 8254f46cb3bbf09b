#ifndef SWARD_RENDER_CANVAS_H
#define SWARD_RENDER_CANVAS_H

#include "render/pipelines.h"
#include "render/portable/draw_list.h"
#include "render/renderer.h"
#include "render/scratch.h"
#include "render/tree_view.h"

// One more than can be in flight, so that the newest finished report is not being overwritten.
enum {
    SWARD_REPORT_SLOTS = SWARD_MAX_FRAMES_IN_FLIGHT + 1
};

// One layer of the view that was last prepared.
typedef struct sward_view_layer {
    sward_species_id species;
    uint32_t kind;
    bool masked;
    sward_layer_pass_params params;
    sward_gpu_range uniforms;
    const sward_gpu_object *textures[SWARD_TEXTURE_SLOT_COUNT];
    sward_gpu_indices indices;
} sward_view_layer;

// What motion is measured from.
typedef struct sward_history {
    bool is_kept;
    uint64_t prepares;
    sward_scene_params scene;
    double origin[3];
    float jitter[2];
    sward_texture_copy trails[2]; // Prepares take turns with them.
} sward_history;

// What the CPU knows of a frame, beside what the GPU reports.
typedef struct sward_frame_note {
    bool has_report;
    sward_stats stats;
} sward_frame_note;

struct sward_canvas {
    sward_renderer *renderer;
    sward_tier tier;
    sward_quality quality;
    sward_debug debug;
    float ground_margin;
    sward_gpu_target *target;
    sward_pipelines pipelines;
    sward_gpu_object *loans[SWARD_LOAN_COUNT];
    bool has_all_opaque; // Among the occluders, whose place that loan takes.
    sward_map_area trail_area;
    sward_cascades cascades;
    sward_history history;
    sward_scratch scratch;

    // What the last prepare left for the draw.
    uint64_t prepared_frame;
    bool is_merged;
    bool has_horizon;
    uint32_t viewport_x, viewport_y;
    sward_gpu_range frame_uniforms;
    const sward_gpu_object *wind_noise;
    sward_tree_view trees;
    sward_draw_list list;
    uint32_t layer_count;
    sward_view_layer layers[SWARD_LAYERS];

    sward_gpu_object *reports;
    sward_frame_note notes[SWARD_REPORT_SLOTS];
    uint32_t newest_report;
};

static inline const sward_view *sward_culling_view(const sward_canvas *canvas,
                                                   const sward_view *view)
{
    return canvas->debug.is_frozen ? &canvas->debug.frozen : view;
}

// The plan's target is of that many bytes, and is copied.
sward_canvas *sward_canvas_create(sward_renderer *renderer, const sward_canvas_plan *plan,
                                  size_t target_size, sward_error *error);

// Both fail if the renderer is of another API.
bool sward_check_api(const sward_renderer *renderer, sward_gpu_kind kind, sward_error *error);
bool sward_check_loan(const sward_canvas *canvas, sward_gpu_kind kind, sward_loan loan,
                      sward_error *error);

// Takes the image, which may be NULL.
bool sward_canvas_borrow(sward_canvas *canvas, sward_loan loan, sward_gpu_object *image,
                         sward_error *error);

// stats.c
void sward_record_report(sward_canvas *canvas);

// frame_params.c: all but what depends on the view's layers and buffers, and on the last prepare.
bool sward_make_frame_params(const sward_canvas *canvas, const sward_view *view,
                             const sward_light *light, sward_frame_params *frame,
                             sward_error *error);

// horizon.c: leaves the frame's as it is, all 0, for a view that can have none.
void sward_aim_horizon(const sward_canvas *canvas, const sward_view *view,
                       sward_frame_params *frame);

// layer_params.c
sward_layer_pass_params sward_make_layer_pass_params(const sward_canvas *canvas,
                                                     const sward_view *view,
                                                     const sward_species_params *species);

// history.c: fills in the last prepare's part of the frame, and keeps this one's. Returns that
// one's trails, or NULL if the canvas has no use for motion.
const sward_gpu_object *sward_recall(sward_canvas *canvas, const sward_view *view,
                                     sward_frame_params *frame);

// view_layers.c: lists the view's layers, and records the uploads that they need.
void sward_gather_layers(sward_canvas *canvas, const sward_view *view,
                         const sward_gpu_object *previous_trails);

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
    uint32_t band;
    uint32_t route;
    uint32_t blend_pass;
} sward_pass_part;

// Adds the bindings that every pass has. The second also adds those of the compute tiers.
void sward_bind_frame(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                      sward_gpu_bindings bindings);
void sward_bind_pass(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                     sward_gpu_bindings bindings, sward_pass_part part);

// The compute passes of one prepare, and what the last of them had bound.
typedef struct sward_pass_chain {
    const sward_canvas *canvas;
    sward_gpu *gpu;
    sward_gpu_bindings bindings;
    sward_pass_part part;
} sward_pass_chain;

// Each works in the buffers that the one before did, and so waits for it.
void sward_begin_pass(sward_pass_chain *chain, const sward_gpu_object *pipeline,
                      sward_gpu_bindings bindings, sward_pass_part part);
uint32_t sward_bin_rows(const sward_scratch *scratch, uint32_t band);

static inline bool sward_canvas_runs_compute(const sward_canvas *canvas)
{
    return canvas->tier != SWARD_TIER_PORTABLE &&
           (canvas->layer_count > 0 || canvas->trees.layer_count > 0);
}

// Both need the canvas to run compute.
void sward_record_prepare(const sward_canvas *canvas);
void sward_record_draw(const sward_canvas *canvas);

// grass_passes.c and tree_passes.c. A prepare needs at least one of its layers.
void sward_record_grass_prepare(sward_pass_chain *chain);
void sward_record_grass_draw(const sward_canvas *canvas);
void sward_record_tree_prepare(sward_pass_chain *chain);
void sward_record_tree_draw(const sward_canvas *canvas);

#endif
