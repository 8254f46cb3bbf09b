// Which plants of a species grow in a box, worked out on the CPU from the chunks.
#ifndef SWARD_GRASS_QUERY_H
#define SWARD_GRASS_QUERY_H

#include "grass/layer.h"
#include "ground/exclusions.h"

typedef struct sward_query {
    const sward_layer *layer;
    const sward_map *heights;
    const sward_map *density;
    const sward_exclusions *exclusions;
    const sward_texture *scatter_noise;
    const double *min;
    const double *max;
    sward_plant_visitor *visit; // NULL only counts.
    void *user;
} sward_query;

bool sward_query_run(const sward_query *query, uint64_t *count, sward_error *error);

#endif
