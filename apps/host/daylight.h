// The light of a clear day.
#ifndef HOST_DAYLIGHT_H
#define HOST_DAYLIGHT_H

#include <sward/view.h>

// Degrees from -Z toward +X, and above the horizon, of the sun that the programs start with.
#define HOST_SUN_AZIMUTH (-60.0)
#define HOST_SUN_ELEVATION 18.0

// With the sun at those degrees. Below the horizon it gives twilight.
sward_light host_daylight(double azimuth, double elevation);

#endif
