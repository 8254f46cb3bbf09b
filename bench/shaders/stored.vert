// A vertex a blade: bends it in the wind.
#version 450
#define ACCESS readonly
#include "stored.glsl"

layout(location = 0) out uvec4 posed[3];

void main()
{
    sward_shoot shoot = load_shoot(blades[list[gl_VertexIndex]]);
    sward_detail full = sward_detail(1.0, float(SWARD_MAX_SEGMENTS), 0.0);
    posed = sward_pack_blade(species, sward_pose(scene, species, wind_noise, color_map, shoot,
                                                 sward_untouched(), full, STYLISED))
                .words;
    gl_Position = vec4(0.0);
}
