// Where fire goes, and that nothing but the world decides it.
#include "marks.h"
#include "terrain.h"

#include "host/workers.h"

static const sward_species_id grass = {1};

static sward_world *create_field(void)
{
    sward_world *world = create_world();
    add_species(world, 60);
    return world;
}

static bool has_caught(const sward_world *world, double x, double z)
{
    return cover_at(world, x, z).state >= SWARD_PLANT_BURNING;
}

// m from the origin to the farthest that has caught, one way.
static double reach_toward(const sward_world *world, double x, double z)
{
    double reach = 0;
    for (int step = 0; step < 600; ++step) {
        reach = has_caught(world, 0.25 * step * x, 0.25 * step * z) ? 0.25 * step : reach;
    }
    return reach;
}

static void in_still_air_it_spreads_every_way_at_its_speed(void **state)
{
    sward_world *world = create_field();
    set_calm(world);
    assert_near(ignite(world, circle_at(0, 0, 1)), 3.14, 0.3);
    run_frames(world, 6, 0.1);
    double mean = 0;
    for (int i = 0; i < 20; ++i) {
        const double speed = reach_toward(world, cos(0.314 * i), sin(0.314 * i)) / 60;
        assert_between(speed, 0.3, 0.75);
        mean += speed / 20;
    }
    assert_near(mean, SWARD_DEFAULT_FIRE_SPEED, 0.05);
    sward_world_destroy(world);
}

static float thirty_degrees(double x, double z)
{
    return (float)(0.577 * x);
}

static void it_runs_downwind_and_uphill(void **state)
{
    sward_world *windy = create_field();
    sward_world *steep = create_field();
    set_calm(steep);
    set_ground(steep, (sward_map_area){{-200, -200}, {400, 400}}, 3, thirty_degrees);
    ignite(windy, circle_at(0, 0, 0.5f));
    ignite(steep, circle_at(0, 0, 0.5f));
    set_time(windy, 50);
    set_time(steep, 50);
    assert_between(reach_toward(windy, 0.8, 0.6) / 50, 1.1, 1.9);
    assert_between(reach_toward(windy, -0.8, -0.6) / 50, 0.05, 0.3);
    assert_between(reach_toward(steep, 1, 0) / 50, 1.1, 2.1);
    assert_between(reach_toward(steep, -1, 0) / 50, 0.05, 0.3);
    sward_world_destroy(windy);
    sward_world_destroy(steep);
}

enum barrier {
    NO_BARRIER,
    BARE,
    MOWN,
    EXCLUDED,
    BURNT,
    BARRIERS
};

// Half a metre wide, across the field at a slant; the bare strip is a metre, and straight.
static void put_barrier(sward_world *world, enum barrier kind)
{
    const sward_swath line = {SWARD_SWATH_SEGMENT, {22, -1}, {17, 41}, .width = 0.5f};
    const sward_shape road = {SWARD_SHAPE_PATH, .points = (double[]){22, -1, 17, 41},
                              .point_count = 2, .width = 0.5f};
    const sward_block bare = {{20, 0}, {NULL, SWARD_VALUE_DENSITY16, 2, 80, 0}};
    assert_true(kind != BARE ||
                sward_world_insert(world, sward_map_of_density(grass), &bare, NULL));
    assert_true(kind != MOWN || sward_world_cut(world, &line, 0.3f, NULL, NULL));
    assert_true(kind != EXCLUDED || sward_world_add_exclusion(world, &road, NULL).number);
    assert_true(kind != BURNT || sward_world_burn(world, &line, NULL));
}

static void it_stops_at_bare_cut_excluded_or_burnt_ground_even_if_that_comes_late(void **state)
{
    static uint16_t full[80 * 80];
    memset(full, UINT8_MAX, sizeof full);
    for (enum barrier kind = NO_BARRIER; kind < BARRIERS; ++kind) {
        sward_world *world = create_field();
        set_density(world, grass, (sward_map_area){{0, 0}, {40, 40}}, 80, full);
        sward_wind gale = sward_default_wind();
        gale.strength = 3;
        assert_true(sward_world_set_wind(world, &gale, NULL));
        ignite(world, circle_at(14, 10, 1));
        set_time(world, 0.5);
        put_barrier(world, kind);
        run_frames(world, 10, 1 / 60.0);
        assert_false(sward_world_is_burning(world));
        assert_true(has_caught(world, 18, 14));
        const size_t beyond = count_plants(world, grass, 23, 14, 15);
        assert_between(beyond, kind ? 13000 : 0, kind ? 14000 : 100);
        sward_world_destroy(world);
    }
}

static void thin_or_fireproof_grass_does_not_catch(void **state)
{
    sward_world *world = create_world();
    add_species(world, 2);
    sward_species_desc wet = sward_default_species_desc(SWARD_LOOK_MODELLED);
    wet.flammability = 0;
    const sward_species_id reeds = sward_world_add_species(world, &wet, NULL);
    assert_true(ignite(world, circle_at(0, 0, 3)) == 0 && !sward_world_is_burning(world));

    const size_t before = count_plants(world, reeds, -2, -2, 4);
    add_species(world, 60);
    assert_true(ignite(world, circle_at(0, 0, 3)) > 25);
    set_time(world, 10);
    assert_int_equal(count_plants(world, grass, -2, -2, 4), 0);
    assert_int_equal(count_plants(world, reeds, -2, -2, 4), before);
    sward_world_destroy(world);
}

static bool keep_flame(const sward_flame *flame, void *last)
{
    *(sward_flame *)last = *flame;
    return true;
}

static sward_flame flame_at(const sward_world *world, double x, double z)
{
    sward_flame flame = {0};
    assert_true(sward_world_visit_flames(world, (double[]){x, z}, (double[]){x + 1, z + 1},
                                         keep_flame, &flame, NULL));
    return flame;
}

static void a_square_flares_shrinks_smoulders_and_is_left_burnt(void **state)
{
    sward_world *world = create_field();
    set_ground(world, (sward_map_area){{0, 0}, {20, 20}}, 3, thirty_degrees);
    assert_true(sward_world_set_fire_speed(world, 0, NULL));
    ignite(world, circle_at(10.5, 10.5, 2));
    float height = cover_at(world, 10.5, 10.5).height;
    for (int frame = 1; frame <= 9 * 60; ++frame) {
        set_time(world, frame / 60.0);
        const sward_cover cover = cover_at(world, 10.5, 10.5);
        const sward_flame flame = flame_at(world, 10, 10);
        assert_between(cover.height, height - 0.01, height);
        height = cover.height;
        assert_int_equal(cover.state, frame < 420 ? SWARD_PLANT_BURNING : SWARD_PLANT_BURNT);
        assert_true(flame.area == (frame < 420));
        assert_true(frame != 60 || (flame.heat > 0.99 && flame.species.number == 1 &&
                                    fabs(flame.position[1] - 6.06) < 0.01));
        assert_true(frame != 360 || flame.heat < 0.1);
    }
    assert_between(height, 0.05, 0.11);
    assert_false(has_caught(world, 13, 10.5) || sward_world_is_burning(world));
    sward_world_destroy(world);
}

static void it_can_be_put_out_in_part_or_altogether(void **state)
{
    sward_world *world = create_field();
    ignite(world, circle_at(0, 0, 1));
    ignite(world, circle_at(500, 0, 1));
    set_time(world, 2);
    assert_true(sward_world_extinguish(world, (sward_swath[]){circle_at(0, 0, 20)}, NULL));
    const size_t standing = count_plants(world, grass, -20, -20, 40);
    assert_int_equal(cover_at(world, 0, 0).state, SWARD_PLANT_BURNT);
    set_time(world, 20);
    assert_int_equal(count_plants(world, grass, -20, -20, 40), standing);
    assert_true(sward_world_is_burning(world) && sward_world_extinguish(world, NULL, NULL));
    assert_false(sward_world_is_burning(world));
    sward_world_destroy(world);
}

typedef struct trial {
    double rate;
    bool watched;
    bool threaded;
    bool reloaded; // Through its changes, at the middle.
} trial;

static sward_world *create_streamed(test_terrain terrains[2], host_workers *workers)
{
    sward_world_desc desc = sward_default_world_desc();
    desc.tasks = workers ? host_workers_hook(workers) : desc.tasks;
    sward_world *world = sward_world_create(&desc, NULL);
    add_species(world, 60);
    for (uint32_t map = 0; map < 2; ++map) {
        terrain_init(&terrains[map], (sward_map_id){map + 1});
        terrain_attach(&terrains[map], world, (sward_map_id){map + 1});
    }
    return world;
}

static uint32_t burn_and_digest(trial how)
{
    static test_terrain terrains[2][2];
    host_workers *workers = how.threaded ? host_workers_create(2) : NULL;
    sward_world *world = create_streamed(terrains[0], workers);
    sward_observer_id observer = add_observer(world, how.watched ? 60 : -3000, 60);
    assert_true(sward_world_set_regrowth(world, 0.02f, NULL));
    ignite(world, circle_at(55, 55, 2));
    run_frames(world, (int)(10 * how.rate), how.rate);
    cut(world, circle_at(70, 66, 3), 0.1f);
    sward_wind turned = sward_default_wind();
    turned.direction[0] = -1;
    assert_true(sward_world_set_wind(world, &turned, NULL));
    set_time(world, 13.33);
    if (how.reloaded) {
        sward_changes changes;
        sward_world *next = create_streamed(terrains[1], NULL);
        assert_true(sward_world_take_changes(world, (sward_mark){0}, &changes, NULL) &&
                    sward_world_apply_changes(next, changes.bytes, changes.size, NULL, NULL));
        sward_world_destroy(world);
        observer = add_observer(world = next, 0, 0);
    }
    run_frames(world, (int)(30 * how.rate), how.rate);
    go_to(world, observer, 60, 60);
    assert_true(sward_world_is_burning(world));
    assert_between(count_plants(world, grass, 20, 40, 60), 40000, 120000);
    const uint32_t digest = digest_of(world, 20, 40, 60);
    sward_world_destroy(world);
    if (workers) {
        host_workers_destroy(workers);
    }
    return digest;
}

static void it_is_the_same_at_any_rate_seen_or_not_and_after_a_reload(void **state)
{
    const uint32_t expected = burn_and_digest((trial){60, .watched = true});
    const trial others[] = {
        {30, .watched = true},  {144, .watched = true}, {0.1, .watched = true},
        {60, .watched = false}, {7, .threaded = true},  {60, .reloaded = true},
    };
    for (size_t i = 0; i < LENGTH(others); ++i) {
        assert_int_equal(burn_and_digest(others[i]), expected);
    }
}

static void it_waits_for_ground_that_is_not_ready_and_then_catches_up(void **state)
{
    static test_terrain terrains[2][2];
    sward_world *worlds[2];
    for (int i = 0; i < 2; ++i) {
        worlds[i] = create_streamed(terrains[i], NULL);
        ignite(worlds[i], circle_at(40, 40, 2));
        terrains[i][0].answer = i ? SWARD_ANSWER_NOT_YET : SWARD_ANSWER_READY;
        run_frames(worlds[i], 40, 1);
    }
    terrains[1][0].answer = SWARD_ANSWER_FAILED;
    set_time(worlds[1], 41);
    sward_error error;
    assert_false(sward_world_update(worlds[1], &error));
    assert_error(&error, SWARD_ERROR_FILE, "scratched");

    terrains[1][0].answer = SWARD_ANSWER_READY;
    uint32_t digests[2];
    for (int i = 0; i < 2; ++i) {
        set_time(worlds[i], 45);
        go_to(worlds[i], add_observer(worlds[i], 0, 0), 60, 60);
        digests[i] = digest_of(worlds[i], 30, 30, 60);
        sward_world_destroy(worlds[i]);
    }
    assert_int_equal(digests[1], digests[0]);
}

static void a_year_runs_it_for_a_minute_and_time_set_back_not_at_all(void **state)
{
    sward_world *leapt = create_field();
    sward_world *steady = create_field();
    ignite(leapt, circle_at(0, 0, 1));
    ignite(steady, circle_at(0, 0, 1));
    set_time(leapt, 3.2e7);
    set_time(leapt, -1e10);
    set_time(steady, SWARD_MAX_TIME_STEP);
    assert_int_equal(digest_of(leapt, 0, 0, 60), digest_of(steady, 0, 0, 60));
    sward_world_destroy(leapt);
    sward_world_destroy(steady);
}

static void its_memory_follows_the_front_and_burnt_ground_is_cheap(void **state)
{
    sward_world *world = create_field();
    set_density(world, grass, (sward_map_area){{0, 0}, {2000, 40}}, 1, (uint16_t[]){65535});
    assert_true(sward_world_set_fire_speed(world, 2, NULL));
    ignite(world, circle_at(5, 5, 2));
    run_frames(world, 1, 1 / 60.0);
    const size_t early = sward_world_stream_stats(world).bytes;
    run_frames(world, 12, 1 / 60.0);
    assert_true(has_caught(world, 1990, 30) && !sward_world_is_burning(world));
    assert_between(sward_world_stream_stats(world).bytes, 0, early + 400000);
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_still_air_it_spreads_every_way_at_its_speed),
        cmocka_unit_test(it_runs_downwind_and_uphill),
        cmocka_unit_test(it_stops_at_bare_cut_excluded_or_burnt_ground_even_if_that_comes_late),
        cmocka_unit_test(thin_or_fireproof_grass_does_not_catch),
        cmocka_unit_test(a_square_flares_shrinks_smoulders_and_is_left_burnt),
        cmocka_unit_test(it_can_be_put_out_in_part_or_altogether),
        cmocka_unit_test(it_is_the_same_at_any_rate_seen_or_not_and_after_a_reload),
        cmocka_unit_test(it_waits_for_ground_that_is_not_ready_and_then_catches_up),
        cmocka_unit_test(a_year_runs_it_for_a_minute_and_time_set_back_not_at_all),
        cmocka_unit_test(its_memory_follows_the_front_and_burnt_ground_is_cheap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
