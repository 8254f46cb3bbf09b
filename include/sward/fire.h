// Fire in grass. It runs in sward_world_set_time, in fixed steps, and loads the ground that it
// needs. So it is the same at any frame rate, and wherever the observers are.
#ifndef SWARD_FIRE_H
#define SWARD_FIRE_H

#include "cutting.h"

#define SWARD_FIRE_STEP 0.05         // s
#define SWARD_DEFAULT_FIRE_SPEED 0.5 // m/s
#define SWARD_MAX_FIRE_SPEED 4       // m/s

// Lights what can burn in the swath, and waits for any ground that is not in memory. `area`, which
// may be NULL, receives the square metres that caught.
SWARD_API bool sward_world_ignite(sward_world *world, const sward_swath *swath, float *area,
                                  sward_error *error);

// What was alight there is left burnt. With NULL, puts out every fire.
SWARD_API bool sward_world_extinguish(sward_world *world, const sward_swath *swath,
                                      sward_error *error);

// Leaves the swath burnt at once, with no flame to spread.
SWARD_API bool sward_world_burn(sward_world *world, const sward_swath *swath, sward_error *error);

// m/s through full grass on level ground in still air. The default wind makes it three times
// as fast downwind, up to 5 m/s. Fire that cannot make 0.1 m/s dies.
SWARD_API bool sward_world_set_fire_speed(sward_world *world, float speed, sward_error *error);

// A square metre that is alight.
typedef struct sward_flame {
    double position[3];       // m, the roots in its middle
    sward_species_id species; // With the most fuel there. Zero if it has since been cleared.
    float area;               // m2 of it that is alight, 0..1
    float heat;               // 0..1, from the last embers to full flame all over
} sward_flame;

// Return false to end the search.
typedef bool sward_flame_visitor(const sward_flame *flame, void *user);

// Visits those with min <= (x, z) < max, in no set order. The box may be endless. Just after a fire
// is loaded, it fails with SWARD_ERROR_NOT_LOADED until the next update.
SWARD_API bool sward_world_visit_flames(const sward_world *world, const double min[2],
                                        const double max[2], sward_flame_visitor *visit, void *user,
                                        sward_error *error);

SWARD_API bool sward_world_is_burning(const sward_world *world);

#endif
