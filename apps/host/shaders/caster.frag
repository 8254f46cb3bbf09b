// For the terrain and the props in a shadow map.
#version 450

layout(location = 2) in float hole;

void main()
{
    if (hole > 0.0) {
        discard;
    }
}
