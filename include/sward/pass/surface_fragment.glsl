// The whole fragment shader of every pass but the lit one. After including it, define:
//
//   void sward_write(sward_fragment fragment)
//
// It writes the outputs, which are the includer's to declare.
#define SWARD_WAY in
#include "fragment.glsl"
#include "names.glsl"

#include "../shader/strip.glsl"
#include "../shader/tree_fragment.glsl"
#include "layer.glsl"
#include "output.glsl"
#include "varyings.glsl"

void sward_write(sward_fragment fragment);

// These find the normal, albedo, translucency, colour and coverage.
void sward_find_on_grass(sward_surface surface, inout sward_fragment fragment)
{
    vec3 place = sward_texture_place_and_leaf.xyz;
    vec3 light = sward_light_and_haze.rgb;
    vec4 texel = vec4(sward_gradient_at(gradient, surface.along),
                      sward_mask_coverage(mask, place, SWARD_MASKED));
    fragment.color = light * light;
    if (SWARD_KIND == SWARD_MODELS) {
        texel =
            SWARD_MASKED ? sward_cut_texel(model_texture, place, SWARD_VIEW.mip_bias) : vec4(1.0);
        fragment.color =
            sward_model_color(frame.scene.light, light, sward_light_and_haze.a, texel.rgb);
    }
    fragment.normal = surface.normal;
    fragment.albedo = texel.rgb * surface.tint;
    fragment.translucency = 0.6;
    fragment.roughness = 1.0 - 0.6 * layer.species.gloss;
    fragment.coverage = texel.a;
}

void sward_find_on_tree(sward_surface surface, inout sward_fragment fragment)
{
    vec3 place = sward_texture_place_and_leaf.xyz;
    vec4 texel = sward_cut_texel(model_texture, place, SWARD_VIEW.mip_bias);
    float leaf = sward_texture_place_and_leaf.w;
    vec3 light = sward_light_and_haze.rgb;
    fragment.normal = surface.normal;
    if (SWARD_KIND == SWARD_IMPOSTORS) {
        vec4 baked = texture(model_texture, place + vec3(0.0, 0.0, 1.0), SWARD_VIEW.mip_bias);
        vec3 up = sward_up_and_mirror.xyz;
        fragment.normal =
            mat3(surface.normal * sward_up_and_mirror.w, up, cross(surface.normal, up)) *
            (2.0 * baked.xyz - 1.0);
        leaf = baked.w;
        light = sward_light_tree(frame.scene.light,
                                 sward_tree_light(frame.scene.light.sun_direction.xyz, light.x,
                                                  surface.tint, 0.0, light.y),
                                 fragment.normal, leaf);
    }
    fragment.color = sward_add_haze(frame.scene.light, texel.rgb * light, sward_light_and_haze.a);
    fragment.albedo = texel.rgb * surface.tint;
    fragment.translucency = 0.4 * leaf;
    fragment.roughness = mix(0.95, 0.7, leaf);
    fragment.coverage = texel.a;
}

vec2 sward_motion_here()
{
    vec2 size = vec2(SWARD_VIEW.width, SWARD_VIEW.height);
    vec2 now = (gl_FragCoord.xy - vec2(frame.viewport_x, frame.viewport_y)) / size;
    vec2 before = 0.5 + 0.5 * sward_previous_clip.xy / max(sward_previous_clip.z, 1e-6);
    return before - now + frame.jitter_change.xy / size;
}

void main()
{
    sward_surface surface =
        sward_surface(sward_normal_and_occlusion.xyz, sward_position_and_along.w, vec3(0.0), 0.0,
                      sward_tint_and_ember.rgb, 1.0, 1.0, sward_tint_and_ember.a);
    sward_fragment fragment;
    if (SWARD_KIND <= SWARD_MODELS) {
        sward_find_on_grass(surface, fragment);
    } else {
        sward_find_on_tree(surface, fragment);
    }
    if (sward_is_cut_out(fragment.coverage) ||
        (SWARD_KIND > SWARD_MODELS && sward_is_dithered_out(sward_shown_dither))) {
        discard;
    }
    fragment.position = sward_position_and_along.xyz;
    fragment.normal = normalize(fragment.normal + vec3(0.0, 1e-6, 0.0));
    fragment.albedo = min(fragment.albedo, 1.0);
    fragment.occlusion = sward_normal_and_occlusion.w;
    fragment.emission = sward_glow(frame.scene.light, surface);
    fragment.coverage = SWARD_ALPHA_TEST ? 1.0 : fragment.coverage;
    fragment.motion = sward_motion_here();
    fragment.species = sward_plant_id.x & 0xffu;
    fragment.id = sward_plant_id;
    sward_write(fragment);
}

#include "names.glsl"
