// Posing and lighting a tree, as a mesh or as an impostor.
#ifndef SWARD_SHADER_TREE_GLSL
#define SWARD_SHADER_TREE_GLSL

#include "packed.glsl"
#include "shading.glsl"
#include "tree.h"

const float SWARD_TREE_RADIUS_FADE = 0.04; // The share of the radius over which trees fade out.

// The same for all of a tree.
struct sward_tree_light {
    vec3 sun; // Toward it, in the model's space.
    float backlit;
    vec3 tint;
    float haze;
    float sunlit; // 0 in a shadow
};

struct sward_tree_pose {
    vec3 root;
    mat3 basis;    // Scaled.
    vec2 bend;     // m that the top moves
    float flutter; // m
    float phase;   // turns
    sward_tree_light light;
};

vec3 sward_vec3(sward_triple triple)
{
    return vec3(triple.x, triple.y, triple.z);
}

vec3 sward_tree_root(sward_view_params view, sward_tree_record record)
{
    return vec3(sward_tree_offset(record.x, view.origin_cell_x), record.y - view.origin_height,
                sward_tree_offset(record.z, view.origin_cell_z));
}

// 1, falling to 0 at the radius.
float sward_tree_presence(sward_view_params view, sward_tree_params model, vec3 root)
{
    float to_edge = 1.0 - distance(root.xz, view.lod_eye.xz) / model.radius;
    return clamp(to_edge * (view.exact != 0u ? 1e30 : 1.0 / SWARD_TREE_RADIUS_FADE), 0.0, 1.0);
}

// A LOD shows at the samples whose dither, 0..1, lies in its range. A tree's ranges never overlap.
vec2 sward_tree_dither_range(float level, uint lod, float presence)
{
    return presence * clamp(level - float(lod) + vec2(0.0, 1.0), 0.0, 1.0);
}

// Jimenez's interleaved gradient noise, for each of a pixel's four samples.
vec4 sward_dither(vec2 pixel)
{
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))) +
                 vec4(0.0, 0.25, 0.5, 0.75));
}

// For gl_SampleMask, at any number of samples.
int sward_dither_mask(vec2 range, vec2 pixel)
{
    vec4 dither = sward_dither(pixel);
    vec4 shows = vec4(greaterThanEqual(dither, range.xxxx)) * vec4(lessThan(dither, range.yyyy));
    return int(dot(shows, vec4(1.0, 2.0, 4.0, 8.0))) * 0x1111;
}

mat3 sward_tree_rotation(sward_tree_record record)
{
    vec3 up = sward_vec3(sward_tree_up(record));
    float yaw = sward_tree_yaw(record);
    vec3 level = vec3(cos(yaw), 0.0, -sin(yaw));
    vec3 x = level - (up + vec3(0.0, 1.0, 0.0)) * (dot(up, level) / max(1.0 + up.y, 1e-7));
    return mat3(x, up, cross(x, up));
}

sward_tree_pose sward_pose_tree(sward_scene_params scene, sward_tree_params model,
                                sampler2D wind_noise, sward_tree_record record)
{
    sward_tree_pose pose;
    vec3 scale = sward_vec3(sward_tree_scale(record));
    mat3 rotation = sward_tree_rotation(record);
    pose.root = sward_tree_root(scene.view, record);
    pose.basis = mat3(rotation[0] * scale.x, rotation[1] * scale.y, rotation[2] * scale.z);

    // However hard the wind pushes, the top stays within the tree's box.
    float own = sward_hash_byte(sward_hash(record.x ^ (record.z << 8)), 0u);
    vec2 push = sward_wind_on(scene.wind, wind_noise, pose.root, own);
    float swing = model.sway * abs(model.top) * scale.y * inversesqrt(1.0 + dot(push, push));
    pose.bend = push * swing;
    pose.flutter = SWARD_TREE_FLUTTER * length(push) * swing;
    pose.phase = scene.wind.flutter_phase + own;

    vec3 sun = scene.light.sun_direction.xyz;
    vec3 middle = pose.root + pose.basis[1] * (0.5 * model.top);
    float into_sun = 0.5 - 0.5 * dot(sward_direction(sward_to_camera(scene.view, middle)), sun);
    pose.light =
        sward_tree_light((sun * rotation) * sign(scale), into_sun * into_sun,
                         sward_vec3(sward_tree_tint(record)), sward_haze_at(scene, middle), 1.0);
    return pose;
}

// What multiplies the texture. Foliage's light wraps round the crown, and some comes through.
vec3 sward_light_tree(sward_light_params light, sward_tree_light tree, vec3 normal, float leaf)
{
    float facing = dot(normal, tree.sun);
    float wrapped = 0.5 + 0.5 * facing;
    float front = mix(0.6 * max(facing, 0.0) + 0.16, wrapped * wrapped, leaf);
    float through = leaf * (0.06 + 0.3 * tree.backlit);
    return tree.tint *
           (light.sun_color.rgb * tree.sunlit * (front + through * vec3(1.1, 1.05, 0.4)) +
            light.sky_color.rgb * (0.75 + 0.25 * normal.y));
}

struct sward_tree_point {
    vec3 position;
    vec3 normal;
    float leaf;
    vec3 color;
    vec3 texture_place;
};

vec4 sward_unpack_bytes(uint word)
{
    return vec4(ivec4((uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 0xffu));
}

// From the two halves of a sward_tree_vertex.
sward_tree_point sward_unpack_tree_vertex(uvec4 first, uvec4 second)
{
    vec4 normal = sward_unpack_bytes(first.w);
    vec3 root = sward_unpack_bytes(second.z).rgb * (1.0 / 255.0);
    return sward_tree_point(uintBitsToFloat(first.xyz), (normal.xyz - 128.0) * (1.0 / 127.0),
                            normal.w * (1.0 / 255.0), root * root,
                            vec3(uintBitsToFloat(second.xy), float(int(second.w))));
}

vec3 sward_place_on_tree(sward_tree_params model, sward_tree_pose pose, vec3 position, float leaf)
{
    float up = clamp(position.y / max(model.top, 1e-3), 0.0, 1.0);

    // A smoothed triangle wave, since this runs for every vertex.
    float ripple = abs(
        2.0 * fract(pose.phase + dot(position, vec3(3.1, 4.3, 3.7)) / max(model.top, 1e-3)) - 1.0);
    ripple = 2.0 * ripple * ripple * (3.0 - 2.0 * ripple) - 1.0;
    return pose.root + pose.basis * position + vec3(pose.bend.x, 0.0, pose.bend.y) * (up * up) +
           vec3(0.6, 0.7, 0.3) * (leaf * pose.flutter * ripple);
}

// The frame whose direction is nearest to the camera's.
uint sward_impostor_frame(sward_view_params view, sward_tree_params model, sward_tree_pose pose)
{
    vec3 to_camera =
        sward_to_camera(view, pose.root + pose.basis[1] * (0.5 * (model.top + model.bottom)));
    vec3 way = (to_camera * pose.basis) / vec3(dot(pose.basis[0], pose.basis[0]),
                                               dot(pose.basis[1], pose.basis[1]),
                                               dot(pose.basis[2], pose.basis[2]));
    vec2 flat_way = way.xz / (abs(way.x) + max(way.y, 0.0) + abs(way.z) + 1e-20);
    ivec2 place = ivec2((1.0 + flat_way.x + vec2(flat_way.y, -flat_way.y)) *
                            (0.5 * float(SWARD_IMPOSTOR_GRID - 1)) +
                        0.5);
    return uint(place.y * SWARD_IMPOSTOR_GRID + place.x);
}

// A frame's top left corner, width and height. Its sway is a shear, which keeps it a parallelogram.
mat3 sward_impostor_quad(sward_tree_params model, sward_tree_pose pose, usampler2D records,
                         uint frame)
{
    mat3 basis = pose.basis;
    basis[1].xz += pose.bend * (0.7 / max(model.top, 1e-3));
    uint at = model.first_record + 3u * frame;
    mat3 quad = basis * mat3(uintBitsToFloat(sward_packed_record(records, at).xyz),
                             uintBitsToFloat(sward_packed_record(records, at + 1u).xyz),
                             uintBitsToFloat(sward_packed_record(records, at + 2u).xyz));
    quad[0] += pose.root;
    return quad;
}

// From the texels of a frame's two layers.
vec3 sward_impostor_color(sward_light_params light, sward_tree_light tree, vec3 albedo,
                          vec4 normal_and_leaf)
{
    return sward_add_haze(
        light,
        albedo * sward_light_tree(light, tree, 2.0 * normal_and_leaf.xyz - 1.0, normal_and_leaf.w),
        tree.haze);
}

#endif
