#include "io/world_file/bake.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "ground/chunk.h"
#include "io/images/readers.h"
#include "io/places/ground.h"
#include "io/scene/scene_trees.h"
#include "io/world_file/scar_rows.h"
#include "io/world_file/tree_rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const sward_allocator heap = {0};

typedef struct baker {
    sqlite3 *database;
    const sward_bake_desc *desc;
    double samples_done;
    double samples;
    uint64_t fingerprint;
} baker;

typedef struct map_baker {
    baker *whole;
    int64_t number;
    const sward_map_desc *desc;
    uint32_t stride;
    sward_values overview;
} map_baker;

static sward_values rows_of(sward_values values, uint32_t first, uint32_t count)
{
    size_t stride = values.stride ? values.stride : values.columns;
    values.data = (const char *)values.data + first * stride * sward_value_size(values.type);
    values.rows = count < values.rows - first ? count : values.rows - first;
    return values;
}

static bool bake_chunks(const map_baker *map, int64_t number, const sward_values *band,
                        uint32_t first_row, sward_error *error)
{
    const sward_value_type type = map->desc->type;
    const uint32_t side = map->desc->chunk_side;
    const size_t samples = (size_t)side * side;
    sward_chunk chunk;
    uint32_t *wide = sward_uniform_chunk(side, type, 0, &heap, &chunk, error) &&
                             sward_check_values(band, type, error)
                         ? sward_allocate_uncleared(&heap, 2 * samples * sizeof *wide, error)
                         : NULL;
    bool baked = wide;
    for (uint32_t x = 0; baked && x * side < band->columns; ++x) {
        sward_fill_wide(wide, side, sward_chunk_rect(&chunk), sward_wide_nothing(type));
        baked =
            sward_overlay_values(band, -(int32_t)(x * side), 0, type, wide, (int32_t)side, error);
        if (baked) {
            sward_chunk_pack(&chunk, wide, wide + samples);
            baked = sward_database_put_chunk(map->whole->database, "chunks",
                                             (sward_row_key){{number, x, first_row / side}}, &chunk,
                                             error);
        }
    }
    free(wide);
    return baked;
}

static uint32_t sample_behind(uint32_t index, uint32_t stride, uint32_t samples)
{
    return index * stride < samples ? index * stride : samples - 1;
}

static void add_to_overview(const map_baker *map, const sward_values *band, uint32_t first_row)
{
    const size_t size = sward_value_size(band->type);
    for (uint32_t z = 0; z < map->overview.rows; ++z) {
        const uint32_t row = sample_behind(z, map->stride, map->desc->rows) - first_row;
        if (row >= band->rows) {
            continue;
        }
        char *to = (char *)rows_of(map->overview, z, 1).data;
        const char *from = rows_of(*band, row, 1).data;
        for (uint32_t x = 0; x < map->overview.columns; ++x) {
            memcpy(to + x * size, from + sample_behind(x, map->stride, band->columns) * size, size);
        }
    }
}

static bool bake_band(map_baker *map, const sward_values *band, uint32_t first_row,
                      sward_error *error)
{
    baker *whole = map->whole;
    if (map->stride > 1 && !map->overview.data) {
        map->overview =
            (sward_values){NULL, band->type, sward_overview_side(map->desc->columns, map->stride),
                           sward_overview_side(map->desc->rows, map->stride), 0};
        map->overview.data = sward_allocate(
            &heap, sward_value_size(band->type) * map->overview.columns * map->overview.rows,
            error);
    }
    if ((map->stride > 1 && !map->overview.data) ||
        !bake_chunks(map, map->number, band, first_row, error)) {
        return false;
    }
    add_to_overview(map, band, first_row);
    whole->fingerprint = sward_hash_values(whole->fingerprint, band);
    whole->samples_done += (double)band->columns * band->rows;
    return !whole->desc->progress ||
           whole->desc->progress(whole->samples_done / whole->samples, whole->desc->user) ||
           SWARD_FAIL(error, SWARD_ERROR_PROVIDER, "the bake was stopped");
}

// `range` is NULL for a mask.
static bool bake_file(map_baker *map, const sward_map_source *source, const double *range,
                      sward_error *error)
{
    const sward_map_desc *desc = map->desc;
    sward_image_stream stream;
    sward_image band = {0};
    sward_value_type type = range ? SWARD_VALUE_HEIGHT : SWARD_VALUE_DENSITY16;
    void *values = NULL;
    if (sward_image_stream_open(source->path, source->raw, SWARD_MAX_MAP_IMAGE_SIDE, &stream,
                                error)) {
        values = sward_allocate(
            &heap, sward_value_size(type) * stream.shape.width * desc->chunk_side, error);
    }
    bool baked = values;
    if (baked && (stream.shape.width != desc->columns || stream.shape.height != desc->rows)) {
        baked = SWARD_FAIL(error, SWARD_ERROR_FILE, "%s changed while it was being baked",
                           source->path);
    }

    // A GIS saves a mask of yes and no as 1 and 0, whatever its depth.
    sward_image whole = {.max = INFINITY};
    baked = baked && (range || stream.shape.site.cell[0] == 0.0 ||
                      sward_image_describe(source->path, &source->raw, &whole, error));
    for (uint32_t row = 0; baked && row < desc->rows; row += desc->chunk_side) {
        baked = sward_image_stream_read(&stream, desc->chunk_side, &band, error);
        band.numbers = whole.max <= 1.0f && band.channels == 1 ? SWARD_NUMBERS_FLOAT : band.numbers;
        if (baked && !(range ? sward_image_to_heights(&band, range[0], range[1], values, error)
                             : sward_image_to_density(&band, source->channel, values, error))) {
            sward_prefix_error(error, "%s", source->path);
            baked = false;
        }
        baked = baked && bake_band(map, &(sward_values){values, type, band.width, band.height, 0},
                                   row, error);
    }
    free(values);
    sward_image_free(&band);
    sward_image_stream_close(&stream);
    return baked;
}

static bool bake_map(baker *whole, const sward_scene *scene, uint32_t index,
                     const sward_map_desc *desc, sward_error *error)
{
    const sward_map_source *source = sward_source_of(scene, index);
    map_baker map = {whole, index + 1, desc, sward_overview_stride(desc), {0}};
    double range[2];
    bool baked = true;
    if (source->path) {
        baked = (index > 0 || sward_find_height_range(&scene->ground, range, error)) &&
                bake_file(&map, source, index > 0 ? NULL : range, error);
    }
    for (uint32_t row = 0; baked && !source->path && row < desc->rows; row += desc->chunk_side) {
        sward_values band = rows_of(source->values, row, desc->chunk_side);
        baked = bake_band(&map, &band, row, error);
    }
    for (uint32_t row = 0; baked && row < map.overview.rows; row += desc->chunk_side) {
        sward_values band = rows_of(map.overview, row, desc->chunk_side);
        baked = bake_chunks(&map, -map.number, &band, row, error);
    }
    free((void *)map.overview.data);
    return baked;
}

static bool hash_trees(sward_row_key key, const void *bytes, size_t size, void *user,
                       sward_error *error)
{
    (void)error;
    baker *whole = user;
    whole->fingerprint = sward_hash_bytes(whole->fingerprint + (uint64_t)key.parts[0], bytes, size);
    return true;
}

static bool bake_located(sqlite3 *database, const sward_scene *scene, const sward_bake_desc *desc,
                         sward_error *error)
{
    sward_stored_map maps[1 + SWARD_MAX_SPECIES];
    if (!sward_check_ranges(&(sward_range_check){"the number of species", scene->species_count, 0,
                                                 SWARD_MAX_SPECIES},
                            1, error) ||
        !sward_plan_maps(scene, maps, error)) {
        return false;
    }

    // Making the world checks the whole scene before the slow part begins.
    const sward_description description = {scene, maps, 1 + scene->species_count};
    sward_world *world =
        sward_description_create_world(&description, sward_default_world_desc(), error);
    bool baked = world && sward_description_write(database, &description, error) &&
                 sward_scene_plant(scene, world, error) &&
                 sward_put_tree_rows(database, "chunks", world, scene->species_count, error);
    sward_world_destroy(world);

    baker whole = {database, desc, 0.0, 0.0, 0};
    baked = baked &&
            sward_database_each(database, "SELECT map, x, z, bytes FROM chunks ORDER BY map, x, z",
                                SWARD_MAX_TREE_CHANGE_BYTES, hash_trees, &whole, error);
    for (uint32_t i = 0; i < description.map_count; ++i) {
        whole.samples += maps[i].baked ? (double)maps[i].desc.columns * maps[i].desc.rows : 0.0;
    }
    for (uint32_t i = 0; baked && i < description.map_count; ++i) {
        baked = !maps[i].baked || bake_map(&whole, scene, i, &maps[i].desc, error);
    }
    return baked && sward_put_fingerprint(database, whole.fingerprint, error) &&
           sward_database_run(database, "COMMIT", error);
}

bool sward_bake_into(sqlite3 *database, const sward_scene *scene, const sward_bake_desc *desc,
                     sward_error *error)
{
    if (!sward_check_given(scene, "the scene", error)) {
        return false;
    }
    sward_scene located = *scene;
    return sward_locate_ground(&located.ground, error) &&
           bake_located(database, &located, desc, error);
}

typedef struct bake_order {
    const sward_scene *scene;
    const sward_bake_desc *desc;
} bake_order;

static bool fill_draft(const char *draft, void *user, sward_error *error)
{
    const bake_order *order = user;
    sqlite3 *database = sward_database_create(draft, error);
    bool baked = database && sward_bake_into(database, order->scene, order->desc, error);
    sqlite3_close(database);
    return baked;
}

bool sward_bake(const sward_scene *scene, const char *path, const sward_bake_desc *desc,
                sward_error *error)
{
    const sward_bake_desc defaults = {0};
    return sward_replace_world_file(path, desc, fill_draft,
                                    &(bake_order){scene, desc ? desc : &defaults}, error);
}
