#version 450
#include "fragment.glsl"

layout(location = 0) in vec3 texture_place;
layout(location = 1) flat in vec3 dither_and_sunlit;
layout(location = 2) flat in vec4 sun_and_backlit;
layout(location = 3) flat in vec4 tint_and_haze;

void main()
{
    sward_tree_light light =
        sward_tree_light(sun_and_backlit.xyz, sun_and_backlit.w, tint_and_haze.rgb, tint_and_haze.a,
                         dither_and_sunlit.z);
    write_fragment(sward_impostor_fragment(frame.scene, light, model_texture, texture_place),
                   dither_and_sunlit.xy);
}
