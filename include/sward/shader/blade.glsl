// A blade's shape: a parabola bent by its lean and the wind, swept by one sideways vector.
#ifndef SWARD_SHADER_BLADE_GLSL
#define SWARD_SHADER_BLADE_GLSL

#include "bounds.h"
#include "touch.glsl"
#include "traits.h"
#include "wind.glsl"

// A blade before wind and camera.
struct sward_shoot {
    vec3 root;
    vec3 ground_normal;
    float leaf_area; // m2 of blades, seen from the side, over each m2 of ground here
    sward_traits traits;
};

// At t from 0 to 1 the spine is at root + t * rise + t * t * bend.
struct sward_blade {
    vec3 root;
    vec3 rise;
    vec3 bend;
    vec3 side;      // From the spine to an edge, at the root.
    float segments; // 1..5. A fraction shortens the lowest one, so that detail changes smoothly.
    float foot;     // The t below which it is hidden, and not drawn.
    vec3 axis;      // For shading. Natural: across the flat of the blade. Stylised: its normal.
    vec3 tint;
    float sunlit;     // How much sun its slope lets into the grass.
    float openness;   // 0 deep in a sward, 1 standing alone
    float blur;       // 0..1, how far its shading is drawn toward the mean
    float mean_along; // The t at which the camera meets blades here, on average.
    float ember;      // 0..1
};

// How a renderer chooses to draw a blade.
struct sward_detail {
    float width_scale;
    float segments;
    float blur;
};

// The least share of its width that a natural blade shows edge-on.
const float SWARD_EDGE_ON_WIDTH = 0.45;

const float SWARD_RADIUS_FADE = 0.15;

float sward_leaf_area(sward_species_params species, uint rank_limit)
{
    return float(int(rank_limit)) * species.leaf_area;
}

// The flatter a ray and the denser the grass, the nearer to their tips it meets blades.
// `steepness` is the sine of its angle to the ground.
float sward_mean_along(float leaf_area, float steepness)
{
    return 1.0 - inversesqrt(3.0 + 1.3 * leaf_area / max(steepness, 0.03));
}

// The blur that gives the least error where a pixel covers `pixel` metres.
float sward_blur_at(sward_species_params species, float pixel)
{
    return max(1.0 - 2.2 / (pixel / species.width + 1.7), 0.0);
}

float sward_openness(float leaf_area)
{
    return 0.1 / (0.1 + leaf_area);
}

// X and Z in metres from the shader origin.
vec2 sward_spot_place(sward_view_params view, sward_spot spot)
{
    ivec2 cell = ivec2(spot.cell_x - view.origin_cell_x, spot.cell_z - view.origin_cell_z);
    return (vec2(cell) + vec2(ivec2(spot.x, spot.z)) / SWARD_CELL_STEPS) * SWARD_CELL_SIZE;
}

vec3 sward_site_root(sward_view_params view, sward_site site)
{
    vec2 place = sward_spot_place(view, site.seed.spot);
    return vec3(place.x, sward_from_height_steps(site.ground.height) - view.origin_height, place.y);
}

vec3 sward_ground_normal(sward_ground_point ground)
{
    return normalize(vec3(-ground.slope_x, SWARD_HEIGHT_STEPS, -ground.slope_z));
}

sward_shoot sward_shoot_at(sward_view_params view, sward_species_params species, sward_site site)
{
    return sward_shoot(sward_site_root(view, site), sward_ground_normal(site.ground),
                       sward_leaf_area(species, site.limit), sward_traits_of(species, site.seed));
}

// Not a unit vector: in perspective, its length is the distance.
vec3 sward_to_camera(sward_view_params view, vec3 position)
{
    return view.camera.xyz - position * view.camera.w;
}

vec4 sward_to_clip(sward_view_params view, vec4 world)
{
    return mat4(view.clip_from_world[0], view.clip_from_world[1], view.clip_from_world[2],
                view.clip_from_world[3]) *
           world;
}

// Unlike normalize, this is defined at zero.
vec3 sward_direction(vec3 v)
{
    return v * inversesqrt(dot(v, v) + 1e-12);
}

vec3 sward_color_at(sward_species_params species, sampler2D color_map, vec3 root)
{
    return textureLod(color_map, species.color_place.xy + root.xz * species.color_place.zw, 0.0)
        .rgb;
}

// Plants sink into the ground over the last part of the radius.
float sward_presence(sward_view_params view, sward_species_params species, vec3 root)
{
    float to_edge = 1.0 - distance(root, view.lod_eye.xyz) / species.radius;
    return clamp(to_edge * (view.exact != 0u ? 1e30 : 1.0 / SWARD_RADIUS_FADE), 0.0, 1.0);
}

// The stem turns a little and the tip a lot, unless they are pressed flat. Both stay above the
// slope, and the length is kept.
void sward_bend_spine(vec2 force, vec2 press, vec3 ground_normal, float height, out vec3 rise,
                      out vec3 bend)
{
    float flatness = length(press);
    vec2 sway = force * inversesqrt(1.0 + 0.4 * dot(force, force));
    vec2 bow = sway * (1.0 - flatness);
    vec3 stem = vec3(0.22 * bow.x, 1.0, 0.22 * bow.y);
    vec3 tip = vec3(1.25 * bow.x, 1.0 - 0.8 * dot(bow, bow), 1.25 * bow.y);
    stem = mix(stem, vec3(0.0, 0.4, 0.0), flatness) + vec3(press.x, 0.0, press.y);
    tip = mix(tip, vec3(0.15 * sway.x, -0.1, 0.15 * sway.y), flatness) +
          1.25 * vec3(press.x, 0.0, press.y);
    stem += ground_normal * max(0.2 - dot(stem, ground_normal), 0.0);
    tip += ground_normal * max(0.2 - dot(stem + tip, ground_normal), 0.0);

    // Three-point Gauss quadrature of the speed along the parabola.
    float arc = (5.0 * length(mix(stem, tip, 0.1127)) + 8.0 * length(mix(stem, tip, 0.5)) +
                 5.0 * length(mix(stem, tip, 0.8873))) /
                18.0;
    rise = stem * (height / arc);
    bend = (tip - stem) * (0.5 * height / arc);
}

// As a blade turns edge-on, this turns it to the camera instead, with no jump on the way.
vec3 sward_thickened_side(vec3 flat_side, vec3 chord, vec3 to_camera)
{
    vec3 across = sward_direction(cross(chord, to_camera));
    float shown = dot(flat_side, across);
    vec3 hidden = flat_side - across * shown;
    float thickened = mix(SWARD_EDGE_ON_WIDTH, 1.0, abs(shown));
    return across * (shown < 0.0 ? -thickened : thickened) + hidden * abs(shown);
}

vec3 sward_tint(sward_species_params species, sward_traits traits, float blur)
{
    float own = (traits.own_dryness - 0.5) * (1.0 - blur);
    float dryness = species.color_variation * (1.5 * (traits.shared_dryness - 0.5) + 0.7 * own);

    // Short blades stand in the shade of the tall.
    float stature = traits.height / species.max_height;
    return (1.0 + dryness * vec3(0.85, 0.3, 0.15)) * mix(0.6, 1.15, stature);
}

// A gust turns leaves' pale, glossy sides to the sky. This multiplies their tint, by a `share` of
// the whole effect.
vec3 sward_sheen(sward_wind_params wind, sward_species_params species, vec2 push, float share)
{
    float gust = length(push) - SWARD_STEADY_PUSH * length(vec2(wind.push_x, wind.push_z));
    float shine = smoothstep(-0.1, 0.9, gust * species.flexibility);
    return 1.0 + vec3(0.8, 0.6, 1.2) * (share * shine);
}

// 1 on level ground.
float sward_sun_on_slope(sward_light_params light, vec3 ground_normal)
{
    vec3 sun = light.sun_direction.xyz;
    return clamp(1.0 + 1.1 * (dot(ground_normal, sun) - sun.y), 0.15, 1.3);
}

sward_blade sward_pose(sward_scene_params scene, sward_species_params species, sampler2D noise,
                       sampler2D color_map, sward_shoot shoot, sward_touch touch,
                       sward_detail detail, bool stylised)
{
    sward_traits traits = shoot.traits;
    sward_harm harm = sward_harm_of(species, touch, traits.height, traits.phase);
    vec2 lean = vec2(traits.lean_x, traits.lean_z);
    vec2 wind = sward_wind_on(scene.wind, noise, shoot.root, traits.phase);
    vec2 push = wind * species.flexibility;
    vec3 ground_normal = shoot.ground_normal;
    float presence = sward_presence(scene.view, species, shoot.root);

    sward_blade blade;
    blade.root = shoot.root;
    sward_bend_spine((lean * species.lean + push) * mix(0.25, 1.0, harm.kept), harm.press,
                     ground_normal, traits.height * harm.kept * presence, blade.rise, blade.bend);
    blade.segments = max(detail.segments * mix(0.3, 1.0, harm.kept), 1.0);
    blade.foot = 0.0;
    blade.blur = detail.blur;
    blade.tint = sward_tint(species, traits, detail.blur) *
                 sward_color_at(species, color_map, shoot.root) * harm.tint *
                 sward_sheen(scene.wind, species, wind, harm.kept);
    blade.ember = harm.ember;
    blade.sunlit = sward_sun_on_slope(scene.light, ground_normal);

    vec3 to_camera = sward_direction(sward_to_camera(scene.view, shoot.root));
    float leaf_area = shoot.leaf_area * sward_standing_share(harm);
    blade.openness = sward_openness(leaf_area);
    blade.mean_along = sward_mean_along(leaf_area, dot(ground_normal, to_camera));

    // A pressed blade turns, the shorter way, to lie on its flat.
    vec2 face = lean + 4.0 * harm.press * (dot(lean, harm.press) < 0.0 ? -1.0 : 1.0);
    vec3 flat_side = sward_direction(vec3(-face.y, 0.0, face.x));
    float half_width = 0.5 * min(traits.width * detail.width_scale, SWARD_MAX_BLADE_WIDTH);
    if (stylised) {
        // Straight above the strip there is no way to face, so it keeps its own.
        vec3 facing = vec3(to_camera.z, 0.0, -to_camera.x);
        float overhead = max(1.0 - 8.0 * length(facing), 0.0);
        vec3 upright = sward_direction(facing + flat_side * overhead);
        vec3 lying = flat_side * (dot(flat_side, upright) < 0.0 ? -1.0 : 1.0);
        blade.side = sward_direction(mix(upright, lying, length(harm.press))) * half_width;
        vec2 tilt =
            0.2 * (1.0 - detail.blur) * lean + 0.3 * push * inversesqrt(1.0 + dot(push, push));
        blade.axis = normalize(vec3(tilt.x, 1.0, tilt.y));
    } else {
        // Fewer segments cut area off the taper; a wider root puts it back.
        float regained = 1.0 / (1.0 - 0.25 / (blade.segments * blade.segments));
        half_width = min(half_width * regained, 0.5 * SWARD_MAX_BLADE_WIDTH);
        blade.side = half_width *
                     (scene.view.exact != 0u
                          ? flat_side
                          : sward_thickened_side(flat_side, blade.rise + blade.bend, to_camera));
        blade.axis = flat_side;
    }
    return blade;
}

vec3 sward_spine_at(sward_blade blade, float t)
{
    return blade.root + (blade.rise + blade.bend * t) * t;
}

// A sphere that holds the whole blade.
vec4 sward_blade_sphere(sward_blade blade)
{
    vec3 half_chord = 0.5 * (blade.rise + blade.bend);
    float radius = max(length(half_chord), 0.5 * length(blade.bend));
    return vec4(blade.root + half_chord, radius + length(blade.side));
}

// Knots are counted from the tip. Those past the last segment all lie at the foot.
float sward_knot_place(sward_blade blade, int knot)
{
    return max(1.0 - float(knot) / blade.segments, blade.foot);
}

// The share of the root's width left at t. A stylised strip leaves its shape to the mask.
float sward_taper(float t, bool stylised)
{
    return stylised ? 1.0 : 1.0 - t * t;
}

#endif
