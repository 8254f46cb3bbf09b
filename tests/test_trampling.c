// Trails, as gameplay queries see them. test_blades.c shows that plants follow.
#include "marks.h"

static sward_world *world;
static sward_observer_id observer;

static int create_field(void **state)
{
    world = create_world();
    add_species(world, 60);
    observer = add_observer(world, 0, 0);
    return 0;
}

static int destroy_field(void **state)
{
    sward_world_destroy(world);
    return 0;
}

static void start_again(void)
{
    destroy_field(NULL);
    create_field(NULL);
}

static sward_body_id add_ball(double x, double z)
{
    return add_body(world, sward_default_body_desc(SWARD_BODY_SPHERE), x, z);
}

static sward_body_pose ball_at(double x, double z)
{
    return (sward_body_pose){.position = {x, 0.35, z}};
}

static float flatness(double x, double z)
{
    return cover_at(world, x, z).flatness;
}

static void a_standing_body_parts_the_grass_outward(void **state)
{
    add_ball(0, 0);
    run_frames(world, 3, 0.2);
    for (int i = 0; i < 12; ++i) {
        const sward_cover near = cover_at(world, 0.25 * cos(i), 0.25 * sin(i));
        assert_between(near.flatness, 0.9, 1.001);
        assert_between(near.lean[0] * cos(i) + near.lean[1] * sin(i), 0.6, 1.001);
        assert_between(near.height, 0.1, 0.2);
        assert_true(flatness(0.9 * cos(i), 0.9 * sin(i)) == 0);
    }
}

static void a_walk_lays_plants_outward_and_along_it(void **state)
{
    const sward_body_id ball = add_ball(-3, 0);
    for (int frame = 1; frame <= 120; ++frame) {
        step_body(world, ball, ball_at(-3 + frame / 20.0, 0), 1 / 60.0);
    }
    for (int side = -1; side <= 1; side += 2) {
        const sward_cover beside = cover_at(world, 1, 0.3 * side);
        assert_between(beside.lean[0], 0.4, 0.9);
        assert_between(beside.lean[1] * side, 0.4, 0.9);
    }
}

static void each_species_rises_gradually_at_its_own_rate(void **state)
{
    sward_species_desc slow = sward_default_species_desc(SWARD_LOOK_MODELLED);
    slow.recovery_time = 40;
    const sward_species_id tufts = sward_world_add_species(world, &slow, NULL);
    set_density(world, (sward_species_id){1}, (sward_map_area){{-10, -10}, {10, 20}}, 1,
                (uint16_t[]){65535});
    set_density(world, tufts, (sward_map_area){{0, -10}, {10, 20}}, 1, (uint16_t[]){65535});
    const sward_body_id ball = add_ball(-3, 0.1);
    step_body(world, ball, ball_at(3, 0.1), 0.01);
    assert_true(sward_world_remove_body(world, ball, NULL));

    float before = 1.001f;
    for (int frame = 1; frame <= 8 * 60; ++frame) {
        run_frames(world, 1, 60);
        assert_between(flatness(-1, 0.1), before - 0.004, before);
        before = flatness(-1, 0.1);
        assert_true(frame != 4 * 60 || fabs(before - 0.5) < 0.02);
    }
    assert_near(before, 0, 0.001);
    assert_near(flatness(1, 0.1), 0.9, 0.02);
    run_frames(world, 1, 1 / 33.0);
    assert_true(flatness(1, 0.1) == 0);
}

enum {
    SAMPLES = 40 * 40
};

static void walk_at(sward_body_shape shape, double rate, sward_cover seen[SAMPLES])
{
    start_again();
    sward_body_desc desc = sward_default_body_desc(shape);
    desc.pose.rotation[1] = 0.2f;
    desc.pose.rotation[3] = 1;
    const double y = (double[]){0.35, 0.9, 0.5}[shape];
    const sward_body_id body = add_body(world, desc, -8, -4.4);
    for (int frame = 1; frame <= 5 * rate; ++frame) {
        desc.pose = (sward_body_pose){{-8 + 3 * frame / rate, y, -4.4 + 1.7 * frame / rate},
                                      {0, 0.2f, 0, 1}};
        step_body(world, body, desc.pose, 1 / rate);
    }
    for (int i = 0; i < SAMPLES; ++i) {
        const int row = i / 40;
        seen[i] = cover_at(world, -4.9 + 0.25 * (i % 40), -4.9 + 0.25 * row);
    }
}

static void a_walk_is_the_same_at_30_60_and_240_hertz(void **state)
{
    static sward_cover finest[SAMPLES];
    static sward_cover coarse[SAMPLES];
    for (sward_body_shape shape = SWARD_BODY_SPHERE; shape <= SWARD_BODY_BOX; ++shape) {
        walk_at(shape, 240, finest);
        for (int rate = 30; rate <= 60; rate += 30) {
            walk_at(shape, rate, coarse);
            double trodden = 0;
            for (size_t i = 0; i < SAMPLES; ++i) {
                assert_near(coarse[i].lean[0], finest[i].lean[0], 0.02);
                assert_near(coarse[i].lean[1], finest[i].lean[1], 0.02);
                trodden += finest[i].flatness;
            }
            assert_between(trodden, 100, 400);
        }
    }
}

static void fast_bodies_leave_no_gaps_but_teleports_leave_no_trail(void **state)
{
    for (sward_body_shape shape = SWARD_BODY_SPHERE; shape <= SWARD_BODY_BOX; ++shape) {
        start_again();
        sward_body_desc desc = sward_default_body_desc(shape);
        desc.radius = desc.size[0] = desc.size[1] = desc.size[2] = 0.1f;
        desc.height = 0.2f;
        const sward_body_id body = add_body(world, desc, -7, -6);
        step_body(world, body, (sward_body_pose){.position = {7, 0.1, 6}}, 1 / 60.0);
        for (int i = -70; i <= 70; ++i) {
            assert_between(flatness(0.1 * i, 0.6 * i / 7), 0.3, 1.001);
        }
        step_body(world, body, (sward_body_pose){.position = {7, 0.1, -20}}, 1 / 60.0);
        assert_true(sward_world_teleport_body(
            world, body, &(sward_body_pose){.position = {10, 0.1, -20}}, NULL));
        update(world);
        assert_true(flatness(7, -5) == 0 && flatness(8.5, -20) == 0);
        assert_true(flatness(7, -20) > 0.3 && flatness(10, -20) > 0.3);
        step_body(world, body, (sward_body_pose){.position = {1e9, 0.1, -1e9}}, 1 / 60.0);
    }
}

static void height_counts(void **state)
{
    const double undersides[] = {-0.3, 0, 0.4, 0.7, 3, -4};
    const float least[] = {0.99f, 0.99f, 0.3f, 0, 0, 0};
    const float most[] = {1.001f, 1.001f, 0.7f, 0, 0, 0};
    for (size_t i = 0; i < LENGTH(undersides); ++i) {
        sward_body_desc desc = sward_default_body_desc(SWARD_BODY_SPHERE);
        desc.pose.position[1] = undersides[i];
        add_body(world, desc, 3.0 * (double)i + 0.1, 0.1);
        assert_between(flatness(3.0 * (double)i + 0.1, 0.1), least[i], most[i]);
    }
}

static void a_bird_neither_lifts_nor_renews_a_trail(void **state)
{
    const sward_body_id ball = add_ball(0.1, 0.1);
    assert_true(sward_world_teleport_body(world, ball,
                                          &(sward_body_pose){.position = {0.1, 1.1, 0.1}}, NULL));
    run_frames(world, 120, 60);
    assert_near(flatness(0.1, 0.1), 0.84, 0.02);
}

static void turned_bodies_press_where_they_are_low(void **state)
{
    sward_body_desc log = sward_default_body_desc(SWARD_BODY_CAPSULE);
    log.height = 8;
    log.pose = (sward_body_pose){{0, 0.35, 0}, {0, 0, 1, 1}};
    assert_true(sward_world_add_body(world, &log, NULL).number);

    // A plank with its +X end on the ground, and its other end 4 m up.
    sward_body_desc plank = sward_default_body_desc(SWARD_BODY_BOX);
    memcpy(plank.size, (float[]){8, 0.1f, 1}, sizeof plank.size);
    plank.pose = (sward_body_pose){{0, 2.05, 5}, {0, 0, -sinf(0.2618f), cosf(0.2618f)}};
    const sward_body_id turning = sward_world_add_body(world, &plank, NULL);
    update(world);
    assert_true(flatness(-3.5, 0.1) > 0.9 && flatness(3.5, 0.1) > 0.9 && flatness(0, 1) == 0);
    assert_true(flatness(3.2, 5) > 0.9 && flatness(0, 5) == 0 && flatness(-3, 5) == 0);

    // Laid flat and spun a quarter turn in one frame, it sweeps two sectors.
    assert_true(sward_world_teleport_body(world, turning,
                                          &(sward_body_pose){.position = {0, 0.05, -10}}, NULL));
    step_body(world, turning, (sward_body_pose){{0, 0.05, -10}, {0, 1, 0, 1}}, 1 / 60.0);
    for (int i = 0; i <= 15; ++i) {
        assert_true(flatness(3.5 * cos(0.1 * i), -10 - 3.5 * sin(0.1 * i)) > 0.9);
    }
    assert_true(flatness(2.5, -7.5) == 0);
}

static float steep_and_high(double x, double z)
{
    return (float)(3000 + 0.8 * x);
}

static void a_climb_far_from_the_origin_leaves_a_whole_trail(void **state)
{
    const double far = 1e6;
    set_ground(world, (sward_map_area){{far, -20}, {40, 40}}, 5, steep_and_high);
    go_to(world, observer, far + 20, 0);
    sward_body_desc desc = sward_default_body_desc(SWARD_BODY_CAPSULE);
    desc.pose.position[1] = steep_and_high(10, 0);
    const sward_body_id body = add_body(world, desc, far + 10, 0.1);
    for (int frame = 1; frame <= 60; ++frame) {
        const double x = 10 + 0.1 * frame;
        step_body(world, body,
                  (sward_body_pose){.position = {far + x, steep_and_high(x, 0) + 0.9, 0.1}},
                  1 / 60.0);
    }
    for (int i = 0; i < 20; ++i) {
        assert_between(flatness(far + 10.5 + 0.25 * i, 0.1), 0.85, 1.001);
    }
}

static void a_body_on_a_roof_presses_the_roof_and_not_the_ground(void **state)
{
    sward_species_desc moss = sward_default_species_desc(SWARD_LOOK_NATURAL);
    moss.on_ground = false;
    sward_patch_desc roof = sward_default_patch_desc();
    roof.positions = (float[]){0, 5, -10, 0, 5, 10, 20, 5, 0};
    roof.indices = (uint32_t[]){0, 1, 2};
    roof.vertex_count = roof.index_count = 3;
    assert_true(
        sward_world_add_patch(world, sward_world_add_species(world, &moss, NULL), &roof, NULL)
            .number);
    sward_body_desc desc = sward_default_body_desc(SWARD_BODY_SPHERE);
    add_body(world, desc, 6.1, 0.1);
    desc.pose.position[1] = 5;
    add_body(world, desc, 3.1, 0.1);
    add_body(world, desc, -3.1, 0.1);
    assert_int_equal(cover_at(world, 3.1, 0.1).species.number, 2);
    assert_true(flatness(3.1, 0.1) > 0.9 && flatness(6.1, 0.1) == 0 && flatness(-3.1, 0.1) == 0);
}

static void trails_stay_put_as_observers_move_and_a_server_has_them_too(void **state)
{
    sward_observer_desc server = sward_default_observer_desc();
    server.position[0] = 2000;
    server.draws = false;
    assert_true(sward_world_add_observer(world, &server, NULL).number);
    const sward_body_id bodies[] = {add_ball(0.1, 0.1), add_ball(2000.1, 0.1)};
    assert_true(sward_world_remove_body(world, bodies[0], NULL));
    assert_true(flatness(2000.1, 0.1) > 0.9);
    go_to(world, observer, 30, -25);
    assert_true(flatness(0.1, 0.1) > 0.9);

    // Where its texels come round again, there is no ghost of it.
    for (int x = 30; x < 200; x += 10) {
        go_to(world, observer, x, 0);
        for (int cell = x / 4 - 10; cell < x / 4 + 10; ++cell) {
            assert_true(cell == 0 || flatness(4 * cell + 0.1, 0.1) == 0);
        }
    }
}

static void old_trails_never_come_back_whatever_time_does(void **state)
{
    const sward_body_id ball = add_ball(0.1, 0.1);
    step_body(world, ball, ball_at(5.1, 0.1), 1);
    const float before = flatness(2.1, 0.1);
    set_time(world, -500);
    update(world);
    assert_true(before > 0.9 && flatness(2.1, 0.1) == before);
    for (int second = 0; second < 2100; ++second) {
        run_frames(world, 1, 1);
        assert_true(second < 8 || flatness(2.1, 0.1) == 0);
    }
    const double leaps[] = {1024, 2048, 3.2e7};
    for (size_t i = 0; i < LENGTH(leaps); ++i) {
        const double z = 2.1 + 2 * (double)i;
        step_body(world, ball, ball_at(5.1, z), leaps[i]);
        assert_true(flatness(5.1, z) > 0.9 && flatness(5.1, z - 1) == 0 &&
                    flatness(5.1, z - 2) == 0);
    }
}

static void a_hosts_image_presses_too(void **state)
{
    const uint8_t pixels[] = {128, 255, 255, 0, 0, 128, 128, 0};
    assert_true(sward_world_set_trail_image(world, (sward_pixels){pixels, 2, 1},
                                            (sward_map_area){{10, 10}, {8, 4}}, NULL));
    assert_near(cover_at(world, 11, 11).lean[1], 1, 0.01);
    assert_near(cover_at(world, 15, 11).lean[0], -0.5, 0.01);
    assert_true(flatness(9, 11) == 0 && flatness(11, 14.5) == 0);
    assert_true(sward_world_set_trail_image(world, (sward_pixels){0}, (sward_map_area){0}, NULL));
    assert_true(flatness(11, 11) == 0);
}

static void bad_bodies_are_refused_and_change_nothing(void **state)
{
    sward_error error;
    sward_body_desc desc = sward_default_body_desc(SWARD_BODY_CAPSULE);
    desc.height = 0.5f;
    assert_false(sward_world_add_body(world, &desc, &error).number);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "height");
    assert_true(sward_world_stream_stats(world).bytes < 1000000);

    const sward_body_id ball = add_ball(0.1, 0.1);
    assert_false(sward_world_move_body(world, ball, &(sward_body_pose){.position = {NAN}}, NULL));
    assert_false(sward_world_move_body(world, ball, &(sward_body_pose){{3}, {INFINITY}}, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "rotation");
    run_frames(world, 1, 0.1);
    assert_true(flatness(0.1, 0.1) > 0.9 && flatness(3, 0) == 0);

    assert_true(sward_world_remove_body(world, ball, NULL));
    add_ball(5, 5);
    assert_false(sward_world_remove_body(world, ball, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "no body");
}

#define FIELD_TEST(test) cmocka_unit_test_setup_teardown(test, create_field, destroy_field)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_standing_body_parts_the_grass_outward),
        FIELD_TEST(a_walk_lays_plants_outward_and_along_it),
        FIELD_TEST(each_species_rises_gradually_at_its_own_rate),
        FIELD_TEST(a_walk_is_the_same_at_30_60_and_240_hertz),
        FIELD_TEST(fast_bodies_leave_no_gaps_but_teleports_leave_no_trail),
        FIELD_TEST(height_counts),
        FIELD_TEST(a_bird_neither_lifts_nor_renews_a_trail),
        FIELD_TEST(turned_bodies_press_where_they_are_low),
        FIELD_TEST(a_climb_far_from_the_origin_leaves_a_whole_trail),
        FIELD_TEST(a_body_on_a_roof_presses_the_roof_and_not_the_ground),
        FIELD_TEST(trails_stay_put_as_observers_move_and_a_server_has_them_too),
        FIELD_TEST(old_trails_never_come_back_whatever_time_does),
        FIELD_TEST(a_hosts_image_presses_too),
        FIELD_TEST(bad_bodies_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
