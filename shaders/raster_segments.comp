// Several threads for each segment of a long blade, since one alone would keep its neighbours
// waiting.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "bindings.glsl"

#include "batch.glsl"
#include "rasteriser.glsl"

layout(local_size_x = SWARD_SEGMENT_GROUP) in;

#define ROUTE LAYER_STATE.routes[SWARD_ROUTE_SEGMENTS]

void main()
{
    uint thread = scattered_group_index() * SWARD_SEGMENT_GROUP + gl_LocalInvocationIndex;
    uint slot = thread / (SWARD_MAX_SEGMENTS * SWARD_SEGMENT_THREADS);
    int segment = int(thread / SWARD_SEGMENT_THREADS % SWARD_MAX_SEGMENTS);
    if (slot < min(ROUTE.count, ROUTE.room)) {
        sward_blade blade = sward_unpack_blade(layer.species, listed_blades[ROUTE.first + slot]);
        rasterise_quad(knot_at(blade, segment), knot_at(blade, segment + 1),
                       int(thread % SWARD_SEGMENT_THREADS), SWARD_SEGMENT_THREADS);
    }
}
