// The time of day, and changing the wind.
#ifndef VIEWER_WEATHER_H
#define VIEWER_WEATHER_H

#include "viewer/level.h"

// The sun's path at an equinox, which is over the horizon from 6 to 18.
typedef struct viewer_day {
    double hour;         // 0..24
    double noon_azimuth; // degrees, as host_daylight takes them
    double noon_elevation;
} viewer_day;

// An afternoon that has the sun at those degrees.
viewer_day day_with_sun(double azimuth, double elevation);
void day_pass(viewer_day *day, double hours);
void day_sun(const viewer_day *day, double *azimuth, double *elevation);

void change_wind_strength(viewer_level *level, double change);

// Makes it blow toward that many radians from -Z toward +X.
void turn_wind(viewer_level *level, double yaw);

#endif
