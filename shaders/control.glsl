// The buffer that every compute pass works in. Draw stages define ACCESS as readonly first.
#include "passes.h"

#ifndef ACCESS
#define ACCESS
#endif

layout(std430, binding = 3) ACCESS buffer control_block
{
    sward_control control;
    sward_layer_state layer_states[SWARD_LAYERS];
    uint touched_bins[];
};

// Binding 6 is the sample buffer, whose type depends on the pass.
