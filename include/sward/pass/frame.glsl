// The bindings that every pass has.
#ifndef SWARD_PASS_FRAME_GLSL
#define SWARD_PASS_FRAME_GLSL

#include "../shader/blade.glsl"
#include "params.h"

layout(std140, binding = 0) uniform sward_frame_block
{
    sward_frame_params frame;
};
layout(std140, binding = 2) uniform sward_part_block
{
    sward_part_params part;
#ifdef SWARD_PORTABLE
    uvec4 entry_pairs[SWARD_DRAW_ENTRIES / 2];
#endif
};

// In the order of sward_texture_slot. A pass for trees has their model's records as `plants`, and
// their materials or impostor as `model_texture`.
layout(binding = 7) uniform sampler2D height_map;
layout(binding = 8) uniform sampler2D ground_cells;
layout(binding = 9) uniform sampler2D clearings;
layout(binding = 10) uniform usampler2D scars;
layout(binding = 11) uniform usampler2D trails;
layout(binding = 12) uniform sampler2D density_map;
layout(binding = 13) uniform sampler2D density_cells;
layout(binding = 14) uniform sampler2D gradient;
layout(binding = 15) uniform sampler2D mask;
layout(binding = 16) uniform sampler2D color_map;
layout(binding = 17) uniform usampler2D plants;
layout(binding = 18) uniform sampler2DArray model_texture;
layout(binding = 19) uniform sampler2D wind_noise;
layout(binding = 20) uniform sampler2D scatter_noise;
layout(binding = 21) uniform sampler2D trail_image;
layout(binding = 22) uniform sampler2D shadow_map;

#define SWARD_VIEW frame.scene.view

// Where a vertex goes that is not to be drawn.
const vec4 SWARD_NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

// See sward_debug. It has to outweigh a leaf's green. `lod` is 0..4.
vec3 sward_lod_tint(float lod)
{
    vec3 hue = clamp(vec3(max(2.0 - lod, lod - 3.0), 1.5 - abs(lod - 1.5), lod - 2.0), 0.04, 1.0);
    return SWARD_VIEW.lod_colors != 0u ? hue * vec3(3.0, 1.6, 12.0) : vec3(1.0);
}

// 0 in the host's shadows, and otherwise 1. Plants read one texel each, a little way off by their
// `luck`, so that many together make a soft edge.
float sward_sun_at(vec3 position, uint luck)
{
    vec3 place = vec3(0.0, 0.0, -1.0);
    vec2 nudge = vec2(sward_hash_byte(luck, 1u), sward_hash_byte(luck, 2u)) * 2.0 - 1.0;
    for (int i = frame.cascade_count - 1; i >= 0; --i) {
        sward_cascade_params cascade = frame.cascades[i];
        vec4 clip = mat4(cascade.clip_from_world[0], cascade.clip_from_world[1],
                         cascade.clip_from_world[2], cascade.clip_from_world[3]) *
                    vec4(position, 1.0);
        vec3 found = clip.xyz / max(clip.w, 1e-9);
        found.xy += nudge / cascade.half_size_and_middle.xy;
        bool inside = max(abs(found.x), abs(found.y)) < 1.0 && abs(found.z - 0.5) < 0.5;
        place =
            inside
                ? vec3(found.xy * cascade.half_size_and_middle.xy + cascade.half_size_and_middle.zw,
                       found.z)
                : place;
    }
    float depth = texelFetch(shadow_map, ivec2(place.xy), 0).r;
    return float(place.z < 0.0 || (depth - place.z) * frame.shadow_sign >= 0.0);
}

#endif
