#ifndef SWARD_WORLD_WORLD_H
#define SWARD_WORLD_WORLD_H

#include "base/memory.h"
#include "forces/bodies.h"
#include "forces/fire.h"
#include "forces/wind.h"
#include "forces/wind_sources.h"
#include "grass/layer.h"
#include "ground/hold.h"
#include "groves/forest.h"
#include "scars/scar_window.h"
#include "world/journal.h"

// The map of heights comes first, so a species' density is at its own number.
enum {
    SWARD_MAPS = 1 + SWARD_MAX_SPECIES
};

typedef struct sward_observer {
    sward_observer_id id;
    sward_observer_desc desc;
    sward_hold holds[SWARD_MAPS];
    double forest_centre[2]; // Where it was when the trees were last planned.
    sward_scar_window scars;
    sward_trail_map trails;
} sward_observer;

struct sward_world {
    sward_meter meter;
    sward_texture_store store;
    uint32_t seed;
    uint64_t identity;
    double time;
    bool time_has_moved;
    int64_t clock; // Microseconds that have passed. It never goes back.
    sward_weather weather;
    sward_wind_sources wind_sources;
    sward_texture scatter_noise;
    sward_texture blanks[SWARD_TEXTURE_SLOT_COUNT]; // For slots that have nothing else.

    uint32_t layer_count;
    sward_layer layers[SWARD_MAX_SPECIES];
    uint64_t last_patch;

    sward_pool pool;
    sward_loader loader;
    float update_budget;
    bool loaded;
    sward_map maps[SWARD_MAPS];
    sward_exclusions exclusions;
    sward_forest forest;

    uint64_t stamp; // Counts the changes that players make.
    sward_journal journal;
    sward_scars scars;
    sward_fire fire;
    sward_bodies bodies;
    sward_texture trail_image;
    sward_map_area trail_area;

    // A world file serves this many maps, through a provider with this `load`.
    uint32_t filed_maps;
    uint64_t file_fingerprint;
    sward_answer (*file_load)(sward_request *request, void *user, sward_error *error);

    sward_observer *observers[SWARD_MAX_OBSERVERS]; // With gaps.
    uint32_t observer_end;                          // Past the last that has been used.
    uint32_t observers_added;
};

static inline sward_flora sward_world_flora(const sward_world *world)
{
    return (sward_flora){world->layers,      world->layer_count,    world->maps,
                         &world->exclusions, &world->scatter_noise, &world->scars};
}

static inline sward_land sward_world_land(sward_world *world)
{
    return (sward_land){sward_world_flora(world), world->maps, &world->loader, &world->scars};
}

bool sward_world_check_species(const sward_world *world, sward_species_id species,
                               sward_error *error);

// Both give NULL, with the error set, if there is none.
sward_grove *sward_world_find_grove(const sward_world *world, sward_species_id species,
                                    sward_error *error);
sward_observer *sward_world_find_observer(const sward_world *world, sward_observer_id id,
                                          sward_error *error);

// Makes every observer, stand and fire let go of the map.
void sward_world_release_map(sward_world *world, size_t index);

// time.c: keeps it for the next update to report.
void sward_world_note_fire_failure(sward_world *world, const sward_error *cause);

// shader_data.c
bool sward_world_make_blanks(sward_world *world, sward_error *error);

#endif
