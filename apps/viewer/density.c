#include "viewer/density.h"

#include "host/fail.h"
#include "viewer/segment.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sward/shader/dialect.h>

static const size_t most_samples = 16 << 20;
static const double soft_share = 0.3; // Of the radius.

double least_density_radius(const sward_world *world, sward_species_id species)
{
    sward_map_desc map;
    return sward_world_get_map(world, sward_map_of_density(species), &map, NULL)
               ? 0.5 * hypot(map.spacing[0], map.spacing[1]) / (1.0 - soft_share)
               : 0.0;
}

static void sweep(const sward_map_desc *map, const sward_block *block, const sward_swath *segment,
                  bool erases, uint16_t *sample)
{
    const double inset = map->position == SWARD_SAMPLES_IN_CENTRES ? 0.5 : 0.0;
    for (uint32_t row = 0; row < block->values.rows; ++row) {
        for (uint32_t column = 0; column < block->values.columns; ++column, ++sample) {
            const double distance =
                segment_distance(segment, block->origin[0] + (column + inset) * map->spacing[0],
                                 block->origin[1] + (row + inset) * map->spacing[1]);
            const float cover =
                sward_ease((float)((1.0 - 2.0 * distance / segment->width) / soft_share));

            // In steps that a map of 8 bits keeps, or each pass would seem to change it.
            const double level = 257.0 * round(255.0 * (erases ? 1.0f - cover : cover));
            *sample = (uint16_t)(erases ? fmin(*sample, level) : fmax(*sample, level));
        }
    }
}

// Free the block's data, which is NULL if there are no samples.
static bool read_round(const sward_world *world, sward_map_id map, const sward_swath *segment,
                       sward_block *block, sward_error *error)
{
    double min[2];
    double max[2];
    segment_box(segment, min, max);
    if (!sward_world_search(world, map, min, max, SWARD_VALUE_DENSITY16, NULL, 0, block, error)) {
        return false;
    }
    const size_t count = (size_t)block->values.columns * block->values.rows;
    if (count > most_samples) {
        snprintf(error->message, sizeof error->message, "the brush is too wide for so fine a map");
        return false;
    }
    void *samples = count ? host_allocate(count, sizeof(uint16_t)) : NULL;
    const bool read = sward_world_search(world, map, min, max, SWARD_VALUE_DENSITY16, samples,
                                         count, block, error);
    block->values.data = samples;
    return read;
}

bool sweep_density(sward_world *world, sward_species_id species, const sward_swath *segment,
                   bool erases, viewer_history *history, sward_error *error)
{
    viewer_change change = {.kind = CHANGE_DENSITY, .map = sward_map_of_density(species)};
    const sward_values *before = &change.samples.values;
    sward_map_desc map;
    bool done = sward_world_get_map(world, change.map, &map, error) &&
                read_round(world, change.map, segment, &change.samples, error);
    bool changed = false;
    if (done && before->data) {
        const size_t size = sizeof(uint16_t) * before->columns * before->rows;
        uint16_t *samples = memcpy(host_allocate(size, 1), before->data, size);
        sward_block after = change.samples;
        after.values.data = samples;
        sweep(&map, &after, segment, erases, samples);
        changed = memcmp(samples, before->data, size) != 0 &&
                  (done = sward_world_insert(world, change.map, &after, error));
        free(samples);
    }
    if (changed) {
        history_add(history, change);
    } else {
        free((void *)before->data);
    }
    return done;
}
