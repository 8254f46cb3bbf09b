#version 450
#include "field.glsl"

#include <sward/shader/blade.glsl>

layout(binding = 20) uniform sampler2D corners;

layout(location = 0) out vec3 position;
layout(location = 2) out float hole;

void main()
{
    int width = textureSize(corners, 0).x;
    position = texelFetch(corners, ivec2(gl_VertexIndex % width, gl_VertexIndex / width), 0).xyz;
    hole = 0.0;
    gl_Position = sward_to_clip(scene.view, vec4(position, 1.0));
}
