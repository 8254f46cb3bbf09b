// A blade as a strip of triangles: what its vertex and fragment shaders do. Near strips are lit at
// each pixel, and far ones, more cheaply, at each vertex. Interpolate at the centroid.
#ifndef SWARD_SHADER_STRIP_GLSL
#define SWARD_SHADER_STRIP_GLSL

#include "shading.glsl"

struct sward_strip_corner {
    vec4 position; // In clip space.
    sward_surface surface;
    vec3 mask_place; // Across and along the mask, 0..1, and a quarter of a pixel across it.
};

// Corners go down from the tip, two to a knot. A natural blade's first two coincide.
float sward_strip_across(int number, float t, bool stylised)
{
    return float((number & 1) * 2 - 1) * sward_taper(t, stylised);
}

vec3 sward_strip_point(sward_blade blade, int number, bool stylised)
{
    float t = sward_knot_place(blade, number >> 1);
    return sward_spine_at(blade, t) + blade.side * sward_strip_across(number, t, stylised);
}

sward_strip_corner sward_strip_corner_at(sward_scene_params scene, sward_blade blade, int number,
                                         bool stylised)
{
    float t = sward_knot_place(blade, number >> 1);
    float across = sward_strip_across(number, t, stylised);
    float pixel = sward_pixel_at(scene.view, distance(blade.root, scene.view.lod_eye.xyz));
    vec3 roll;

    sward_strip_corner corner;
    corner.position =
        sward_to_clip(scene.view, vec4(sward_strip_point(blade, number, stylised), 1.0));
    corner.surface = sward_surface_at(scene, blade, t, stylised, roll);
    corner.surface.normal += roll * across;
    corner.mask_place = vec3(0.5 + 0.5 * across, t, min(0.125 * pixel / length(blade.side), 0.1));
    return corner;
}

// Mips would blur a thin strip's mask to one grey, and equal alphas always cover the same samples,
// so far grass would turn see-through. Two sharp taps soften near edges without that.
float sward_mask_coverage(sampler2D mask, vec3 place, bool stylised)
{
    return stylised ? 0.5 * (textureLod(mask, vec2(place.x - place.z, place.y), 0.0).r +
                             textureLod(mask, vec2(place.x + place.z, place.y), 0.0).r)
                    : 1.0;
}

// The vectors that carry a corner to a fragment shader that lights it.
const int SWARD_SURFACE_VARYINGS = 5;

void sward_write_surface(sward_strip_corner corner, out vec4 varyings[SWARD_SURFACE_VARYINGS])
{
    varyings[0] = vec4(corner.surface.normal, corner.surface.along);
    varyings[1] = vec4(corner.surface.to_camera, corner.surface.haze);
    varyings[2] = vec4(corner.surface.tint, corner.surface.sunlit);
    varyings[3] = vec4(corner.mask_place, corner.surface.openness);
    varyings[4] = vec4(corner.surface.ember);
}

// Colour, and coverage in alpha.
vec4 sward_light_fragment(sward_light_params light, sward_species_params species,
                          sampler2D gradient, sampler2D mask, vec4 varyings[SWARD_SURFACE_VARYINGS],
                          bool stylised)
{
    sward_surface surface =
        sward_surface(varyings[0].xyz, varyings[0].w, varyings[1].xyz, varyings[1].w,
                      varyings[2].xyz, varyings[2].w, varyings[3].w, varyings[4].x);
    return vec4(sward_shade(light, species, gradient, surface, stylised),
                sward_mask_coverage(mask, varyings[3].xyz, stylised));
}

// The square root of the corner's colour, which is closer to linear along a blade than the colour.
vec3 sward_light_corner(sward_light_params light, sward_species_params species, sampler2D gradient,
                        sward_strip_corner corner, bool stylised)
{
    return sqrt(sward_shade(light, species, gradient, corner.surface, stylised));
}

// Colour, and coverage in alpha.
vec4 sward_lit_fragment(sampler2D mask, vec3 lit, vec3 mask_place, bool stylised)
{
    return vec4(lit * lit, sward_mask_coverage(mask, mask_place, stylised));
}

#endif
