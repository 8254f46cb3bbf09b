// Between the coordinates of maps and surveys, and the world's metres.
#ifndef SWARD_PLACES_H
#define SWARD_PLACES_H

#include "base.h"

#define SWARD_MAX_CRS_BYTES 512

typedef enum sward_unit {
    SWARD_UNIT_UNSTATED,
    SWARD_UNIT_METRES,
    SWARD_UNIT_CENTIMETRES,
    SWARD_UNIT_MILLIMETRES,
    SWARD_UNIT_FEET,
    SWARD_UNIT_INCHES,
} sward_unit;

// Their symbols, in order.
#define SWARD_UNIT_WORDS "m|cm|mm|ft|in"

// Where a world lies on a map. East is +X and north is -Z, so that the land is not mirrored. All
// zero for a world that is on no map.
typedef struct sward_georeference {
    char crs[SWARD_MAX_CRS_BYTES]; // As PROJ takes it, such as "EPSG:32617". Empty if unknown.
    double origin[2];              // Easting and northing, or longitude and latitude, at X = Z = 0.
    double scale[2];               // m of X and of Z for each unit of those. The second is below 0.
} sward_georeference;

static inline bool sward_is_georeferenced(const sward_georeference *map)
{
    return map->scale[0] != 0.0;
}

// Each changes one coordinate, along axis 0 (east and X) or 1 (north and Z). A world that is on no
// map leaves it as it is.
static inline double sward_map_to_world(const sward_georeference *map, size_t axis, double value)
{
    return sward_is_georeferenced(map) ? (value - map->origin[axis]) * map->scale[axis] : value;
}

static inline double sward_world_to_map(const sward_georeference *map, size_t axis, double value)
{
    return sward_is_georeferenced(map) ? value / map->scale[axis] + map->origin[axis] : value;
}

// Changes a place that a user typed to X and Z. Refuses one that the map cannot have.
SWARD_API bool sward_place_in_world(const sward_georeference *map, double *east, double *north,
                                    sward_error *error);

#endif
