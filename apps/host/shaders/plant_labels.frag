#version 450
#include <sward/pass/surface_fragment.glsl>

#include "labels.glsl"
