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

    uvec2 chosen = pass_number < 2 ? (pass_number == 0 ? a : b) : (pass_number == 2 ? c : d);
    write_sample(chosen, 1.0 / float(pass_number + 1));
}
