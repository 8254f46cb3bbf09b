#version 450

layout(location = 0) in vec4 tint;
layout(location = 1) in vec2 across;
layout(location = 0) out vec4 color;

void main()
{
    float cover = tint.a * clamp(across.y - abs(across.x), 0.0, 1.0);
    color = vec4(tint.rgb * cover, 1.0 - cover);
}
