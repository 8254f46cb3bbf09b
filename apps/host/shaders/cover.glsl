// Earth, rock, leaf litter or ash, and over it each species' turf in turn.
#include "ground.glsl"

const vec3 CROWN_ALBEDO = vec3(0.04, 0.075, 0.022);

vec3 soil_albedo(ground here, out vec3 normal)
{
    vec2 crags = grain(here.cells, 2.0, here.pixel) + 0.8 * grain(here.cells.yx, 7.0, here.pixel);
    vec2 patches = grain(here.cells, 53.0, here.pixel);
    vec2 grit = grain(here.cells + 0.012 * here.clods + 0.1 * patches, 2803.0, 0.5 * here.pixel);

    vec3 earth = mix(vec3(0.115, 0.08, 0.04), vec3(0.3, 0.235, 0.13),
                     0.5 + 0.3 * crags.x + 0.55 * patches.x);
    earth = mix(earth, vec3(0.06, 0.055, 0.022), 0.8 * here.wooded) *
            (1.0 + 0.2 * here.clods.x + 0.4 * grit.y + 3.0 * max(grit.x - 0.28, 0.0));
    vec3 rock = vec3(0.2, 0.185, 0.165) *
                (1.0 + 0.9 * here.proud + 0.6 * crags.y + 0.5 * patches.y + 0.3 * here.clods.y);
    float rocky = smoothstep(0.86, 0.76, here.normal.y + 0.08 * crags.x);
    float pale = crags.x + 0.4 * (patches.y + here.clods.y) + grit.y;
    vec3 ash =
        mix(vec3(0.016, 0.012, 0.009), vec3(0.06, 0.053, 0.046), smoothstep(-0.3, 0.9, pale));

    vec2 bumps =
        rocky * (0.9 * crags + 0.6 * patches) + 0.15 * patches + 0.2 * here.clods + 0.45 * grit;
    normal = normalize(here.normal + vec3(bumps.x, 0.0, bumps.y));
    return mix(mix(earth, max(rock, 0.03), rocky), ash, here.wear.scorch);
}

// Grass is in no shadow map. Bare ground looks along the light for it, at a ragged height.
float sun_past_grass(ground here)
{
    vec2 place = here.ragged + toward_sun(0.3 * species.max_height);
    float density =
        density_at(place) * sward_openness_on_ground(scene, ground_cells, clearings, place);
    float shade =
        1.0 - exp(-2.0 * sward_leaf_area(species, species.rank_limit) * density * density);
    return 1.0 - shade * here.wear.harm.kept * (1.0 - here.density);
}

vec3 lit_soil(ground here)
{
    vec3 normal;
    vec3 albedo = soil_albedo(here, normal);
    vec3 sun = scene.light.sun_color.rgb;
    vec3 sky = scene.light.sky_color.rgb * (0.5 + 0.5 * normal.y);
    float facing = max(dot(normal, scene.light.sun_direction.xyz), 0.0);
    return mix(albedo * (sun * (facing * here.sunlit * sun_past_grass(here)) + sky),
               CROWN_ALBEDO * (sun * (0.4 * here.sunward) + sky), here.crowns);
}

// Its colour, and how much of what lies under it still shows.
vec4 cover_at(vec3 position)
{
    ground here = ground_at(position);

    // Turf covers what is under it, haze included, so it adds only its own share of that.
    vec3 turf = mix(here.turf.color, scene.light.haze.rgb * (1.0 - here.turf.under), here.haze);
    if (terrain.has_soil == 0u) {
        return vec4(turf, here.turf.under);
    }
    return vec4(turf + here.turf.under * sward_add_haze(scene.light, lit_soil(here), here.haze),
                1.0);
}
