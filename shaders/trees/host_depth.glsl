// Copies each pixel's farthest nearness from the host's depth, which has HOST_SAMPLES samples.
#include "bindings.glsl"

#include "../lent_depth.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel.x >= int(SWARD_VIEW.width) || pixel.y >= int(SWARD_VIEW.height)) {
        return;
    }
    float farthest = 1.0;
    for (int i = 0; i < HOST_SAMPLES; ++i) {
        farthest = min(farthest, host_nearness(pixel, i));
    }
    work[frame.host_depth_word + uint(pixel.y * int(SWARD_VIEW.width) + pixel.x)] =
        floatBitsToUint(farthest);
}
