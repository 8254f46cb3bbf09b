// The wind as a host samples it. test_blades.c shows that plants feel the same.
#include "support.h"

static void set_wind(sward_world *world, sward_wind wind)
{
    assert_true(sward_world_set_wind(world, &wind, NULL));
}

static float air_x(const sward_world *world, double x, double y, double z)
{
    float velocity[2];
    assert_true(sward_world_wind_at(world, (double[]){x, y, z}, velocity, NULL));
    return velocity[0];
}

static sward_wind along_x(float strength)
{
    sward_wind wind = sward_default_wind();
    wind.direction[0] = 1;
    wind.direction[1] = 0;
    wind.strength = strength;
    return wind;
}

static sward_world *create_windy_world(float strength)
{
    sward_world *world = create_world();
    set_wind(world, along_x(strength));
    return world;
}

// How alike the air is now, `shift` metres on, to what it was a second earlier.
static double likeness_after_a_second(sward_world *world, double shift)
{
    double sum = 0;
    for (int i = 0; i < 400; ++i) {
        set_time(world, i);
        double before = air_x(world, 3.7 * i, 0, 1.3 * i) - 8.75;
        set_time(world, i + 1);
        sum += before * (air_x(world, 3.7 * i + shift, 0, 1.3 * i) - 8.75);
    }
    return sum / 400;
}

static void gusts_roll_downwind_in_patches(void **state)
{
    sward_world *world = create_windy_world(1);
    const double speed = sward_default_wind().speed;
    assert_between(likeness_after_a_second(world, speed), 1.5 * likeness_after_a_second(world, 0),
                   100);

    // Along a crest, a plain wave would be the same everywhere.
    float least = 100;
    float most = 0;
    double mean = 0;
    for (int z = 0; z < 1000; ++z) {
        least = fminf(least, air_x(world, 0, 0, z));
        most = fmaxf(most, air_x(world, 0, 0, z));
        mean += air_x(world, 0.77 * z, 0, z) / 1000;
    }
    assert_between(most / least, 3, 30);
    assert_near(mean, 9, 1);

    sward_wind steady = along_x(1);
    steady.gustiness = steady.transition = 0;
    set_wind(world, steady);
    for (int z = 0; z < 100; ++z) {
        assert_near(air_x(world, z, 0, z), 8.75, 0.61);
    }
    sward_world_destroy(world);
}

static void change_anything(sward_world *world, uint32_t *random)
{
    sward_wind wind = sward_default_wind();
    wind.direction[0] = (float)next_random(random) - 0.5f;
    wind.direction[1] = (float)next_random(random) - 0.5f;
    wind.strength = (float)next_random(random);
    wind.gustiness = (float)next_random(random);
    wind.speed = 2 + 3 * (float)next_random(random);
    wind.wavelength = 8 + 20 * (float)next_random(random);
    set_wind(world, wind);

    uint8_t noise[25];
    for (size_t i = 0; i < LENGTH(noise); ++i) {
        noise[i] = (uint8_t)(256 * next_random(random));
    }
    assert_true(sward_world_set_wind_noise(world, (sward_pixels){noise, 5, 5}, NULL));
}

static void no_change_makes_the_air_jump_at_any_time_or_place(void **state)
{
    const double starts[] = {0, 86400, 30 * 86400};
    const int periods[] = {1, 37, 200};
    uint32_t random = 1;
    for (size_t i = 0; i < LENGTH(starts) * LENGTH(periods); ++i) {
        sward_world *world = create_world();
        const double place = i % 2 ? 1e6 : 3;
        set_time(world, starts[i / 3] - 1);
        set_time(world, starts[i / 3]);
        for (int frame = 1; frame < 300; ++frame) {
            const float before = air_x(world, place, 0, -place);
            if (frame % periods[i % 3] == 0) {
                change_anything(world, &random);
                assert_near(air_x(world, place, 0, -place), before, 1e-4);
            }
            set_time(world, starts[i / 3] + frame / 60.0);
            assert_near(air_x(world, place, 0, -place), before, 0.8);
        }
        sward_world_destroy(world);
    }
}

static void a_change_ends_as_a_world_that_began_with_it(void **state)
{
    sward_world *changed = create_world();
    sward_world *fresh = create_world();
    uint32_t random = 5;
    set_time(changed, 1);
    change_anything(changed, &random);
    set_time(changed, 1.5);
    uint32_t same = random;
    change_anything(changed, &random);
    change_anything(fresh, &same);
    set_time(changed, 5);
    set_time(fresh, 5);
    for (int i = 0; i < 50; ++i) {
        assert_near(air_x(changed, i, 0, 2 * i), air_x(fresh, i, 0, 2 * i), 1e-4);
    }
    sward_world_destroy(changed);
    sward_world_destroy(fresh);
}

static void a_hosts_noise_decides_where_gusts_are(void **state)
{
    sward_world *world = create_windy_world(1);
    static uint8_t halves[300][200];
    memset(halves, UINT8_MAX, sizeof halves / 2);
    assert_true(sward_world_set_wind_noise(world, (sward_pixels){halves[0], 200, 300}, NULL));
    for (int x = 0; x < 50; ++x) {
        assert_between(air_x(world, x, 0, 27), 6, 25);
        assert_between(air_x(world, x, 0, 81), 1, 3);
    }
    sward_world_destroy(world);
}

static void a_blast_races_outward_and_ends(void **state)
{
    sward_world *world = create_windy_world(0);
    sward_wind_source blast = sward_default_wind_source(SWARD_WIND_BLAST);
    blast.position[0] = 1e6;
    const sward_wind_source_id id = sward_world_add_wind_source(world, &blast, NULL);
    assert_true(air_x(world, 1e6 + 3, 0, 0) == 0);
    set_time(world, 0.15);
    assert_between(air_x(world, 1e6 + 3, 0, 0), 20, 40);
    assert_between(air_x(world, 1e6 - 3, 0, 0), -40, -20);
    assert_true(air_x(world, 1e6 + 12, 0, 0) == 0 && air_x(world, 1e6 + 3, 25, 0) == 0);
    set_time(world, 0.8);
    assert_true(air_x(world, 1e6 + 3, 0, 0) == 0);
    assert_between(air_x(world, 1e6 + 12, 0, 0), 5, 20);
    set_time(world, 1.3);
    assert_true(air_x(world, 1e6 + 12, 0, 0) == 0);
    assert_false(sward_world_remove_wind_source(world, id, NULL));
    sward_world_destroy(world);
}

static void downwash_follows_its_rotor_and_fades(void **state)
{
    sward_world *world = create_windy_world(0);
    const sward_wind_source rotor = sward_default_wind_source(SWARD_WIND_DOWNWASH);
    for (int i = 0; i < 40; ++i) {
        sward_wind_source other = rotor;
        other.position[2] = 100 + i;
        assert_true(sward_world_add_wind_source(world, &other, NULL).number);
    }
    const sward_wind_source_id id = sward_world_add_wind_source(world, &rotor, NULL);
    set_time(world, 100);
    assert_between(air_x(world, 5, -3, 0), 8, 21);
    assert_true(sward_world_move_wind_source(world, id, (double[]){10, 0, 0}, NULL));
    assert_between(air_x(world, 5, -3, 0), -21, -8);
    assert_true(air_x(world, 5, -31, 0) == 0);

    const float before = air_x(world, 5, -3, 0);
    assert_true(sward_world_remove_wind_source(world, id, NULL));
    assert_true(air_x(world, 5, -3, 0) == before);
    set_time(world, 101.1);
    assert_true(air_x(world, 5, -3, 0) == 0);
    sward_world_destroy(world);
}

static void bad_winds_are_refused(void **state)
{
    sward_world *world = create_world();
    sward_error error;
    sward_wind wind = sward_default_wind();
    wind.gustiness = NAN;
    assert_false(sward_world_set_wind(world, &wind, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "gustiness");
    assert_true(sward_world_wind(world).gustiness == 1);
    assert_false(sward_world_wind_at(world, (double[]){0, INFINITY, 0}, (float[2]){0}, NULL));

    sward_wind_source source = sward_default_wind_source(SWARD_WIND_BLAST);
    for (int i = 0; i < SWARD_MAX_WIND_SOURCES; ++i) {
        assert_true(sward_world_add_wind_source(world, &source, NULL).number);
    }
    assert_false(sward_world_add_wind_source(world, &source, &error).number);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "number of wind sources");
    set_time(world, 3e7);
    source.radius = 0;
    assert_false(sward_world_add_wind_source(world, &source, &error).number);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "radius");
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gusts_roll_downwind_in_patches),
        cmocka_unit_test(no_change_makes_the_air_jump_at_any_time_or_place),
        cmocka_unit_test(a_change_ends_as_a_world_that_began_with_it),
        cmocka_unit_test(a_hosts_noise_decides_where_gusts_are),
        cmocka_unit_test(a_blast_races_outward_and_ends),
        cmocka_unit_test(downwash_follows_its_rotor_and_fades),
        cmocka_unit_test(bad_winds_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
