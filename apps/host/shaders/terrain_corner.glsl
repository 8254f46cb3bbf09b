// A corner of one of the terrain's quads.
#include "terrain.glsl"

layout(std140, binding = 1) uniform terrain_block
{
    terrain_patch patches[TERRAIN_BATCH_PATCHES];
};

layout(binding = 20) uniform sampler2D height_overview;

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

// Sets gl_Position. Returns its place, and 1 in a hole.
vec4 place_corner()
{
    terrain_patch square = patches[gl_InstanceIndex];
    ivec2 corner =
        ivec2(gl_VertexIndex % TERRAIN_PATCH_CORNERS, gl_VertexIndex / TERRAIN_PATCH_CORNERS) - 1;
    ivec2 inner = clamp(corner, 0, TERRAIN_PATCH_QUADS);
    ivec2 first = ivec2(square.column, square.row);
    ivec2 index =
        clamp(first + inner * square.stride, ivec2(terrain.first_column, terrain.first_row),
              ivec2(terrain.last_column, terrain.last_row));
    ivec2 number = index - ivec2(scene.ground.x.first_sample, scene.ground.z.first_sample);

    vec2 place =
        vec2(square.x, square.z) + vec2(index - first) * vec2(square.spacing_x, square.spacing_z);
    float skirt = corner == inner ? 0.0 : square.error;
    float height = is_in_window(number) ? window_height(number) : overview_height(index);
    float hole = float(height == SWARD_HOLE);
    vec3 position =
        vec3(place.x, (height - scene.view.origin_height) * (1.0 - hole) - skirt, place.y);

    // A caster sinks by more than its coarser quads and texels can rise, so as not to shade itself.
    vec3 across = vec3(scene.view.clip_from_world[0].x, scene.view.clip_from_world[1].x,
                       scene.view.clip_from_world[2].x);
    float sinking = 3.0 / (length(across) * scene.view.width) +
                    2.0 * sward_pixel_at(scene.view, distance(position, scene.view.lod_eye.xyz));
    position.y -= scene.view.for_shadows != 0u ? sinking : 0.0;
    gl_Position = sward_to_clip(scene.view, vec4(position, 1.0));
    return vec4(position, hole);
}
