// The bindings and the thinning of `triangles`. Draw stages define ACCESS as readonly first.
#include <host/shaders/field.glsl>

#include "baselines.h"
#include <sward/shader/blade_record.glsl>
#include <sward/shader/cell.glsl>
#include <sward/shader/thinning.h>

#ifndef ACCESS
#define ACCESS
#endif

layout(constant_id = 0) const bool STYLISED = false;
layout(constant_id = 1) const bool REFERENCE = false;

layout(std430, binding = 2) ACCESS buffer control_block
{
    strip_control control;
};
layout(std430, binding = 3) ACCESS buffer tile_block
{
    ivec2 tiles[];
}; // Cell, and first rank.
layout(std430, binding = 4) ACCESS buffer blade_block
{
    sward_blade_record blades[];
};

float kept_share(float range)
{
    return REFERENCE ? SWARD_FULL_SHARE : min(THINNING_START / max(range, 1.0), SWARD_FULL_SHARE);
}
