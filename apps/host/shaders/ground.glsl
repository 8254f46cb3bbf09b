// A point of the ground, and one species' turf on it.
#include "terrain.glsl"

#include "shadows.glsl"

layout(binding = 21) uniform sampler2D density_overview;
layout(binding = 23) uniform sampler2D relief;

struct ground {
    vec3 normal;
    float proud;   // -1 in a gully, and 1 on a ridge
    float pixel;   // m
    vec2 cells;    // Its place, which wraps round.
    vec2 clods;    // Noise.
    vec2 ragged;   // Its place, moved by that so that maps' squares do not show.
    float wooded;  // 0..1
    float crowns;  // 0..1, how much of it is hidden by trees that are too far to be drawn
    float sunward; // 0 in the shadow map's shadows
    float sunlit;  // The same, with the shade of trees that are not in it.
    sward_wear wear;
    float density; // 0..1
    sward_turf turf;
    float haze;
};

// Two noises, -0.5..0.5, that repeat `tiles` times in 256 cells and fade before they can alias.
vec2 grain(vec2 cells, float tiles, float pixel)
{
    float feature = 256.0 * SWARD_CELL_SIZE / (tiles * 16.0);
    vec2 noise = textureLod(wind_noise, cells * (tiles / 256.0), 0.0).rg - 0.5;
    return noise * clamp(feature / pixel - 0.5, 0.0, 1.0);
}

vec4 relief_at(vec2 place)
{
    return textureLod(relief, terrain.relief_place.xy + place * terrain.relief_place.zw, 0.0);
}

// From a point on the ground to where its sunlight passes `height` metres.
vec2 toward_sun(float height)
{
    return scene.light.sun_direction.xz * (height / max(scene.light.sun_direction.y, 0.25));
}

float density_at(vec2 place)
{
    sward_spot spot = sward_spot_at(scene.view, place);
    vec2 uv = terrain.density_place.xy + place * terrain.density_place.zw;
    float far = uv == clamp(uv, 0.0, 1.0) ? textureLod(density_overview, uv, 0.0).r : 0.0;
    return sward_map_touches(species.density_grid, spot.cell_x, spot.cell_z)
               ? float(sward_density_at(species.density_grid, density_map, spot)) / 65535.0
               : far;
}

// Between the window's samples. A hole counts as `level`.
float height_between(vec2 number, float level)
{
    ivec2 before = nearest_in_window(ivec2(floor(number)));
    ivec2 after = nearest_in_window(ivec2(floor(number)) + 1);
    vec4 corners = vec4(window_height(before), window_height(ivec2(after.x, before.y)),
                        window_height(ivec2(before.x, after.y)), window_height(after));
    corners = mix(corners, vec4(level), equal(corners, vec4(SWARD_HOLE)));
    vec2 rows = mix(corners.xz, corners.yw, fract(number.x));
    return mix(rows.x, rows.y, fract(number.y));
}

// From the window where that is finer than the relief, whose X and Z are `coarse`.
vec3 normal_at(vec3 position, float pixel, vec2 coarse)
{
    vec2 number = terrain.window_place.xy + position.xz * terrain.window_place.zw;
    bool is_finer = pixel < terrain.finer_within && is_in_window(ivec2(floor(number)));

    // Two samples each way smooth over the steps of an 8-bit map.
    vec2 reach = max(4.0 * pixel * terrain.window_place.zw, 2.0);
    float level = position.y + scene.view.origin_height;
    vec2 rise = vec2(0.0);
    vec2 way = vec2(1.0, 0.0);
    for (int i = 0; i < (is_finer ? 4 : 0); ++i, way = vec2(-way.y, way.x)) {
        rise += way * (height_between(number + way * reach, level) - level);
    }
    vec2 slope = rise * terrain.window_place.zw / (2.0 * reach);
    return normalize(is_finer
                         ? vec3(-slope.x, 1.0, -slope.y)
                         : vec3(coarse.x, sqrt(max(1.0 - dot(coarse, coarse), 0.01)), coarse.y));
}

ground ground_at(vec3 position)
{
    ground here;
    float pixel = sward_pixel_at(scene.view, distance(position, scene.view.lod_eye.xyz));
    vec4 shape = relief_at(position.xz);
    shape.xyz = (shape.xyz * 255.0 - 128.0) / 127.0;
    here.normal = normal_at(position, pixel, shape.xy);
    here.proud = shape.z;
    here.wooded = shape.a;
    float steepness = dot(here.normal, sward_direction(sward_to_camera(scene.view, position)));
    here.pixel = pixel * inversesqrt(max(steepness, 0.03));
    here.cells = vec2(sward_origin_cell(scene.view) & 255) + position.xz / SWARD_CELL_SIZE;
    here.clods = grain(here.cells.yx, 401.0, here.pixel);
    here.ragged = position.xz + 0.45 * here.clods;

    // Where trees' own shadows end their mean takes over, and where they end, their colour.
    vec2 sunlight = sunlight_at(position, here.normal);
    float gaps = 1.0 - relief_at(position.xz + toward_sun(7.0)).a;
    here.sunward = sunlight.x;
    here.sunlit = sunlight.x * mix(gaps * gaps, 1.0, sunlight.y);
    here.crowns = smoothstep(0.85, 1.0, length(position.xz) / terrain.tree_radius) *
                  (1.0 - pow(1.0 - 0.99 * here.wooded, 1.0 + 1.0 / max(steepness, 0.1)));

    here.wear = sward_wear_at(scene, species, scars, here.ragged);
    here.wear.harm.tint *= 1.0 + 1.2 * (1.0 - here.wear.harm.kept) * here.clods.y;
    here.density = density_at(position.xz) *
                   sward_openness_on_ground(scene, ground_cells, clearings, here.ragged);
    here.turf = sward_turf_at(scene, species, gradient, color_map, wind_noise,
                              sward_terrain_point(position, here.normal, here.density, here.sunlit),
                              here.wear);
    here.turf =
        sward_turf(here.turf.color * (1.0 - here.crowns), mix(here.turf.under, 1.0, here.crowns));
    here.haze = sward_haze_at(scene, position);
    return here;
}
