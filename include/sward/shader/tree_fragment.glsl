// The part of tree.glsl that only a fragment shader can use.
#ifndef SWARD_SHADER_TREE_FRAGMENT_GLSL
#define SWARD_SHADER_TREE_FRAGMENT_GLSL

#include "model_fragment.glsl"
#include "tree.glsl"

// Both give colour and coverage.
vec4 sward_tree_fragment(sward_light_params light, sampler2DArray materials, vec4 light_and_haze,
                         vec3 texture_place)
{
    vec4 texel = texture(materials, texture_place);
    return vec4(sward_add_haze(light, texel.rgb * light_and_haze.rgb, light_and_haze.a),
                sward_cut_coverage(texel.a));
}

// The layer in `texture_place` is twice the frame's number.
vec4 sward_impostor_fragment(sward_light_params light, sward_tree_light tree,
                             sampler2DArray impostor, vec3 texture_place)
{
    vec4 albedo = texture(impostor, texture_place);
    vec4 normal = texture(impostor, texture_place + vec3(0.0, 0.0, 1.0));
    return vec4(sward_impostor_color(light, tree, albedo.rgb, normal),
                sward_cut_coverage(albedo.a));
}

#endif
