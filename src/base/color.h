// Arithmetic on 8-bit images.
#ifndef SWARD_BASE_COLOR_H
#define SWARD_BASE_COLOR_H

#include <math.h>
#include <stdint.h>
#include <sward/shader/dialect.h>

// Unlike floorf, this is no call on a plain x86-64.
static inline int32_t sward_floor(float value)
{
    return (int32_t)value - ((float)(int32_t)value > value);
}

static inline uint8_t sward_to_byte(float share)
{
    return (uint8_t)(int32_t)(UINT8_MAX * sward_saturate(share) + 0.5f);
}

static inline float sward_linear_from_srgb(uint8_t byte)
{
    float value = (float)byte / UINT8_MAX;
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline uint8_t sward_srgb_from_linear(float value)
{
    return sward_to_byte(value <= 0.0031308f ? value * 12.92f
                                             : 1.055f * powf(value, 1.0f / 2.4f) - 0.055f);
}

enum {
    SWARD_ROOT_STEPS = 2048
};

// The last two functions, for whole images. The way back is by the square root.
typedef struct sward_color_tables {
    float linear[256];
    uint8_t srgb[SWARD_ROOT_STEPS + 1];
} sward_color_tables;

static inline void sward_fill_color_tables(sward_color_tables *tables)
{
    for (int i = 0; i < 256; ++i) {
        tables->linear[i] = sward_linear_from_srgb((uint8_t)i);
    }
    for (int i = 0; i <= SWARD_ROOT_STEPS; ++i) {
        tables->srgb[i] =
            sward_srgb_from_linear((float)(i * i) / (SWARD_ROOT_STEPS * SWARD_ROOT_STEPS));
    }
}

static inline uint8_t sward_look_up_srgb(const sward_color_tables *tables, float value)
{
    return tables->srgb[(int)(sqrtf(sward_saturate(value)) * SWARD_ROOT_STEPS + 0.5f)];
}

// Source pixels from `first` up to but not including `end`.
typedef struct sward_pixel_run {
    uint32_t first, end;
} sward_pixel_run;

// The pixels, at least one, that a texel covers when an image is resized.
static inline sward_pixel_run sward_run_under(uint32_t texel, uint32_t texels, uint32_t pixels)
{
    uint32_t first = texel * pixels / texels;
    uint32_t end = (texel + 1) * pixels / texels;
    return (sward_pixel_run){first, end > first ? end : first + 1};
}

#endif
