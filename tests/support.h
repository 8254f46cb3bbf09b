// cmocka, and small worlds for any test.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <sward/sward.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
void check_between(double value, double low, double high, const char *text, const char *file,
                   int line);

void assert_error(const sward_error *error, sward_status status, const char *words);

// Shows the error if a call failed.
#define assert_done(done, error) check_done(done, error, __FILE__, __LINE__)
void check_done(bool done, const sward_error *error, const char *file, int line);

// 0..1, the same on every run.
double next_random(uint32_t *state);

sward_world *create_world(void);
void set_time(sward_world *world, double seconds);
sward_species_id add_species(sward_world *world, float density);

// `height` takes metres from the area's origin.
void set_ground(sward_world *world, sward_map_area area, uint32_t samples,
                float (*height)(double x, double z));
float rolling_ground(double x, double z);
void set_density(sward_world *world, sward_species_id species, sward_map_area area,
                 uint32_t samples, const uint16_t *values);

sward_observer_id add_observer(sward_world *world, double x, double z);

// Moves the observer, and waits until all is loaded.
void go_to(sward_world *world, sward_observer_id observer, double x, double z);

typedef struct plant_list {
    sward_plant *plants;
    size_t count;
} plant_list;

// The plants in a square, by cell and then by rank. Free `plants`.
plant_list find_plants(const sward_world *world, sward_species_id species, double x, double z,
                       double side);
void assert_subset(plant_list few, plant_list many);

// Those that are standing.
size_t count_plants(const sward_world *world, sward_species_id species, double x, double z,
                    double side);

// Fails its `fail_at`th allocation, counted from 1, and keeps count of what is outstanding.
typedef struct counting_allocator {
    int fail_at;
    int calls;
    int live;
} counting_allocator;

sward_allocator count_allocations(counting_allocator *counter);

#endif
