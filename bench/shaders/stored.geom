#version 450
#include <host/shaders/field.glsl>

#include <sward/shader/blade_record.glsl>
#include <sward/shader/strip.glsl>

layout(constant_id = 0) const bool STYLISED = false;

layout(points) in;
layout(triangle_strip, max_vertices = 12) out;

layout(location = 0) in uvec4 posed[][3];
layout(location = 0) out vec3 lit;
layout(location = 1) out vec3 mask_place;

void main()
{
    sward_blade blade = sward_unpack_blade(species, sward_blade_record(posed[0]));
    for (int number = STYLISED ? 0 : 1; number < 12; ++number) {
        sward_strip_corner corner = sward_strip_corner_at(scene, blade, number, STYLISED);
        gl_Position = corner.position;
        lit = sward_light_corner(scene.light, species, gradient, corner, STYLISED);
        mask_place = corner.mask_place;
        EmitVertex();
    }
}
