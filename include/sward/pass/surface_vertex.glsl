// The whole vertex shader of every pass but the lit one. After including it, define:
//
//   float sward_ground_height(vec3 root)
//
// It takes a root on the world's ground, in metres from the view's origin, and returns its Y.
#define SWARD_PORTABLE
#define SWARD_WAY out
#include "names.glsl"

float sward_lift_at(vec3 root);
#define SWARD_LIFT sward_lift_at

#include "../shader/strip.glsl"
#include "entries.glsl"
#include "varyings.glsl"

layout(constant_id = 1) const bool SWARD_ALPHA_TEST = false;
layout(constant_id = 4) const bool SWARD_MOTION = true;

// In the place of density_cells, which only compute reads.
layout(binding = 13) uniform usampler2D sward_previous_trails;

invariant gl_Position;

float sward_ground_height(vec3 root);

float sward_lift_at(vec3 root)
{
    vec3 place = root + frame.from_view_origin.xyz;
    return sward_ground_height(place) - place.y;
}

void sward_write_point(bool shows, vec3 position, vec3 previous, sward_surface surface, vec3 tint,
                       uvec2 id)
{
    gl_Position = shows ? sward_to_clip(SWARD_VIEW, vec4(position, 1.0)) : SWARD_NOWHERE;
    sward_previous_clip =
        SWARD_MOTION ? sward_to_clip(frame.previous.view, vec4(previous, 1.0)).xyw : vec3(1.0);
    sward_position_and_along = vec4(position + frame.from_view_origin.xyz, surface.along);
    sward_normal_and_occlusion = vec4(surface.normal, sward_sky_reach(surface));
    sward_tint_and_ember = vec4(tint, surface.ember);
    sward_plant_id = id;
}

// Cuts and burns move nothing, so they are taken as they are now.
sward_touch sward_previous_touch(sward_touch now, vec3 root, uint hash)
{
    sward_touch touch = sward_touch_at(frame.previous, layer.species, scars, sward_previous_trails,
                                       trail_image, root, hash, SWARD_KIND == SWARD_ROOTED_BLADES);
    touch.scar = now.scar;
    return touch;
}

void sward_write_blade()
{
    sward_sprout sprout = sward_this_sprout();

    sward_blade blade = sward_blade_of(sprout);
    int number = gl_VertexIndex % SWARD_STRIP_CORNERS;
    sward_strip_corner corner = sward_strip_corner_at(frame.scene, blade, number, SWARD_MASKED);

    sward_shoot shoot = sprout.shoot;
    shoot.root += frame.from_previous_origin.xyz;
    sward_blade before =
        sward_pose(frame.previous, layer.species, wind_noise, color_map, shoot,
                   sward_previous_touch(sprout.touch, shoot.root, sprout.site.seed.hash),
                   sprout.detail, SWARD_MASKED);

    sward_write_point(sprout.shows, sward_strip_point(blade, number, SWARD_MASKED),
                      sward_strip_point(before, number, SWARD_MASKED), corner.surface,
                      corner.surface.tint, uvec2(part.id_low, sprout.site.seed.hash));
    sward_light_and_haze = vec4(
        sward_light_corner(frame.scene.light, layer.species, gradient, corner, SWARD_MASKED), 0.0);
    sward_texture_place_and_leaf =
        vec4(corner.mask_place.xy, SWARD_ALPHA_TEST ? 0.0 : corner.mask_place.z, 1.0);
}

void sward_write_model()
{
    bool listed;
    sward_seedling seedling = sward_this_seedling(listed);

    sward_model_plant plant = sward_model_of(seedling);
    sward_model_params model = layer.species.model;
    sward_model_vertex vertex = sward_unpack_vertex(model, plants, uint(gl_VertexIndex) & 0xffffu);
    sward_model_point point = sward_model_point_at(model, plant, vertex);

    sward_touch touch =
        sward_previous_touch(seedling.touch, sward_site_root(frame.previous.view, seedling.site),
                             seedling.site.seed.hash);
    sward_model_plant before =
        sward_pose_model(frame.previous, layer.species, wind_noise, color_map, seedling.site, touch,
                         seedling.slot, seedling.noise, 0.0);

    sward_write_point(listed && plant.scale.x > 0.0, point.position,
                      sward_model_point_at(model, before, vertex).position, point.surface,
                      point.albedo, uvec2(part.id_low, seedling.site.seed.hash));
    sward_light_and_haze = vec4(
        sward_model_corner_at(frame.scene.light, model, plant, vertex).light, plant.surface.haze);
    sward_texture_place_and_leaf = vec4(vertex.texture_place, 1.0);
}

void sward_write_tree()
{
    bool flat_picture = SWARD_KIND == SWARD_IMPOSTORS;
    bool listed;
    sward_tree_record record =
        sward_this_tree(flat_picture ? uint(gl_VertexIndex) >> 2 : 0u, listed);
    sward_shown_dither = sward_dither_range_of(record, part.route); // As the CPU listed it.

    // Only a planted tree can have a height of its own.
    bool on_ground =
        (part.id_low & SWARD_PLANTED_ID) == 0u || (record.number & SWARD_RECORD_ON_GROUND) != 0u;
    record.y += on_ground ? sward_lift_at(sward_tree_root(SWARD_VIEW, record)) : 0.0;
    sward_tree_pose pose = sward_pose_tree(frame.scene, layer.tree, wind_noise, record);
    sward_tree_pose before = sward_pose_tree(frame.previous, layer.tree, wind_noise, record);
    uint number = record.number & ~SWARD_RECORD_ON_GROUND;
    uvec2 id = uvec2(part.id_low | number << SWARD_ID_NUMBER_SHIFT,
                     part.id_high | number >> (32u - SWARD_ID_NUMBER_SHIFT));

    mat3 rotation = sward_tree_rotation(record);
    float mirror = sign(sward_tree_scale(record).x);
    sward_surface surface =
        sward_surface(rotation[0], 1.0, vec3(0.0), 0.0, vec3(0.0), 1.0, 1.0, 0.0);
    sward_up_and_mirror = vec4(rotation[1], mirror);
    if (flat_picture) {
        uint picture = sward_impostor_frame(SWARD_VIEW, layer.tree, pose);
        vec3 corner = vec3(1.0, gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1);
        sward_write_point(listed, sward_impostor_quad(layer.tree, pose, plants, picture) * corner,
                          sward_impostor_quad(layer.tree, before, plants, picture) * corner,
                          surface, pose.light.tint, id);
        sward_light_and_haze =
            vec4(pose.light.backlit, sward_impostor_light(pose).sunlit, 0.0, pose.light.haze);
        sward_texture_place_and_leaf = vec4(corner.yz, float(2u * picture), 1.0);
    } else {
        sward_tree_point point = sward_point_at(uint(gl_VertexIndex));
        sward_tree_corner corner = sward_tree_corner_at(pose, point);
        surface.normal = rotation * (point.normal * vec3(mirror, 1.0, 1.0));
        sward_write_point(listed, corner.position,
                          sward_place_on_tree(layer.tree, before, point.position, point.leaf),
                          surface, point.color * pose.light.tint, id);
        sward_light_and_haze = vec4(corner.light, pose.light.haze);
        sward_texture_place_and_leaf = vec4(point.texture_place, point.leaf);
    }
}

void main()
{
    sward_shown_dither = vec2(0.0, 1.0);
    sward_up_and_mirror = vec4(0.0);
    if (SWARD_KIND < SWARD_MODELS) {
        sward_write_blade();
    } else if (SWARD_KIND == SWARD_MODELS) {
        sward_write_model();
    } else {
        sward_write_tree();
    }
}

#include "names.glsl"
