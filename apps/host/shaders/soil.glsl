// The colour of bare ground: earth, rock, leaf litter and ash.

// Two noises, -0.5..0.5, that repeat `tiles` times in 256 cells and fade before they can alias.
vec2 grain(vec2 cells, float tiles, float pixel)
{
    float feature = 256.0 * SWARD_CELL_SIZE / (tiles * 16.0);
    vec2 noise = textureLod(wind_noise, cells * (tiles / 256.0), 0.0).rg - 0.5;
    return noise * clamp(feature / pixel - 0.5, 0.0, 1.0);
}

struct soil {
    vec3 albedo;
    vec3 normal;
    float thatch; // About -0.5..0.5.
};

// `wooded` and `scorch` are 0..1.
soil soil_at(sward_spot spot, vec3 normal, float pixel, float wooded, float scorch)
{
    vec2 cells =
        vec2(spot.cell_x & 255, spot.cell_z & 255) + vec2(spot.x, spot.z) / SWARD_CELL_STEPS;
    vec2 crags = grain(cells, 2.0, pixel) + 0.8 * grain(cells.yx, 7.0, pixel);
    vec2 patches = grain(cells, 53.0, pixel);
    vec2 clods = grain(cells.yx, 401.0, pixel);
    vec2 grit = grain(cells, 2203.0, pixel);

    float pebble = smoothstep(0.24, 0.3, grit.x + 0.3 * patches.y);
    vec3 earth = mix(vec3(0.13, 0.088, 0.05), vec3(0.27, 0.2, 0.125),
                     0.5 + 0.4 * crags.x + 0.6 * patches.x);
    earth = mix(earth, vec3(0.055, 0.05, 0.022), 0.8 * wooded);
    earth = mix(earth * (1.0 + 0.35 * clods.x + 0.3 * grit.y), vec3(0.3, 0.27, 0.22), 0.6 * pebble);
    vec3 rock = vec3(0.2, 0.19, 0.175) * (1.0 + 0.6 * crags.y + 0.5 * patches.y + 0.3 * clods.y);
    float rocky = smoothstep(0.86, 0.74, normal.y + 0.08 * crags.x);

    float pale = crags.x + 0.4 * (patches.y + clods.y) + grit.y;
    vec3 ash = mix(vec3(0.016, 0.012, 0.009), vec3(0.06, 0.053, 0.046), smoothstep(-0.3, 0.9, pale));
    vec2 bumps = rocky * (0.9 * crags + 0.6 * patches) + 0.25 * (clods + grit);
    return soil(mix(mix(earth, rock, rocky), ash, scorch),
                normalize(normal + vec3(bumps.x, 0.0, bumps.y)), clods.y + 1.5 * grit.y);
}
