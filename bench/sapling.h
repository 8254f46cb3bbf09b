// Models of trees, as many and as large as a case wants.
#ifndef BENCH_SAPLING_H
#define BENCH_SAPLING_H

#include <sward/sward.h>

// A trunk under a crown of loose leaves, whose size, shape and colour follow from the seed.
sward_mesh bench_sapling_create(uint32_t seed, uint32_t triangles);
void bench_sapling_destroy(const sward_mesh *mesh);

// Adds the species, with such a model.
void bench_add_sapling(sward_world *world, sward_species_desc species, uint32_t seed,
                       uint32_t triangles);

#endif
