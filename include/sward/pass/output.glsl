// What every fragment shader does before it writes.
#ifndef SWARD_PASS_OUTPUT_GLSL
#define SWARD_PASS_OUTPUT_GLSL

#include "../shader/tree.glsl"
#include "frame.glsl"

// Without MSAA there is no coverage for alpha to become.
layout(constant_id = 1) const bool SWARD_ALPHA_TEST = false;
layout(constant_id = 3) const bool SWARD_ENCODES_SRGB = false;

bool sward_is_cut_out(float coverage)
{
    return SWARD_ALPHA_TEST && coverage < 0.5;
}

vec2 sward_dither_pixel()
{
    return floor(gl_FragCoord.xy) - vec2(frame.viewport_x, frame.viewport_y) +
           SWARD_VIEW.dither_offset;
}

bool sward_is_dithered_out(vec2 range)
{
    return (sward_dither_mask(range, sward_dither_pixel()) & 1) == 0;
}

vec4 sward_lit_output(vec4 color_and_coverage)
{
    vec3 color = color_and_coverage.rgb;
    if (SWARD_ENCODES_SRGB) {
        color = mix(12.92 * color, 1.055 * pow(max(color, 1e-6), vec3(1.0 / 2.4)) - 0.055,
                    step(0.0031308, color));
    }
    return vec4(color, SWARD_ALPHA_TEST ? 1.0 : color_and_coverage.a);
}

#endif
