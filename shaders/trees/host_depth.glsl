// Copies each pixel's farthest nearness from the host's depth, which has HOST_SAMPLES samples.
#include "bindings.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel.x >= int(SWARD_VIEW.width) || pixel.y >= int(SWARD_VIEW.height)) {
        return;
    }
    float farthest = 1.0;
    for (int i = 0; i < HOST_SAMPLES; ++i) {
        float depth =
            texelFetch(host_depth, pixel + ivec2(frame.viewport_x, frame.viewport_y), i).r;
        farthest = min(farthest, frame.reversed_depth != 0u ? depth : 1.0 - depth);
    }

    // The target may keep fewer bits, and then lets a tree through that ties with it.
    work[frame.host_depth_word + uint(pixel.y * int(SWARD_VIEW.width) + pixel.x)] =
        floatBitsToUint(max(farthest - frame.depth_step, 0.0));
}
