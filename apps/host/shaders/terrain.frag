// The terrain, shaded as it is drawn.
#version 450
#include "cover.glsl"

layout(location = 0) in vec3 position;
layout(location = 2) in float hole;
layout(location = 0) out vec4 color;

void main()
{
    if (hole > 0.0) {
        discard;
    }
    color = cover_at(position);
}
