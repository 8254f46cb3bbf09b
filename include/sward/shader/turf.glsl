// What a species does to the colour of your terrain: shade and thatch between its plants, and their
// own colour, with the wind's sheen, where they end. docs/look.md shows how to call it.
#ifndef SWARD_SHADER_TURF_GLSL
#define SWARD_SHADER_TURF_GLSL

#include "cell.glsl"
#include "shading.glsl"

// Plants are this much darker on average than their average plant is.
const float SWARD_TURF_SHADE = 0.92;

// A point of the terrain.
struct sward_terrain_point {
    vec3 position; // m from the shader origin
    vec3 normal;   // A unit vector.
    float density; // 0..1, of the species' map
    float sunlit;  // 0 in your shadows, and 1 out of them
};

// What cuts and fire have done there.
struct sward_wear {
    sward_harm harm;
    float scorch; // 0..1, how black the soil is
};

// Your colour becomes `color + under * soil`. Add the haze after that.
struct sward_turf {
    vec3 color;
    float under;
};

// 0..1: the share of the density that exclusion shapes leave. This and sward_wear_at read squares,
// so move `place` about by 20 cm of noise to hide them.
float sward_openness_on_ground(sward_scene_params scene, sampler2D ground_cells,
                               sampler2D clearings, vec2 place)
{
    sward_spot spot = sward_spot_at(scene.view, place);
    return sward_map_touches(scene.ground, spot.cell_x, spot.cell_z)
               ? smoothstep(0.0, 255.0,
                            float(sward_openness_at(scene.ground, ground_cells, clearings, spot)))
               : 1.0;
}

// For a terrain shader that does not bind the scars.
sward_wear sward_unworn()
{
    return sward_wear(sward_harm(1.0, vec2(0.0), vec3(1.0), 0.0), 0.0);
}

sward_wear sward_wear_at(sward_scene_params scene, sward_species_params species, usampler2D scars,
                         vec2 place)
{
    sward_scar scar = sward_scar_at(scene.scar, scars, place);
    sward_touch touch = sward_untouched();
    touch.scar = sward_scar_for(species, scar);
    sward_harm harm = sward_harm_of(
        species, touch, max(0.5 * (species.min_height + species.max_height), 0.01), 0.2);
    harm.ember = 0.6 * sward_fire_heat(touch.scar.fire_age);
    return sward_wear(harm, sward_scorch(scar));
}

// The share of its plants that the species' habitat allows.
float sward_tolerated_share(sward_view_params view, sward_species_params species,
                            sward_terrain_point point)
{
    vec2 slope = clamp(point.normal.xz / point.normal.y, -SWARD_MAX_SLOPE, SWARD_MAX_SLOPE);
    ivec3 steps = ivec3(vec3(point.position.y + view.origin_height, slope) * SWARD_HEIGHT_STEPS);
    sward_ground_point ground = sward_ground_point(steps.x, steps.y, steps.z, true);
    float share = 0.0;
    for (uint frailty = 4096u; frailty < 65536u; frailty += 8192u) {
        share += sward_tolerates(species, ground, frailty) ? 0.125 : 0.0;
    }
    return share;
}

// An average plant's tint. What varies over metres fades before a pixel of `footprint` can alias
// it.
vec3 sward_mean_tint(sward_scene_params scene, sward_species_params species, sampler2D color_map,
                     sampler2D wind_noise, vec3 position, float footprint, float kept)
{
    float detail = clamp(1.3 - 0.2 * footprint, 0.0, 1.0);
    float clumpy =
        clamp(1.2 - footprint * float(species.clumps_per_cell) * (1.0 / SWARD_CELL_SIZE), 0.0, 1.0);
    sward_spot spot = sward_spot_at(scene.view, position.xz);
    uint clump = sward_clump_at(species.key, species.clumps_per_cell, spot).hash;
    float field = mix(0.5, sward_patch_at(species.key, spot), detail);
    vec2 luck =
        mix(vec2(0.5), vec2(sward_hash_byte(clump, 0u), sward_hash_byte(clump, 3u)), clumpy);
    sward_traits traits;
    traits.height = mix(species.min_height, species.max_height,
                        0.56 + species.clumping * (mix(luck.x, field, 0.3) - 0.5));
    traits.shared_dryness = mix(field, luck.y, 0.7 * species.clumping);
    traits.own_dryness = 0.5;
    vec3 sheen = sward_sheen(scene.wind, species,
                             sward_wind_on(scene.wind, wind_noise, position, 0.5), detail * kept);
    return sward_tint(species, traits, 1.0) * sward_color_at(species, color_map, position) * sheen;
}

sward_turf sward_turf_at(sward_scene_params scene, sward_species_params species, sampler2D gradient,
                         sampler2D color_map, sampler2D wind_noise, sward_terrain_point point,
                         sward_wear wear)
{
    vec3 to_camera = sward_direction(sward_to_camera(scene.view, point.position));
    float range = distance(point.position, scene.view.lod_eye.xyz);
    float pixel = sward_pixel_at(scene.view, range);
    float steepness = max(dot(point.normal, to_camera), 0.03);

    // Square metres of leaf over each of ground decide how much of it they hide. Stubble hides
    // less, but clippings lie between.
    float kept = wear.harm.kept;
    float density = point.density * sward_tolerated_share(scene.view, species, point);
    float leaf_area =
        sward_leaf_area(species, sward_rank_limit(species.rank_limit, uint(65535.0 * density))) *
        mix(0.6 * (1.0 - wear.scorch), 1.0, kept * kept);
    float beyond = smoothstep(0.6, 1.0 - 0.5 * SWARD_RADIUS_FADE, range / species.radius);
    float hidden = 1.0 - exp(-leaf_area * mix(2.5, 1.5 + 0.8 / steepness, beyond));

    // Like the plants, the shade between them tends to the mean as they shrink below a pixel.
    float blur = max(sward_blur_at(species, pixel), beyond);
    float along = mix(mix(0.6, 0.15, kept), sward_mean_along(leaf_area, steepness), blur);
    vec3 tint = sward_mean_tint(scene, species, color_map, wind_noise, point.position,
                                pixel * inversesqrt(steepness), kept);
    bool has_normals = species.look == 0u || species.model.own_normals != 0u;
    sward_surface surface = sward_surface(
        has_normals ? SWARD_MEAN_NORMAL * to_camera : vec3(0.0, 1.0, 0.0), along, to_camera, 0.0,
        tint * wear.harm.tint, point.sunlit * sward_sun_on_slope(scene.light, point.normal),
        sward_openness(leaf_area), wear.harm.ember);
    vec3 color = sward_shade(scene.light, species, gradient, surface, species.look == 1u);
    return sward_turf(leaf_area > 0.0 ? color * (SWARD_TURF_SHADE * hidden) : vec3(0.0),
                      exp(-1.5 * leaf_area) * (1.0 - hidden));
}

#endif
