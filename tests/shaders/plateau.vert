#version 450
#include <sward/pass/surface_vertex.glsl>

#include "plateau.glsl"
