// The bindings of the compute tiers' passes for grass.
#include "control.glsl"

#include <sward/pass/grass.glsl>
#include <sward/shader/blade_record.glsl>

layout(std430, binding = 4) ACCESS buffer batch_block
{
    uint batches[];
};
layout(std430, binding = 5) ACCESS buffer list_block
{
    sward_blade_record listed_blades[];
};

#define LAYER_STATE layer_states[layer.index]

uint route_at(float range)
{
    return uint(range >= layer.first_route_end) + uint(range >= layer.second_route_end);
}
