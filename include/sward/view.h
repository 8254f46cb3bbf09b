// Views and light. Both are plain values: build them each frame, as many as you like.
#ifndef SWARD_VIEW_H
#define SWARD_VIEW_H

#include "base.h"

// The eye that decides detail. To it a pixel at distance d covers pixel_size + pixel_angle * d.
typedef struct sward_lod_eye {
    double position[3]; // m
    float pixel_angle;  // m per m; 0 for an orthographic view
    float pixel_size;   // m; 0 for a perspective view
} sward_lod_eye;

// Matrices are column-major. In clip space Y is -1 at the target's first row, and depth runs from 0
// to 1, either way round. Any perspective or orthographic projection will do.
typedef struct sward_view {
    double origin[3];          // m, the point that view_from_world takes as zero; keep it near
    float view_from_world[16]; // Rotation and translation.
    float clip_from_view[16];
    uint32_t x, y;              // px, the viewport's first column and row in the target
    uint32_t width, height;     // px, 1..SWARD_MAX_IMAGE_SIDE
    sward_lod_eye lod;          // Give two views the same one and they draw the same plants.
    bool for_shadows;           // Trees take a cheaper LOD. Give it the camera's LOD eye.
    uint8_t hidden_species[32]; // A bit for each that is left out: see sward_view_hide.

    // For temporal anti-aliasing. Each default is 0.
    float jitter[2];       // px by which clip_from_view already shifts the picture, -16..16
    uint32_t dither_phase; // Count frames with it, and cross-fades dither differently in each.
    float mip_bias;        // -16..16
} sward_view;

// Leaves a species out of the view.
static inline void sward_view_hide(sward_view *view, sward_species_id species)
{
    view->hidden_species[(uint8_t)species.number / 8] |= (uint8_t)(1 << species.number % 8);
}

static inline bool sward_view_shows(const sward_view *view, sward_species_id species)
{
    return !(view->hidden_species[(uint8_t)species.number / 8] >> species.number % 8 & 1);
}

// The LOD eye of the view's own camera, worked out from its other fields.
SWARD_API sward_lod_eye sward_view_lod_eye(const sward_view *view);

// For hosts that have no matrices of their own.
typedef struct sward_camera {
    double position[3];        // m. Default (0, 1.7, 0).
    double target[3];          // m, looked at; an orthographic LOD eye. Default (0, 1.7, -1).
    float roll;                // rad about the line of sight. Default 0.
    float vertical_fov;        // rad, 0.001..3. Default 60 degrees.
    float orthographic_height; // m from the picture's top to bottom; 0, the default, is perspective
    float near_plane;          // m, above 0. Default 0.05.
    float far_plane;           // m; in perspective it may be INFINITY, the default
    bool reversed_depth;       // Depth 1 is near. Default true.
    uint32_t width, height;    // px. Default 1920 by 1080.
} sward_camera;

SWARD_API sward_camera sward_default_camera(void);
SWARD_API bool sward_view_from_camera(const sward_camera *camera, sward_view *view,
                                      sward_error *error);

// Colours are linear RGB, 0..1e6, scaled so that white facing a light shows that light's colour.
// The default is a clear afternoon that fits an sRGB target.
typedef struct sward_light {
    float sun_direction[3]; // Toward the sun; any length but zero.
    float sun_color[3];
    float sky_color[3];
    float haze_color[3];
    float ember_color[3]; // That burning plants give off at their hottest.
    float haze_density;   // 1/m, 0..1. Default 0.0004.
} sward_light;

SWARD_API sward_light sward_default_light(void);

#endif
