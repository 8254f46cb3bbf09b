#version 450
// The host's geometry, as boxes: instance 0 is the ground, and the rest are a ring of stones.
#include "scene.glsl"

layout(push_constant) uniform draw_block
{
    int eye_number;
};
layout(location = 0) out vec3 position;

void main()
{
    // A cube as one strip of 14 vertices.
    vec3 corner = vec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexIndex & 1) - vec3(0.5, 0.0, 0.5);
    float c = cos(0.7 * gl_InstanceIndex), s = sin(0.7 * gl_InstanceIndex);
    vec3 stone = corner * vec3(1.1, 2.6 + 0.4 * s, 0.6) + vec3(0.0, 0.0, 5.0);
    position = gl_InstanceIndex == 0 ? corner * vec3(2000.0, -1.0, 2000.0)
                                     : mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c) * stone;
    gl_Position = to_clip(scene.eyes[eye_number], position);
}
