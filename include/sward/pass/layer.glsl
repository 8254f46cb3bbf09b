// The bindings of a pass over one species.
#ifndef SWARD_PASS_LAYER_GLSL
#define SWARD_PASS_LAYER_GLSL

#include "frame.glsl"

// Whether a texture cuts the plants out: a stylised blade's mask, or a model's own.
layout(constant_id = 0) const bool SWARD_MASKED = false;
layout(constant_id = 2) const uint SWARD_KIND = SWARD_BLADES;

layout(std140, binding = 1) uniform sward_layer_block
{
    sward_layer_pass_params layer;
};

#endif
