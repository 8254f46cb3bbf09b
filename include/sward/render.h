// The renderer. It records into the host's commands and never submits, waits or presents.
//
// Each frame: sward_renderer_begin_frame, then for each view sward_canvas_prepare outside the
// host's render pass and sward_canvas_draw inside it. Use a renderer and its canvases from one
// thread at a time. sward/vulkan.h and sward/opengl.h create them.
#ifndef SWARD_RENDER_H
#define SWARD_RENDER_H

#include "sward.h"

typedef struct sward_renderer sward_renderer;

// The pipelines and scratch memory for one view at a time into one kind of target.
typedef struct sward_canvas sward_canvas;

// The host's command buffer. See sward_vulkan_commands. With OpenGL, pass NULL.
typedef struct sward_commands sward_commands;

typedef enum sward_tier {
    SWARD_TIER_BEST,     // The first of these that the device offers.
    SWARD_TIER_RASTER,   // Thin blades are rasterised in compute, at four samples a pixel.
    SWARD_TIER_COMPUTE,  // All blades are triangles, as smooth as the target's MSAA makes them.
    SWARD_TIER_PORTABLE, // The same triangles, with cells and trees culled on the CPU.
} sward_tier;

SWARD_API const char *sward_tier_name(sward_tier tier);

#define SWARD_MAX_FRAMES_IN_FLIGHT 8

typedef struct sward_renderer_desc {
    sward_tier tier;           // Default SWARD_TIER_BEST.
    uint32_t frames_in_flight; // 1..SWARD_MAX_FRAMES_IN_FLIGHT. Default 2.
    sward_allocator allocator;
} sward_renderer_desc;

SWARD_API sward_renderer_desc sward_default_renderer_desc(void);

// The GPU must have finished, and the canvases be gone. Accepts NULL.
SWARD_API void sward_renderer_destroy(sward_renderer *renderer);

// The world must then stay as it is until the frame's last draw is recorded. The GPU must have
// finished the frame begun `frames_in_flight` calls ago.
// Submit the commands once, in the order they were recorded, even if a later call fails.
SWARD_API bool sward_renderer_begin_frame(sward_renderer *renderer, sward_commands *commands,
                                          sward_error *error);

// Optional: says that the GPU has finished every frame so far, so that statistics catch up.
SWARD_API void sward_renderer_notify_idle(sward_renderer *renderer);

// What a canvas writes besides depth. All but the first are drawn by the portable tier.
typedef enum sward_pass {
    SWARD_PASS_LIT,
    SWARD_PASS_DEPTH, // Nothing.

    // Location 0 is linear albedo and translucency; 1 is half the normal plus a half, and
    // roughness. It takes one sample, as do the next two.
    SWARD_PASS_GBUFFER,
    SWARD_PASS_MOTION, // Two floats: see `motion` in sward/pass/fragment.glsl.
    SWARD_PASS_IDS,    // Two unsigned words: see `id` there.
    SWARD_PASS_OWN,    // What your function makes of that struct.
} sward_pass;

typedef struct sward_canvas_desc {
    sward_pass pass; // Default SWARD_PASS_LIT.

    // m by which your own ground may differ from the world's, for culling; 0..10,000. With any,
    // grass has no occlusion. Default 0.
    float ground_margin;
} sward_canvas_desc;

// Images of the host's that a canvas can read. All are optional. Lend them before a prepare.
typedef enum sward_loan {
    // Depth like the target's, which holds each prepared view's own. It lets your terrain and
    // buildings hide trees, which makes a forest much faster. The portable tier does not read it.
    SWARD_LOAN_OCCLUDERS,

    // In its place, when that depth already has all your opaque geometry. The raster tier then
    // writes a pixel of a target with one or four samples at a time, which is faster. Opaque things
    // that you draw later are still hidden by plants, but with no anti-aliasing between them.
    SWARD_LOAN_OPAQUE,

    // Takes the place of sward_world_set_trail_image, for trails that you draw on the GPU; queries
    // do not see them. Linear UNORM or float. See sward_canvas_set_trail_area.
    SWARD_LOAN_TRAILS,
    SWARD_LOAN_SHADOWS, // Depth from the sun, with one sample. See sward_canvas_set_cascades.
    SWARD_LOAN_COUNT
} sward_loan;

SWARD_API bool sward_canvas_set_trail_area(sward_canvas *canvas, sward_map_area area,
                                           sward_error *error);

#define SWARD_MAX_SHADOW_CASCADES 4

typedef struct sward_cascades {
    // Those that the shadow map was drawn with, each at its own viewport, the finest first. Their
    // LOD eyes are not read.
    sward_view views[SWARD_MAX_SHADOW_CASCADES];
    uint32_t count;
    bool reversed_depth; // Depth 1 is nearest to the sun.
    float offset;        // m toward the sun from which plants look for shadows, 0..100. Default 0.
} sward_cascades;

// They hold for each later prepare.
SWARD_API bool sward_canvas_set_cascades(sward_canvas *canvas, const sward_cascades *cascades,
                                         sward_error *error);

// Trades speed for detail. Sizes are in pixels, so they follow resolution and zoom.
typedef struct sward_quality {
    // Blades narrower than this thin out and widen, 0..8 px. 0 keeps them all. Default 1.
    float thinning_width;
    // The tallest blade gets a segment for each such length, up to five; 0..1000 px. 0 always gives
    // five. Default 10.
    float segment_length;
    // How far the shading of sub-pixel blades is drawn toward its mean, 0..1. Default 1.
    float shading_filter;
    // Wider blades than this are triangles in the raster tier, and lit by the pixel in the portable
    // one; 0..32 px. Default 12.
    float triangle_width;
    // Grass is cut off where nearer grass should let less than this share of light through, 0..0.3.
    // With 0 only the ground hides it. The portable tier draws it all. Default 0.12.
    float see_through;
    // Trees that a view may have to cull, 65,536..4,000,000; each can take 50 bytes of GPU memory.
    // Past that, the farthest are dropped. Default 2,000,000.
    uint32_t max_trees;
    // For labels: no plant is thinned, widened, faded, filtered or given a LOD. Default false.
    bool exact;
    // Turning this off changes only the time taken. Default true.
    bool frustum_culling;
    // Of trees, by your depth and by what the rasteriser has drawn; of grass, by nearer grass and
    // by the world's ground. Turn it off if you do not draw that ground. Default true.
    bool occlusion;
} sward_quality;

SWARD_API sward_quality sward_default_quality(void);
SWARD_API bool sward_canvas_set_quality(sward_canvas *canvas, const sward_quality *quality,
                                        sward_error *error);

// For looking into what a canvas does. All 0, the default, draws as usual.
typedef struct sward_debug {
    // Tints plants by their LOD, from the finest: red, yellow, green, blue, and then violet for an
    // impostor or a blade of one segment.
    bool lod_colors;

    // Culls and chooses detail as for `frozen`, whatever view is drawn, and with no occlusion.
    bool is_frozen;
    sward_view frozen;
} sward_debug;

// It holds for each later prepare.
SWARD_API bool sward_canvas_set_debug(sward_canvas *canvas, const sward_debug *debug,
                                      sward_error *error);

// Uploads what changed round the view's observer, then culls, grows and rasterises its plants.
// Allocates when the view's size changes, a texture is new, or it has more trees than before.
SWARD_API bool sward_canvas_prepare(sward_canvas *canvas, sward_commands *commands,
                                    const sward_view *view, const sward_light *light,
                                    sward_error *error);

// Draws what this frame's last prepare made, testing and writing depth. On a target with fewer than
// four samples the raster tier blends its edges, so draw the sky and opaque geometry first.
SWARD_API bool sward_canvas_draw(sward_canvas *canvas, sward_commands *commands,
                                 sward_error *error);

typedef struct sward_stats {
    sward_tier tier;
    uint64_t gpu_bytes; // The canvas's own GPU memory; the maps and trees belong to the renderer.

    // The rest describe the newest frame that the GPU is known to have finished. The portable tier
    // counts the plants that it sent, of which the GPU drops some.
    uint64_t frame;              // Counted from 1; 0 if none has finished.
    uint64_t grass_drawn;        // Plants that passed thinning and culling.
    uint64_t grass_as_triangles; // Those of them that went to the triangle hardware.
    float budget_share;          // Below 1, the share kept so as to fit the buffers.
    uint64_t trees_drawn;        // Those that passed culling,
    uint64_t trees_by_lod[SWARD_MODEL_LODS + 1]; // by the finer of their LODs.
    uint64_t trees_as_triangles;
    float tree_reach; // m past which trees were dropped to fit max_trees; otherwise INFINITY
} sward_stats;

// Never waits.
SWARD_API sward_stats sward_canvas_stats(const sward_canvas *canvas);

// Safe while frames are in flight. Accepts NULL.
SWARD_API void sward_canvas_destroy(sward_canvas *canvas);

#endif
