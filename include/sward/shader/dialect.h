// The little that lets the .h files here compile as both C and GLSL. They use scalars only, and
// nothing that GLSL 330 or ES 300 lacks.
#ifndef SWARD_SHADER_DIALECT_H
#define SWARD_SHADER_DIALECT_H

#if defined(__STDC__) || defined(__cplusplus) || defined(_MSC_VER)

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SWARD_FUNCTION static inline
#define SWARD_STRUCT(name)                                                                         \
    typedef struct name name;                                                                      \
    struct name
#define SWARD_FLOAT(x) ((float)(x))
#define SWARD_INT(x) ((int32_t)(x))
#define SWARD_UINT(x) ((uint32_t)(x))
#define SWARD_SIN sinf
#define SWARD_SQRT sqrtf
#define SWARD_ABS fabsf

typedef struct sward_vec4 {
    float x, y, z, w;
} sward_vec4;

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float sward_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float sward_max(float a, float b)
{
    return a > b ? a : b;
}

// A one-channel float texture, or whatever stands for one.
typedef struct sward_samples {
    float (*fetch)(void *source, int32_t column, int32_t row);
    void *source;
} sward_samples;

static inline float sward_fetch(sward_samples samples, int32_t column, int32_t row)
{
    return samples.fetch(samples.source, column, row);
}

#else

#define SWARD_FUNCTION
#define SWARD_STRUCT(name) struct name
#define SWARD_FLOAT(x) float(x)
#define SWARD_INT(x) int(x)
#define SWARD_UINT(x) uint(x)
#define SWARD_SIN sin
#define SWARD_SQRT sqrt
#define SWARD_ABS abs
#define sward_min min
#define sward_max max
#define int32_t int
#define uint32_t uint
#define sward_vec4 vec4
#define sward_samples sampler2D

float sward_fetch(sampler2D samples, int column, int row)
{
    return texelFetch(samples, ivec2(column, row), 0).r;
}

#endif

#define SWARD_TAU 6.28318531f

SWARD_FUNCTION float sward_clamp(float value, float low, float high)
{
    return sward_min(sward_max(value, low), high);
}

SWARD_FUNCTION float sward_saturate(float value)
{
    return sward_clamp(value, 0.0f, 1.0f);
}

// Smoothly from 0 to 1, as the value goes from 0 to 1.
SWARD_FUNCTION float sward_ease(float value)
{
    float share = sward_saturate(value);
    return share * share * (3.0f - 2.0f * share);
}

SWARD_FUNCTION float sward_mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

SWARD_FUNCTION int32_t sward_clamp_int(int32_t value, int32_t low, int32_t high)
{
    int32_t raised = value < low ? low : value;
    return raised > high ? high : raised;
}

#endif
