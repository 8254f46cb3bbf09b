// Integer hashing and fixed point, which give the same bits on every CPU and GPU.
#ifndef SWARD_SHADER_HASH_H
#define SWARD_SHADER_HASH_H

#include "dialect.h"

// The 32-bit finaliser of MurmurHash3.
SWARD_FUNCTION uint32_t sward_hash(uint32_t x)
{
    x = (x ^ (x >> 16)) * 0x85ebca6bu;
    x = (x ^ (x >> 13)) * 0xc2b2ae35u;
    return x ^ (x >> 16);
}

SWARD_FUNCTION uint32_t sward_hash_point(uint32_t key, uint32_t x, uint32_t z)
{
    return sward_hash(sward_hash(key + x) + z * 0x9e3779b9u);
}

// One of a hash's four bytes, as 0..1.
SWARD_FUNCTION float sward_hash_byte(uint32_t hash, uint32_t index)
{
    return SWARD_FLOAT(SWARD_INT((hash >> (index * 8u)) & 0xffu)) * (1.0f / 255.0f);
}

// A hash's top 24 bits, from 0 up to but not including 1.
SWARD_FUNCTION float sward_hash_share(uint32_t hash)
{
    return SWARD_FLOAT(SWARD_INT(hash >> 8)) / 16777216.0f;
}

// value * share / 65536, for a share of at most 65536, without 64-bit integers.
SWARD_FUNCTION uint32_t sward_scale_fixed(uint32_t value, uint32_t share)
{
    return (value >> 16) * share + (((value & 0xffffu) * share) >> 16);
}

#endif
