#version 450
#include "field.glsl"

#include <sward/shader/blade.glsl>

layout(std430, binding = 2) readonly buffer corner_block
{
    float corners[];
};

layout(location = 0) out vec3 position;

void main()
{
    int first = 3 * gl_VertexIndex;
    position = vec3(corners[first], corners[first + 1], corners[first + 2]);
    gl_Position = sward_to_clip(scene.view, vec4(position, 1.0));
}
