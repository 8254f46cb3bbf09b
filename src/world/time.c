// The world's clock, and all that runs by it.
#include "world/world.h"

#include "base/error.h"

// Whole numbers add up to the same at any frame rate.
static int64_t microseconds_of(double seconds)
{
    return llround(seconds * 1e6);
}

void sward_world_note_fire_failure(sward_world *world, const sward_error *cause)
{
    // A provider that is not ready only holds the fire up.
    if (cause->status != SWARD_ERROR_NOT_LOADED) {
        sward_keep_failure(&world->loader.failure, cause);
    }
}

static void run_fire_and_growth(sward_world *world, int64_t passed)
{
    const int64_t most = microseconds_of(SWARD_MAX_TIME_STEP);
    const sward_land land = sward_world_land(world);
    double force[2];
    sward_wind_force(&world->weather.wanted, force);
    sward_error cause;
    if (!sward_fire_advance(&world->fire, &land, force, passed < most ? passed : most, &cause)) {
        sward_world_note_fire_failure(world, &cause);
    }
    sward_scars_grow(&world->scars, passed < most ? 0 : passed - most);
}

bool sward_world_set_time(sward_world *world, double seconds, sward_error *error)
{
    if (!sward_check_ranges(
            &(sward_range_check){"the time", seconds, -SWARD_MAX_TIME, SWARD_MAX_TIME}, 1, error)) {
        return false;
    }
    const int64_t passed =
        microseconds_of(fmax(seconds, world->time)) - microseconds_of(world->time);
    const int64_t forgets_all = microseconds_of(2 * SWARD_MAX_RECOVERY);
    world->time_has_moved |= seconds != world->time;
    world->time = seconds;
    world->clock += passed < forgets_all ? passed : forgets_all;
    sward_weather_advance(&world->weather, (double)passed * 1e-6);
    sward_wind_sources_advance(&world->wind_sources, (double)passed * 1e-6);
    run_fire_and_growth(world, passed);
    return true;
}

double sward_world_time(const sward_world *world)
{
    return world->time;
}
