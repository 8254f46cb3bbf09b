// The bindings that host_field fills. Block 1, buffers 2 to 4, textures 20 to 23 and image 24 are
// free.
#include "surroundings.h"

layout(std140, binding = 0) uniform field_block
{
    // If a shader reads a block's first word, lavapipe 22.3 compiles it afresh for every draw.
    vec4 unread;
    sward_scene_params scene;
    sward_species_params species;
    host_surroundings around;
};

layout(binding = 5) uniform sampler2D height_map;
layout(binding = 6) uniform sampler2D ground_cells;
layout(binding = 7) uniform sampler2D clearings;
layout(binding = 8) uniform usampler2D scars;
layout(binding = 9) uniform usampler2D trails;
layout(binding = 10) uniform sampler2D density_map;
layout(binding = 11) uniform sampler2D density_cells;
layout(binding = 12) uniform sampler2D gradient;
layout(binding = 13) uniform sampler2D mask;
layout(binding = 14) uniform sampler2D color_map;
layout(binding = 15) uniform usampler2D plants;
layout(binding = 16) uniform sampler2DArray model_texture;
layout(binding = 17) uniform sampler2D wind_noise;
layout(binding = 18) uniform sampler2D scatter_noise;
layout(binding = 19) uniform sampler2D trail_image;
