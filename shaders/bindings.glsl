// The bindings of the passes for grass.
#include "frame_bindings.glsl"

#include <sward/shader/blade_record.glsl>

// Whether a texture cuts the plants out: a stylised blade's mask, or a model's own.
layout(constant_id = 0) const bool MASKED = false;
layout(constant_id = 2) const bool ROOTED = false; // The layer's blades grow on patches.

layout(std140, binding = 1) uniform layer_block
{
    sward_layer_pass_params layer;
};

layout(std430, binding = 4) ACCESS buffer batch_block
{
    uint batches[];
};
layout(std430, binding = 5) ACCESS buffer list_block
{
    sward_blade_record listed_blades[];
};

// In the order of sward_texture_slot.
layout(binding = 7) uniform sampler2D height_map;
layout(binding = 8) uniform sampler2D ground_cells;
layout(binding = 9) uniform sampler2D clearings;
layout(binding = 10) uniform usampler2D scars;
layout(binding = 11) uniform usampler2D trails;
layout(binding = 12) uniform sampler2D density_map;
layout(binding = 13) uniform sampler2D density_cells;
layout(binding = 14) uniform sampler2D gradient;
layout(binding = 15) uniform sampler2D mask;
layout(binding = 16) uniform sampler2D color_map;
layout(binding = 17) uniform usampler2D plants;
layout(binding = 18) uniform sampler2DArray model_texture;
layout(binding = 19) uniform sampler2D wind_noise;
layout(binding = 20) uniform sampler2D scatter_noise;
layout(binding = 21) uniform sampler2D trail_image;

#define LAYER_STATE control.layers[layer.index]
