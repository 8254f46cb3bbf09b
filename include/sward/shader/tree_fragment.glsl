// The part of tree.glsl that only a fragment shader can use.
#ifndef SWARD_SHADER_TREE_FRAGMENT_GLSL
#define SWARD_SHADER_TREE_FRAGMENT_GLSL

#include "model_fragment.glsl"
#include "tree.glsl"

// Both give colour and coverage.
vec4 sward_tree_fragment(sward_scene_params scene, sampler2DArray materials, vec4 light_and_haze,
                         vec3 texture_place)
{
    vec4 texel = sward_cut_texel(materials, texture_place, scene.view.mip_bias);
    return vec4(sward_add_haze(scene.light, texel.rgb * light_and_haze.rgb, light_and_haze.a),
                texel.a);
}

// The layer in `texture_place` is twice the frame's number.
vec4 sward_impostor_fragment(sward_scene_params scene, sward_tree_light tree,
                             sampler2DArray impostor, vec3 texture_place)
{
    vec4 albedo = sward_cut_texel(impostor, texture_place, scene.view.mip_bias);
    vec4 normal = texture(impostor, texture_place + vec3(0.0, 0.0, 1.0), scene.view.mip_bias);
    return vec4(sward_impostor_color(scene.light, tree, albedo.rgb, normal), albedo.a);
}

#endif
