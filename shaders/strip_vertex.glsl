// The corner of a listed blade that this vertex is.
#define ACCESS readonly
#include "bindings.glsl"

#include <sward/shader/strip.glsl>

layout(constant_id = 1) const bool ALPHA_TEST = false;

#define ROUTE LAYER_STATE.routes[part.route]

sward_strip_corner this_corner()
{
    uint slot = uint(gl_InstanceIndex * SWARD_STRIP_GROUP + gl_VertexIndex / SWARD_STRIP_CORNERS);
    bool listed = slot < min(ROUTE.count, ROUTE.room);
    sward_blade blade =
        sward_unpack_blade(layer.species, listed_blades[ROUTE.first + (listed ? slot : 0u)]);
    sward_strip_corner corner =
        sward_strip_corner_at(frame.scene, blade, gl_VertexIndex % SWARD_STRIP_CORNERS, MASKED);

    // An alpha test wants the mask sharp.
    corner.mask_place.z = ALPHA_TEST ? 0.0 : corner.mask_place.z;

    // The last group's spare strips collapse to a point outside the view.
    corner.position = listed ? corner.position : vec4(2.0, 2.0, 2.0, 1.0);
    return corner;
}
