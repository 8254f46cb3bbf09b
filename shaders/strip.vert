// Listed blades as triangle strips.
#version 450
#define ACCESS readonly
#include "bindings.glsl"

#include <sward/shader/strip.glsl>

layout(location = 0) out vec4 varyings[SWARD_VARYINGS];

#define ROUTE LAYER_STATE.routes[part.route]

void main()
{
    uint slot = uint(gl_InstanceIndex * SWARD_STRIP_GROUP + gl_VertexIndex / SWARD_STRIP_CORNERS);
    bool listed = slot < min(ROUTE.count, ROUTE.room);
    sward_blade blade =
        sward_unpack_blade(layer.species, listed_blades[ROUTE.first + (listed ? slot : 0u)]);
    int corner = gl_VertexIndex % SWARD_STRIP_CORNERS;
    vec4 position = sward_strip_vertex(frame.scene, blade, corner, STYLISED, varyings);

    // The last group's spare strips collapse to a point outside the view.
    gl_Position = listed ? position : vec4(2.0, 2.0, 2.0, 1.0);
}
