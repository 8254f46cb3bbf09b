#version 450
#include "depths.glsl"

#include "by_fragment.glsl"
