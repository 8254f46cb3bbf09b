// What the terrain's fragment shaders share: a point of the ground, and one species' turf on it.
#include "terrain.glsl"

#include "shadows.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in float hole;
layout(location = 0) out vec4 color;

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

ground ground_here(float density)
{
    ground here;
    vec4 shape = relief_at(position.xz);
    shape.xyz = (shape.xyz * 255.0 - 128.0) / 127.0;
    here.normal =
        normalize(vertex_normal.y > 0.99
                      ? vertex_normal
                      : vec3(shape.x, sqrt(max(1.0 - dot(shape.xy, shape.xy), 0.01)), shape.y));
    here.proud = shape.z;
    here.wooded = shape.a;
    float steepness = dot(here.normal, sward_direction(sward_to_camera(scene.view, position)));
    here.pixel = sward_pixel_at(scene.view, distance(position, scene.view.lod_eye.xyz)) *
                 inversesqrt(max(steepness, 0.03));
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
    here.density = density * sward_openness_on_ground(scene, ground_cells, clearings, here.ragged);
    here.turf = sward_turf_at(scene, species, gradient, color_map, wind_noise,
                              sward_terrain_point(position, here.normal, here.density, here.sunlit),
                              here.wear);
    here.turf =
        sward_turf(here.turf.color * (1.0 - here.crowns), mix(here.turf.under, 1.0, here.crowns));
    here.haze = sward_haze_at(scene, position);
    return here;
}

// Turf covers what is under it, haze included, so it adds only its own share of that.
vec3 hazy_turf(ground here)
{
    return mix(here.turf.color, scene.light.haze.rgb * (1.0 - here.turf.under), here.haze);
}
