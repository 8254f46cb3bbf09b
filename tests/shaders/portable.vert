// Uses the public shader includes as OpenGL 3.3 or ES 3.0 would, to show that they translate.
#version 450
#include <host/shaders/field.glsl>

#include <sward/shader/cell.glsl>
#include <sward/shader/model.glsl>
#include <sward/shader/patch.glsl>
#include <sward/shader/strip.glsl>
#include <sward/shader/thinning.glsl>

layout(location = 0) in ivec2 offset;
layout(location = 0) out vec4 color;

void main()
{
    bool stylised = species.look == 1u;
    sward_cell cell = sward_cell_at(scene, species, ground_cells, density_cells, offset);
    sward_site site =
        sward_place(species, scene.ground, height_map, ground_cells, clearings, density_map,
                    sward_blade_seed(species.key, offset.x, offset.y, uint(gl_VertexIndex >> 4)));
    float share = sward_cell_in_frustum(scene.view, species, cell) ? 0.5 : 0.1;
    sward_touch touch = sward_touch_at(scene, species, scars, trails, trail_image,
                                       sward_site_root(scene.view, site), site.seed.hash, false);
    sward_blade blade =
        sward_pose(scene, species, wind_noise, color_map, sward_shoot_at(scene.view, species, site),
                   touch, sward_detail(sward_thinning_scale(site, share), 5.0, 0.5), stylised);
    sward_strip_corner corner = sward_strip_corner_at(scene, blade, gl_VertexIndex & 15, stylised);
    vec3 lit = sward_light_corner(scene.light, species, gradient, corner, stylised);
    color = sward_lit_fragment(mask, lit, corner.mask_place, stylised);
    gl_Position = corner.position;

    sward_square square = sward_square_in(offset.x, offset.y, 3u);
    sward_slot slot = sward_unpack_slot(plants, uint(gl_VertexIndex));
    uint noise = sward_scatter_noise_at(species, scatter_noise, square, slot);
    color.rgb += sward_rooted_shoot(scene.view, species, plants,
                                    sward_root_group(scene.view, plants, 1u).hash, 2u, site)
                     .root;
    site.seed = sward_model_seed(species, square, slot, noise);
    sward_model_plant plant =
        sward_pose_model(scene, species, wind_noise, color_map, site, touch, slot, noise, 1.0);
    color.rgb += sward_model_corner_at(scene.light, species.model, plant,
                                       sward_unpack_vertex(species.model, plants, 4u))
                     .light;
}
