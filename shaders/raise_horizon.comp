// A workgroup for each column of the horizon, and a thread for each ring. It finds the steepest ray
// that the probes up to there stop.
#version 450
#include "bindings.glsl"

#include "horizon.glsl"

layout(local_size_x = SWARD_HORIZON_RINGS) in;

const int WINDOW = 8; // Rings whose plants count together.

// One probe may have hit a lone tuft, so it gives at most this share of what stops a ray.
const float MOST_OF_ONE = 0.45;

// A ray that gets through to the sky shows far more than one that meets the ground, so it takes
// this many times the leaves.
const float AGAINST_SKY = 2.0;

const float GROUND_MARGIN = 2.0; // px by which a host's coarser terrain may be lower

shared float slopes[SWARD_HORIZON_RINGS];
shared uint first_gap;
shared uint skyline; // The bits of the ground's steepest slope, over the least.

float steepest_stopped(uint ring)
{
    screen window[WINDOW];
    vec2 bounds = vec2(1e9, -1e9);
    for (int i = 0; i < WINDOW; ++i) {
        window[i] = screen_at(gl_GlobalInvocationID.x - min(uint(i), ring));
        window[i].depth *= sward_budget_cover(control.report.budget_share);
        bounds = vec2(min(bounds.x, window[i].ground), max(bounds.y, window[i].top));
    }
    float stopped = LEAST_SLOPE;
    bounds = clamp(bounds, LEAST_SLOPE, -LEAST_SLOPE);
    while (bounds.y - bounds.x > max(0.25 * frame.camera_pixel_angle, 1e-4)) {
        float slope = 0.5 * (bounds.x + bounds.y);
        float opaque = frame.opaque_depth *
                       (slope - LEAST_SLOPE > uintBitsToFloat(skyline) ? AGAINST_SKY : 1.0);
        float depth = 0.0;
        for (int i = 0; i < WINDOW; ++i) {
            float down = sward_saturate((window[i].top - slope) /
                                        max(window[i].top - window[i].ground, 1e-7));
            depth += min(window[i].depth * down, MOST_OF_ONE * opaque);
        }
        stopped = depth >= opaque ? slope : stopped;
        bounds = depth >= opaque ? vec2(slope, bounds.y) : vec2(bounds.x, slope);
    }

    // Slopes are blended between rings, so this ring's own ground would hide the foot of a cliff.
    return max(stopped, window[1].ground - GROUND_MARGIN * frame.camera_pixel_angle);
}

void main()
{
    uint ring = gl_LocalInvocationIndex;
    if (ring == 0u) {
        first_gap = SWARD_HORIZON_RINGS;
        skyline = 0u;
    }
    barrier();
    screen own = screen_at(gl_GlobalInvocationID.x);
    if (own.depth == GAP) {
        atomicMin(first_gap, ring);
    } else {
        atomicMax(skyline, floatBitsToUint(max(own.ground - LEAST_SLOPE, 0.0)));
    }
    barrier();
    slopes[ring] = steepest_stopped(ring) - LEAST_SLOPE;
    barrier();

    // What is hidden stays hidden farther on.
    float slope = 0.0;
    for (uint nearer = 0u; nearer < min(ring + 1u, first_gap); ++nearer) {
        slope = max(slope, slopes[nearer]);
    }
    control.horizon[gl_GlobalInvocationID.x] = slope;
}
