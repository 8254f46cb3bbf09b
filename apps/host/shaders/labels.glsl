// What the labels' pass writes for a plant. This text serves both Vulkan and OpenGL.
layout(location = 0) out vec4 position; // m from the camera, and 1
layout(location = 1) out vec4 normal;
layout(location = 2) out uvec4 id;

void sward_write(sward_fragment fragment)
{
    position = vec4(fragment.position, 1.0);
    normal = vec4(fragment.normal, 0.0);
    id = uvec4(fragment.id, 0u, 0u);
}
