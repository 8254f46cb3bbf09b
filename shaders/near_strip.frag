#version 450
#include "fragment.glsl"

layout(location = 0) centroid in vec4 varyings[SWARD_SURFACE_VARYINGS];

void main()
{
    write_fragment(sward_light_fragment(frame.scene.light, layer.species, gradient, mask, varyings,
                                        SWARD_MASKED));
}
