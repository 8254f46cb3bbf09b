#version 450
#define ACCESS readonly
#include "bindings.glsl"

#include <sward/shader/strip.glsl>

// Without MSAA there is no coverage for alpha to become.
layout(constant_id = 1) const bool ALPHA_TEST = false;

layout(location = 0) centroid in vec4 varyings[SWARD_VARYINGS];
layout(location = 0) out vec4 color;

void main()
{
    color =
        sward_strip_fragment(frame.scene.light, layer.species, gradient, mask, varyings, STYLISED);
    if (ALPHA_TEST) {
        if (color.a < 0.5) {
            discard;
        }
        color.a = 1.0;
    }
}
