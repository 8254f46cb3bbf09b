// Arithmetic on 8-bit images.
#ifndef SWARD_BASE_COLOR_H
#define SWARD_BASE_COLOR_H

#include <math.h>
#include <stdint.h>

static inline float sward_saturate(float value)
{
    return fminf(fmaxf(value, 0.0f), 1.0f);
}

static inline uint8_t sward_to_byte(float share)
{
    return (uint8_t)lroundf(UINT8_MAX * sward_saturate(share));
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
