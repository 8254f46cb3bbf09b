// Coordinate reference systems, through PROJ.
#ifndef SWARD_IO_PLACES_PROJECTION_H
#define SWARD_IO_PLACES_PROJECTION_H

#include <math.h>
#include <sward/places.h>

#define SWARD_DEGREES_CRS "EPSG:4326"

static inline double sward_metres_in(sward_unit unit)
{
    return (const double[]){1.0, 1.0, 0.01, 0.001, 0.3048, 0.0254}[unit];
}

static inline bool sward_could_be_degrees(double east, double north)
{
    return fabs(east) <= 360.0 && fabs(north) <= 90.0;
}

static inline bool sward_has_valid_scale(const sward_georeference *map)
{
    return map->scale[0] > 1e-9 && map->scale[1] < -1e-9;
}

// No unit of length is a kilometre long.
static inline bool sward_is_in_degrees(const sward_georeference *map)
{
    return map->scale[1] < -1e4;
}

// Changes pairs of east and north that lie `stride` doubles apart. One that has no place in the
// other system, or is NaN, becomes NaN.
bool sward_project(const char *from, const char *to, double *pairs, size_t stride, size_t count,
                   sward_error *error);

// The UTM zone of a longitude and latitude.
void sward_name_utm_zone(const double degrees[2], char crs[SWARD_MAX_CRS_BYTES]);

// With the scale that is true at `middle`. Degrees are counted from `corner`, and other units from
// zero. An empty system is in metres.
bool sward_make_georeference(const char *crs, const double corner[2], const double middle[2],
                             sward_georeference *map, sward_error *error);

#endif
