// The part of model.glsl that only a fragment shader can use.
#ifndef SWARD_SHADER_MODEL_FRAGMENT_GLSL
#define SWARD_SHADER_MODEL_FRAGMENT_GLSL

#include "model.glsl"

// Goes from 0 to 1 within a pixel of the cut.
float sward_cut_coverage(float alpha)
{
    return clamp((alpha - 0.5) / max(fwidth(alpha), 1e-3) + 0.5, 0.0, 1.0);
}

// Colour and coverage.
vec4 sward_model_fragment(sward_light_params light, sampler2DArray model_texture,
                          vec4 light_and_haze, vec3 texture_place, bool textured)
{
    vec4 texel = textured ? texture(model_texture, texture_place) : vec4(1.0);
    float coverage = textured ? sward_cut_coverage(texel.a) : 1.0;
    return vec4(sward_model_color(light, light_and_haze.rgb, light_and_haze.a, texel.rgb),
                coverage);
}

#endif
