// The raster tier: draws short blades on the spot, and lists the long ones.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "bindings.glsl"

#include "grow.glsl"
#include "rasteriser.glsl"

void list_long_blade(sward_blade blade, uint route)
{
    uint slot = atomicAdd(LAYER_STATE.routes[route].count, 1u);
    list_blade(blade, route, slot);
    if (route == SWARD_ROUTE_TRIANGLES) {
        extend_draw(route, slot + 1u);
        atomicAdd(control.report.tallies[gl_WorkGroupID.y].triangles, 1u);
    } else {
        uint threads = (slot + 1u) * SWARD_MAX_SEGMENTS * SWARD_SEGMENT_THREADS;
        atomicMax(LAYER_STATE.segments.x,
                  dispatch_columns(sward_groups_for(threads, SWARD_SEGMENT_GROUP)));
    }
}

void rasterise_blade(sward_blade blade)
{
    knot top = knot_at(blade, 0);
    for (int index = 1; top.along > blade.foot; ++index) {
        knot bottom = knot_at(blade, index);
        rasterise_quad(top, bottom, 0, 1);
        top = bottom;
    }
}

void main()
{
    sward_blade blade;
    uint route;
    if (!grow_blade(scattered_group_index(), blade, route)) {
        return;
    }

    bool listed = route < control.listed_routes;

    // Every band grows the blades again, but only the first counts and lists them.
    if (part.band_top == 0) {
        atomicAdd(control.report.tallies[gl_WorkGroupID.y].drawn, 1u);
        if (listed) {
            list_long_blade(blade, route);
        }
    }
    if (!listed) {
        rasterise_blade(blade);
    }
}
