#include "support.h"

#include <sward/shader/hash.h>

void check_between(double value, double low, double high, const char *text, const char *file,
                   int line)
{
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, outside %.9g to %.9g\n", text, value, low, high);
        _fail(file, line);
    }
}

void assert_error(const sward_error *error, sward_status status, const char *words)
{
    if (error->status != status || !strstr(error->message, words)) {
        fail_msg("expected status %d and \"%s\", got %d: %s", status, words, error->status,
                 error->message);
    }
}

void check_done(bool done, const sward_error *error, const char *file, int line)
{
    if (!done) {
        print_error("%s\n", error->message);
        _fail(file, line);
    }
}

double next_random(uint32_t *state)
{
    return sward_hash(++*state * 0x9e3779b9u) / 4294967296.0;
}

sward_world *create_world(void)
{
    sward_world_desc desc = sward_default_world_desc();
    sward_world *world = sward_world_create(&desc, NULL);
    assert_non_null(world);
    return world;
}

void set_time(sward_world *world, double seconds)
{
    assert_true(sward_world_set_time(world, seconds, NULL));
}

sward_species_id add_species(sward_world *world, float density)
{
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
    desc.density = density;
    sward_species_id species = sward_world_add_species(world, &desc, NULL);
    assert_int_not_equal(species.number, 0);
    return species;
}

void set_ground(sward_world *world, sward_map_area area, uint32_t samples,
                float (*height)(double x, double z))
{
    float *heights = calloc((size_t)samples * samples, sizeof *heights);
    for (size_t row = 0; row < samples; ++row) {
        for (size_t column = 0; column < samples; ++column) {
            heights[row * samples + column] =
                height(area.extent[0] * (double)column / (samples - 1),
                       area.extent[1] * (double)row / (samples - 1));
        }
    }
    const sward_values image = {heights, SWARD_VALUE_HEIGHT, samples, samples, 0};
    assert_true(sward_world_set_map_image(world, sward_map_of_heights(), area, &image, NULL));
    free(heights);
}

void set_density(sward_world *world, sward_species_id species, sward_map_area area,
                 uint32_t samples, const uint16_t *values)
{
    const sward_values image = {values, SWARD_VALUE_DENSITY16, samples, samples, 0};
    assert_true(
        sward_world_set_map_image(world, sward_map_of_density(species), area, &image, NULL));
}

sward_observer_id add_observer(sward_world *world, double x, double z)
{
    sward_observer_desc desc = sward_default_observer_desc();
    desc.position[0] = x;
    desc.position[2] = z;
    sward_observer_id observer = sward_world_add_observer(world, &desc, NULL);
    assert_int_not_equal(observer.number, 0);
    return observer;
}

void go_to(sward_world *world, sward_observer_id observer, double x, double z)
{
    sward_error error;
    assert_done(sward_world_move_observer(world, observer, (double[]){x, 0, z}, &error) &&
                    sward_world_load(world, 60, &error),
                &error);
}

float rolling_ground(double x, double z)
{
    return (float)(1.5 * sin(x / 6.0) * sin(z / 8.0));
}

typedef struct collection {
    plant_list list;
    size_t standing;
} collection;

static bool collect(const sward_plant *plant, void *user)
{
    collection *found = user;
    if (found->list.plants) {
        found->list.plants[found->list.count] = *plant;
    }
    ++found->list.count;
    found->standing += plant->state == SWARD_PLANT_STANDING;
    return true;
}

// Also checks that counting and visiting agree.
static collection visit_square(const sward_world *world, sward_species_id species, double x,
                               double z, double side, sward_plant *plants)
{
    const double min[] = {x, z};
    const double max[] = {x + side, z + side};
    collection found = {{plants, 0}, 0};
    uint64_t counted = 0;
    assert_true(sward_world_visit_plants(world, species, min, max, collect, &found, NULL) &&
                sward_world_count_plants(world, species, min, max, &counted, NULL));
    assert_int_equal(counted, found.standing);
    return found;
}

size_t count_plants(const sward_world *world, sward_species_id species, double x, double z,
                    double side)
{
    return visit_square(world, species, x, z, side, NULL).standing;
}

plant_list find_plants(const sward_world *world, sward_species_id species, double x, double z,
                       double side)
{
    sward_plant *plants =
        calloc(visit_square(world, species, x, z, side, NULL).list.count + 1, sizeof *plants);
    return visit_square(world, species, x, z, side, plants).list;
}

static bool same_plant(const sward_plant *a, const sward_plant *b)
{
    return a->rank == b->rank && a->position[0] == b->position[0] &&
           a->position[1] == b->position[1] && a->position[2] == b->position[2] &&
           a->height == b->height;
}

// Both lists are in the same order, so one pass finds a subsequence.
void assert_subset(plant_list few, plant_list many)
{
    size_t found = 0;
    for (size_t i = 0; i < many.count && found < few.count; ++i) {
        found += same_plant(&few.plants[found], &many.plants[i]);
    }
    assert_int_equal(found, few.count);
}

static void *counted_allocate(size_t size, void *user)
{
    counting_allocator *counter = user;
    if (++counter->calls == counter->fail_at) {
        return NULL;
    }
    ++counter->live;
    return malloc(size);
}

static void counted_release(void *memory, void *user)
{
    --((counting_allocator *)user)->live;
    free(memory);
}

sward_allocator count_allocations(counting_allocator *counter)
{
    return (sward_allocator){counted_allocate, counted_release, counter};
}
