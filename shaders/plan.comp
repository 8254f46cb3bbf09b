// One thread. Finds the share of the surveyed blades that fits, the same for every species and
// distance, and divides the blade list among the routes.
#version 450
#include "bindings.glsl"

layout(local_size_x = 1) in;

float total(sward_wide_count count)
{
    return float(count.high) * 4294967296.0 + float(count.low);
}

void main()
{
    float listed = 1.0;
    float most_candidates = 1.0;
    for (uint i = 0u; i < frame.layer_count; ++i) {
        most_candidates = max(most_candidates, total(control.layers[i].candidates));
        for (uint route = 0u; route < frame.listed_routes; ++route) {
            listed += total(control.layers[i].routes[route].demand);
        }
    }
    uint slack = frame.layer_count * frame.listed_routes * SWARD_ROUTE_SLACK;
    float share = min(float(frame.list_capacity - slack) / listed,
                      float(SWARD_MAX_CANDIDATES) / most_candidates);
    share = min(share, 1.0);
    control.report.budget_share = share;

    uint first = 0u;
    for (uint i = 0u; i < frame.layer_count; ++i) {
        control.layers[i].grow = sward_dispatch_command(0u, SWARD_DISPATCH_ROWS, 1u);
        control.layers[i].segments = sward_dispatch_command(0u, SWARD_DISPATCH_ROWS, 1u);
        for (uint route = 0u; route < frame.listed_routes; ++route) {
            uint need = uint(total(control.layers[i].routes[route].demand) * share);
            uint room = min(need + SWARD_ROUTE_SLACK, frame.list_capacity - first);
            control.layers[i].routes[route].first = first;
            control.layers[i].routes[route].room = room;
            first += room;
        }
    }
}
