// Neighbours differ, as they do among plants, so that a device cannot store a tile as one value.
#version 450

layout(location = 0) out vec4 colors[2];

void main()
{
    colors[0] = colors[1] = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)) * vec4(1, 2, 3, 4));
    gl_FragDepth = 0.5 + 0.5 * colors[0].x;
}
