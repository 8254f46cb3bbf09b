// Uses the public shader includes as OpenGL 3.3 or ES 3.0 would, to show that they translate.
#version 450
#include <host/shaders/field.glsl>

#include <sward/shader/cell.glsl>
#include <sward/shader/strip.glsl>
#include <sward/shader/thinning.glsl>

layout(location = 0) in ivec2 offset;
layout(location = 0) out vec4 color;

void main()
{
    bool stylised = species.stylised != 0u;
    sward_cell cell = sward_cell_at(scene, species, height_bounds, density_bounds, offset);
    sward_site site = sward_place(species, scene.ground, height_map, density_map, offset.x,
                                  offset.y, uint(gl_VertexIndex >> 4));
    float share = sward_cell_in_frustum(scene.view, species, cell) ? 0.5 : 0.1;
    sward_blade blade =
        sward_pose(scene, species, wind_noise, sward_shoot_at(scene.view, species, site),
                   sward_detail(sward_thinning_scale(site, share), 5.0, 0.5), stylised);
    sward_strip_corner corner = sward_strip_corner_at(scene, blade, gl_VertexIndex & 15, stylised);
    vec3 lit = sward_light_corner(scene.light, species, gradient, corner, stylised);
    color = sward_lit_fragment(mask, lit, corner.mask_place, stylised);
    gl_Position = corner.position;
}
