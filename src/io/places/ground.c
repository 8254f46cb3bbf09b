// Where a scene's ground lies, and how high, from its heightmap and from what the scene says.
#include "io/places/ground.h"

#include "base/error.h"
#include "io/images/readers.h"
#include "io/places/projection.h"

#include <string.h>

// Without a height range, the ground rises by this share of its longer side.
static const double default_relief = 0.1;

static const double highest_summit = 12000.0; // m

static bool read_shape(const sward_map_source *source, sward_image *shape, sward_error *error)
{
    *shape = (sward_image){.width = source->values.data ? source->values.columns : 0,
                           .height = source->values.data ? source->values.rows : 0};
    if (!source->path) {
        return true;
    }
    sward_image_stream stream;
    const bool opened = sward_image_stream_open(source->path, source->raw, SWARD_MAX_MAP_IMAGE_SIDE,
                                                &stream, error);
    *shape = stream.shape;
    sward_image_stream_close(&stream);
    return opened;
}

// From the file's north-west corner to the opposite one, in its own coordinates.
static double span_of(const sward_image *shape, size_t axis)
{
    return shape->site.cell[axis] *
           ((axis ? shape->height : shape->width) - shape->site.on_corners);
}

static bool georeference_of(const sward_image *shape, const char *crs, sward_georeference *map,
                            sward_error *error)
{
    const double *corner = shape->site.corner;
    const double middle[] = {corner[0] + 0.5 * span_of(shape, 0),
                             corner[1] - 0.5 * span_of(shape, 1)};
    return sward_make_georeference(*crs ? crs : shape->site.crs, corner, middle, map, error);
}

static sward_map_area area_on(const sward_georeference *map, const sward_image *shape)
{
    sward_map_area area;
    for (size_t axis = 0; axis < 2; ++axis) {
        area.origin[axis] = sward_map_to_world(map, axis, shape->site.corner[axis]) + 0.0;
        area.extent[axis] = span_of(shape, axis) * fabs(map->scale[axis]);
    }
    return area;
}

static bool take_site(sward_scene_ground *ground, const sward_image *shape, bool is_placed,
                      sward_error *error)
{
    sward_map_area *area = &ground->source.area;
    sward_georeference map;
    if (!georeference_of(shape, ground->georeference.crs, &map, error)) {
        sward_prefix_error(error, "%s", ground->source.path);
        return false;
    }
    const sward_map_area own = area_on(&map, shape);
    ground->position = shape->site.on_corners ? SWARD_SAMPLES_ON_CORNERS : SWARD_SAMPLES_IN_CENTRES;
    memcpy(area->extent, own.extent, sizeof area->extent);
    if (!is_placed) {
        *area = own;
        ground->georeference = map;
    }
    return true;
}

// The origin is in the system that the scene names.
static bool take_stated_map(sward_scene_ground *ground, sward_error *error)
{
    sward_map_area *area = &ground->source.area;
    sward_georeference *map = &ground->georeference;
    if (!sward_has_extent(*area) || (area->origin[0] == 0.0 && area->origin[1] == 0.0)) {
        return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                          "the ground has a coordinate system, but no place in it: for its "
                          "north-west corner and its size, give \"origin\" and \"extent\"");
    }
    return sward_make_georeference(map->crs, area->origin, area->origin, map, error) &&
           sward_place_in_world(map, &area->origin[0], &area->origin[1], error);
}

bool sward_locate_ground(sward_scene_ground *ground, sward_error *error)
{
    sward_map_area *area = &ground->source.area;
    sward_georeference *map = &ground->georeference;
    map->crs[sizeof map->crs - 1] = '\0';
    sward_image shape = {0};
    if (!sward_has_extent(*area) && !read_shape(&ground->source, &shape, error)) {
        return false;
    }
    const bool is_placed = ground->is_placed || area->origin[0] != 0.0 || area->origin[1] != 0.0;
    if (shape.site.cell[0] > 0.0) {
        if (!take_site(ground, &shape, is_placed, error)) {
            return false;
        }
    } else if (shape.site.height_scale != 0.0) {
        return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                          "%s is not named by its corner, as N44W072.hgt is, so its size is not "
                          "known: give \"extent\"",
                          ground->source.path);
    } else if (shape.width > 0) {
        const uint32_t shared = ground->position == SWARD_SAMPLES_ON_CORNERS;
        area->extent[0] = shape.width - shared;
        area->extent[1] = shape.height - shared;
    }
    return sward_is_georeferenced(map) || !*map->crs || take_stated_map(ground, error);
}

bool sward_find_moved_map(const sward_scene_ground *ground, sward_georeference *map)
{
    sward_image shape;
    if (sward_is_georeferenced(&ground->georeference) ||
        !read_shape(&ground->source, &shape, NULL) || shape.site.cell[0] == 0.0) {
        return false;
    }
    const sward_map_area *area = &ground->source.area;
    const double shared = ground->position == SWARD_SAMPLES_ON_CORNERS;
    const double inset = 0.5 * (shared - shape.site.on_corners);
    memcpy(map->crs, shape.site.crs, sizeof map->crs);
    for (size_t axis = 0; axis < 2; ++axis) {
        const double step = axis ? -shape.site.cell[1] : shape.site.cell[0];
        map->scale[axis] =
            area->extent[axis] / ((axis ? shape.height : shape.width) - shared) / step;
        map->origin[axis] =
            shape.site.corner[axis] + inset * step - area->origin[axis] / map->scale[axis];
    }
    return true;
}

bool sward_locate_mask(const sward_scene_ground *ground, const sward_image *shape, const char *path,
                       sward_map_area *area, sward_error *error)
{
    const sward_georeference *map = &ground->georeference;
    if (sward_has_extent(*area) || shape->site.cell[0] == 0.0 || !sward_is_georeferenced(map)) {
        return true;
    }

    // Systems of two names may still be one.
    const double *corner = shape->site.corner;
    double moved[] = {corner[0], corner[1]};
    if (*map->crs && *shape->site.crs && strcmp(map->crs, shape->site.crs) != 0) {
        sward_project(shape->site.crs, map->crs, moved, 2, 1, NULL);
    }
    *area = area_on(map, shape);
    const sward_map_area *land = &ground->source.area;
    bool fits = true;
    for (size_t axis = 0; axis < 2; ++axis) {
        fits &= fabs((moved[axis] - corner[axis]) * map->scale[axis]) < 5.0 &&
                area->origin[axis] < land->origin[axis] + land->extent[axis] &&
                land->origin[axis] < area->origin[axis] + area->extent[axis];
    }
    return fits || SWARD_FAIL(error, SWARD_ERROR_FILE,
                              "%s lies off the ground, or is in another coordinate system: warp it "
                              "to the heightmap's",
                              path);
}

// A map in feet may have its heights in either unit.
static bool find_metres(const sward_scene_ground *ground, const sward_image *image, double *metres,
                        sward_error *error)
{
    const sward_unit unit = ground->unit ? ground->unit : image->site.height_unit;
    sward_georeference map = ground->georeference;
    if (!unit && !sward_is_georeferenced(&map) && image->site.cell[0] > 0.0) {
        georeference_of(image, "", &map, NULL);
    }
    *metres = sward_metres_in(unit);
    return unit || fabs(map.scale[0] / sward_metres_in(SWARD_UNIT_FEET) - 1.0) > 0.002 ||
           SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                      "%s is mapped in feet, but does not say what its heights are in: give "
                      "\"elevation_unit\"",
                      ground->source.path);
}

bool sward_find_height_range(const sward_scene_ground *ground, double range[2], sward_error *error)
{
    const double *stated = ground->height_range;
    const bool is_stated = !isnan(stated[0]);
    const sward_range_check checks[] = {
        {"the height of black", is_stated ? stated[0] : 0, -SWARD_MAX_HEIGHT, SWARD_MAX_HEIGHT},
        {"the height of white", is_stated ? stated[1] : 0, -SWARD_MAX_HEIGHT, SWARD_MAX_HEIGHT},
        {"the ground's unit", ground->unit, 0, SWARD_UNIT_INCHES},
    };
    if (is_stated && ground->unit) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "the ground takes a height range or a unit of elevation, but not both");
    }
    sward_image image;
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) ||
        !read_shape(&ground->source, &image, error)) {
        return false;
    }
    const bool has_site = image.site.height_scale != 0.0;
    const bool is_picture = image.numbers == SWARD_NUMBERS_UNSIGNED && !has_site;
    if (!(is_picture && is_stated) &&
        !sward_image_describe(ground->source.path, &ground->source.raw, &image, error)) {
        return false;
    }
    if (isnan(image.min)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s has no data at all", ground->source.path);
    }

    // Floats are shades if they keep near 0..1, and metres if they could be.
    const double reach = fmaxf(image.max, -image.min);
    const bool has_shades =
        is_picture || (!has_site && reach <= 2.0 && image.numbers == SWARD_NUMBERS_FLOAT);
    const bool is_elevation = ground->unit || has_site || (!has_shades && reach <= highest_summit);
    const double spread = image.max > image.min ? (double)image.max - image.min : 1.0;
    const sward_map_area *area = &ground->source.area;
    double step = default_relief * fmax(area->extent[0], area->extent[1]) / spread;
    range[0] = -step * image.min;
    if (is_stated && has_shades) {
        memcpy(range, stated, sizeof ground->height_range);
        return true;
    }
    if (is_stated) {
        step = (stated[1] - stated[0]) / spread;
        range[0] = stated[0] - step * image.min;
    } else if (is_elevation) {
        if (!find_metres(ground, &image, &step, error)) {
            return false;
        }
        range[0] = step * image.site.height_offset;
        step *= has_site ? image.site.height_scale : 1.0;
    }
    range[1] = range[0] + step * sward_image_white(&image);
    return true;
}
