// Soil where the ground is bare, and over it one species' turf.
#version 450
#include "terrain.glsl"

#include "shadows.glsl"
#include "soil.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 smooth_normal;
layout(location = 2) in float hole;
layout(location = 0) out vec4 color;

const vec3 CROWN_ALBEDO = vec3(0.04, 0.075, 0.022);

float overview_at(sampler2D overview, vec4 placing, vec2 place)
{
    vec2 uv = placing.xy + place * placing.zw;
    return uv == clamp(uv, 0.0, 1.0) ? textureLod(overview, uv, 0.0).r : 0.0;
}

float density_at(vec2 place)
{
    sward_spot spot = sward_spot_at(scene.view, place);
    return sward_map_touches(species.density_grid, spot.cell_x, spot.cell_z)
               ? float(sward_density_at(species.density_grid, density_map, spot)) / 65535.0
               : overview_at(density_overview, terrain.density_place, place);
}

// From a point on the ground to where its sunlight passes `height` metres.
vec2 toward_sun(float height)
{
    return scene.light.sun_direction.xz * (height / max(scene.light.sun_direction.y, 0.25));
}

// Grass is in no shadow map. Bare ground looks along the light for it, at a ragged height.
float sun_past_grass(float thatch)
{
    vec2 place = position.xz + toward_sun(species.max_height * (0.35 + 0.3 * thatch));
    sward_spot spot = sward_spot_at(scene.view, place);
    bool held = sward_map_touches(scene.ground, spot.cell_x, spot.cell_z);
    float open = held ? float(sward_openness_at(scene.ground, ground_cells, clearings, spot)) : 255.0;
    return exp(-1.5 * sward_leaf_area(species, species.rank_limit) * density_at(place) * open / 255.0);
}

void main()
{
    float density = density_at(position.xz);
    if (hole > 0.0 || (terrain.overlay != 0u && density == 0.0)) {
        discard;
    }
    vec3 normal = normalize(smooth_normal);
    float range = distance(position, scene.view.lod_eye.xyz);
    float steepness = dot(normal, sward_direction(sward_to_camera(scene.view, position)));
    float pixel = sward_pixel_at(scene.view, range) * inversesqrt(max(steepness, 0.03));

    // Where trees' own shadows end their mean takes over, and where they end, their colour.
    vec2 sunlight = sunlight_at(position, normal);
    float wooded = overview_at(canopy, terrain.canopy_place, position.xz);
    float shading = overview_at(canopy, terrain.canopy_place, position.xz + toward_sun(7.0));
    float sunlit = sunlight.x * mix(pow(1.0 - 0.99 * shading, 2.5), 1.0, sunlight.y);
    float crowns = smoothstep(0.85, 1.0, length(position.xz) / terrain.tree_radius) *
                   (1.0 - pow(1.0 - 0.99 * wooded, 1.0 + 1.0 / max(steepness, 0.1)));

    sward_wear wear = sward_wear_at(scene, species, scars, position.xz);
    soil bare = soil_at(sward_spot_at(scene.view, position.xz), normal, pixel, wooded, wear.scorch);
    wear.harm.tint *= 1.0 + 0.7 * (1.0 - wear.harm.kept) * bare.thatch;
    density *= sward_openness_on_ground(scene, ground_cells, clearings, position.xz);
    sward_turf turf = sward_turf_at(scene, species, gradient, color_map, wind_noise,
                                    sward_terrain_point(position, normal, density, sunlit), wear);
    turf = sward_turf(turf.color * (1.0 - crowns), mix(turf.under, 1.0, crowns));

    float facing = max(dot(bare.normal, scene.light.sun_direction.xyz), 0.0);
    float past_grass = mix(1.0, sun_past_grass(bare.thatch), wear.harm.kept * (1.0 - density));
    vec3 sky = scene.light.sky_color.rgb * (0.5 + 0.5 * normal.y);
    vec3 under = mix(bare.albedo * (scene.light.sun_color.rgb * (facing * sunlit * past_grass) + sky),
                     CROWN_ALBEDO * (scene.light.sun_color.rgb * (0.4 * sunlight.x) + sky), crowns);

    // Each species covers what is under it, haze included, so it adds only its own share of that.
    float haze = sward_haze_at(scene, position);
    vec3 own = turf.color * (1.0 - haze) + scene.light.haze.rgb * (haze * (1.0 - turf.under));
    color = terrain.overlay != 0u
                ? vec4(own, turf.under)
                : vec4(own + turf.under * sward_add_haze(scene.light, under, haze), 1.0);
}
