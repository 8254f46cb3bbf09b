// Soil where the ground is bare, shade under the blades, and the blades' own colour where they end.
#version 450
#include "terrain.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 smooth_normal;
layout(location = 2) in float hole;
layout(location = 0) out vec4 color;

sward_spot spot_at(vec2 place)
{
    vec2 cells = place / SWARD_CELL_SIZE;
    ivec2 cell = sward_origin_cell(scene.view) + ivec2(floor(cells));
    uvec2 steps = min(uvec2(fract(cells) * SWARD_CELL_STEPS), 0xffffu);
    return sward_spot(cell.x, cell.y, steps.x, steps.y);
}

// Noise, -0.5..0.5, that repeats `tiles` times in 256 cells and fades out before it can alias.
float grain(sward_spot spot, float tiles, float pixel)
{
    vec2 cells =
        vec2(spot.cell_x & 255, spot.cell_z & 255) + vec2(spot.x, spot.z) / SWARD_CELL_STEPS;
    float feature = 256.0 * SWARD_CELL_SIZE / (tiles * 16.0);
    float noise = textureLod(wind_noise, cells * (tiles / 256.0), 0.0).g - 0.5;
    return noise * clamp(feature / pixel - 0.5, 0.0, 1.0);
}

vec3 soil_albedo(sward_spot spot, vec3 normal, float pixel)
{
    float broad = grain(spot, 7.0, pixel) + 0.7 * grain(spot, 53.0, pixel);
    float fine = grain(spot, 401.0, pixel) + grain(spot, 2203.0, pixel);
    vec3 soil = mix(vec3(0.14, 0.095, 0.055), vec3(0.23, 0.17, 0.105), 0.5 + 0.6 * broad);
    vec3 rock = vec3(0.17, 0.16, 0.145) * (1.0 + 0.5 * broad);
    return mix(rock, soil, smoothstep(0.72, 0.88, normal.y)) * (1.0 + 0.45 * fine);
}

vec3 ash_albedo(sward_spot spot, float pixel)
{
    float pale = grain(spot, 11.0, pixel) + 0.4 * grain(spot, 97.0, pixel) +
                 0.4 * grain(spot, 401.0, pixel) + grain(spot, 2203.0, pixel);
    return mix(vec3(0.016, 0.012, 0.009), vec3(0.06, 0.053, 0.046), smoothstep(-0.3, 0.9, pale));
}

// An average blade, lit `along` its length.
vec3 grass_color(sward_spot spot, vec3 normal, vec3 to_camera, float leaf_area, float along,
                 sward_harm harm)
{
    bool stylised = species.look == 1u;
    float field = sward_patch_at(species.key, spot);
    sward_traits traits;
    traits.height = mix(species.min_height, species.max_height, 0.56 + 0.2 * (field - 0.5));
    traits.shared_dryness = mix(field, 0.5, 0.7 * species.clumping);
    traits.own_dryness = 0.5;

    vec3 up = vec3(0.0, 1.0, 0.0);
    sward_surface surface = sward_surface(
        species.look != 0u ? up : SWARD_MEAN_NORMAL * to_camera, along, to_camera, 0.0,
        sward_tint(species, traits, 1.0) * sward_color_at(species, color_map, position) * harm.tint,
        sward_sun_on_slope(scene.light, normal), sward_openness(leaf_area), harm.ember);
    return sward_shade(scene.light, species, gradient, surface, stylised);
}

// 0..1, blended between the clearings' texels so that the ground shows no steps.
float openness_here()
{
    const float texel = SWARD_CELL_SIZE / float(1 << SWARD_CLEARING_SHIFT);
    vec2 share = fract(position.xz / texel - 0.5);
    float sum = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 side = vec2(corner & 1, corner >> 1);
        vec2 weights = mix(1.0 - share, share, side);
        sward_spot spot = spot_at(position.xz + (side - share) * texel);
        bool held = sward_map_touches(scene.ground, spot.cell_x, spot.cell_z);
        sum += weights.x * weights.y *
               (held ? float(sward_openness_at(scene.ground, ground_cells, clearings, spot)) / 255.0
                     : 1.0);
    }
    return smoothstep(0.0, 1.0, sum);
}

// What has been done to the species' plants, blended between squares, and how black the soil is.
sward_harm harm_here(out float scorch)
{
    const float square = SWARD_CELL_SIZE / float(SWARD_MARK_SIDE);
    sward_harm mean = sward_harm(0.0, vec2(0.0), vec3(0.0), 0.0);
    scorch = 0.0;
    vec2 share = fract(position.xz / square - 0.5);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 side = vec2(corner & 1, corner >> 1);
        float weight = mix(1.0 - share.x, share.x, side.x) * mix(1.0 - share.y, share.y, side.y);
        sward_scar scar = sward_scar_at(scene.scar, scars, position.xz + (side - share) * square);
        sward_touch touch = sward_untouched();
        touch.scar = sward_scar_for(species, scar);
        sward_harm harm = sward_harm_of(
            species, touch, max(0.5 * (species.min_height + species.max_height), 0.01), 0.2);
        mean.kept += weight * harm.kept;
        mean.tint += weight * harm.tint;
        mean.ember += weight * 0.6 * sward_fire_heat(touch.scar.fire_age);
        scorch += weight * sward_scorch(scar);
    }
    return mean;
}

// The species' rank limit here, averaged over the fades of its habitat.
uint rank_limit_at(sward_spot spot, vec3 normal)
{
    vec2 place = terrain.density_place.xy + position.xz * terrain.density_place.zw;
    float density = place == clamp(place, 0.0, 1.0)
                        ? 65535.0 * textureLod(density_overview, place, 0.0).r
                        : 0.0;
    if (sward_map_touches(species.density_grid, spot.cell_x, spot.cell_z)) {
        density = float(sward_density_at(species.density_grid, density_map, spot));
    }
    density *= openness_here();
    ivec2 slope =
        ivec2(clamp(normal.xz / normal.y, -SWARD_MAX_SLOPE, SWARD_MAX_SLOPE) * SWARD_HEIGHT_STEPS);
    sward_ground_point ground = sward_ground_point(
        int((position.y + scene.view.origin_height) * SWARD_HEIGHT_STEPS), slope.x, slope.y, true);
    float tolerated = 0.0;
    for (uint frailty = 4096u; frailty < 65536u; frailty += 8192u) {
        tolerated += sward_tolerates(species, ground, frailty) ? 0.125 : 0.0;
    }
    return sward_rank_limit(species.rank_limit, uint(density * tolerated));
}

void main()
{
    if (hole > 0.0) {
        discard;
    }
    sward_spot spot = spot_at(position.xz);
    vec3 normal = normalize(smooth_normal);
    vec3 to_camera = sward_direction(sward_to_camera(scene.view, position));
    float range = distance(position, scene.view.lod_eye.xyz);
    float steepness = max(dot(normal, to_camera), 0.03);
    float pixel = sward_pixel_at(scene.view, range) / sqrt(steepness);

    vec3 light = scene.light.sun_color.rgb * max(dot(normal, scene.light.sun_direction.xyz), 0.0) +
                 scene.light.sky_color.rgb * (0.5 + 0.5 * normal.y);
    float scorch;
    sward_harm harm = harm_here(scorch);
    float thatch = grain(spot, 401.0, pixel) + 1.5 * grain(spot, 2203.0, pixel);
    harm.tint *= 1.0 + 0.7 * (1.0 - harm.kept) * thatch;
    vec3 soil = mix(soil_albedo(spot, normal, pixel), ash_albedo(spot, pixel), scorch) * light;

    // Square metres of blade over each of ground decide how much of it they hide.
    // Stubble hides less of it, but clippings lie between.
    float leaf_area = sward_leaf_area(species, rank_limit_at(spot, normal)) *
                      mix(0.6 * (1.0 - scorch), 1.0, harm.kept * harm.kept);
    float beyond = smoothstep(0.6, 1.0 - 0.5 * SWARD_RADIUS_FADE, range / species.radius);
    float hidden = 1.0 - exp(-leaf_area * mix(2.5, 1.5 + 0.8 / steepness, beyond));

    // Like the blades, the shade between them tends to the mean as they shrink below a pixel.
    float blur = max(sward_blur_at(species, sward_pixel_at(scene.view, range)), beyond);
    float along = mix(mix(0.6, 0.15, harm.kept), sward_mean_along(leaf_area, steepness), blur);

    // Each species covers what is under it, haze included, so it adds only its own share of that.
    float haze = sward_haze_at(scene, position);
    float under = exp(-1.5 * leaf_area) * (1.0 - hidden);
    vec3 grass =
        leaf_area > 0.0 ? grass_color(spot, normal, to_camera, leaf_area, along, harm) : vec3(0.0);
    vec3 own = grass * (hidden * (1.0 - haze)) + scene.light.haze.rgb * (haze * (1.0 - under));
    color = terrain.overlay != 0u
                ? vec4(own, under)
                : vec4(own + under * sward_add_haze(scene.light, soil, haze), 1.0);
}
