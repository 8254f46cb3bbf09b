// What the host's shaders know besides Sward's own parameters. Compiles as both C and GLSL.
#ifndef HOST_SURROUNDINGS_H
#define HOST_SURROUNDINGS_H

#include "terrain_patch.h"

#include <sward/shader/params.h>

#define HOST_CASCADES 4 // They lie in their atlas two by two.

SWARD_STRUCT(host_surroundings)
{
    sward_vec4 world_from_clip[4];      // Columns.
    sward_vec4 sun_axes[3];             // Across the shadow map, down it, and toward the sun.
    sward_vec4 cascades[HOST_CASCADES]; // The middle along those axes, and the radius, in metres.
    float shadow_depth;                 // m that a cascade reaches each way along the light
    int32_t shadow_side;                // texels along a cascade; 0 for no shadows
    float far_depth;                    // That a target is cleared to.
    float cloud_drift;                  // 0..1
    terrain_params terrain;
};

#endif
