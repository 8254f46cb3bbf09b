// One triangle over the whole view, at the far plane.
#version 450
#include "field.glsl"

#include "sight.glsl"

layout(location = 0) out vec3 sight;

void main()
{
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, around.far_depth, 1.0);
    sight = sight_through(corner);
}
