// Reading the records that packed.h describes.
#ifndef SWARD_SHADER_PACKED_GLSL
#define SWARD_SHADER_PACKED_GLSL

#include "packed.h"

uvec4 sward_packed_record(usampler2D plants, uint number)
{
    return texelFetch(
        plants,
        ivec2(number & ((1u << SWARD_PACKED_ROW_SHIFT) - 1u), number >> SWARD_PACKED_ROW_SHIFT), 0);
}

// Each half of a word as 0..1, the low one first.
vec2 sward_unpack_halves(uint word)
{
    return vec2(ivec2(word & 0xffffu, word >> 16)) * (1.0 / 65535.0);
}

#endif
