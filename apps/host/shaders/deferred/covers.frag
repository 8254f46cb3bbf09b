#version 450
#include "covers.glsl"

#include "by_fragment.glsl"
