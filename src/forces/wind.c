#include "forces/wind.h"

#include "base/error.h"

#include <sward/shader/hash.h>
#include <sward/shader/wind.h>

enum {
    NOISE_SIZE = 128
};

static const double flutter_hertz = 1.3;

// Gusts lag the wave, so that crests keep running through them and the pattern keeps changing.
static const double gust_speed_share = 0.7;

sward_wind sward_default_wind(void)
{
    return (sward_wind){
        .direction = {0.8f, 0.6f}, .strength = 0.55f, .speed = 4.0f, .wavelength = 9.0f};
}

static double direction_length(const sward_wind *wind)
{
    return hypot((double)wind->direction[0], (double)wind->direction[1]);
}

bool sward_check_wind(const sward_wind *wind, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the length of the wind's direction", direction_length(wind), 1e-30, 1e30},
        {"the wind's strength", wind->strength, 0, 100},
        {"the wind's speed", wind->speed, 0, 100},
        {"the wind's wavelength", wind->wavelength, 0.1, 1000},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

// Smooth value noise with `period` lattice points across the tile.
static float tiling_noise(uint32_t key, uint32_t period, uint32_t x, uint32_t y)
{
    uint32_t spacing = NOISE_SIZE / period;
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

bool sward_make_wind_noise(sward_texture_store *store, sward_texture *texture, sward_error *error)
{
    uint8_t *texel = sward_texture_create(store, SWARD_TEXEL_RGBA8_UNORM, NOISE_SIZE, NOISE_SIZE,
                                          texture, error);
    if (!texel) {
        return false;
    }
    texture->repeats = true;
    for (uint32_t y = 0; y < NOISE_SIZE; ++y) {
        for (uint32_t x = 0; x < NOISE_SIZE; ++x, texel += 4) {
            texel[0] = noise_texel(3, x, y);
            texel[1] = noise_texel(5, x, y);
        }
    }
    return true;
}

static float fraction(double value)
{
    return (float)(value - floor(value));
}

sward_wind_params sward_wind_params_at(const sward_wind *wind, double time, const double origin[3])
{
    // The phases must use the very floats that the shader does, or they jump with the origin.
    float x = (float)(wind->direction[0] / direction_length(wind));
    float z = (float)(wind->direction[1] / direction_length(wind));
    float waves_per_metre = 1.0f / wind->wavelength;

    double travel = wind->speed * time;
    double drift = travel * gust_speed_share;
    double tiles_per_metre = (double)waves_per_metre / SWARD_WAVES_PER_NOISE_TILE;
    return (sward_wind_params){
        .direction_x = x,
        .direction_z = z,
        .strength = wind->strength,
        .waves_per_metre = waves_per_metre,
        .wave_phase = fraction((origin[0] * x + origin[2] * z - travel) * waves_per_metre),
        .flutter_phase = fraction(time * flutter_hertz),
        .noise_u = fraction((origin[0] - drift * x) * tiles_per_metre),
        .noise_v = fraction((origin[2] - drift * z) * tiles_per_metre),
    };
}
