// Grass that nearer grass or the ground hides is not drawn, and nothing else is lost.
#include "marks.h"
#include "rig.h"

typedef struct comparison {
    double drawn;      // As a share of the plants without the horizon.
    double difference; // sRGB steps
} comparison;

static comparison compare(test_rig *rig, test_shot shot)
{
    const test_picture culled = take_picture(rig, &shot);
    shot.quality.occlusion = false;
    const test_picture whole = take_picture(rig, &shot);
    assert_true(whole.stats.grass_drawn > 100);
    return (comparison){(double)culled.stats.grass_drawn / (double)whole.stats.grass_drawn,
                        difference(culled, whole)};
}

static test_shot level_shot(double height)
{
    test_shot shot = default_shot();
    aim(&shot, (double[]){0, height, 0}, (double[]){20, 0.3, 0});
    shot.camera.width = 240;
    shot.camera.height = 135;
    shot.camera.vertical_fov = 0.145f; // Pixels as at 1080p.
    return shot;
}

static void grow_densely(const test_rig *rig, sward_look look)
{
    sward_species_desc desc = rig_species(look);
    desc.density = look == SWARD_LOOK_MODELLED ? 50 : 250;
    rig_set_species(rig, 0, desc);
}

// There is no terrain, so every gap that opens shows as black.
static void dense_grass_hides_what_is_behind_it(void **state)
{
    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_MODELLED; ++look) {
        grow_densely(*state, look);
        test_shot shot = level_shot(0.3);
        for (shot.tier = SWARD_TIER_RASTER; shot.tier <= SWARD_TIER_COMPUTE; ++shot.tier) {
            const comparison inside = compare(*state, shot);
            assert_between(inside.drawn, 0.01, 0.85);
            assert_between(inside.difference, 0, 4);
        }
    }
}

static void only_hidden_parts_are_cut_off_however_the_camera_rolls(void **state)
{
    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_MODELLED; look += 2) {
        grow_densely(*state, look);
        test_shot shot = level_shot(1.5);
        for (int turn = 0; turn < 4; ++turn) {
            shot.camera.roll = 1.05f * (float)turn;
            assert_between(compare(*state, shot).difference, 0, 4);
        }
    }
}

static void mown_or_flattened_grass_hides_nothing(void **state)
{
    test_rig *rig = *state;
    grow_densely(rig, SWARD_LOOK_NATURAL);
    const test_shot shot = level_shot(0.3);
    sward_body_desc roller = sward_default_body_desc(SWARD_BODY_BOX);
    roller.size[0] = roller.size[2] = 8;
    add_body(rig->world, roller, 0, 0);
    run_frames(rig->world, 30, 60);
    assert_between(compare(rig, shot).difference, 0, 5);

    cut(rig->world, circle_at(0, 0, 18), 0.02f);
    update(rig->world);
    assert_between(compare(rig, shot).difference, 0, 5);
}

// A ridge lies across the view, from 8 to 14 m ahead.
static float ridge(double x, double z)
{
    return (float)fmax(3.0 - fabs(x - 51.0), 0.0);
}

static float ridge_with_a_tunnel(double x, double z)
{
    return (x == 49.0 || x == 53.0) && fabs(z - 40.0) <= 1.0 ? NAN : ridge(x, z);
}

static void the_ground_hides_grass_unless_there_is_a_way_under_it(void **state)
{
    test_rig *rig = *state;
    const sward_map_area area = {{-40, -40}, {80, 80}};
    set_ground(rig->world, area, 81, ridge);
    test_shot shot = level_shot(1.0);
    shot.terrain = true;
    shot.quality.see_through = 0;
    const comparison behind = compare(rig, shot);
    assert_between(behind.drawn, 0.01, 0.7);
    assert_between(behind.difference, 0, 0.5);

    test_shot below = level_shot(-0.5);
    below.camera.target[1] = 1.0;
    assert_near(compare(rig, below).drawn, 1, 0);

    set_ground(rig->world, area, 81, ridge_with_a_tunnel);
    assert_between(compare(rig, shot).difference, 0, 0.5);
}

static void an_exact_view_keeps_all_that_the_ground_does_not_hide(void **state)
{
    grow_densely(*state, SWARD_LOOK_NATURAL);
    test_shot shot = level_shot(0.3);
    shot.quality.exact = true;
    assert_near(compare(*state, shot).drawn, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(dense_grass_hides_what_is_behind_it),
        RIG_TEST(only_hidden_parts_are_cut_off_however_the_camera_rolls),
        RIG_TEST(mown_or_flattened_grass_hides_nothing),
        RIG_TEST(the_ground_hides_grass_unless_there_is_a_way_under_it),
        RIG_TEST(an_exact_view_keeps_all_that_the_ground_does_not_hide),
    };
    return RUN_RIG_TESTS(tests);
}
