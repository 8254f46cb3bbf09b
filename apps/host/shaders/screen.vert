// One triangle over the whole view, at the far plane.
#version 450
#include "field.glsl"

layout(location = 0) out vec3 sight;

void main()
{
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, around.far_depth, 1.0);

    // Directions ignore the matrix's translation and depth. An orthographic view has only one.
    mat3 to_screen = mat3(scene.view.clip_from_world[0].xyw, scene.view.clip_from_world[1].xyw,
                          scene.view.clip_from_world[2].xyw);
    sight =
        scene.view.camera.w > 0.0 ? inverse(to_screen) * vec3(corner, 1.0) : -scene.view.camera.xyz;
}
