// The bindings that grass and trees share. Draw stages define ACCESS as readonly first.
#include "passes.h"

#ifndef ACCESS
#define ACCESS
#endif

layout(std140, binding = 0) uniform frame_block
{
    sward_frame_params frame;
};
layout(std140, binding = 2) uniform part_block
{
    sward_part_params part;
};
layout(std430, binding = 3) ACCESS buffer control_block
{
    sward_control control;
    uint touched_bins[];
};

// Binding 6 is the sample buffer, whose type depends on the pass.
