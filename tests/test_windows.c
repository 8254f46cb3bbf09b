// What the GPU draws from streamed windows: the CPU's plants, whatever the route, and edits at
// once.
#include "rig.h"
#include "terrain.h"

static test_terrain heights;
static test_terrain density;

static void stream_from_host(const test_rig *rig)
{
    const sward_map_id mask = sward_map_of_density(rig->species[0]);
    terrain_init(&heights, sward_map_of_heights());
    terrain_init(&density, mask);
    heights.desc.triangulation = SWARD_SPLIT_ALTERNATING_ANTI;
    heights.desc.spacing[0] = 0.7;
    density.desc.spacing[1] = 1.3;
    heights.desc.provider.store = density.desc.provider.store = NULL;
    terrain_attach(&heights, rig->world, sward_map_of_heights());
    terrain_attach(&density, rig->world, mask);
}

// From above, so that no plant is a triangle and pictures repeat to the bit.
static test_shot aerial_shot(double x, double z)
{
    test_shot shot = default_shot();
    aim(&shot, (double[]){x, 12, z}, (double[]){x + 4, 0, z - 9});
    return shot;
}

typedef struct ball {
    const double *centre;
    double radius;
    uint64_t plants;
} ball;

static bool count_in_ball(const sward_plant *plant, void *user)
{
    ball *within = user;
    const double *at = plant->position;
    within->plants += hypot(hypot(at[0] - within->centre[0], at[2] - within->centre[2]),
                            at[1] - within->centre[1]) < within->radius;
    return true;
}

static void assert_draws_the_cpus_plants(test_rig *rig, test_shot shot)
{
    shot.quality.thinning_width = 0;
    shot.quality.frustum_culling = shot.quality.occlusion = false;
    for (shot.tier = SWARD_TIER_RASTER; shot.tier <= SWARD_TIER_COMPUTE; ++shot.tier) {
        uint64_t drawn = take_picture(rig, &shot).stats.grass_drawn;
        const double *eye = shot.camera.position;
        ball within = {eye, rig_species(SWARD_LOOK_NATURAL).radius, 0};
        assert_true(sward_world_visit_plants(
            rig->world, rig->species[0], (double[]){eye[0] - 30, eye[2] - 30},
            (double[]){eye[0] + 30, eye[2] + 30}, count_in_ball, &within, NULL));
        assert_between(within.plants, 1000, 1e6);
        assert_near(drawn, within.plants, 2); // Floats may differ over the very radius.
    }
}

static void the_gpu_keeps_to_holes_habitats_and_shapes_as_the_cpu_does(void **state)
{
    test_rig *rig = *state;
    stream_from_host(rig);
    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_MODELLED; look += 2) {
        sward_species_desc desc = rig_species(look);
        desc.habitat = (sward_habitat){-1, 1.2f, 0.5f, 0.05f, 0.4f, 0.1f};
        desc.modelled.lod_distance = 10000;
        rig_set_species(rig, 0, desc);

        double x = look ? -1e5 : 0;
        const sward_shape shapes[] = {
            {SWARD_SHAPE_BOX, {x + 5, 3}, .size = {17, 11}, .yaw = 0.6f, .soft_edge = 2},
            {SWARD_SHAPE_PATH, .points = (double[]){x - 900, -9, x + 900, -14}, 2, .width = 0.4f},
        };
        sward_exclusion_id ids[] = {sward_world_add_exclusion(rig->world, &shapes[0], NULL),
                                    sward_world_add_exclusion(rig->world, &shapes[1], NULL)};
        for (int step = 0; step < 4; ++step) {
            assert_draws_the_cpus_plants(rig, aerial_shot(x + 23 * step, -7 * step));
        }
        assert_true(sward_world_remove_exclusion(rig->world, ids[0], NULL) &&
                    sward_world_remove_exclusion(rig->world, ids[1], NULL));
    }
}

static void the_picture_does_not_depend_on_the_route(void **state)
{
    test_rig *rig = *state;
    stream_from_host(rig);
    test_shot shot = aerial_shot(0, 0);
    test_picture expected = take_picture(rig, &shot);
    assert_between(brightness(expected), 0.005, 1);

    // Every step uploads its strips, over a texture that has wrapped round several times.
    for (int step = 20; step > 0; --step) {
        test_shot on_the_way = aerial_shot(13 * step, -11 * step);
        on_the_way.camera.width = on_the_way.camera.height = 8;
        take_picture(rig, &on_the_way);
    }
    go_to(rig->world, rig->observer, 3, -3);
    assert_same_picture(take_picture(rig, &shot), expected);
}

static test_picture after_one_update(test_rig *rig, test_shot shot)
{
    shot.as_it_stands = true;
    assert_true(sward_world_update(rig->world, NULL));
    return take_picture(rig, &shot);
}

static void edits_show_after_one_update(void **state)
{
    test_rig *rig = *state;
    stream_from_host(rig);
    test_shot shot = aerial_shot(0, 0);
    test_picture first = take_picture(rig, &shot);

    const sward_shape floor = {SWARD_SHAPE_BOX, {3, -8}, .size = {9, 5}, .yaw = 1};
    sward_exclusion_id id = sward_world_add_exclusion(rig->world, &floor, NULL);
    assert_between(after_one_update(rig, shot).stats.grass_drawn, 1,
                   0.97 * first.stats.grass_drawn);
    assert_true(sward_world_remove_exclusion(rig->world, id, NULL));
    assert_same_picture(after_one_update(rig, shot), first);

    const sward_block bare = {{-40, -39}, {NULL, SWARD_VALUE_DENSITY8, 80, 60, 0}};
    assert_true(sward_world_insert(rig->world, sward_map_of_density(rig->species[0]), &bare, NULL));
    assert_int_equal(after_one_update(rig, shot).stats.grass_drawn, 0);
}

static void grass_rises_with_an_edit_of_the_heights(void **state)
{
    test_rig *rig = *state;
    test_shot shot = default_shot();
    aim(&shot, (double[]){-2, 50.3, 0}, (double[]){2, 50.3, 0});
    assert_int_equal(take_picture(rig, &shot).stats.grass_drawn, 0);

    float plateau[36];
    for (size_t i = 0; i < LENGTH(plateau); ++i) {
        plateau[i] = 50;
    }
    const sward_block block = {{-3, -3}, {plateau, SWARD_VALUE_HEIGHT, 6, 6, 0}};
    assert_true(sward_world_insert(rig->world, sward_map_of_heights(), &block, NULL));
    test_picture raised = after_one_update(rig, shot);
    assert_between(brightness(raised), 0.01, 1);
    shot.quality.frustum_culling = false;
    assert_same_picture(raised, take_picture(rig, &shot));
    assert_draws_the_cpus_plants(rig, shot);
}

static void ground_that_is_still_loading_shows_no_stale_grass(void **state)
{
    test_rig *rig = *state;
    stream_from_host(rig);
    test_shot shot = aerial_shot(0, 0);
    take_picture(rig, &shot);

    heights.answer = SWARD_ANSWER_NOT_YET;
    shot = aerial_shot(4000, 0);
    assert_true(sward_world_move_observer(rig->world, rig->observer, shot.camera.position, NULL));
    for (int frame = 0; frame < 100; ++frame) {
        assert_true(sward_world_update(rig->world, NULL));
    }
    assert_int_equal(after_one_update(rig, shot).stats.grass_drawn, 0);
    heights.answer = SWARD_ANSWER_READY;
}

static void ten_thousand_shapes_each_clear_their_own_ground(void **state)
{
    test_rig *rig = *state;
    static sward_exclusion_id ids[10000];
    test_shot shot = aerial_shot(0, 0);
    test_picture first = take_picture(rig, &shot);
    uint32_t random = 2;
    for (size_t i = 0; i < LENGTH(ids); ++i) {
        const sward_shape stone = {
            .centre = {100 * next_random(&random) - 50, 100 * next_random(&random) - 50},
            .radius = 0.2f};
        ids[i] = sward_world_add_exclusion(rig->world, &stone, NULL);
    }
    assert_near(after_one_update(rig, shot).stats.grass_drawn / (double)first.stats.grass_drawn,
                exp(-3.14 * 0.29 * 0.29), 0.05);
    assert_draws_the_cpus_plants(rig, shot);
    for (size_t i = 0; i < LENGTH(ids); ++i) {
        assert_true(sward_world_remove_exclusion(rig->world, ids[i], NULL));
    }
    assert_same_picture(after_one_update(rig, shot), first);
}

static void blades_on_a_patch_are_drawn_with_those_on_the_ground(void **state)
{
    test_rig *rig = *state;
    static const float positions[] = {-6, 0, -6, -6, 0, 6, 6, 4, 6, 6, 4, -6};
    sward_patch_desc roof = sward_default_patch_desc();
    roof.origin[1] = 3;
    roof.positions = positions;
    roof.vertex_count = 4;
    roof.indices = (uint32_t[]){0, 1, 2, 0, 2, 3};
    roof.index_count = 6;
    roof.density = 400;
    sward_patch_id patch = sward_world_add_patch(rig->world, rig->species[0], &roof, NULL);
    assert_draws_the_cpus_plants(rig, aerial_shot(-3, 8));

    sward_species_desc desc = rig_species(SWARD_LOOK_NATURAL);
    desc.on_ground = false;
    rig_set_species(rig, 0, desc);
    test_shot shot = aerial_shot(-3, 8);
    assert_draws_the_cpus_plants(rig, shot);
    test_picture culled = take_picture(rig, &shot);
    assert_between(brightness(culled), 0.005, 1);
    shot.quality.frustum_culling = false;
    assert_same_picture(culled, take_picture(rig, &shot));

    assert_true(sward_world_remove_patch(rig->world, patch, NULL));
    assert_int_equal(after_one_update(rig, shot).stats.grass_drawn, 0);
}

static void a_colour_map_tints_the_ground_that_it_covers(void **state)
{
    test_rig *rig = *state;
    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_MODELLED; ++look) {
        test_shot shot = default_shot();
        shot.light.haze_density = 0;
        aim(&shot, (double[]){1e6, 10, 0}, (double[]){1e6, 0, -1});
        sward_species_desc desc = rig_species(look);
        rig_set_species(rig, 0, desc);
        test_picture plain = take_picture(rig, &shot);

        desc.color_map = (sward_pixels){(uint8_t[]){255, 255, 255, 188, 188, 188}, 2, 1};
        desc.color_area = (sward_map_area){{1e6 - 1, 0}, {2, 2}};
        rig_set_species(rig, 0, desc);
        test_picture tinted = take_picture(rig, &shot);
        assert_near(brightness_in(tinted, 0, 0, 200, 270) / brightness_in(plain, 0, 0, 200, 270), 1,
                    0.001);
        assert_near(brightness_in(tinted, 280, 0, 200, 270) /
                        brightness_in(plain, 280, 0, 200, 270),
                    0.5, 0.06);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_gpu_keeps_to_holes_habitats_and_shapes_as_the_cpu_does),
        RIG_TEST(the_picture_does_not_depend_on_the_route),
        RIG_TEST(edits_show_after_one_update),
        RIG_TEST(grass_rises_with_an_edit_of_the_heights),
        RIG_TEST(ground_that_is_still_loading_shows_no_stale_grass),
        RIG_TEST(ten_thousand_shapes_each_clear_their_own_ground),
        RIG_TEST(blades_on_a_patch_are_drawn_with_those_on_the_ground),
        RIG_TEST(a_colour_map_tints_the_ground_that_it_covers),
    };
    return RUN_RIG_TESTS(tests);
}
