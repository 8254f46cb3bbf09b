#include "field.glsl"

#include "terrain_patch.h"
#include <sward/shader/cell.glsl>
#include <sward/shader/shading.glsl>

layout(std140, binding = 1) uniform terrain_block
{
    terrain_batch batch;
};
#define terrain batch.params

layout(binding = 20) uniform sampler2D height_overview;
layout(binding = 21) uniform sampler2D density_overview;
