// One thread. Finds the share of the surveyed blades that fits, the same for every species and
// distance, and divides the blade list among the routes.
#version 450
#include "bindings.glsl"

layout(local_size_x = 1) in;

float total(sward_wide_count count)
{
    return float(count.high) * 4294967296.0 + float(count.low);
}

// The share that the list can hold of the demand on the first few routes, and of the models.
float list_share(uint routes)
{
    float demand = 1.0;
    for (uint i = 0u; i < frame.layer_count; ++i) {
        for (uint route = 0u; route < routes; ++route) {
            demand += total(layer_states[i].routes[route].demand);
        }
        for (uint lod = 0u; lod < SWARD_LODS; ++lod) {
            demand += total(layer_states[i].lods[lod].demand);
        }
    }
    return float(frame.list_capacity - frame.layer_count * SWARD_LODS * SWARD_ROUTE_SLACK) / demand;
}

void give_room(inout sward_route_state route, float share, inout uint first)
{
    float demand = total(route.demand);
    route.first = first;
    route.room = min(demand > 0.0 ? uint(demand * share) + SWARD_ROUTE_SLACK : 0u,
                     frame.list_capacity - first);
    first += route.room;
}

void main()
{
    float share = 1.0;
    for (uint i = 0u; i < frame.layer_count; ++i) {
        share = min(share, float(SWARD_MAX_CANDIDATES) / (total(layer_states[i].candidates) + 1.0));
    }

    // The raster tier lists long blades only for speed, so it gives that up before it thins.
    uint routes = frame.listed_routes;
    if (routes == SWARD_ROUTE_DIRECT && list_share(routes) < share) {
        routes = SWARD_ROUTE_SEGMENTS;
    }
    share = min(share, list_share(routes));
    control.report.budget_share = share;
    control.listed_routes = routes;

    uint first = 0u;
    for (uint i = 0u; i < frame.layer_count; ++i) {
        layer_states[i].grow = sward_dispatch_command(0u, SWARD_DISPATCH_ROWS, 1u);
        layer_states[i].segments = sward_dispatch_command(0u, SWARD_DISPATCH_ROWS, 1u);
        for (uint route = 0u; route < routes; ++route) {
            give_room(layer_states[i].routes[route], share, first);
        }
        for (uint lod = 0u; lod < SWARD_LODS; ++lod) {
            give_room(layer_states[i].lods[lod], share, first);
        }
    }
}
