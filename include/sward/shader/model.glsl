// A modelled plant in the wind and the light: from a square metre and a vertex to a lit corner.
#ifndef SWARD_SHADER_MODEL_GLSL
#define SWARD_SHADER_MODEL_GLSL

#include "cell.glsl"
#include "model.h"
#include "packed.glsl"
#include "shading.glsl"

// m per m, of a plant that is trampled flat.
const float SWARD_MOST_BOW = 4.0;

// As in sward_cell_vertex.
struct sward_model_vertex {
    vec3 position;
    vec3 normal;
    vec3 color;
    vec3 texture_place; // U, V and layer
};

struct sward_model_plant {
    vec3 root;
    vec2 turn;             // The cosine and sine of its yaw.
    vec2 scale;            // Sideways and upward. Both are 0 if it is not drawn.
    vec2 shear;            // The slope that its spread follows.
    vec2 bow;              // How far its top leans, in m per m.
    sward_surface surface; // At its top.
    float blur;            // 0..1, how far its shading is drawn toward the mean
    float mean_along;
    float lod; // 0..3, and continuous
};

struct sward_model_point {
    vec3 position; // m from the shader origin
    sward_surface surface;
    vec3 albedo; // Before its texture.
};

struct sward_model_corner {
    vec3 position; // m from the shader origin
    vec3 light;    // Its square multiplies the texture; the root is closer to linear along a leaf.
    vec3 texture_place;
};

sward_slot sward_unpack_slot(usampler2D plants, uint number)
{
    uvec4 words = sward_packed_record(plants, 2u * number);
    return sward_slot(words.x, words.y, words.z, words.w);
}

sward_model_vertex sward_unpack_vertex(sward_model_params model, usampler2D plants, uint number)
{
    uvec4 words = sward_packed_record(plants, SWARD_FIRST_VERTEX + number);
    vec3 position = vec3(sward_unpack_halves(words.x), sward_unpack_halves(words.y).x);
    vec3 color = vec3(ivec3(uvec3(words.w, words.w >> 8, words.w >> 16) & 0xffu)) * (1.0 / 255.0);

    // Both sides are lit alike, so only the upper half of an octahedron is needed.
    vec2 folded = vec2(ivec2((words.y >> 16) & 0xffu, words.y >> 24) - 127) * (1.0 / 127.0);
    vec3 normal = vec3(folded.x, 1.0 - abs(folded.x) - abs(folded.y), folded.y);
    vec2 uv = model.uv_range.xy + model.uv_range.zw * sward_unpack_halves(words.z);
    return sward_model_vertex((2.0 * position - 1.0) * model.size, normal, color * color,
                              vec3(uv, int(words.w >> 24)));
}

uint sward_scatter_noise_at(sward_species_params species, sampler2D scatter_noise,
                            sward_square square, sward_slot slot)
{
    ivec2 texel = ivec2(sward_scatter_texel(species, square, slot, 0u),
                        sward_scatter_texel(species, square, slot, 1u));
    ivec4 bytes = ivec4(texelFetch(scatter_noise, texel, 0) * 255.0 + 0.5);
    return uint(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}

// What to multiply a plant's width by: 0 once its last LOD is past.
float sward_model_widening(sward_model_params model, sward_slot slot, float lod)
{
    uint level = uint(int(lod));
    float onward = clamp((fract(lod) - 1.0) / SWARD_LOD_FADE + 1.0, 0.0, 1.0);
    uint last = slot.lod_rank & 0xffu;
    return mix(level <= last ? sward_of_lod(model.widening, level) : 0.0,
               level < last ? sward_of_lod(model.widening, level + 1u) : 0.0, onward);
}

// `shading_filter` is as in sward_quality.
sward_model_plant sward_pose_model(sward_scene_params scene, sward_species_params species,
                                   sampler2D wind_noise, sampler2D color_map, sward_site site,
                                   sward_touch touch, sward_slot slot, uint noise,
                                   float shading_filter)
{
    sward_model_plant plant;
    plant.root = sward_site_root(scene.view, site);
    float pixel = sward_pixel_at(scene.view, distance(plant.root, scene.view.lod_eye.xyz));
    plant.lod = clamp(log2(pixel / species.model.lod_pixel) + 1.0, 0.0, 3.0);
    float yaw = sward_model_yaw(species, noise);
    plant.turn = vec2(cos(yaw), sin(yaw));
    float size = sward_model_scale(species, noise);
    float phase = sward_hash_byte(site.seed.hash, 0u);
    sward_harm harm =
        sward_harm_of(species, touch, sward_slot_height(species.model, slot) * size, phase);
    float flatness = length(harm.press);
    plant.scale =
        size * sward_presence(scene.view, species, plant.root) *
        vec2(sward_model_widening(species.model, slot, plant.lod) * mix(0.45, 1.0, harm.kept),
             harm.kept * (1.0 - 0.3 * flatness));
    plant.scale *= float(sward_site_is_grown(site) && plant.scale.x > 0.0);

    vec2 slope = vec2(site.ground.slope_x, site.ground.slope_z) / SWARD_HEIGHT_STEPS;
    plant.shear = slope * min(SWARD_MAX_SHEAR * inversesqrt(dot(slope, slope) + 1e-9), 1.0);
    vec2 wind = sward_wind_on(scene.wind, wind_noise, plant.root, phase);
    vec2 push = wind * (0.6 * species.flexibility * harm.kept);

    // Uphill there is less room to bow before the top meets the ground.
    vec2 bow = push * (inversesqrt(1.0 + 0.3 * dot(push, push)) * (1.0 - flatness)) +
               harm.press * (SWARD_MOST_BOW * mix(0.3, 1.0, flatness));
    plant.bow = bow / max(1.25 * dot(bow, slope), 1.0);

    vec3 ground_normal = sward_ground_normal(site.ground);
    vec3 to_camera = sward_direction(sward_to_camera(scene.view, plant.root));
    float leaf_area = sward_leaf_area(species, site.limit) * sward_standing_share(harm);
    plant.blur = shading_filter * sward_blur_at(species, pixel);
    plant.mean_along = sward_mean_along(leaf_area, dot(ground_normal, to_camera));

    sward_traits traits;
    traits.height = 0.75 * species.max_height;
    traits.shared_dryness = sward_patch_at(species.key, site.seed.spot);
    traits.own_dryness = sward_hash_byte(site.seed.hash, 1u);
    vec3 tint = sward_tint(species, traits, plant.blur) *
                sward_color_at(species, color_map, plant.root) * harm.tint *
                sward_sheen(scene.wind, species, wind, harm.kept);
    plant.surface = sward_surface(
        vec3(0.0, 1.0, 0.0), 1.0, to_camera, sward_haze_at(scene, plant.root), tint,
        sward_sun_on_slope(scene.light, ground_normal), sward_openness(leaf_area), harm.ember);
    return plant;
}

vec3 sward_turned(sward_model_plant plant, vec3 v)
{
    return vec3(v.x * plant.turn.x + v.z * plant.turn.y, v.y,
                v.z * plant.turn.x - v.x * plant.turn.y);
}

// A sphere that holds the whole plant.
vec4 sward_model_sphere(sward_model_params model, sward_model_plant plant)
{
    return vec4(plant.root,
                model.height * plant.scale.y + model.spread * plant.scale.x / model.max_scale);
}

sward_model_point sward_model_point_at(sward_model_params model, sward_model_plant plant,
                                       sward_model_vertex vertex)
{
    // Higher vertices swing farther round the root, and keep their distance from it.
    float along = clamp(vertex.position.y / model.height, 0.0, 1.0);
    vec3 at = sward_turned(plant, vertex.position) * plant.scale.xyx;
    vec2 lean = plant.bow * along;
    float rise = at.y * inversesqrt(1.0 + dot(lean, lean));
    at.y = rise + dot(at.xz, plant.shear);
    at.xz += lean * rise;

    sward_surface surface = plant.surface;
    surface.along = mix(along, plant.mean_along, plant.blur);
    if (model.own_normals != 0u) {
        vec3 normal = sward_direction(sward_turned(plant, vertex.normal));
        surface.normal = mix(dot(normal, surface.to_camera) < 0.0 ? -normal : normal,
                             SWARD_MEAN_NORMAL * surface.to_camera, plant.blur);
    }
    vec3 filtered =
        (1.0 + model.color_rise.rgb * surface.along) / (1.0 + model.color_rise.rgb * along);
    return sward_model_point(plant.root + at, surface, vertex.color * filtered * surface.tint);
}

sward_model_corner sward_model_corner_at(sward_light_params light, sward_model_params model,
                                         sward_model_plant plant, sward_model_vertex vertex)
{
    sward_model_point point = sward_model_point_at(model, plant, vertex);
    vec3 lit = sward_shade_natural(light, 0.0, point.surface, point.albedo);

    // A texture will multiply this, and leaves are dark and green.
    lit +=
        sward_glow(light, point.surface) * (model.textured != 0u ? vec3(6.0, 3.0, 6.0) : vec3(1.0));
    return sward_model_corner(point.position, sqrt(lit * (1.0 - point.surface.haze)),
                              vertex.texture_place);
}

// Colour, from a corner's light and the texture's colour.
vec3 sward_model_color(sward_light_params light, vec3 corner_light, float haze, vec3 texel)
{
    return corner_light * corner_light * texel + light.haze.rgb * haze;
}

#endif
