#version 450
#include <sward/pass/surface_fragment.glsl>

#include "fields.glsl"
