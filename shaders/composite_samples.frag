// For MSAA targets: each of the target's samples takes ours from the same quarter of the pixel.
#version 450
#include "composite.glsl"

void main()
{
    ivec2 quarter = ivec2(greaterThanEqual(gl_SamplePosition, vec2(0.5)));
    write_sample(pixel_sample(quarter.y * 2 + quarter.x), 1.0);
}
