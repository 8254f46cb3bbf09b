#include "io/world_file/bake.h"

#include "base/error.h"
#include "io/images/readers.h"
#include "io/places/ground.h"

#include <math.h>

// Sets the map's size and type from its source, if it has one, and gives the area that it has of
// its own.
static bool measure_source(const sward_scene *scene, uint32_t index, sward_stored_map *map,
                           sward_map_area *area, sward_error *error)
{
    const sward_map_source *source = sward_source_of(scene, index);
    *area = source->area;
    sward_map_desc *desc = &map->desc;
    map->baked = source->path || source->values.data;
    if (source->path) {
        sward_image_stream stream;
        bool opened = sward_image_stream_open(source->path, source->raw, SWARD_MAX_MAP_IMAGE_SIDE,
                                              &stream, error);
        desc->columns = stream.shape.width;
        desc->rows = stream.shape.height;
        if (desc->type != SWARD_VALUE_HEIGHT && stream.shape.bits > 8) {
            desc->type = SWARD_VALUE_DENSITY16;
        }
        sward_image_stream_close(&stream);
        return opened &&
               sward_locate_mask(&scene->ground, &stream.shape, source->path, area, error) &&
               (desc->position != SWARD_SAMPLES_ON_CORNERS ||
                (desc->columns > 1 && desc->rows > 1) ||
                SWARD_FAIL(error, SWARD_ERROR_FILE,
                           "%s is %u by %u pixels, but a heightmap needs 2 a side", source->path,
                           desc->columns, desc->rows));
    }
    if (map->baked) {
        desc->columns = source->values.columns;
        desc->rows = source->values.rows;
        desc->type = source->values.type;
    }
    const sward_range_check checks[] = {
        {"a map's columns", desc->columns, map->baked, SWARD_MAX_MAP_IMAGE_SIDE},
        {"a map's rows", desc->rows, map->baked, SWARD_MAX_MAP_IMAGE_SIDE},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

// The area that a map has at 1 m a sample.
static sward_map_area own_area(const double origin[2], const sward_map_desc *desc)
{
    sward_map_area area = sward_map_area_of(desc);
    return (sward_map_area){{origin[0], origin[1]}, {area.extent[0], area.extent[1]}};
}

static sward_map_area ground_area(const sward_scene *scene, const sward_stored_map *maps)
{
    sward_map_area area = scene->ground.source.area;
    for (uint32_t i = 0; i <= scene->species_count && !sward_has_extent(area); ++i) {
        sward_map_area given = sward_source_of(scene, i)->area;
        area = sward_has_extent(given) ? given : own_area(area.origin, &maps[i].desc);
    }
    return area;
}

// About a sample a metre, so that ground with no file can still be edited.
static uint32_t samples_over(double extent)
{
    return (uint32_t)fmin(fmax(ceil(extent), 1.0), SWARD_MAX_MAP_IMAGE_SIDE - 1.0);
}

bool sward_plan_maps(const sward_scene *scene, sward_stored_map maps[1 + SWARD_MAX_SPECIES],
                     sward_error *error)
{
    if (!scene->ground.source.path &&
        (scene->ground.unit || !isnan(scene->ground.height_range[0]))) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "the ground's height_range or elevation_unit needs a heightmap file");
    }
    for (uint32_t i = 0; i <= scene->species_count; ++i) {
        maps[i].desc = sward_default_map_desc((sward_map_id){i + 1});
    }
    sward_map_area areas[1 + SWARD_MAX_SPECIES];
    sward_map_desc *heights = &maps->desc;
    heights->position = scene->ground.position;
    heights->triangulation = scene->ground.triangulation;
    for (uint32_t i = 0; i <= scene->species_count; ++i) {
        if (!measure_source(scene, i, &maps[i], &areas[i], error)) {
            return false;
        }
    }

    sward_map_area ground = ground_area(scene, maps);
    if (!maps->baked && sward_has_extent(ground)) {
        uint32_t shared = heights->position == SWARD_SAMPLES_ON_CORNERS;
        heights->columns = samples_over(ground.extent[0]) + shared;
        heights->rows = samples_over(ground.extent[1]) + shared;
    }
    for (uint32_t i = 0; i <= scene->species_count; ++i) {
        sward_map_desc *desc = &maps[i].desc;
        if (desc->columns) {
            sward_map_fit(desc, sward_has_extent(areas[i]) ? areas[i] : ground, desc->columns,
                          desc->rows);
        }
    }
    return true;
}
