// What labels.glsl writes, for the terrain and the props.
#version 450
#include "field.glsl"

layout(location = 0) in vec3 place;
layout(location = 2) in float hole;
layout(location = 0) out vec4 position;
layout(location = 1) out vec4 normal;
layout(location = 2) out uvec4 id;

void main()
{
    vec3 face = normalize(cross(dFdx(place), dFdy(place)));
    if (hole > 0.0) {
        discard;
    }
    position = vec4(place - scene.view.camera.xyz, 1.0);
    normal = vec4(faceforward(face, position.xyz, face), 0.0);
    id = uvec4(0u);
}
