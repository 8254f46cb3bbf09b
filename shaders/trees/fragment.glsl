// What the fragment shaders of meshes and impostors share.
#define ACCESS readonly
#include "bindings.glsl"

#include <sward/shader/tree_fragment.glsl>

// Without MSAA there is no coverage for alpha to become.
layout(constant_id = 1) const bool ALPHA_TEST = false;

layout(location = 0) out vec4 color;

void write_fragment(vec4 fragment, vec2 dither)
{
    vec2 pixel = floor(gl_FragCoord.xy) - vec2(frame.viewport_x, frame.viewport_y);
    gl_SampleMask[0] = ALPHA_TEST && fragment.a < 0.5 ? 0 : sward_dither_mask(dither, pixel);
    color = ALPHA_TEST ? vec4(fragment.rgb, 1.0) : fragment;
}
