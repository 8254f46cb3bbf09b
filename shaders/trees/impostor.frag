#version 450
#include "fragment.glsl"
#include "strips.glsl"

layout(location = 0) in vec3 texture_place;
layout(location = 1) flat in vec3 dither_and_sunlit;
layout(location = 2) flat in vec4 sun_and_backlit;
layout(location = 3) flat in vec4 tint_and_haze;

void main()
{
    sward_tree_light light =
        sward_tree_light(sun_and_backlit.xyz, sun_and_backlit.w, tint_and_haze.rgb, tint_and_haze.a,
                         dither_and_sunlit.z);
#ifdef SWARD_PORTABLE
    vec4 fragment = sward_impostor_fragment(frame.scene, light, model_texture, texture_place);
#else
    float margin = clamp(fwidth(texture_place.y), 0.5 / SWARD_IMPOSTOR_SIDE, COARSEST_MARGIN);
    vec4 fragment = sward_impostor_fragment(
        frame.scene, light, impostor_strips,
        place_in_strips(round(0.5 * texture_place.z), texture_place.xy, margin));
#endif
    write_fragment(fragment, dither_and_sunlit.xy);
}
