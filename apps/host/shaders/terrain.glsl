#include "field.glsl"

#include "terrain_patch.h"
#include <sward/shader/turf.glsl>

layout(std140, binding = 1) uniform terrain_block
{
    terrain_batch batch;
};
#define terrain batch.params

layout(binding = 20) uniform sampler2D height_overview;
layout(binding = 21) uniform sampler2D density_overview;
layout(binding = 23) uniform sampler2D relief;
