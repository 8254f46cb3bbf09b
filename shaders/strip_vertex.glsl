// The corner of a blade that this vertex is.
#include <sward/shader/strip.glsl>

layout(constant_id = 1) const bool SWARD_ALPHA_TEST = false;

#ifdef SWARD_PORTABLE
#include <sward/pass/entries.glsl>

sward_blade this_blade(out bool shows)
{
    sward_sprout sprout = sward_this_sprout();
    shows = sprout.shows;
    return sward_blade_of(sprout);
}
#else
#define ACCESS readonly
#include "bindings.glsl"

#define ROUTE LAYER_STATE.routes[part.route]

sward_blade this_blade(out bool shows)
{
    uint slot = uint(gl_InstanceIndex * SWARD_STRIP_GROUP + gl_VertexIndex / SWARD_STRIP_CORNERS);
    shows = slot < min(ROUTE.count, ROUTE.room);
    return sward_unpack_blade(layer.species, listed_blades[ROUTE.first + (shows ? slot : 0u)]);
}
#endif

sward_strip_corner this_corner()
{
    bool shows;
    sward_blade blade = this_blade(shows);
    sward_strip_corner corner = sward_strip_corner_at(
        frame.scene, blade, gl_VertexIndex % SWARD_STRIP_CORNERS, SWARD_MASKED);

    // An alpha test wants the mask sharp.
    corner.mask_place.z = SWARD_ALPHA_TEST ? 0.0 : corner.mask_place.z;
    corner.position = shows ? corner.position : SWARD_NOWHERE;
    return corner;
}
