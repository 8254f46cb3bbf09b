#include "io/places/projection.h"

#include "base/error.h"

#include <geodesic.h>
#include <proj.h>
#include <stdio.h>
#include <string.h>

static void ignore_message(void *user, int level, const char *message)
{
    (void)user, (void)level, (void)message;
}

bool sward_project(const char *from, const char *to, double *pairs, size_t stride, size_t count,
                   sward_error *error)
{
    PJ_CONTEXT *context = proj_context_create();
    if (!context) {
        return SWARD_FAIL(error, SWARD_ERROR_MEMORY, "out of memory for a projection");
    }
    proj_log_func(context, NULL, ignore_message);
    proj_context_set_enable_network(context, false);
    PJ *in_own_order = proj_create_crs_to_crs(context, from, to, NULL);
    PJ *east_first = in_own_order ? proj_normalize_for_visualization(context, in_own_order) : NULL;
    const bool known = east_first;
    if (known) {
        proj_trans_generic(east_first, PJ_FWD, pairs, stride * sizeof *pairs, count, pairs + 1,
                           stride * sizeof *pairs, count, NULL, 0, 0, NULL, 0, 0);
    }
    for (double *pair = pairs; count > 0; --count, pair += stride) {
        if (!isfinite(pair[0] + pair[1])) {
            pair[0] = pair[1] = NAN;
        }
    }
    proj_destroy(east_first);
    proj_destroy(in_own_order);
    proj_context_destroy(context);
    return known || SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                               "no way is known from the coordinate system \"%.80s\" to \"%.80s\"; "
                               "a system is named as in EPSG:32617",
                               from, to);
}

void sward_name_utm_zone(const double degrees[2], char crs[SWARD_MAX_CRS_BYTES])
{
    const int zone = (int)fmod(degrees[0] + 540.0, 360.0) / 6 + 1;
    snprintf(crs, SWARD_MAX_CRS_BYTES, "EPSG:%d", (degrees[1] < 0.0 ? 32700 : 32600) + zone);
}

bool sward_make_georeference(const char *crs, const double corner[2], const double middle[2],
                             sward_georeference *map, sward_error *error)
{
    sward_georeference made = {.scale = {1.0, -1.0}};
    const double step = 1.0 / 128.0;
    double places[3][2] = {
        {middle[0], middle[1]}, {middle[0] + step, middle[1]}, {middle[0], middle[1] - step}};
    snprintf(made.crs, sizeof made.crs, "%s", crs);
    if (*crs && !sward_project(crs, SWARD_DEGREES_CRS, *places, 2, 3, error)) {
        return false;
    }
    struct geod_geodesic wgs84;
    geod_init(&wgs84, 6378137.0, 1.0 / 298.257223563);
    for (size_t axis = 0; *crs && axis < 2; ++axis) {
        double metres;
        geod_inverse(&wgs84, places[0][1], places[0][0], places[axis + 1][1], places[axis + 1][0],
                     &metres, NULL, NULL);
        if (!(metres > 1e-6)) {
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                              "%.10g, %.10g is no place in the coordinate system \"%.80s\"",
                              middle[0], middle[1], crs);
        }

        // A grid's metres are kept as they are, unless they are far from true, as Web Mercator's.
        made.scale[axis] *= fabs(metres / step - 1.0) < 0.02 ? 1.0 : metres / step;
    }
    if (sward_is_in_degrees(&made)) {
        memcpy(made.origin, corner, sizeof made.origin);
    }
    *map = made;
    return true;
}

bool sward_place_in_world(const sward_georeference *map, double *east, double *north,
                          sward_error *error)
{
    if (sward_is_in_degrees(map) && !sward_could_be_degrees(*east, *north)) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "%.10g, %.10g is no longitude and latitude, as the ground has: to use "
                          "metres from its first sample, give \"origin\" as 0,0",
                          *east, *north);
    }
    *east = sward_map_to_world(map, 0, *east);
    *north = sward_map_to_world(map, 1, *north);
    return true;
}
