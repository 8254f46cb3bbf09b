// The host's uniforms. Set 0 is Sward's, so the host's shaders all read set 1.
struct eye {
    mat4 view_from_world;
    mat4 clip_from_view;
    vec4 origin;
};

layout(set = 1, binding = 0) uniform scene_block
{
    eye eyes[2]; // The camera and the sun.
    vec4 to_sun;
    vec4 tints[2]; // For each species.
}
scene;

vec4 to_clip(eye from, vec3 position)
{
    return from.clip_from_view * from.view_from_world * vec4(position - from.origin.xyz, 1.0);
}
