// A blade as a strip of triangles: what its vertex and fragment shaders do.
#ifndef SWARD_SHADER_STRIP_GLSL
#define SWARD_SHADER_STRIP_GLSL

#include "shading.glsl"

// The vectors that carry a surface and its place in the mask to the fragment shader.
const int SWARD_VARYINGS = 4;

// Corners go down from the tip, two to a knot. A natural blade's first two coincide.
vec4 sward_strip_vertex(sward_scene_params scene, sward_blade blade, int corner, bool stylised,
                        out vec4 varyings[SWARD_VARYINGS])
{
    float t = sward_knot_place(blade, corner >> 1);
    float across = float((corner & 1) * 2 - 1) * sward_taper(t, stylised);
    vec3 roll;
    sward_surface surface = sward_surface_at(scene, blade, t, stylised, roll);

    float pixel = sward_pixel_at(scene.view, distance(blade.root, scene.view.lod_eye.xyz));
    float quarter_pixel = min(0.125 * pixel / length(blade.side), 0.1);
    varyings[0] = vec4(surface.normal + roll * across, surface.along);
    varyings[1] = vec4(surface.to_camera, surface.haze);
    varyings[2] = vec4(surface.tint, surface.sunlit);
    varyings[3] = vec4(0.5 + 0.5 * across, quarter_pixel, 0.0, 0.0);
    return sward_to_clip(scene.view, vec4(sward_spine_at(blade, t) + blade.side * across, 1.0));
}

// Mips would blur a thin strip's mask to one grey, and equal alphas always cover the same samples,
// so far grass would turn see-through. Two sharp taps soften near edges without that.
float sward_mask_coverage(sampler2D mask, vec2 across, float along)
{
    return 0.5 * (textureLod(mask, vec2(across.x - across.y, along), 0.0).r +
                  textureLod(mask, vec2(across.x + across.y, along), 0.0).r);
}

// Colour, and coverage in alpha. Interpolate the varyings at the centroid.
vec4 sward_strip_fragment(sward_light_params light, sward_species_params species,
                          sampler2D gradient, sampler2D mask, vec4 varyings[SWARD_VARYINGS],
                          bool stylised)
{
    sward_surface surface = sward_surface(varyings[0].xyz, varyings[0].w, varyings[1].xyz,
                                          varyings[1].w, varyings[2].xyz, varyings[2].w);
    vec3 ramp = sward_gradient_at(gradient, surface.along);
    return vec4(sward_shade(light, species, surface, ramp, stylised),
                stylised ? sward_mask_coverage(mask, varyings[3].xy, surface.along) : 1.0);
}

#endif
