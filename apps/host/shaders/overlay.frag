// A species' turf, blended over those before it.
#version 450
#include "ground.glsl"

void main()
{
    float density = density_at(position.xz);
    if (hole > 0.0 || density == 0.0) {
        discard;
    }
    ground here = ground_here(density);
    color = vec4(hazy_turf(here), here.turf.under);
}
