#version 450
#include "field.glsl"

#include "terrain_patch.h"
#include <sward/shader/blade.glsl>

layout(std430, binding = 2) readonly buffer patch_block
{
    terrain_patch patches[];
};

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;

ivec2 on_map(ivec2 sample_index)
{
    return clamp(sample_index, ivec2(0),
                 ivec2(scene.ground.x.last_sample, scene.ground.z.last_sample));
}

float height_at(ivec2 sample_index)
{
    return texelFetch(height_map, on_map(sample_index), 0).r - scene.view.origin_height;
}

void main()
{
    terrain_patch square = patches[gl_InstanceIndex];
    ivec2 corner =
        ivec2(gl_VertexIndex % TERRAIN_PATCH_CORNERS, gl_VertexIndex / TERRAIN_PATCH_CORNERS) - 1;
    ivec2 inner = clamp(corner, 0, TERRAIN_PATCH_QUADS);
    ivec2 first = ivec2(square.column, square.row);
    ivec2 index = on_map(first + inner * square.stride);
    vec2 spacing = vec2(square.spacing_x, square.spacing_z);

    vec2 place = vec2(square.x, square.z) + vec2(index - first) * spacing;
    float skirt = corner == inner ? 0.0 : 2.0 * float(square.stride) * max(spacing.x, spacing.y);
    position = vec3(place.x, height_at(index) - skirt, place.y);
    gl_Position = sward_to_clip(scene.view, vec4(position, 1.0));

    // Two samples each way smooth over the steps of an 8-bit map.
    int reach = max(square.stride, 2);
    vec2 rise = vec2(height_at(index + ivec2(reach, 0)) - height_at(index - ivec2(reach, 0)),
                     height_at(index + ivec2(0, reach)) - height_at(index - ivec2(0, reach)));
    vec2 slope = rise / (2.0 * float(reach) * spacing);
    normal = vec3(-slope.x, 1.0, -slope.y);
}
