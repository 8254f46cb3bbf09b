// The bodies that trample, and sweeping them from one update to the next.
#ifndef SWARD_FORCES_BODIES_H
#define SWARD_FORCES_BODIES_H

#include "forces/footprint.h"
#include "grass/flora.h"

typedef struct sward_body {
    sward_body_desc desc;  // Its pose is the newest, with a unit rotation.
    sward_body_pose swept; // Where the last update left it.
    uint32_t generation;
    uint32_t next_free;
    bool exists;
} sward_body;

typedef struct sward_bodies {
    sward_body *slots;
    uint32_t count, capacity;
    uint32_t first_free; // A slot's number, from 1; 0 for none.
    int64_t swept_at;
} sward_bodies;

bool sward_check_body(const sward_body_desc *desc, sward_error *error);

sward_body_id sward_bodies_add(const sward_allocator *allocator, sward_bodies *bodies,
                               const sward_body_desc *desc, sward_error *error);
bool sward_bodies_move(sward_bodies *bodies, sward_body_id id, const sward_body_pose *pose,
                       bool teleports, sward_error *error);
bool sward_bodies_remove(sward_bodies *bodies, sward_body_id id, sward_error *error);

// Presses the way that each has come into every map that it touches.
void sward_bodies_sweep(sward_bodies *bodies, const sward_flora *flora, sward_pool *pool,
                        sward_trail_map *const *maps, size_t map_count, int64_t now,
                        sward_error *failure);

#endif
