// The bindings and the blade record of `stored`. Draw stages define ACCESS as readonly first.
#include <host/shaders/field.glsl>

#include "baselines.h"
#include <sward/shader/blade_record.glsl>

#ifndef ACCESS
#define ACCESS
#endif

layout(constant_id = 0) const bool STYLISED = false;

// A blade at rest, in 32 bytes.
struct stored_blade {
    vec3 root; // From the world's origin.
    uint normal;
    uvec4 traits;
};

layout(std140, binding = 1) uniform chunk_block
{
    stored_chunk_params chunk;
};
layout(std430, binding = 2) ACCESS buffer control_block
{
    stored_control control;
};
layout(std430, binding = 3) ACCESS buffer list_block
{
    uint list[];
}; // Cells, then visible blades.
layout(std430, binding = 4) ACCESS buffer blade_block
{
    stored_blade blades[];
};

vec3 shader_origin()
{
    return vec3(float(scene.view.origin_cell_x) * SWARD_CELL_SIZE, scene.view.origin_height,
                float(scene.view.origin_cell_z) * SWARD_CELL_SIZE);
}

stored_blade store_shoot(sward_shoot shoot)
{
    sward_traits t = shoot.traits;
    return stored_blade(shoot.root + shader_origin(), packSnorm2x16(shoot.ground_normal.xz),
                        uvec4(packUnorm2x16(vec2(t.height, t.width) / species.max_height),
                              packSnorm2x16(vec2(t.lean_x, t.lean_z) / 4.0),
                              packUnorm2x16(vec2(t.shared_dryness, t.own_dryness)),
                              packHalf2x16(vec2(t.phase, shoot.leaf_area))));
}

sward_shoot load_shoot(stored_blade blade)
{
    vec2 size = unpackUnorm2x16(blade.traits.x) * species.max_height;
    vec2 lean = unpackSnorm2x16(blade.traits.y) * 4.0;
    vec2 dryness = unpackUnorm2x16(blade.traits.z);
    vec2 rest = unpackHalf2x16(blade.traits.w);
    vec2 tilt = unpackSnorm2x16(blade.normal);
    return sward_shoot(blade.root - shader_origin(),
                       vec3(tilt.x, sqrt(1.0 - dot(tilt, tilt)), tilt.y), rest.y,
                       sward_traits(size.x, size.y, lean.x, lean.y, dryness.x, dryness.y, rest.x));
}
