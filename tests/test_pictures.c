// One suite of pictures for every back end and tier, against Vulkan's compute tier.
#include "marks.h"
#include "subject.h"
#include "woods.h"

// In sRGB steps of 255, root mean square. docs/library.md states them.
typedef struct allowance {
    double triangles, raster;
} allowance;

static const allowance solid = {3.5, 4};
static const allowance cut_out = {3.5, 10};

static test_picture assert_agrees(test_rig *rig, test_shot shot, allowance allowed)
{
    const test_picture own = take_picture(rig, &shot);
    assert_true(own.stats.tier == shot.tier || shot.tier == SWARD_TIER_BEST);
    shot.opengl = false;
    shot.tier = SWARD_TIER_COMPUTE;
    const test_picture standard = take_picture(rig, &shot);
    print_message("differs by %.2f\n", difference(own, standard));
    assert_between(brightness(standard), 0.005, 1);
    assert_between(difference(own, standard), 0,
                   own.stats.tier == SWARD_TIER_RASTER ? allowed.raster : allowed.triangles);
    assert_near(brightness(own) / brightness(standard), 1, 0.05);
    assert_between(own.stats.grass_drawn, standard.stats.grass_drawn,
                   6.0 * standard.stats.grass_drawn);
    return own;
}

static void blades_on_masked_hills_with_a_road(void **state)
{
    test_rig *rig = *state;
    const sward_map_area area = {{-40, -40}, {80, 80}};
    set_ground(rig->world, area, 41, rolling_ground);
    set_density(rig->world, rig->species[0], area, 2, (uint16_t[]){0, 65535, 20000, 65535});
    const sward_exclusion_id road = sward_world_add_exclusion(
        rig->world, &(sward_shape){SWARD_SHAPE_BOX, .size = {2, 40}, .yaw = -0.3f}, NULL);
    test_shot shot = subject_shot();
    shot.camera.position[1] = 2.5;
    shot.terrain = true;
    assert_agrees(rig, shot, solid);
    assert_true(sward_world_remove_exclusion(rig->world, road, NULL));
}

static void stylised_blades_beside_tufts(void **state)
{
    rig_set_species(*state, 0, rig_species(SWARD_LOOK_STYLISED));
    assert_agrees(*state, subject_shot(), cut_out);
    sward_species_desc tufts = rig_species(SWARD_LOOK_MODELLED);
    tufts.density = 10;
    rig_set_species(*state, 0, tufts);
    assert_agrees(*state, subject_shot(), solid);
    rig_set_species(*state, 1, rig_species(SWARD_LOOK_STYLISED));
    assert_agrees(*state, subject_shot(), cut_out);
}

static void blades_on_a_patch(void **state)
{
    test_rig *rig = *state;
    sward_species_desc desc = rig_species(SWARD_LOOK_NATURAL);
    desc.on_ground = false;
    rig_set_species(rig, 1, desc);
    rig_set_species(rig, 0, desc);
    sward_patch_desc roof = sward_default_patch_desc();
    roof.positions = (float[]){-4, 0.5f, -9, -4, 0, 0, 9, 1, -4};
    roof.vertex_count = roof.index_count = 3;
    roof.indices = (uint32_t[]){0, 1, 2};
    const sward_patch_id patch = sward_world_add_patch(rig->world, rig->species[0], &roof, NULL);
    assert_agrees(rig, subject_shot(), solid);
    assert_true(sward_world_remove_patch(rig->world, patch, NULL));
}

static void trails_cuts_and_fire_as_they_happen(void **state)
{
    test_rig *rig = *state;
    test_shot shot = subject_shot();
    aim(&shot, (double[]){0, 6, 5}, (double[]){0, 0, 0});
    test_picture last = assert_agrees(rig, shot, solid);
    const sward_body_id body = add_body(rig->world, sward_default_body_desc(SWARD_BODY_BOX), -4, 1);
    for (int step = 0; step < 3; ++step) {
        if (step == 0) {
            step_body(rig->world, body, (sward_body_pose){.position = {4, 0.5, 1}}, 0.01);
        } else if (step == 1) {
            cut(rig->world, circle_at(-2, -2, 2), 0.1f);
        } else {
            ignite(rig->world, circle_at(3, -2, 1.5f));
            run_frames(rig->world, 15, 10);
        }
        const test_picture next = assert_agrees(rig, shot, solid);
        assert_between(difference(next, last), 5, 255);
        last = next;
    }
    assert_true(sward_world_remove_body(rig->world, body, NULL));
}

static void a_forest_from_meshes_to_impostors_as_trees_are_felled(void **state)
{
    test_rig *rig = *state;
    test_shot shot = subject_shot();
    shot.occluders = shot.terrain = true;
    aim(&shot, (double[]){0, 14, 0}, (double[]){20, 10, -50});
    scatter_trees(rig, 0.004f, 400);
    const test_picture whole = assert_agrees(rig, shot, cut_out);
    assert_true(whole.stats.trees_by_lod[0] + whole.stats.trees_by_lod[1] > 0 &&
                whole.stats.trees_drawn > 100);

    test_shot single = shot;
    single.msaa = shot.tier == SWARD_TIER_RASTER;
    assert_agrees(rig, single, cut_out);

    const tree_list near = find_trees(rig->world, subject_trees, -20, -80, 80);
    for (size_t i = 0; i < near.count; ++i) {
        assert_true(sward_world_fell(rig->world, near.trees[i].id, NULL));
    }
    free(near.trees);
    assert_between(difference(assert_agrees(rig, shot, cut_out), whole), 15, 255);
}

static void an_orthographic_view_and_one_far_from_the_origin(void **state)
{
    test_shot shot = subject_shot();
    shot.camera.orthographic_height = 3;
    shot.camera.far_plane = 20;
    assert_agrees(*state, shot, solid);
    shot = subject_shot();
    aim(&shot, (double[]){1e7, 1.7, -1e7}, (double[]){1e7 + 2, 0.7, -1e7 - 5});
    assert_agrees(*state, shot, solid);
}

// The raster tier has four samples on any target, so there the two differ by design.
static void forward_depth_with_a_wall_and_one_sample(void **state)
{
    test_shot shot = subject_shot();
    shot.camera.reversed_depth = false;
    shot.camera.far_plane = 100;
    shot.msaa = shot.tier == SWARD_TIER_RASTER;
    const test_picture open = take_picture(*state, &shot);
    shot.wall_distance = 4;
    assert_between(brightness(assert_agrees(*state, shot, solid)) / brightness(open), 0.2, 0.7);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        SUBJECT_TEST(blades_on_masked_hills_with_a_road),
        SUBJECT_TEST(stylised_blades_beside_tufts),
        SUBJECT_TEST(blades_on_a_patch),
        SUBJECT_TEST(trails_cuts_and_fire_as_they_happen),
        SUBJECT_TEST(a_forest_from_meshes_to_impostors_as_trees_are_felled),
        SUBJECT_TEST(an_orthographic_view_and_one_far_from_the_origin),
        SUBJECT_TEST(forward_depth_with_a_wall_and_one_sample),
    };
    choose_subject(count, arguments);
    return RUN_SUBJECT_TESTS(tests);
}
