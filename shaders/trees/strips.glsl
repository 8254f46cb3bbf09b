// The impostors of a set of models, which tree_passes.h describes.
#include "tree_passes.h"

// In the place of a blade's mask.
layout(binding = 15) uniform sampler2DArray impostor_strips;

const float COARSEST_MARGIN = 0.5 / 8.0;

// `margin` is half a texel of the mip that is read, which keeps the next picture out.
vec3 place_in_strips(float picture, vec2 uv, float margin)
{
    float strips = (picture + 0.5) / float(SWARD_STRIP_PICTURES);
    return vec3(uv.x,
                fract(strips) +
                    clamp(uv.y - 0.5, margin - 0.5, 0.5 - margin) / float(SWARD_STRIP_PICTURES),
                2.0 * floor(strips));
}
