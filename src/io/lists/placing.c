// Which of a survey's columns place its trees, in which coordinates, and where that is in the
// world.
#include "io/lists/survey.h"

#include "base/error.h"
#include "io/places/ground.h"
#include "io/places/projection.h"

#include <stdio.h>
#include <string.h>

enum {
    SAMPLES = 256
};

// One way to read the rows' places.
typedef struct reading {
    sward_pair pair;
    const char *crs; // Empty for the ground's own.
    double samples[SAMPLES][2];
    size_t count;
} reading;

static double *pair_in(const sward_survey *survey, sward_pair pair, size_t tree)
{
    return survey->cells + tree * survey->stride + survey->offsets[pair];
}

// Receivers with no fix write 0, 0.
static void drop_false_degrees(const sward_survey *survey)
{
    for (size_t i = 0; survey->offsets[SWARD_DEGREES] && i < survey->owner->list.count; ++i) {
        double *place = pair_in(survey, SWARD_DEGREES, i);
        if (!sward_could_be_degrees(place[0], place[1]) || (place[0] == 0.0 && place[1] == 0.0)) {
            place[0] = NAN;
        }
    }
}

// Takes samples from all along the list. Returns whether there are any.
static bool begin_reading(const sward_survey *survey, sward_pair pair, reading *way)
{
    const size_t rows = survey->offsets[pair] ? survey->owner->list.count : 0;
    const char *stated = survey->options->crs;
    *way = (reading){pair,
                     pair == SWARD_DEGREES ? SWARD_DEGREES_CRS
                     : stated              ? stated
                                           : "",
                     .count = 0};
    for (size_t i = 0; i < rows && way->count < SAMPLES; ++i) {
        const double *place = pair_in(survey, pair, i);
        if (i >= way->count * rows / SAMPLES && !isnan(place[0] + place[1])) {
            memcpy(way->samples[way->count++], place, sizeof *way->samples);
        }
    }
    return way->count > 0;
}

static bool could_be_degrees(const reading *way)
{
    size_t count = 0;
    for (size_t i = 0; i < way->count; ++i) {
        count += sward_could_be_degrees(way->samples[i][0], way->samples[i][1]);
    }
    return 2 * count > way->count;
}

// In a file of x, y and z, Y is up, unless it is too great for that.
static bool is_likely(const sward_survey *survey, sward_pair pair, const sward_georeference *map)
{
    reading way;
    if (pair > SWARD_X_AND_Y || !survey->offsets[SWARD_X_AND_Z] ||
        !begin_reading(survey, SWARD_X_AND_Y, &way)) {
        return true;
    }
    const bool y_is_north = fabs(way.samples[way.count / 2][1]) > SWARD_MAX_HEIGHT;
    return pair == SWARD_X_AND_Z ? !y_is_north : y_is_north || sward_is_georeferenced(map);
}

// A ground that does not name its system is tried in the UTM zone of the list.
static bool bring_to_world(const sward_survey *survey, const reading *way,
                           const sward_georeference *map, double *places, size_t stride,
                           size_t count, sward_error *error)
{
    char target[SWARD_MAX_CRS_BYTES];
    snprintf(target, sizeof target, "%s", *map->crs ? map->crs : way->crs);
    const bool in_degrees = *way->crs && could_be_degrees(way);
    if (!*map->crs && in_degrees) {
        double middle[] = {way->samples[way->count / 2][0], way->samples[way->count / 2][1]};
        sward_name_utm_zone(middle, target);
    }
    if (*way->crs && strcmp(way->crs, target) != 0 &&
        !sward_project(way->crs, target, places, stride, count, error)) {
        return false;
    }
    const double unit = *map->crs || *way->crs ? 1.0 : sward_metres_in(survey->units[way->pair]);
    for (size_t i = 0; i < 2 * count; ++i) {
        double *value = &places[i / 2 * stride + i % 2];
        *value = sward_map_to_world(map, i % 2, *value * unit);
    }
    return true;
}

static bool lands_on(const sward_survey *survey, const reading *way,
                     const sward_scene_ground *ground)
{
    const sward_map_area *area = &ground->source.area;
    double places[SAMPLES][2];
    memcpy(places, way->samples, sizeof places);
    const bool is_placed =
        (!*way->crs || sward_is_georeferenced(&ground->georeference)) &&
        bring_to_world(survey, way, &ground->georeference, *places, 2, way->count, NULL);
    for (size_t i = 0; is_placed && i < way->count; ++i) {
        const double x = places[i][0] - area->origin[0];
        const double z = places[i][1] - area->origin[1];
        if (x >= 0.0 && x <= area->extent[0] && z >= 0.0 && z <= area->extent[1]) {
            return true;
        }
    }
    return false;
}

// Any x and y may be degrees, as a GIS exports them.
static bool find_landing(const sward_survey *survey, const sward_scene_ground *ground,
                         sward_pair first, reading *way)
{
    for (size_t i = 0; i < 2 * (size_t)SWARD_PAIRS; ++i) {
        const sward_pair pair = (sward_pair)(i % SWARD_PAIRS);
        if (pair < first || !begin_reading(survey, pair, way) ||
            !is_likely(survey, pair, &survey->owner->list.georeference) ||
            (i >= SWARD_PAIRS && (*way->crs || !could_be_degrees(way)))) {
            continue;
        }
        way->crs = i >= SWARD_PAIRS ? SWARD_DEGREES_CRS : way->crs;
        if (lands_on(survey, way, ground)) {
            return true;
        }
    }
    return false;
}

static bool find_likeliest(const sward_survey *survey, reading *way)
{
    for (sward_pair pair = 0; pair < SWARD_PAIRS; ++pair) {
        if (begin_reading(survey, pair, way) && is_likely(survey, pair, &(sward_georeference){0})) {
            return true;
        }
    }
    return false;
}

// Trees that are simply off the ground are reported with the ground, once that is baked.
static bool check_missed(const reading *way, const sward_georeference *map, sward_error *error)
{
    if (*way->crs && !sward_is_georeferenced(map)) {
        return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                          "its places are on the Earth, but the ground does not say where it lies: "
                          "give \"crs\" and \"origin\"");
    }
    if (*way->crs && !*map->crs && could_be_degrees(way)) {
        return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                          "its latitudes and longitudes miss the ground in their UTM zone, and the "
                          "heightmap names no coordinate system: give \"crs\"");
    }
    return *way->crs || !sward_is_in_degrees(map) || could_be_degrees(way) ||
           SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                      "the ground is in degrees, and its places are not: give \"list_crs\"");
}

// No wood has a hundred trees in a square metre.
static bool is_too_crowded_for_metres(const sward_survey *survey, const reading *way)
{
    double reach = 0.0;
    for (size_t i = 0; i < 2 * way->count; ++i) {
        reach = fmax(reach, fabs(way->samples[i / 2][i % 2] - way->samples[0][i % 2]));
    }
    return reach > 0.0 && 100.0 * reach * reach < survey->owner->list.count &&
           fabs(way->samples[0][1]) > 1.0 && could_be_degrees(way);
}

// With no ground, a list of places on the Earth says where the world lies.
static bool found_map(const sward_survey *survey, reading *way, sward_error *error)
{
    sward_owned_list *owner = survey->owner;
    if (!*way->crs && is_too_crowded_for_metres(survey, way)) {
        way->crs = SWARD_DEGREES_CRS;
        if (!sward_scene_warn(owner->notes, error,
                              "%s: its places are too close to be metres, and are taken as degrees",
                              owner->path)) {
            return false;
        }
    }
    double middle[] = {way->samples[way->count / 2][0], way->samples[way->count / 2][1]};
    char crs[SWARD_MAX_CRS_BYTES];
    snprintf(crs, sizeof crs, "%s", way->crs);
    if (*crs && could_be_degrees(way)) {
        sward_name_utm_zone(middle, crs);
        if (!sward_project(way->crs, crs, middle, 2, 1, error)) {
            return false;
        }
    }
    return (!*crs && way->pair != SWARD_GRID) ||
           sward_make_georeference(crs, middle, middle, &owner->list.georeference, error);
}

static void move_trees(const sward_survey *survey, sward_pair pair)
{
    const sward_plant_list *list = &survey->owner->list;
    const bool has_y = pair == SWARD_X_AND_Z && survey->offsets[SWARD_X_AND_Y];
    for (size_t i = 0; i < list->count; ++i) {
        sward_tree *tree = (sward_tree *)&list->trees[i];
        const double y = has_y ? pair_in(survey, SWARD_X_AND_Y, i)[1] : NAN;
        tree->on_ground = isnan(y);
        tree->position[0] = pair_in(survey, pair, i)[0];
        tree->position[1] = isnan(y) ? 0.0 : y * sward_metres_in(survey->units[pair]);
        tree->position[2] = pair_in(survey, pair, i)[1];
    }
}

bool sward_place_survey(const sward_survey *survey, const sward_scene_ground *ground,
                        sward_error *error)
{
    const sward_plant_list *list = &survey->owner->list;
    const bool has_ground = sward_has_extent(ground->source.area);
    reading way;
    drop_false_degrees(survey);

    // Surveyed trees go with their ground when it is moved, but X and Z are then the world's.
    sward_scene_ground moved = *ground;
    const bool is_moved = sward_find_moved_map(ground, &moved.georeference) &&
                          find_landing(survey, &moved, SWARD_X_AND_Y, &way);
    const sward_georeference *map = is_moved ? &moved.georeference : &list->georeference;
    if (!is_moved && (!has_ground || !find_landing(survey, ground, SWARD_X_AND_Z, &way))) {
        if (!find_likeliest(survey, &way)) {
            return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                              "no row has a place that can be used, as where latitude and "
                              "longitude are swapped: give \"columns\"");
        }
        if (!(has_ground ? check_missed(&way, &list->georeference, error)
                         : found_map(survey, &way, error))) {
            return false;
        }
    }
    if (!bring_to_world(survey, &way, map, pair_in(survey, way.pair, 0), survey->stride,
                        list->count, error)) {
        return false;
    }
    move_trees(survey, way.pair);
    return way.pair != SWARD_GRID || sward_is_georeferenced(map) || !ground->source.path ||
           sward_scene_warn(survey->owner->notes, error,
                            "%s: the heightmap is on no map, so northings run down its rows: if "
                            "north is at its top, give \"crs\" and \"origin\"",
                            survey->owner->path);
}
