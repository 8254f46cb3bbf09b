// Which plants exist and where, on the CPU.
#include "woods.h"

#include <sward/shader/hash.h>

static void density_is_plants_per_square_metre(void **state)
{
    const float densities[] = {0.02f, 0.7f, 33.3f, 256};
    for (size_t i = 0; i < LENGTH(densities); ++i) {
        sward_world *world = create_world();
        double side = ceil(sqrt(20000.0 / densities[i]));
        size_t count = count_plants(world, add_species(world, densities[i]), -7.3, 2.1, side);
        assert_near(count / (side * side), densities[i], 0.02 * densities[i]);
        sward_world_destroy(world);
    }
}

static void lowering_density_removes_plants_and_moves_none(void **state)
{
    sward_world *world = create_world();
    sward_species_id species = add_species(world, 80);
    plant_list all = find_plants(world, species, -6, -6, 12);

    uint32_t random = 1;
    for (int round = 0; round < 20; ++round) {
        uint16_t values[25];
        for (size_t i = 0; i < LENGTH(values); ++i) {
            values[i] = (uint16_t)(next_random(&random) * 65536);
        }
        sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
        desc.density = (float)(10 + 70 * next_random(&random));

        assert_true(sward_world_change_species(world, species, &desc, NULL));
        set_density(world, species, (sward_map_area){{-6, -6}, {12, 12}}, 5, values);

        plant_list some = find_plants(world, species, -6, -6, 12);
        assert_between(some.count, 100, 0.9 * all.count);
        assert_subset(some, all);
        free(some.plants);
    }
    free(all.plants);
    sward_world_destroy(world);
}

static void a_mask_is_stretched_over_its_area(void **state)
{
    sward_world *world = create_world();
    sward_species_id species = add_species(world, 50);
    set_density(world, species, (sward_map_area){{100, -50}, {40, 40}}, 2,
                (uint16_t[]){0, 65535, 32768, 0});

    assert_int_equal(count_plants(world, species, 100, -50, 10), 0);
    assert_near(count_plants(world, species, 130, -50, 10), 5000, 100);
    assert_near(count_plants(world, species, 100, -20, 10), 2500, 100);
    assert_int_equal(count_plants(world, species, 130, -20, 10), 0);
    assert_int_equal(count_plants(world, species, 140.001, -50, 10), 0);
    assert_int_equal(count_plants(world, species, 130, -60.001, 10), 0);
    sward_world_destroy(world);
}

// Pure chance would give a variance equal to the mean.
static void plants_cover_the_ground_more_evenly_than_chance(void **state)
{
    sward_world *world = create_world();
    sward_species_id species = add_species(world, 16);
    double variance = 0;
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 20; ++column) {
            variance += pow((double)count_plants(world, species, column, row, 1) - 16, 2) / 400;
        }
    }
    assert_between(variance, 0.5, 8);
    sward_world_destroy(world);
}

static void two_species_share_spots_only_by_chance(void **state)
{
    sward_world *world = create_world();
    plant_list first = find_plants(world, add_species(world, 200), 0, 0, 4);
    plant_list second = find_plants(world, add_species(world, 200), 0, 0, 4);
    int close = 0;
    for (size_t i = 0; i < first.count; ++i) {
        for (size_t j = 0; j < second.count; ++j) {
            const double *a = first.plants[i].position;
            const double *b = second.plants[j].position;
            close += fabs(a[0] - b[0]) < 0.001 && fabs(a[2] - b[2]) < 0.001;
        }
    }
    assert_between(close, 0, 10); // Chance gives 2.6.
    free(first.plants);
    free(second.plants);
    sward_world_destroy(world);
}

static float ramp_and_saddle(double x, double z)
{
    return (float)(0.4 * x - 0.1 * z + 0.05 * (x - 9) * (z - 7));
}

// The two triangles of a quad, worked out apart from the library.
static double triangle_height(sward_map_area area, uint32_t samples, double x, double z)
{
    double step_x = area.extent[0] / (samples - 1);
    double step_z = area.extent[1] / (samples - 1);
    double column = floor((x - area.origin[0]) / step_x);
    double row = floor((z - area.origin[1]) / step_z);
    double u = (x - area.origin[0]) / step_x - column;
    double v = (z - area.origin[1]) / step_z - row;
    return (1 - fmax(u, v)) * ramp_and_saddle(column * step_x, row * step_z) +
           fabs(u - v) * ramp_and_saddle((column + (u > v)) * step_x, (row + (u <= v)) * step_z) +
           fmin(u, v) * ramp_and_saddle((column + 1) * step_x, (row + 1) * step_z);
}

static void roots_lie_on_the_terrain_triangles_however_far_out(void **state)
{
    const double origins[] = {-9.3, 1e5 + 0.37, -1e6 - 0.11, 9e8};
    const uint32_t sample_counts[] = {2, 7, 300};
    for (size_t i = 0; i < LENGTH(origins) * LENGTH(sample_counts); ++i) {
        double origin = origins[i % LENGTH(origins)];
        uint32_t samples = sample_counts[i / LENGTH(origins)];
        const sward_map_area area = {{origin, origin}, {19, 13}};
        sward_world *world = create_world();
        set_ground(world, area, samples, ramp_and_saddle);

        plant_list list = find_plants(world, add_species(world, 20), origin - 5, origin - 5, 30);
        assert_near(list.count, 19 * 13 * 20, 100);
        for (const sward_plant *plant = list.plants; plant < list.plants + list.count; ++plant) {
            const double *root = plant->position;
            float asked;
            assert_near(root[1], triangle_height(area, samples, root[0], root[2]), 0.001);
            assert_true(sward_world_ground_height(world, root[0], root[2], &asked, NULL));
            assert_true(asked == root[1]);
        }
        free(list.plants);
        sward_world_destroy(world);
    }
}

static void neighbours_are_alike_in_height_only_when_clumped(void **state)
{
    double unlikeness[2] = {0};
    for (int clumped = 0; clumped < 2; ++clumped) {
        sward_world *world = create_world();
        sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
        desc.density = 40;
        desc.clumping = (float)clumped;
        plant_list list = find_plants(world, sward_world_add_species(world, &desc, NULL), 0, 0, 8);
        for (const sward_plant *a = list.plants; a < list.plants + list.count; ++a) {
            assert_between(a->height, desc.min_height, desc.max_height);
            for (const sward_plant *b = list.plants; b < a; ++b) {
                if (hypot(a->position[0] - b->position[0], a->position[2] - b->position[2]) <
                    0.12) {
                    unlikeness[clumped] += fabsf(a->height - b->height);
                }
            }
        }
        free(list.plants);
        sward_world_destroy(world);
    }
    assert_between(unlikeness[1] / unlikeness[0], 0.01, 0.3);
}

static uint32_t fingerprint(uint32_t seed)
{
    sward_world_desc desc = sward_default_world_desc();
    desc.seed = seed;
    sward_world *world = sward_world_create(&desc, NULL);
    plant_list list = find_plants(world, add_species(world, 90), -5, -5, 10);
    uint32_t hash = 0;
    for (size_t i = 0; i < list.count; ++i) {
        const double *root = list.plants[i].position;
        hash = sward_hash_point(hash, (uint32_t)(int32_t)(root[0] * 16384),
                                (uint32_t)(int32_t)(root[2] * 16384));
    }
    free(list.plants);
    sward_world_destroy(world);
    return hash;
}

// A change here moves every plant in every user's world.
static void a_seed_always_grows_the_same_plants(void **state)
{
    assert_int_equal(fingerprint(1), 0x7fa0028f);
    assert_int_not_equal(fingerprint(2), fingerprint(1));
}

static float ridges(double x, double z)
{
    return (float)(fabs(x - 9) * 0.37 + fabs(z - 21) * 0.11);
}

static uint32_t fold_bits(uint32_t hash, const double root[3], float height, float yaw, float size)
{
    const double values[] = {root[0], root[1], root[2], height, yaw, size};
    uint32_t words[2 * LENGTH(values)];
    memcpy(words, values, sizeof words);
    for (size_t i = 0; i < LENGTH(words); i += 2) {
        hash = sward_hash_point(hash, words[i], words[i + 1]);
    }
    return hash;
}

// A server and its players may differ in processor, compiler and maths library.
static void every_system_grows_the_same_plants_to_the_bit(void **state)
{
    sward_world *world = create_world();
    set_ground(world, (sward_map_area){{0, 0}, {64, 64}}, 50, ridges);
    sward_species_desc tufts = sward_default_species_desc(SWARD_LOOK_MODELLED);
    sward_species_id grasses[] = {add_species(world, 90),
                                  sward_world_add_species(world, &tufts, NULL)};
    sward_species_id posts = add_posts(world, 0.05f, 3);
    go_to(world, add_observer(world, 0, 0), 32, 32);

    uint32_t hash = 0;
    for (size_t which = 0; which < LENGTH(grasses); ++which) {
        plant_list list = find_plants(world, grasses[which], 4, 16, 10);
        assert_true(list.count > 100);
        for (const sward_plant *plant = list.plants; plant < list.plants + list.count; ++plant) {
            hash = fold_bits(hash, plant->position, plant->height, plant->yaw, plant->width);
        }
        free(list.plants);
    }
    tree_list wood = find_trees(world, posts, 0, 0, 64);
    assert_true(wood.count > 100);
    for (const sward_tree *tree = wood.trees; tree < wood.trees + wood.count; ++tree) {
        hash = fold_bits(hash, tree->position, tree->height, tree->yaw, tree->scale[0]);
    }
    assert_int_equal(hash, 0x711376f9);
    free(wood.trees);
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(density_is_plants_per_square_metre),
        cmocka_unit_test(lowering_density_removes_plants_and_moves_none),
        cmocka_unit_test(a_mask_is_stretched_over_its_area),
        cmocka_unit_test(plants_cover_the_ground_more_evenly_than_chance),
        cmocka_unit_test(two_species_share_spots_only_by_chance),
        cmocka_unit_test(roots_lie_on_the_terrain_triangles_however_far_out),
        cmocka_unit_test(neighbours_are_alike_in_height_only_when_clumped),
        cmocka_unit_test(a_seed_always_grows_the_same_plants),
        cmocka_unit_test(every_system_grows_the_same_plants_to_the_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
