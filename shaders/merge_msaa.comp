#version 450
layout(binding = 7) uniform sampler2DMS host_depth;
const int HOST_SAMPLES = 4;

#include "merge.glsl"
