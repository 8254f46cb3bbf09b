// The world's clock, and all that runs by it.
#include "world/world.h"

#include "base/error.h"

bool sward_world_set_time(sward_world *world, double seconds, sward_error *error)
{
    if (!sward_check_ranges(&(sward_range_check){"the time", seconds, -1e10, 1e10}, 1, error)) {
        return false;
    }
    const double passed = fmax(seconds - world->time, 0.0);
    world->time_has_moved |= seconds != world->time;
    world->time = seconds;
    sward_weather_advance(&world->weather, passed);
    sward_wind_sources_advance(&world->wind_sources, passed);
    return true;
}

double sward_world_time(const sward_world *world)
{
    return world->time;
}
