// A vertex of a merged square metre, placed at this instance's cell.
#version 450
#include <host/shaders/field.glsl>

#include <sward/shader/model.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color_and_layer;
layout(location = 4) in uvec4 slot_words;
layout(location = 5) in ivec2 cell;

layout(location = 0) out vec4 light_and_haze;
layout(location = 1) out vec3 texture_place;

void main()
{
    ivec2 corner = 4 * sward_origin_cell(scene.view) + cell;
    sward_square square = sward_square(corner.x, corner.y);
    sward_slot slot = sward_slot(slot_words.x, slot_words.y, slot_words.z, slot_words.w);
    uint noise = sward_scatter_noise_at(species, scatter_noise, square, slot);
    sward_site site = sward_place(species, scene.ground, height_map, ground_cells, clearings,
                                  density_map, sward_model_seed(species, square, slot, noise));
    sward_model_plant plant = sward_pose_model(scene, species, wind_noise, color_map, site,
                                               sward_untouched(), slot, noise, 0.0);
    sward_model_corner lit = sward_model_corner_at(
        scene.light, species.model, plant,
        sward_model_vertex(position, normal, color_and_layer.rgb, vec3(uv, color_and_layer.a)));

    light_and_haze = vec4(lit.light, plant.surface.haze);
    texture_place = lit.texture_place;
    gl_Position = plant.scale.x > 0.0 ? sward_to_clip(scene.view, vec4(lit.position, 1.0))
                                      : vec4(2.0, 2.0, 2.0, 1.0);
}
