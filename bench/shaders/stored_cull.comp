// A thread a stored blade: keeps it unless all eight corners of its box are outside one clip plane.
#version 450
#include "stored.glsl"

layout(local_size_x = STORED_GROUP) in;

#include "append.glsl"

uint reserve(uint only_list, uint count)
{
    return atomicAdd(control.visible_count, count);
}

bool box_in_view(vec3 root, float reach)
{
    vec4 sides = vec4(-1e30);
    vec2 ends = vec2(-1e30);
    for (int corner = 0; corner < 8; ++corner) {
        vec3 offset = vec3((corner & 1) * 2 - 1, corner >> 2, (corner & 2) - 1);
        vec4 clip = sward_to_clip(scene.view, vec4(root + offset * reach, 1.0));
        sides = max(sides, clip.w + vec4(clip.xy, -clip.xy));
        ends = max(ends, vec2(clip.z, clip.w - clip.z));
    }
    return all(greaterThanEqual(sides, vec4(0.0))) && all(greaterThanEqual(ends, vec2(0.0)));
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    sward_shoot shoot = load_shoot(blades[min(index, chunk.blade_count - 1u)]);
    bool visible = index < chunk.blade_count &&
                   distance(shoot.root, scene.view.lod_eye.xyz) < species.radius &&
                   box_in_view(shoot.root, shoot.traits.height);
    uint slot = take_slot(visible, 0u);
    if (visible) {
        list[slot] = index;
    }
}
