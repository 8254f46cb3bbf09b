#include "forces/wind_noise.h"

#include <sward/shader/hash.h>

enum {
    SIDE = SWARD_WIND_NOISE_SIDE,
    TAPS = 4 // Each way, for each texel that a host's image is resampled to.
};

// Smooth value noise with `period` lattice points across the tile.
static float tiling_noise(uint32_t key, uint32_t period, uint32_t x, uint32_t y)
{
    uint32_t spacing = SIDE / period;
    float sum = 0.0f;
    for (uint32_t corner = 0; corner < 4; ++corner) {
        uint32_t right = corner & 1;
        uint32_t down = corner >> 1;
        float u = 1.0f - fabsf((float)(x % spacing) / (float)spacing - (float)right);
        float v = 1.0f - fabsf((float)(y % spacing) / (float)spacing - (float)down);
        uint32_t hash = sward_hash_point(sward_hash(key * period), (x / spacing + right) % period,
                                         (y / spacing + down) % period);
        sum += u * u * (3.0f - 2.0f * u) * v * v * (3.0f - 2.0f * v) * sward_hash_byte(hash, 0);
    }
    return sum;
}

static uint8_t noise_texel(uint32_t key, uint32_t x, uint32_t y)
{
    float value = 0.55f * tiling_noise(key, 8, x, y) + 0.3f * tiling_noise(key, 16, x, y) +
                  0.15f * tiling_noise(key, 32, x, y);
    float contrasted = value * value * (3.0f - 2.0f * value);
    return (uint8_t)lroundf(255.0f * contrasted);
}

bool sward_wind_noise_create(sward_texture_store *store, sward_wind_noise *noise,
                             sward_error *error)
{
    uint8_t *texel =
        sward_texture_create(store, SWARD_TEXEL_RGBA8_UNORM, SIDE, SIDE, &noise->texture, error);
    if (!texel) {
        return false;
    }
    noise->texture.repeats = true;
    for (uint32_t i = 0; i < SWARD_WIND_NOISE_TEXELS; ++i, texel += 4) {
        noise->wanted[i] = texel[0] = texel[2] = texel[3] = noise_texel(3, i % SIDE, i / SIDE);
        texel[1] = noise_texel(5, i % SIDE, i / SIDE);
    }
    return true;
}

// 0..255, from an image that repeats and has `stride` bytes a pixel.
static float sample_bilinear(sward_pixels image, size_t stride, float u, float v)
{
    const float x = u * (float)image.width - 0.5f;
    const float y = v * (float)image.height - 0.5f;
    float corners[4];
    for (int32_t i = 0; i < 4; ++i) {
        size_t column = (size_t)sward_wrap((int32_t)floorf(x) + (i & 1), (int32_t)image.width);
        size_t row = (size_t)sward_wrap((int32_t)floorf(y) + (i >> 1), (int32_t)image.height);
        corners[i] = image.data[(row * image.width + column) * stride];
    }
    return sward_mix(sward_mix(corners[0], corners[1], x - floorf(x)),
                     sward_mix(corners[2], corners[3], x - floorf(x)), y - floorf(y));
}

static uint8_t resample(sward_pixels image, uint32_t x, uint32_t y)
{
    const int32_t taps = image.width > SIDE || image.height > SIDE ? TAPS : 1;
    float sum = 0.0f;
    SWARD_FOR_EACH_IN (sward_rect_at(0, 0, taps, taps), across, down) {
        sum += sample_bilinear(image, 1, ((float)x + ((float)across + 0.5f) / (float)taps) / SIDE,
                               ((float)y + ((float)down + 0.5f) / (float)taps) / SIDE);
    }
    return (uint8_t)lroundf(sum / (float)(taps * taps));
}

void sward_wind_noise_want(sward_wind_noise *noise, sward_pixels image)
{
    const uint8_t *texel = noise->texture.texels;
    for (uint32_t i = 0; i < SWARD_WIND_NOISE_TEXELS; ++i, texel += 4) {
        noise->wanted[i] = image.data ? resample(image, i % SIDE, i / SIDE) : texel[0];
    }
}

void sward_wind_noise_show(sward_wind_noise *noise, uint32_t pattern)
{
    uint8_t *texel = sward_texture_change(&noise->texture, sward_rect_at(0, 0, SIDE, SIDE));
    for (size_t i = 0; i < SWARD_WIND_NOISE_TEXELS; ++i, texel += 4) {
        texel[2 + pattern] = noise->wanted[i];
    }
}

float sward_wind_noise_sample(const sward_wind_noise *noise, float u, float v, uint32_t channel)
{
    const sward_pixels image = {(const uint8_t *)noise->texture.texels + channel, SIDE, SIDE};
    return sample_bilinear(image, 4, u, v) / UINT8_MAX;
}
