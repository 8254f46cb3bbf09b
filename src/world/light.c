#include "world/light.h"

#include "base/error.h"

static const double max_color = 1e6;

sward_light sward_default_light(void)
{
    return (sward_light){
        .sun_direction = {-0.62f, 0.5f, -0.6f},
        .sun_color = {2.3f, 2.05f, 1.6f},
        .sky_color = {0.42f, 0.54f, 0.72f},
        .haze_color = {0.62f, 0.72f, 0.84f},
        .ember_color = {4.0f, 1.7f, 0.3f},
        .haze_density = 0.0004f,
    };
}

static sward_vec4 extend(const float xyz[3], float w)
{
    return (sward_vec4){xyz[0], xyz[1], xyz[2], w};
}

bool sward_make_light_params(const sward_light *light, sward_light_params *params,
                             sward_error *error)
{
    const float *sun = light->sun_direction;
    float length = hypotf(hypotf(sun[0], sun[1]), sun[2]);
    for (int i = 0; i < 3; ++i) {
        const sward_range_check checks[] = {
            {"the length of the light's sun_direction", length, 1e-30, 1e30},
            {"the light's sun_color", light->sun_color[i], 0, max_color},
            {"the light's sky_color", light->sky_color[i], 0, max_color},
            {"the light's haze_color", light->haze_color[i], 0, max_color},
            {"the light's ember_color", light->ember_color[i], 0, max_color},
            {"the light's haze_density", light->haze_density, 0, 1},
        };
        if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
            return false;
        }
    }
    *params = (sward_light_params){
        .sun_direction = {sun[0] / length, sun[1] / length, sun[2] / length, 0.0f},
        .sun_color = extend(light->sun_color, 0.0f),
        .sky_color = extend(light->sky_color, 0.0f),
        .haze = extend(light->haze_color, light->haze_density),
        .ember_color = extend(light->ember_color, 0.0f),
    };
    return true;
}
