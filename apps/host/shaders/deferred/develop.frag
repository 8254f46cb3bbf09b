#version 450
#include "develop.glsl"

#include "by_fragment.glsl"
