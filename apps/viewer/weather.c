#include "viewer/weather.h"

#include <cglm/common.h>

static const double degree = GLM_PI / 180.0;
static const double radians_an_hour = GLM_PI / 12.0;
static const double strongest_wind = 3.0;

// Degrees round from where it stands at noon.
static double sun_turn(const viewer_day *day)
{
    const double angle = (day->hour - 12.0) * radians_an_hour;
    return atan2(sin(angle), cos(angle) * cos(day->noon_elevation * degree)) / degree;
}

viewer_day day_with_sun(double azimuth, double elevation)
{
    viewer_day day = {.noon_elevation = fmax(elevation, 60.0)};
    day.hour =
        12.0 + acos(sin(elevation * degree) / sin(day.noon_elevation * degree)) / radians_an_hour;
    day.noon_azimuth = azimuth - sun_turn(&day);
    return day;
}

void day_pass(viewer_day *day, double hours)
{
    day->hour = fmod(day->hour + hours + 24.0, 24.0);
}

void day_sun(const viewer_day *day, double *azimuth, double *elevation)
{
    *azimuth = remainder(day->noon_azimuth + sun_turn(day), 360.0);
    *elevation =
        asin(sin(day->noon_elevation * degree) * cos((day->hour - 12.0) * radians_an_hour)) /
        degree;
}

static void set_wind(viewer_level *level, const sward_wind *wind)
{
    level->wind_unsaved |= sward_world_set_wind(level->stage.world, wind, NULL);
}

void change_wind_strength(viewer_level *level, double change)
{
    sward_wind wind = sward_world_wind(level->stage.world);
    wind.strength =
        (float)fmin(fmax(wind.strength + change, 0.0), fmax(wind.strength, strongest_wind));
    set_wind(level, &wind);
}

void turn_wind(viewer_level *level, double yaw)
{
    sward_wind wind = sward_world_wind(level->stage.world);
    wind.direction[0] = (float)sin(yaw);
    wind.direction[1] = (float)-cos(yaw);
    set_wind(level, &wind);
}
