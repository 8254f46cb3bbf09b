// Aims the horizon of shaders/horizon.glsl at a view.
#include "render/canvas.h"

// Columns reach at most this far to a side for each metre ahead.
static const float widest = 2.0f;

// A camera that looks down more steeply than this sees little behind anything.
static const float least_level = 0.5f;

void sward_aim_horizon(const sward_canvas *canvas, const sward_view *view,
                       sward_frame_params *frame)
{
    const sward_quality *quality = &canvas->quality;
    const float *axes = view->view_from_world;
    const float *projection = view->clip_from_view;
    const float level = hypotf(axes[2], axes[10]);
    if (!quality->occlusion || canvas->debug.is_frozen || canvas->ground_margin > 0.0f ||
        projection[11] == 0.0f || level < least_level) {
        return;
    }
    const float way = copysignf(1.0f / level, projection[11]);
    const float ahead[] = {axes[2] * way, axes[10] * way};

    // The corners' lines of sight, from the view's axes to the heading's.
    float sides[] = {widest, -widest};
    for (size_t corner = 0; corner < 4; ++corner) {
        const float z = 1.0f / projection[11];
        const float x = ((corner & 1 ? 1.0f : -1.0f) - projection[8] * z) / projection[0];
        const float y = ((corner & 2 ? 1.0f : -1.0f) - projection[9] * z) / projection[5];
        const float flat[] = {axes[0] * x + axes[1] * y + axes[2] * z,
                              axes[8] * x + axes[9] * y + axes[10] * z};
        const float aside = (ahead[0] * flat[1] - ahead[1] * flat[0]) /
                            fmaxf(ahead[0] * flat[0] + ahead[1] * flat[1], 1e-6f);
        sides[0] = fminf(sides[0], fmaxf(aside, -widest));
        sides[1] = fmaxf(sides[1], fminf(aside, widest));
    }

    // Cells at the edges stick out of the view.
    const float margin = 0.1f * (sides[1] - sides[0]) + 1e-4f;
    frame->horizon_axes =
        (sward_vec4){ahead[0], ahead[1], sides[0] - margin,
                     (SWARD_HORIZON_COLUMNS - 1) / (sides[1] - sides[0] + 2.0f * margin)};
    frame->opaque_depth =
        quality->exact || quality->see_through == 0.0f ? 1e30f : -logf(quality->see_through);
}
