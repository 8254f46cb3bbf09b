// Culling must never show, and views must not affect each other.
#include "rig.h"

static void assert_culling_is_invisible(test_rig *rig, test_shot shot)
{
    for (shot.tier = SWARD_TIER_RASTER; shot.tier <= SWARD_TIER_COMPUTE; ++shot.tier) {
        shot.quality.frustum_culling = true;
        test_picture culled = take_picture(rig, &shot);
        shot.quality.frustum_culling = false;
        test_picture all = take_picture(rig, &shot);
        assert_between(brightness(all), 0.005, 1);
        assert_between(culled.stats.grass_drawn, 1, 0.6 * all.stats.grass_drawn);
        assert_same_picture(culled, all);
    }
}

static void culling_is_invisible_in_a_storm_with_widened_blades(void **state)
{
    test_rig *rig = *state;
    sward_species_desc tall = rig_species(SWARD_LOOK_STYLISED);
    tall.density = 8;
    tall.max_height = 2.5f;
    rig_set_species(rig, 1, tall);
    rig_set_wind(rig, 100);

    test_shot shot = default_shot();
    shot.quality.thinning_width = 8;
    for (int step = 0; step < 24; ++step) {
        // From the air the raster tier has no triangles, and so has to match exactly.
        bool aerial = step % 2;
        aim(&shot, (double[]){1, aerial ? 8 : 2.2, 1},
            (double[]){1 + cos(step * 0.27), aerial ? 7 : 1.9, 1 + sin(step * 0.27)});
        assert_true(!aerial || take_picture(rig, &shot).stats.grass_as_triangles == 0);
        assert_culling_is_invisible(rig, shot);
    }
}

static void culling_is_invisible_in_every_projection(void **state)
{
    for (int kind = 0; kind < 6; ++kind) {
        test_shot shot = default_shot();
        shot.camera.reversed_depth = kind & 1;
        shot.camera.far_plane = kind < 2 ? INFINITY : 12;
        shot.camera.orthographic_height = kind < 4 ? 0 : 4;
        assert_culling_is_invisible(*state, shot);
    }
}

static float spike(double x, double z)
{
    return fabs(x - 22) < 0.6 && fabs(z - 22) < 0.6 ? 50 : 0;
}

// The patch is smaller than a cell and lies in its middle, where the corners say nothing of it.
static void grass_follows_ground_that_is_raised(void **state)
{
    test_rig *rig = *state;
    test_shot shot = default_shot();
    aim(&shot, (double[]){0, 50.3, 2}, (double[]){2, 50.3, 2});
    assert_int_equal(take_picture(rig, &shot).stats.grass_drawn, 0);

    set_ground(rig->world, (sward_map_area){{-20, -20}, {40, 40}}, 161, spike);
    assert_between(take_picture(rig, &shot).stats.grass_drawn, 60, 200);
    shot.camera.vertical_fov = 0.2f;
    shot.camera.target[2] += 0.5;
    assert_culling_is_invisible(rig, shot);
}

static void nothing_grows_past_the_radius(void **state)
{
    test_rig *rig = *state;
    test_shot shot = default_shot();
    shot.quality.thinning_width = 0;
    shot.quality.frustum_culling = shot.quality.occlusion = false;
    double disc = 3.14159 * (30 * 30 - 1.7 * 1.7) * 60;
    assert_near(take_picture(rig, &shot).stats.grass_drawn, disc, 0.002 * disc);
}

static void views_that_share_a_lod_eye_draw_the_same_plants(void **state)
{
    test_shot shot = default_shot();
    shot.quality.frustum_culling = shot.quality.occlusion = false;
    sward_lod_eye eye = view_of(&shot.camera).lod;
    uint64_t first = take_picture(*state, &shot).stats.grass_drawn;

    shot.lod = &eye;
    shot.camera.target[0] = -9;
    assert_int_equal(take_picture(*state, &shot).stats.grass_drawn, first);
    shot.camera.position[0] += 0.064;
    assert_int_equal(take_picture(*state, &shot).stats.grass_drawn, first);
    shot.camera.position[1] = 5000;
    assert_int_equal(take_picture(*state, &shot).stats.grass_drawn, first);
}

// One canvas takes both views in turn, within one frame.
static void split_screen_halves_match_their_views_alone(void **state)
{
    test_rig *rig = *state;
    test_shot shots[] = {default_shot(), default_shot()};
    aim(&shots[1], (double[]){2000, 3, 0}, (double[]){2005, 0, 1});
    uint32_t height = shots[0].camera.height;
    sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_4_BIT, true);
    host_target target =
        host_target_create(&rig->host, formats, (VkExtent2D){shots[0].camera.width, 2 * height});
    host_grass grass = host_grass_create(&rig->host, rig->world, SWARD_TIER_RASTER, formats);

    sward_observer_id second = add_observer(rig->world, 2000, 0);
    go_to(rig->world, rig->observer, 1, 1);
    VkCommandBuffer buffer = host_begin(&rig->host);
    sward_commands *commands = sward_vulkan_commands(buffer);
    assert_true(sward_renderer_begin_frame(grass.renderer, commands, NULL));
    for (uint32_t half = 0; half < 2; ++half) {
        sward_view view = view_of(&shots[half].camera);
        view.y = half * height;
        assert_true(sward_canvas_prepare(grass.canvas, commands, &view, &shots[half].light, NULL));
        host_target_begin(&rig->host, &target,
                          half ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR);
        host_grass_draw(&rig->host, &grass);
        vkCmdEndRendering(buffer);
        host_image_transition(&rig->host, target.colors, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        host_image_transition(&rig->host, &target.depth,
                              VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                              VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    }
    host_submit(&rig->host);

    assert_true(sward_world_remove_observer(rig->world, second, NULL));
    test_picture part = read_picture(&rig->host, &target);
    part.height = height;
    assert_same_picture(part, take_picture(rig, &shots[0]));
    part.rgb += (size_t)part.width * height * 3;
    assert_same_picture(part, take_picture(rig, &shots[1]));
    host_grass_destroy(&grass);
    host_target_destroy(&rig->host, &target);
}

static void frozen_culling_shows_another_views_plants(void **state)
{
    for (sward_tier tier = SWARD_TIER_RASTER; tier <= SWARD_TIER_PORTABLE; tier += 2) {
        test_shot shot = default_shot();
        shot.tier = tier;
        shot.quality.occlusion = false;
        const uint64_t seen = take_picture(*state, &shot).stats.grass_drawn;
        shot.debug = (sward_debug){.is_frozen = true, .frozen = view_of(&shot.camera)};
        aim(&shot, (double[]){1, 1.7, 1}, (double[]){-1, 0.7, 6});
        const test_picture behind = take_picture(*state, &shot);
        assert_int_equal(behind.stats.grass_drawn, seen);
        assert_between(brightness_in(behind, 0, 0, 480, 135), 0, 1e-6);
    }
}

static void lod_colours_run_from_red_to_blue(void **state)
{
    test_shot shot = default_shot();
    shot.debug.lod_colors = true;
    shot.light.haze_density = 0;
    const test_picture picture = take_picture(*state, &shot);
    double reds_over_blues[2] = {0};
    for (size_t i = 0; i < (size_t)picture.width * picture.height; ++i) {
        const size_t row = i / picture.width;
        reds_over_blues[row > 110] +=
            row > 110 && row < 240 ? 0 : picture.rgb[3 * i] - picture.rgb[3 * i + 2];
    }
    assert_true(reds_over_blues[0] < 0 && reds_over_blues[1] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(culling_is_invisible_in_a_storm_with_widened_blades),
        RIG_TEST(culling_is_invisible_in_every_projection),
        RIG_TEST(grass_follows_ground_that_is_raised),
        RIG_TEST(nothing_grows_past_the_radius),
        RIG_TEST(views_that_share_a_lod_eye_draw_the_same_plants),
        RIG_TEST(split_screen_halves_match_their_views_alone),
        RIG_TEST(frozen_culling_shows_another_views_plants),
        RIG_TEST(lod_colours_run_from_red_to_blue),
    };
    return RUN_RIG_TESTS(tests);
}
