#version 450
layout(binding = 7) uniform sampler2D host_depth;
const int HOST_SAMPLES = 1;

#include "merge.glsl"
