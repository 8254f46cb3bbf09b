// The calls of sward/wind.h.
#include "world/world.h"

#include "base/error.h"

#include <string.h>

// A change with no transition shows at once, and so does any while the world is being set up.
static void begin_change(sward_world *world)
{
    sward_weather_advance(&world->weather, world->time_has_moved ? 0.0 : INFINITY);
}

bool sward_world_set_wind(sward_world *world, const sward_wind *wind, sward_error *error)
{
    if (!sward_check_given(wind, "the wind", error) || !sward_check_wind(wind, error)) {
        return false;
    }
    sward_weather_set_wind(&world->weather, wind);
    begin_change(world);
    return true;
}

sward_wind sward_world_wind(const sward_world *world)
{
    return world->weather.wanted;
}

bool sward_world_set_wind_noise(sward_world *world, sward_pixels noise, sward_error *error)
{
    if (!sward_check_pixels(noise, "the wind's noise", error)) {
        return false;
    }
    sward_weather_set_noise(&world->weather, noise);
    begin_change(world);
    return true;
}

sward_wind_source_id
sward_world_add_wind_source(sward_world *world, const sward_wind_source *source, sward_error *error)
{
    return sward_wind_sources_add(&world->wind_sources, source, error);
}

bool sward_world_move_wind_source(sward_world *world, sward_wind_source_id source,
                                  const double position[3], sward_error *error)
{
    sward_blower *blower = sward_wind_sources_find(&world->wind_sources, source, error);
    if (!blower || !sward_check_place("the wind source's position", position, 3, error)) {
        return false;
    }
    memcpy(blower->source.position, position, sizeof blower->source.position);
    return true;
}

bool sward_world_remove_wind_source(sward_world *world, sward_wind_source_id source,
                                    sward_error *error)
{
    sward_blower *blower = sward_wind_sources_find(&world->wind_sources, source, error);
    if (blower) {
        blower->number = 0;
    }
    return blower;
}

bool sward_world_wind_at(const sward_world *world, const double position[3], float velocity[2],
                         sward_error *error)
{
    if (!sward_check_place("the position", position, 3, error) ||
        !sward_check_given(velocity, "the velocity", error)) {
        return false;
    }
    sward_wind_params wind;
    sward_weather_params(&world->weather, world->time, position, &wind);
    sward_wind_sources_params(&world->wind_sources, position, 0.0, &wind);
    sward_push sum = sward_weather_push(&world->weather, &wind);
    for (int32_t i = 0; i < wind.source_count; ++i) {
        sward_push push = sward_source_push(wind.sources[i], wind.flutter_phase, 0.0f, 0.0f, 0.0f);
        sum = (sward_push){sum.x + push.x, sum.z + push.z};
    }
    velocity[0] = SWARD_AIR_SPEED * sum.x;
    velocity[1] = SWARD_AIR_SPEED * sum.z;
    return true;
}
