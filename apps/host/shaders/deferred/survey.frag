#version 450
#include "survey.glsl"

#include "by_fragment.glsl"
