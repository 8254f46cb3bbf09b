// For other targets: a pixel's samples are blended in four passes from the farthest, each with its
// own depth test. The host's geometry hides the farthest few, and the rest end up a quarter each.
#version 450
#include "composite.glsl"

void order(inout uvec2 farther, inout uvec2 nearer)
{
    uvec2 first = farther;
    bool swapped = first.y > nearer.y;
    farther = swapped ? nearer : first;
    nearer = swapped ? first : nearer;
}

void main()
{
    uvec2 a = pixel_sample(0);
    uvec2 b = pixel_sample(1);
    uvec2 c = pixel_sample(2);
    uvec2 d = pixel_sample(3);
    order(a, b);
    order(c, d);
    order(a, c);
    order(b, d);
    order(b, c);

    uint pass = part.blend_pass;
    write_sample(pass < 2u ? (pass == 0u ? a : b) : (pass == 2u ? c : d), 1.0 / float(pass + 1u));
}
