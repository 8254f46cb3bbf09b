// From a point on a blade to its colour.
#ifndef SWARD_SHADER_SHADING_GLSL
#define SWARD_SHADER_SHADING_GLSL

#include "blade.glsl"

// Every field can be interpolated across a triangle.
struct sward_surface {
    vec3 normal;    // Shorter than 1 where it is the mean of many.
    float along;    // 0 at the root, 1 at the tip
    vec3 to_camera; // A unit vector.
    float haze;     // 0..1
    vec3 tint;
    float sunlit;
    float openness;
    float ember;
};

// How much a natural blade's normal turns outward at its edges.
const float SWARD_ROUNDING = 0.55;

// The length of the mean of the normals that show, among blades that face every way.
const float SWARD_MEAN_NORMAL = 0.66;

float sward_haze_at(sward_scene_params scene, vec3 position)
{
    return 1.0 - exp(-scene.light.haze.w * distance(position, scene.view.lod_eye.xyz));
}

vec3 sward_add_haze(sward_light_params light, vec3 color, float haze)
{
    return mix(color, light.haze.rgb, haze);
}

// The surface on the spine at t. `roll` is what a step to the edge at +side adds to the normal.
sward_surface sward_surface_at(sward_scene_params scene, sward_blade blade, float t, bool stylised,
                               out vec3 roll)
{
    vec3 to_camera = sward_direction(sward_to_camera(scene.view, sward_spine_at(blade, t)));
    vec3 normal = blade.axis;
    roll = vec3(0.0);
    if (!stylised) {
        vec3 tangent = sward_direction(blade.rise + 2.0 * t * blade.bend);
        vec3 face = sward_direction(cross(tangent, blade.axis));
        vec3 mean_face =
            SWARD_MEAN_NORMAL * sward_direction(to_camera - tangent * dot(tangent, to_camera));

        // We light the side that shows. Edge-on, and among many to a pixel, that is the mean one.
        float shown = clamp(3.0 * dot(face, to_camera), -1.0, 1.0) * (1.0 - blade.blur);
        normal = face * shown + mean_face * (1.0 - abs(shown));
        roll = sward_direction(blade.side) * (SWARD_ROUNDING * (1.0 - blade.blur));
    }

    // Bright tips beside dark stems are most of what sparkles.
    float along = mix(t, blade.mean_along, blade.blur);
    return sward_surface(normal, along, to_camera, sward_haze_at(scene, blade.root), blade.tint,
                         blade.sunlit, blade.openness, blade.ember);
}

// The texture holds the square root of linear colour, which eight bits can carry.
vec3 sward_gradient_at(sampler2D gradient, float t)
{
    float size = float(SWARD_GRADIENT_SIZE);
    vec3 root = textureLod(gradient, vec2((0.5 + t * (size - 1.0)) / size, 0.5), 0.0).rgb;
    return root * root;
}

float sward_highlight(vec3 normal, vec3 sun, vec3 to_camera)
{
    float facing = max(dot(normal, sward_direction(sun + to_camera)), 0.0);
    facing *= facing;
    facing *= facing;
    return facing * facing;
}

// Neighbours hide the sun from the lower blade, and much of the sky.
float sward_raised(sward_surface surface)
{
    return mix(surface.along, 1.0, 0.6 * surface.openness);
}

float sward_sky_reach(sward_surface surface)
{
    return mix(0.25, 1.0, sward_raised(surface));
}

vec3 sward_shade_natural(sward_light_params light, float gloss, sward_surface surface, vec3 albedo)
{
    vec3 sun = light.sun_direction.xyz;
    float length2 = dot(surface.normal, surface.normal) + 1e-6;
    vec3 unit_normal = surface.normal * inversesqrt(length2);
    float agreement = min(length2, 1.0);
    vec3 normal = unit_normal * sqrt(agreement);

    // Half-Lambert on each side. A short normal stands for a spread of them, which adds to its
    // mean.
    float facing = dot(normal, sun);
    float front = 0.25 * ((facing + 1.0) * (facing + 1.0) + 0.4 * (1.0 - agreement));
    float into_sun = 0.5 - 0.5 * dot(surface.to_camera, sun);
    float through = (front - facing) * (0.3 + 0.75 * into_sun * into_sun);

    float raised = sward_raised(surface);
    float sun_reach = surface.sunlit * mix(0.08, 1.0, raised * raised);
    float sky_reach = sward_sky_reach(surface) * (0.8 + 0.2 * normal.y);

    vec3 sunlight = albedo * (front + through * vec3(1.1, 1.05, 0.4)) +
                    0.3 * gloss * agreement * sward_highlight(unit_normal, sun, surface.to_camera);
    return sunlight * light.sun_color.rgb * sun_reach + albedo * light.sky_color.rgb * sky_reach;
}

vec3 sward_shade_stylised(sward_light_params light, float gloss, sward_surface surface, vec3 albedo)
{
    vec3 sun = light.sun_direction.xyz;
    float half_lambert = 0.5 + 0.5 * dot(surface.normal, sun);
    float highlight = 0.3 * gloss * surface.along * surface.along *
                      sward_highlight(surface.normal, sun, surface.to_camera);
    vec3 sunlight = albedo * (half_lambert * half_lambert) + highlight * sqrt(albedo);
    return sunlight * light.sun_color.rgb * surface.sunlit + albedo * light.sky_color.rgb;
}

// Burning plants glow from red to yellow, and most toward their tips.
vec3 sward_glow(sward_light_params light, sward_surface surface)
{
    float heat = surface.ember * mix(0.3, 1.0, surface.along);
    return light.ember_color.rgb * heat *
           vec3(mix(0.3, 1.0, heat), heat * heat, heat * heat * heat);
}

vec3 sward_shade(sward_light_params light, sward_species_params species, sampler2D gradient,
                 sward_surface surface, bool stylised)
{
    vec3 albedo = sward_gradient_at(gradient, surface.along) * surface.tint;
    vec3 color = stylised ? sward_shade_stylised(light, species.gloss, surface, albedo)
                          : sward_shade_natural(light, species.gloss, surface, albedo);
    return sward_add_haze(light, color + sward_glow(light, surface), surface.haze);
}

#endif
