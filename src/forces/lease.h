// Ground that a fire or a cut keeps in memory for itself, wherever the observers are.
#ifndef SWARD_FORCES_LEASE_H
#define SWARD_FORCES_LEASE_H

#include "grass/flora.h"
#include "ground/loader.h"

// The flora, with what it takes to load its maps and to scar it.
typedef struct sward_land {
    sward_flora flora;
    sward_map *maps;
    sward_loader *loader;
    sward_scars *scars;
} sward_land;

typedef struct sward_lease {
    sward_rect cells;
    bool watches[1 + SWARD_MAX_SPECIES];
} sward_lease;

// Asks for all of the lease's ground, and waits for that of these cells in it.
bool sward_lease_load(sward_lease *lease, const sward_land *land, sward_rect cells,
                      sward_error *error);

void sward_lease_release_map(sward_lease *lease, sward_map *maps, size_t map);
void sward_lease_release(sward_lease *lease, sward_map *maps);

#endif
