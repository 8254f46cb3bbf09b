#version 450
layout(binding = 7) uniform sampler2DMS host_depth;
layout(constant_id = 0) const int HOST_SAMPLES = 4;

#include "host_depth.glsl"
