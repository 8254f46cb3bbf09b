// What the fragment shaders of strips and models share.
#define ACCESS readonly
#include "bindings.glsl"

#include <sward/shader/strip.glsl>

// Without MSAA there is no coverage for alpha to become.
layout(constant_id = 1) const bool ALPHA_TEST = false;

layout(location = 0) out vec4 color;

void write_fragment(vec4 fragment)
{
    if (ALPHA_TEST && fragment.a < 0.5) {
        discard;
    }
    color = ALPHA_TEST ? vec4(fragment.rgb, 1.0) : fragment;
}
