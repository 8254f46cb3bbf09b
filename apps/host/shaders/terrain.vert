#version 450
#include "terrain.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal; // 0 where the relief has a finer one.

layout(location = 2) out float hole;
invariant gl_Position;

ivec2 on_map(ivec2 index)
{
    return clamp(index, ivec2(terrain.first_column, terrain.first_row),
                 ivec2(terrain.last_column, terrain.last_row));
}

float overview_height(ivec2 index)
{
    ivec2 last = textureSize(height_overview, 0) - 1;
    ivec2 before = clamp(index / terrain.overview_stride, ivec2(0), last);
    ivec2 after = min(before + 1, last);
    vec2 share = fract(vec2(index) / float(terrain.overview_stride));
    vec4 corners = vec4(texelFetch(height_overview, before, 0).r,
                        texelFetch(height_overview, ivec2(after.x, before.y), 0).r,
                        texelFetch(height_overview, ivec2(before.x, after.y), 0).r,
                        texelFetch(height_overview, after, 0).r);
    vec2 rows = mix(corners.xz, corners.yw, share.x);
    return any(equal(corners, vec4(SWARD_HOLE))) ? SWARD_HOLE : mix(rows.x, rows.y, share.y);
}

// SWARD_HOLE past the observer's window, too.
float window_height(ivec2 index, out bool in_window)
{
    sward_grid grid = scene.ground;
    ivec2 number = index - ivec2(grid.x.first_sample, grid.z.first_sample);
    in_window = grid.x.cells > 0u &&
                number == clamp(number, ivec2(0), ivec2(grid.x.last_sample, grid.z.last_sample));
    return in_window ? sward_fetch(height_map, sward_grid_texel(grid.x, number.x),
                                   sward_grid_texel(grid.z, number.y))
                     : SWARD_HOLE;
}

float rise_to(ivec2 place, float from)
{
    bool in_window;
    float height = window_height(on_map(place), in_window);
    return height == SWARD_HOLE ? 0.0 : height - from;
}

void main()
{
    terrain_patch square = batch.patches[gl_InstanceIndex];
    ivec2 corner =
        ivec2(gl_VertexIndex % TERRAIN_PATCH_CORNERS, gl_VertexIndex / TERRAIN_PATCH_CORNERS) - 1;
    ivec2 inner = clamp(corner, 0, TERRAIN_PATCH_QUADS);
    ivec2 first = ivec2(square.column, square.row);
    ivec2 index = on_map(first + inner * square.stride);
    vec2 spacing = vec2(square.spacing_x, square.spacing_z);

    vec2 place = vec2(square.x, square.z) + vec2(index - first) * spacing;
    float skirt = corner == inner ? 0.0 : square.error;
    bool in_window;
    float height = window_height(index, in_window);
    height = in_window ? height : overview_height(index);
    hole = float(height == SWARD_HOLE);
    position = vec3(place.x, (height - scene.view.origin_height) * (1.0 - hole) - skirt, place.y);

    // A caster sinks by more than its coarser quads and texels can rise, so as not to shade itself.
    vec3 across = vec3(scene.view.clip_from_world[0].x, scene.view.clip_from_world[1].x,
                       scene.view.clip_from_world[2].x);
    float sinking = 3.0 / (length(across) * scene.view.width) +
                    2.0 * sward_pixel_at(scene.view, distance(position, scene.view.lod_eye.xyz));
    position.y -= scene.view.for_shadows != 0u ? sinking : 0.0;
    gl_Position = sward_to_clip(scene.view, vec4(position, 1.0));

    // Two samples each way smooth over the steps of an 8-bit map.
    int reach = max(square.stride, 2);
    vec2 rise =
        vec2(rise_to(index + ivec2(reach, 0), height) - rise_to(index - ivec2(reach, 0), height),
             rise_to(index + ivec2(0, reach), height) - rise_to(index - ivec2(0, reach), height));
    vec2 slope = rise / (2.0 * float(reach) * spacing);
    normal =
        vec3(-slope.x, 1.0, -slope.y) * float(in_window && square.stride < terrain.relief_stride);
}
