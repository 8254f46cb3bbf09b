#include "ground/map.h"

#include "base/error.h"

#include <float.h>

// Heights lie on the corners of quads, but an image's pixels lie in the middle of theirs.
typedef enum sample_position {
    ON_CORNERS,
    IN_CENTRES,
} sample_position;

int32_t sward_cell_of(double coordinate)
{
    return (int32_t)floor(coordinate / SWARD_CELL_SIZE);
}

static uint32_t steps_into_cell(double coordinate)
{
    double steps = floor(coordinate / SWARD_CELL_SIZE * SWARD_CELL_STEPS);
    return (uint32_t)(int64_t)steps & 0xffffu;
}

sward_spot sward_spot_of(double x, double z)
{
    return (sward_spot){sward_cell_of(x), sward_cell_of(z), steps_into_cell(x), steps_into_cell(z)};
}

static bool make_axis(double origin, double extent, uint32_t samples, sample_position position,
                      sward_grid_axis *axis, sward_error *error)
{
    double intervals = position == ON_CORNERS ? samples - 1.0 : samples;
    const sward_range_check checks[] = {
        {"the map's side in samples", samples, position == ON_CORNERS ? 2 : 1,
         SWARD_MAX_IMAGE_SIDE},
        {"the map's origin", origin, -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE},
        {"the map's extent", extent, intervals * SWARD_MIN_MAP_SPACING, SWARD_MAX_MAP_EXTENT},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        return false;
    }

    double spacing = extent / intervals;
    double margin = position == ON_CORNERS ? 0.0 : 0.5;
    double samples_per_cell = SWARD_CELL_SIZE / spacing;
    uint64_t step = (uint64_t)ldexp(samples_per_cell, 32);
    int32_t first_cell = sward_cell_of(origin);
    double first_corner = ((double)first_cell * SWARD_CELL_SIZE - origin) / spacing - margin;
    *axis = (sward_grid_axis){
        .first_cell = first_cell,
        .cell_span = (uint32_t)(sward_cell_of(origin + extent) - first_cell),
        .phase = (int32_t)lround(ldexp(first_corner, 16)),
        .cell_step = (uint32_t)(step >> 16),
        .step_fraction = (uint32_t)step & 0xffffu,
        .margin = (int32_t)ldexp(margin, 16),
        .last_sample = (int32_t)samples - 1,
    };
    while (ldexp(1.0, axis->block_shift) < samples_per_cell) {
        ++axis->block_shift;
    }
    return true;
}

// Returns the samples to fill. With no area, one sample covers the whole world.
static float *begin_map(sward_texture_store *store, const sward_map_area *area, uint32_t columns,
                        uint32_t rows, sample_position position, sward_map *map, sward_error *error)
{
    const sward_grid_axis endless = {.cell_span = UINT32_MAX};
    *map = (sward_map){.grid = {endless, endless}};
    if (area &&
        !(make_axis(area->origin[0], area->extent[0], columns, position, &map->grid.x, error) &&
          make_axis(area->origin[1], area->extent[1], rows, position, &map->grid.z, error))) {
        return NULL;
    }
    return sward_texture_create(store, SWARD_TEXEL_R32_FLOAT, columns, rows, &map->samples, error);
}

// A block includes the first samples of the next, since its last quads reach them.
static void bound_block(const sward_map *map, int32_t block_x, int32_t block_z, float range[2])
{
    const sward_grid_axis *x = &map->grid.x;
    const sward_grid_axis *z = &map->grid.z;
    int32_t last_column = sward_clamp_int((block_x + 1) << x->block_shift, 0, x->last_sample);
    int32_t last_row = sward_clamp_int((block_z + 1) << z->block_shift, 0, z->last_sample);
    float low = FLT_MAX;
    float high = -FLT_MAX;
    for (int32_t row = block_z << z->block_shift; row <= last_row; ++row) {
        for (int32_t column = block_x << x->block_shift; column <= last_column; ++column) {
            float value = sward_fetch(sward_map_samples(map), column, row);
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
    }
    range[0] = low;
    range[1] = high;
}

// Bounds the fresh map and moves it into place, or destroys it.
static bool finish_map(sward_texture_store *store, sward_map *fresh, sward_map *map,
                       sward_error *error)
{
    int32_t columns = (fresh->grid.x.last_sample >> fresh->grid.x.block_shift) + 1;
    int32_t rows = (fresh->grid.z.last_sample >> fresh->grid.z.block_shift) + 1;
    float *range = sward_texture_create(store, SWARD_TEXEL_RG32_FLOAT, (uint32_t)columns,
                                        (uint32_t)rows, &fresh->bounds, error);
    if (!range) {
        sward_map_destroy(store, fresh);
        return false;
    }
    for (int32_t row = 0; row < rows; ++row) {
        for (int32_t column = 0; column < columns; ++column, range += 2) {
            bound_block(fresh, column, row, range);
        }
    }
    sward_map_destroy(store, map);
    *map = *fresh;
    return true;
}

bool sward_map_set_heights(sward_texture_store *store, sward_map *map,
                           const sward_heightmap *source, sward_error *error)
{
    const sward_heightmap flat = {.heights = &(const float){0.0f}, .columns = 1, .rows = 1};
    const sward_map_area *area = source ? &source->area : NULL;
    source = source ? source : &flat;
    if (!sward_check_given(source->heights, "the heightmap's heights", error)) {
        return false;
    }

    sward_map fresh;
    float *samples =
        begin_map(store, area, source->columns, source->rows, ON_CORNERS, &fresh, error);
    if (!samples) {
        return false;
    }
    for (size_t i = 0; i < (size_t)source->columns * source->rows; ++i) {
        samples[i] = source->heights[i];
        if (!(fabsf(samples[i]) <= SWARD_MAX_HEIGHT)) {
            sward_map_destroy(store, &fresh);
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                              "the height at column %zu, row %zu is %g, but must be within %g m",
                              i % source->columns, i / source->columns, source->heights[i],
                              SWARD_MAX_HEIGHT);
        }
    }
    return finish_map(store, &fresh, map, error);
}

bool sward_map_set_density(sward_texture_store *store, sward_map *map,
                           const sward_density_map *source, sward_error *error)
{
    const sward_density_map full = {
        .values = &(const uint16_t){UINT16_MAX}, .columns = 1, .rows = 1};
    const sward_map_area *area = source ? &source->area : NULL;
    source = source ? source : &full;
    if (!sward_check_given(source->values, "the density map's values", error)) {
        return false;
    }

    sward_map fresh;
    float *samples =
        begin_map(store, area, source->columns, source->rows, IN_CENTRES, &fresh, error);
    if (!samples) {
        return false;
    }
    for (size_t i = 0; i < (size_t)source->columns * source->rows; ++i) {
        samples[i] = source->values[i];
    }
    return finish_map(store, &fresh, map, error);
}

void sward_map_destroy(sward_texture_store *store, sward_map *map)
{
    sward_texture_destroy(store, &map->samples);
    sward_texture_destroy(store, &map->bounds);
}
