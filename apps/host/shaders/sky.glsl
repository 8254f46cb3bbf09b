// The sky, with its clouds and the sun.

// Each layer drifts a whole number of tiles in one turn of the drift.
vec2 noise_at(vec2 place, float scale)
{
    return textureLod(wind_noise, (place + around.cloud_drift) * scale, 0.0).rg - 0.5;
}

float cloud_bulk(vec2 place)
{
    return noise_at(place, 1.0).r + 0.42 * noise_at(place.yx, 3.0).g - 0.1;
}

// Their colour, and how much they hide.
vec4 clouds_toward(vec3 direction, float sunward)
{
    vec2 place = direction.xz / (direction.y + 0.16) * 0.085 + vec2(0.31, 0.17);
    vec2 puffs = noise_at(place, 8.0);
    float rim = 0.2 * puffs.x + 0.09 * noise_at(place.yx + 0.004 * puffs, 23.0).g;
    float bulk = cloud_bulk(place);
    float cover = smoothstep(0.0, 0.2, bulk + rim) * smoothstep(0.0, 0.14, direction.y);

    // They are dark where more of them lies toward the sun, and their thin edges shine.
    float ahead = cloud_bulk(place + 0.008 * scene.light.sun_direction.xz);
    float lit = clamp(0.62 + 3.0 * (bulk - ahead) - 1.3 * max(bulk + rim, 0.0), 0.05, 1.0);
    vec3 shade = 0.8 * mix(scene.light.haze.rgb, scene.light.sky_color.rgb, 0.5);
    return vec4(shade + scene.light.sun_color.rgb * lit * (0.36 + 0.4 * pow(sunward, 6.0)), cover);
}

vec3 sky_toward(vec3 direction)
{
    float sunward = max(dot(direction, scene.light.sun_direction.xyz), 0.0);
    direction.y = max(direction.y, 0.0);

    vec3 zenith = scene.light.sky_color.rgb * vec3(0.16, 0.37, 0.76);
    vec3 sky = mix(zenith, scene.light.haze.rgb, exp(-5.0 * direction.y));
    // Dust scatters forward, and outshines the blue round the sun.
    float aureole = pow(sunward, 7.0) * smoothstep(0.0, 0.03, direction.y);
    sky += scene.light.haze.rgb * (0.3 * pow(sunward, 4.0) * smoothstep(0.0, 0.1, direction.y));
    sky += scene.light.sun_color.rgb *
           (0.17 * aureole * aureole + 0.3 * pow(aureole, 14.0) + pow(aureole, 300.0) +
            8.0 * smoothstep(0.9999, 0.99996, sunward));
    vec4 clouds = clouds_toward(direction, sunward);
    return mix(sky, clouds.rgb, 0.95 * clouds.a);
}
