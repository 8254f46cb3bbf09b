#include "forces/wind.h"

#include "base/error.h"

static const double flutter_hertz = 1.3;
static const double waves_per_noise_tile = 12.0;

// Gusts lag the wave, so that crests keep running through them and the pattern keeps changing.
static const double gust_speed_share = 0.7;

sward_wind sward_default_wind(void)
{
    return (sward_wind){.direction = {0.8f, 0.6f},
                        .strength = 0.55f,
                        .gustiness = 1.0f,
                        .speed = 4.0f,
                        .wavelength = 9.0f,
                        .transition = 2.0f};
}

// Not hypot, whose last bit differs between C libraries: fire follows the wind.
static double length_of(double x, double z)
{
    return sqrt(x * x + z * z);
}

static double direction_length(const sward_wind *wind)
{
    return length_of(wind->direction[0], wind->direction[1]);
}

bool sward_check_wind(const sward_wind *wind, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the length of the wind's direction", direction_length(wind), 1e-30, 1e30},
        {"the wind's strength", wind->strength, 0, 100},
        {"the wind's gustiness", wind->gustiness, 0, 2},
        {"the wind's speed", wind->speed, 0, 100},
        {"the wind's wavelength", wind->wavelength, 0.1, 1000},
        {"the wind's transition", wind->transition, 0, 60},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

bool sward_weather_create(sward_texture_store *store, sward_weather *weather, sward_error *error)
{
    weather->wanted = weather->patterns[0] = weather->patterns[1] = sward_default_wind();
    weather->ease = weather->fade = 1.0;
    return sward_wind_noise_create(store, &weather->noise, error);
}

void sward_wind_force(const sward_wind *wind, double force[2])
{
    for (size_t axis = 0; axis < 2; ++axis) {
        force[axis] = wind->direction[axis] / direction_length(wind) * wind->strength;
    }
}

// The ease starts at full speed, so that a wind that is set in every frame is still followed.
static sward_breath breath_now(const sward_weather *weather)
{
    const sward_breath *from = &weather->eased_from;
    const double left = (1.0 - weather->ease) * (1.0 - weather->ease);
    const double gain = (1.0 - left) / (1.0 + weather->wanted.strength);
    double force[2];
    sward_wind_force(&weather->wanted, force);
    return (sward_breath){from->x * left + force[0] * gain, from->z * left + force[1] * gain,
                          from->gustiness * left + weather->wanted.gustiness * (1.0 - left)};
}

static bool is_same_way(const sward_wind *a, const sward_wind *b)
{
    return a->direction[0] == b->direction[0] && a->direction[1] == b->direction[1];
}

static bool wants_new_pattern(const sward_weather *weather)
{
    const sward_wind *wanted = &weather->wanted;
    const sward_wind *shown = &weather->patterns[weather->rising];
    return !is_same_way(wanted, shown) || wanted->speed != shown->speed ||
           wanted->wavelength != shown->wavelength || weather->stale_noises >> weather->rising & 1;
}

// Moves a share toward 1, and returns the time that is left over.
static double progress(double *share, double duration, double seconds)
{
    const double needed = (1.0 - *share) * duration;
    *share = seconds >= needed ? 1.0 : *share + seconds / duration;
    return seconds - needed;
}

void sward_weather_advance(sward_weather *weather, double seconds)
{
    const double transition = weather->wanted.transition;
    progress(&weather->ease, transition, seconds);
    seconds = progress(&weather->fade, transition, seconds);
    if (seconds < 0.0 || !wants_new_pattern(weather)) {
        return;
    }
    weather->rising ^= 1;
    weather->patterns[weather->rising] = weather->wanted;
    if (weather->stale_noises >> weather->rising & 1) {
        sward_wind_noise_show(&weather->noise, weather->rising);
        weather->stale_noises ^= 1u << weather->rising;
    }
    weather->fade = 0.0;
    progress(&weather->fade, transition, seconds);
}

void sward_weather_set_wind(sward_weather *weather, const sward_wind *wind)
{
    const sward_wind *old = &weather->wanted;
    if (!is_same_way(wind, old) || wind->strength != old->strength ||
        wind->gustiness != old->gustiness) {
        weather->eased_from = breath_now(weather);
        weather->ease = 0.0;
    }
    weather->wanted = *wind;
}

void sward_weather_set_noise(sward_weather *weather, sward_pixels noise)
{
    sward_wind_noise_want(&weather->noise, noise);
    weather->stale_noises = 3;
}

static float fraction(double value)
{
    return (float)(value - floor(value));
}

static sward_wind_pattern pattern_at(const sward_wind *wind, double share, double time,
                                     const double origin[3])
{
    const double x = wind->direction[0] / direction_length(wind);
    const double z = wind->direction[1] / direction_length(wind);
    const double travel = wind->speed * time;
    const double drift = travel * gust_speed_share;
    sward_wind_pattern pattern = {
        .waves_x = (float)(x / wind->wavelength),
        .waves_z = (float)(z / wind->wavelength),
        .tiles_per_metre = (float)(1.0 / (wind->wavelength * waves_per_noise_tile)),
        .share = (float)share,
    };

    // The phases must use the very floats that the shader does, or they jump with the origin.
    pattern.wave_phase = fraction(origin[0] * pattern.waves_x + origin[2] * pattern.waves_z -
                                  travel / wind->wavelength);
    pattern.noise_u = fraction((origin[0] - drift * x) * pattern.tiles_per_metre);
    pattern.noise_v = fraction((origin[2] - drift * z) * pattern.tiles_per_metre);
    return pattern;
}

void sward_weather_params(const sward_weather *weather, double time, const double origin[3],
                          sward_wind_params *params)
{
    const sward_breath breath = breath_now(weather);
    const double gain = 1.0 / (1.0 - length_of(breath.x, breath.z));
    const double risen = weather->fade * weather->fade * (3.0 - 2.0 * weather->fade);
    const double second = weather->rising ? risen : 1.0 - risen;
    params->first = pattern_at(&weather->patterns[0], 1.0 - second, time, origin);
    params->second = pattern_at(&weather->patterns[1], second, time, origin);
    params->push_x = (float)(breath.x * gain);
    params->push_z = (float)(breath.z * gain);
    params->gustiness = (float)breath.gustiness;
    params->flutter_phase = fraction(time * flutter_hertz);
}

static sward_gust gust_of(const sward_wind_noise *noise, sward_wind_pattern pattern,
                          uint32_t channel)
{
    return sward_gust_at(pattern, 0.0f, 0.0f,
                         sward_wind_noise_sample(noise, pattern.noise_u, pattern.noise_v, channel),
                         sward_wind_noise_sample(noise, pattern.noise_u, pattern.noise_v, 1), 0.0f);
}

sward_push sward_weather_push(const sward_weather *weather, const sward_wind_params *params)
{
    return sward_wind_push(*params, gust_of(&weather->noise, params->first, 2),
                           gust_of(&weather->noise, params->second, 3), 0.0f);
}
