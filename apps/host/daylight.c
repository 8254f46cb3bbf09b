#include "host/daylight.h"

#include <cglm/cglm.h>

sward_light host_daylight(double azimuth, double elevation)
{
    // Optical depths of red, green and blue, straight up through the air.
    static const vec3 air = {0.03f, 0.1f, 0.23f};
    static const vec3 noon_sky = {0.46f, 0.6f, 0.82f};
    static const vec3 dusk_sky = {0.44f, 0.46f, 0.62f};
    static const vec3 noon_haze = {0.42f, 0.58f, 0.82f};
    static const vec3 dusk_haze = {0.85f, 0.55f, 0.42f};

    const float bearing = glm_rad((float)azimuth);
    const float rise = sinf(glm_rad((float)elevation));
    const float level = cosf(glm_rad((float)elevation));
    const float air_mass = 1.0f / (fmaxf(rise, 0.0f) + 0.08f);
    const float day = sqrtf(glm_smoothstep(0.0f, 0.4f, rise));
    const float twilight = glm_lerp(0.08f, 1.0f, glm_smoothstep(-0.2f, 0.05f, rise));

    // The eye makes up for some of the light that a low sun loses.
    const float strength =
        glm_lerp(3.6f, 2.5f, fmaxf(rise, 0.0f)) * glm_smoothstep(-0.03f, 0.03f, rise);
    sward_light light = sward_default_light();
    glm_vec3_copy((vec3){sinf(bearing) * level, rise, -cosf(bearing) * level}, light.sun_direction);
    for (int i = 0; i < 3; ++i) {
        light.sun_color[i] = strength * expf(-air[i] * air_mass);
        light.sky_color[i] = twilight * glm_lerp(dusk_sky[i], noon_sky[i], day);
        light.haze_color[i] = twilight * glm_lerp(dusk_haze[i], noon_haze[i], day);
    }
    light.haze_density = 0.00014f;
    return light;
}
