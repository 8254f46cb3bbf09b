// A posed blade in 48 bytes, to carry it from a compute pass to a draw. Needs GLSL 420.
#ifndef SWARD_SHADER_BLADE_RECORD_GLSL
#define SWARD_SHADER_BLADE_RECORD_GLSL

#include "blade.glsl"

struct sward_blade_record {
    uvec4 words[3];
};

// No part of rise or bend is longer than this many of the species' tallest blades. Fixed point is
// finer than half floats here, whose steps would show as shiver on near blades.
const float SWARD_SPINE_RANGE = 4.0;

sward_blade_record sward_pack_blade(sward_species_params species, sward_blade blade)
{
    vec3 rise = blade.rise / (SWARD_SPINE_RANGE * species.max_height);
    vec3 bend = blade.bend / (SWARD_SPINE_RANGE * species.max_height);

    sward_blade_record record;
    record.words[0] = uvec4(floatBitsToUint(blade.root), packSnorm2x16(rise.xy));
    record.words[1] =
        uvec4(packSnorm2x16(vec2(rise.z, bend.z)), packSnorm2x16(bend.xy),
              packHalf2x16(blade.side.xy), packHalf2x16(vec2(blade.side.z, blade.segments)));
    record.words[2] =
        uvec4(packSnorm4x8(vec4(blade.axis, blade.foot)),
              packUnorm4x8(vec4(blade.openness, blade.blur, blade.mean_along, blade.ember)),
              packHalf2x16(blade.tint.rg), packHalf2x16(vec2(blade.tint.b, blade.sunlit)));
    return record;
}

sward_blade sward_unpack_blade(sward_species_params species, sward_blade_record record)
{
    float range = SWARD_SPINE_RANGE * species.max_height;
    vec2 spine_z = unpackSnorm2x16(record.words[1].x);
    vec4 side = vec4(unpackHalf2x16(record.words[1].z), unpackHalf2x16(record.words[1].w));
    vec4 axis_and_foot = unpackSnorm4x8(record.words[2].x);
    vec4 shading = unpackUnorm4x8(record.words[2].y);
    vec4 tint = vec4(unpackHalf2x16(record.words[2].z), unpackHalf2x16(record.words[2].w));
    return sward_blade(uintBitsToFloat(record.words[0].xyz),
                       vec3(unpackSnorm2x16(record.words[0].w), spine_z.x) * range,
                       vec3(unpackSnorm2x16(record.words[1].y), spine_z.y) * range, side.xyz,
                       side.w, axis_and_foot.w, axis_and_foot.xyz, tint.rgb, tint.a, shading.x,
                       shading.y, shading.z, shading.w);
}

#endif
