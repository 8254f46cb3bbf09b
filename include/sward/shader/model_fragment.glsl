// The part of model.glsl that only a fragment shader can use.
#ifndef SWARD_SHADER_MODEL_FRAGMENT_GLSL
#define SWARD_SHADER_MODEL_FRAGMENT_GLSL

#include "model.glsl"

// Its alpha is coverage, which goes from 0 to 1 within a pixel of the cut.
vec4 sward_cut_texel(sampler2DArray pictures, vec3 place, float mip_bias)
{
    vec4 texel = texture(pictures, place, mip_bias);
    return vec4(texel.rgb, clamp((texel.a - 0.5) / max(fwidth(texel.a), 1e-3) + 0.5, 0.0, 1.0));
}

// Colour and coverage.
vec4 sward_model_fragment(sward_scene_params scene, sampler2DArray model_texture,
                          vec4 light_and_haze, vec3 texture_place, bool textured)
{
    vec4 texel =
        textured ? sward_cut_texel(model_texture, texture_place, scene.view.mip_bias) : vec4(1.0);
    return vec4(sward_model_color(scene.light, light_and_haze.rgb, light_and_haze.a, texel.rgb),
                texel.a);
}

#endif
