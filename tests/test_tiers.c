// The compute rasteriser against the triangle hardware, and both against the host's geometry.
#include "rig.h"

// As a share of the difference from the same grass at another time. Sampling the same quads leaves
// only rounding and where the light is evaluated, but a mask is tested at each sample by one tier
// and at each pixel by the other.
static const double allowed_difference[] = {
    [SWARD_LOOK_NATURAL] = 0.12, [SWARD_LOOK_STYLISED] = 0.4};

static void assert_tiers_agree(test_rig *rig, test_shot shot)
{
    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_STYLISED; ++look) {
        rig_set_species(rig, 0, rig_species(look));
        shot.tier = SWARD_TIER_RASTER;
        test_picture raster = take_picture(rig, &shot);
        shot.tier = SWARD_TIER_COMPUTE;
        test_picture triangles = take_picture(rig, &shot);

        assert_true(sward_world_set_time(rig->world, 4, NULL));
        double unrelated = difference(take_picture(rig, &shot), triangles);
        assert_true(sward_world_set_time(rig->world, 0, NULL));
        assert_between(brightness(triangles), 0.01, 1);
        assert_between(raster.stats.grass_as_triangles, 0, 0.25 * raster.stats.grass_drawn);
        assert_int_equal(raster.stats.grass_drawn, triangles.stats.grass_drawn);
        assert_between(difference(raster, triangles) / unrelated, 0, allowed_difference[look]);
        assert_near(brightness(raster) / brightness(triangles), 1, 0.04);
    }
}

static void tiers_agree_from_eye_height(void **state)
{
    assert_tiers_agree(*state, default_shot());
}

static void tiers_agree_from_above(void **state)
{
    test_shot shot = default_shot();
    aim(&shot, (double[]){1, 5, 1}, (double[]){1, 0, 1});
    assert_tiers_agree(*state, shot);
}

static void tiers_agree_with_a_rolled_camera(void **state)
{
    test_shot shot = default_shot();
    shot.camera.roll = 0.8f;
    assert_tiers_agree(*state, shot);
    shot.camera.roll = -1.5708f;
    assert_tiers_agree(*state, shot);
}

static void tiers_agree_inside_flattened_grass_through_a_wide_lens(void **state)
{
    test_shot shot = default_shot();
    aim(&shot, (double[]){1, 0.35, 1}, (double[]){3, 0.2, 0});
    shot.camera.vertical_fov = 1.8f;
    rig_set_wind(*state, 3);
    assert_tiers_agree(*state, shot);
}

static void tiers_agree_in_an_orthographic_view_cut_by_both_planes(void **state)
{
    test_shot shot = default_shot();
    shot.camera.orthographic_height = 3;
    shot.camera.near_plane = 4;
    shot.camera.far_plane = 9;
    assert_tiers_agree(*state, shot);
}

static void tiers_agree_on_terrain_with_forward_depth_and_two_species(void **state)
{
    test_rig *rig = *state;
    const sward_map_area area = {{-40, -40}, {80, 80}};
    set_ground(rig->world, area, 41, rolling_ground);
    sward_species_desc reeds = rig_species(SWARD_LOOK_NATURAL);
    reeds.density = 3;
    reeds.max_height = 1.4f;
    rig_set_species(rig, 1, reeds);

    test_shot shot = default_shot();
    shot.camera.position[1] = 2.5;
    shot.camera.reversed_depth = false;
    shot.camera.far_plane = 200;
    shot.terrain = true;
    assert_tiers_agree(rig, shot);
}

// A wall does to the picture exactly what a far plane in the same place does.
static void a_wall_hides_the_grass_behind_it_and_no_more(void **state)
{
    for (int kind = 0; kind < 8; ++kind) {
        test_shot shot = default_shot();
        shot.tier = kind & 1 ? SWARD_TIER_RASTER : SWARD_TIER_COMPUTE;
        shot.msaa = kind & 2;
        shot.camera.reversed_depth = kind & 4;
        test_picture open = take_picture(*state, &shot);
        shot.wall_distance = 4;
        test_picture walled = take_picture(*state, &shot);
        shot.wall_distance = 0;
        shot.camera.far_plane = 4;
        test_picture clipped = take_picture(*state, &shot);

        assert_between(brightness(walled) / brightness(open), 0.2, 0.7);
        assert_between(difference(walled, clipped), 0, 1.5);
    }
}

static void the_raster_tier_is_as_smooth_without_msaa(void **state)
{
    test_shot shot = default_shot();
    test_picture smooth = take_picture(*state, &shot);
    shot.msaa = false;
    assert_between(difference(take_picture(*state, &shot), smooth), 0, 2);
    shot.tier = SWARD_TIER_COMPUTE;
    assert_between(difference(take_picture(*state, &shot), smooth), 10, 100);
}

// With the host's depth the samples are merged in compute, and must come to the same colours.
static void lending_opaque_depth_changes_no_pixel_by_much(void **state)
{
    test_rig *rig = *state;
    set_ground(rig->world, (sward_map_area){{-40, -40}, {80, 80}}, 41, rolling_ground);
    for (int kind = 0; kind < 4; ++kind) {
        test_shot shot = default_shot();
        shot.camera.position[1] = 2.5;
        shot.camera.far_plane = 100;
        shot.msaa = kind & 1;
        shot.camera.reversed_depth = kind != 1;
        shot.terrain = kind < 2;
        shot.wall_distance = kind < 2 ? 0 : 6;
        const test_picture by_sample = take_picture(rig, &shot);
        shot.occluders = true;
        assert_between(difference(take_picture(rig, &shot), by_sample), 0, 1.5);
    }
}

static void the_ground_takes_over_from_the_plants_with_no_edge(void **state)
{
    const sward_ready_species kinds[] = {SWARD_READY_MEADOW, SWARD_READY_TALL_GRASS,
                                         SWARD_READY_WHEAT, SWARD_READY_STYLISED};
    test_shot shot = default_shot();
    shot.camera.width = 160;
    shot.camera.height = 90;
    shot.camera.vertical_fov = 0.3f; // Its pixels are as large as at 160 m in a whole picture.
    shot.terrain = true;
    aim(&shot, (double[]){0, 20, 0}, (double[]){30, 0, -40});
    for (size_t i = 0; i < LENGTH(kinds); ++i) {
        sward_species_desc desc = sward_ready_species_desc(kinds[i]);
        desc.radius = 100;
        rig_set_species(*state, 0, desc);
        const test_picture plants = take_picture(*state, &shot);
        desc.radius = 20;
        rig_set_species(*state, 0, desc);
        const test_picture turf = take_picture(*state, &shot);
        assert_true(plants.stats.grass_drawn > 1000 && turf.stats.grass_drawn == 0);
        assert_near(brightness(turf) / brightness(plants), 1, 0.06);
    }
}

// Stubble 1 cm high is all but whole from above the terrain and all but gone from below. This
// catches sunken roots only; the placement tests hold roots to the triangles both ways.
static void roots_meet_the_drawn_terrain(void **state)
{
    test_rig *rig = *state;
    const sward_map_area area = {{-12.3, -11.1}, {25, 23}};
    set_ground(rig->world, area, 6, rolling_ground);
    sward_species_desc stubble = rig_species(SWARD_LOOK_NATURAL);
    stubble.min_height = stubble.max_height = 0.01f;
    stubble.width = 0.004f;
    stubble.density = 2000;
    rig_set_species(rig, 0, stubble);

    test_shot shot = default_shot();
    shot.camera.vertical_fov = 0.5f;
    shot.quality.thinning_width = 0;
    light_flat(&shot);
    for (int below = 0; below < 2; ++below) {
        aim(&shot, (double[]){3, below ? -3.5 : 3.5, 3}, (double[]){0, 0, 0});
        shot.terrain = NULL;
        test_picture alone = take_picture(rig, &shot);
        shot.terrain = true;
        test_picture with_terrain = take_picture(rig, &shot);

        // The blades are white and the ground has next to no blue.
        double shown = 0;
        double all = 0;
        for (size_t blue = 2; blue < (size_t)alone.width * alone.height * 3; blue += 3) {
            all += alone.rgb[blue] > 130;
            shown += alone.rgb[blue] > 130 && with_terrain.rgb[blue] > 130;
        }
        assert_between(all, 2000, 1e6);
        assert_near(shown / all, below ? 0 : 1, 0.04);
    }
}

static void a_users_mask_and_gradient_shape_and_colour_the_blades(void **state)
{
    test_rig *rig = *state;
    sward_species_desc desc = rig_species(SWARD_LOOK_STYLISED);
    desc.density = 0.5f;
    desc.width = 0.1f;
    desc.gloss = 0;
    desc.gradient = (sward_pixels){(uint8_t[]){0, 255, 0}, 1, 1};
    for (int kind = 0; kind < 4; ++kind) {
        test_shot shot = default_shot();
        shot.tier = kind & 1 ? SWARD_TIER_RASTER : SWARD_TIER_COMPUTE;
        shot.msaa = kind & 2;
        shot.light.haze_density = 0;
        shot.camera.far_plane = 12;
        light_flat(&shot);

        desc.mask = (sward_pixels){(uint8_t[]){255}, 1, 1};
        rig_set_species(rig, 0, desc);
        test_picture whole = take_picture(rig, &shot);
        desc.mask = (sward_pixels){(uint8_t[]){255, 0, 255, 0}, 4, 1};
        rig_set_species(rig, 0, desc);
        assert_near(brightness(take_picture(rig, &shot)) / brightness(whole), 0.52, 0.05);
        for (size_t red = 0; red < (size_t)whole.width * whole.height * 3; red += 3) {
            assert_true(whole.rgb[red] == 0 && whole.rgb[red + 2] == 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(tiers_agree_from_eye_height),
        RIG_TEST(tiers_agree_from_above),
        RIG_TEST(tiers_agree_with_a_rolled_camera),
        RIG_TEST(tiers_agree_inside_flattened_grass_through_a_wide_lens),
        RIG_TEST(tiers_agree_in_an_orthographic_view_cut_by_both_planes),
        RIG_TEST(tiers_agree_on_terrain_with_forward_depth_and_two_species),
        RIG_TEST(a_wall_hides_the_grass_behind_it_and_no_more),
        RIG_TEST(the_raster_tier_is_as_smooth_without_msaa),
        RIG_TEST(lending_opaque_depth_changes_no_pixel_by_much),
        RIG_TEST(the_ground_takes_over_from_the_plants_with_no_edge),
        RIG_TEST(roots_meet_the_drawn_terrain),
        RIG_TEST(a_users_mask_and_gradient_shape_and_colour_the_blades),
    };
    return RUN_RIG_TESTS(tests);
}
