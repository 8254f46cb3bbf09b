// Which plants of a species grow in a box, worked out on the CPU from the chunks.
#ifndef SWARD_GRASS_QUERY_H
#define SWARD_GRASS_QUERY_H

#include "grass/flora.h"

typedef struct sward_query {
    const sward_flora *flora;
    sward_species_id species;
    const double *min;
    const double *max;
    sward_plant_visitor *visit; // NULL only counts those that are standing.
    void *user;
} sward_query;

bool sward_query_run(const sward_query *query, uint64_t *count, sward_error *error);

#endif
