// The corner of a generated blade that this vertex is.
#define ACCESS readonly
#include "triangles.glsl"

#include <sward/shader/strip.glsl>

layout(std140, binding = 1) uniform draw_block
{
    uint lod;
};

sward_strip_corner this_corner()
{
    uint number =
        uint(gl_InstanceIndex) * STRIPS_PER_INSTANCE + uint(gl_VertexIndex) / STRIP_CORNERS;
    uint count = min(control.lods[lod].count, control.lods[lod].room);
    sward_blade_record record = blades[control.lods[lod].first_blade + min(number, count - 1u)];
    sward_strip_corner corner = sward_strip_corner_at(scene, sward_unpack_blade(species, record),
                                                      gl_VertexIndex % STRIP_CORNERS, STYLISED);
    if (number >= count) {
        corner.position = vec4(2.0, 2.0, 2.0, 1.0);
    }
    return corner;
}
