// The depth that the host has lent, as `host_depth`.

// The target may keep fewer bits, and then lets a plant through that ties with it.
float host_nearness(ivec2 pixel, int number)
{
    float depth =
        texelFetch(host_depth, pixel + ivec2(frame.viewport_x, frame.viewport_y), number).r;
    return max((frame.reversed_depth != 0u ? depth : 1.0 - depth) - frame.depth_step, 0.0);
}
