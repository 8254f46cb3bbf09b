// The compute tier: lists every blade for a draw.
#version 450
#include "bindings.glsl"

#include "grow.glsl"

// A workgroup takes its slots with one global atomic for each route.
shared uint group_count[SWARD_ROUTES];
shared uint group_first[SWARD_ROUTES];

void main()
{
    uint lane = gl_LocalInvocationIndex;
    if (lane < SWARD_ROUTES) {
        group_count[lane] = 0u;
    }
    barrier();

    sward_blade blade;
    uint route;
    bool visible = grow_blade(group_index(), blade, route);
    uint slot = visible ? atomicAdd(group_count[route], 1u) : 0u;
    barrier();

    if (lane < SWARD_ROUTES && group_count[lane] > 0u) {
        uint count = group_count[lane];
        group_first[lane] = atomicAdd(LAYER_STATE.routes[lane].count, count);
        extend_draw(lane, group_first[lane] + count);
        atomicAdd(control.report.tallies[gl_WorkGroupID.y].drawn, count);
        atomicAdd(control.report.tallies[gl_WorkGroupID.y].triangles, count);
    }
    barrier();

    if (visible) {
        list_blade(blade, route, group_first[route] + slot);
    }
}
