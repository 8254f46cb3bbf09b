// Trees on the GPU.
#include "rig.h"
#include "woods.h"

// The built-in broadleaf, and a model that each test chooses.
static const sward_species_id broadleaf = {3};
static const sward_species_id other = {4};

static void set_trees(const test_rig *rig, sward_species_id species, sward_species_desc desc)
{
    sward_error error;
    assert_done(sward_world_change_species(rig->world, species, &desc, &error), &error);
}

static void set_broadleaves(const test_rig *rig, float density, float radius, float detail)
{
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_TREE);
    desc.density = density;
    desc.radius = radius;
    desc.tree.detail = detail;
    desc.tree.same_model_as = broadleaf.number;
    set_trees(rig, broadleaf, desc);
}

static int create(void **state)
{
    rig_create(state);
    const test_rig *rig = *state;
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_TREE);
    sward_world_add_species(rig->world, &desc, NULL);
    add_posts(rig->world, 0, 3);
    return 0;
}

static int reset(void **state)
{
    const test_rig *rig = *state;
    sward_species_desc none = rig_species(SWARD_LOOK_NATURAL);
    none.density = 0;
    set_broadleaves(rig, 0, 400, 1);
    rig_reset(state);
    rig_set_species(rig, 0, none);
    return 0;
}

static void fell(const test_rig *rig, sward_tree_id id)
{
    assert_true(sward_world_fell(rig->world, id, NULL));
}

static void fell_all(const test_rig *rig, const sward_tree_id *ids, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        fell(rig, ids[i]);
    }
}

static test_shot level_shot(double x, double y, double z, double bearing)
{
    test_shot shot = default_shot();
    shot.camera.width = 320;
    shot.camera.height = 180;
    aim(&shot, (double[]){x, y, z}, (double[]){x + sin(bearing), y, z - cos(bearing)});
    return shot;
}

static test_picture take_unculled(test_rig *rig, test_shot shot)
{
    shot.quality.frustum_culling = shot.quality.occlusion = false;
    return take_picture(rig, &shot);
}

static void occlusion_hides_most_trees_and_changes_no_pixel(void **state)
{
    test_rig *rig = *state;

    // At the usual detail, a picture this small has impostors too near for the rasteriser.
    set_broadleaves(rig, 0.06f, 400, 2);
    set_ground(rig->world, (sward_map_area){{-500, -500}, {1000, 1000}}, 251, rolling_ground);

    // Each is the first frame from its place, so a hole could not hide behind an earlier one.
    const double places[][3] = {{0, 0, 0}, {-90, 2, 70}, {40, 4, -60}};
    for (size_t i = 0; i < LENGTH(places); ++i) {
        test_shot shot =
            level_shot(places[i][0], rolling_ground(places[i][0] + 500, places[i][2] + 500) + 2,
                       places[i][2], places[i][1]);
        shot.terrain = shot.occluders = true;
        shot.msaa = i != 1;
        shot.camera.reversed_depth = i != 2;
        test_picture culled = take_picture(rig, &shot);
        shot.quality.occlusion = false;
        test_picture whole = take_picture(rig, &shot);
        assert_between(difference(culled, whole), 0, 0);
        assert_between(culled.stats.trees_drawn, 50, 0.4 * whole.stats.trees_drawn);
    }
}

static void the_hosts_depth_hides_trees_in_both_tiers(void **state)
{
    test_rig *rig = *state;
    set_broadleaves(rig, 0.01f, 300, 1);
    for (int kind = 0; kind < 4; ++kind) {
        test_shot shot = level_shot(0, 30, 0, 0);
        shot.tier = kind & 1 ? SWARD_TIER_COMPUTE : SWARD_TIER_RASTER;
        shot.camera.reversed_depth = shot.msaa = kind < 2;
        shot.wall_distance = 100;
        shot.occluders = true;
        shot.quality.occlusion = false;
        test_picture whole = take_picture(rig, &shot);
        shot.quality.occlusion = true;
        test_picture culled = take_picture(rig, &shot);
        assert_between(difference(culled, whole), 0, kind & 1 ? 0.6 : 0);
        assert_between(culled.stats.trees_drawn, 10, 0.25 * whole.stats.trees_drawn);
    }
}

static void the_tiers_agree_near_far_and_from_inside_a_crown(void **state)
{
    test_rig *rig = *state;
    set_broadleaves(rig, 0.01f, 400, 1);
    sward_tree_id near = plant_one(rig->world, broadleaf, tree_at(0.5, -0.6));
    const double heights[] = {1.7, 8, 60};
    for (size_t i = 0; i < LENGTH(heights); ++i) {
        test_shot shot = level_shot(0, heights[i], 0, 0);
        shot.camera.roll = (float)i * 0.4f;
        test_picture raster = take_picture(rig, &shot);
        shot.tier = SWARD_TIER_COMPUTE;
        test_picture triangles = take_picture(rig, &shot);
        assert_int_equal(triangles.stats.trees_as_triangles, triangles.stats.trees_drawn);
        assert_near(brightness(raster) / brightness(triangles), 1, 0.05);
        assert_between(difference(raster, triangles), 0, 9);
    }
    fell(rig, near);
}

// One whose root is far to the side of it.
static sward_species_desc leaning_posts(void)
{
    static sward_vertex corners[8];
    static sward_mesh mesh;
    sward_species_desc desc = post_species(0);
    mesh = *desc.tree.lods->meshes;
    for (size_t i = 0; i < 8; ++i) {
        corners[i] = mesh.vertices[i];
        corners[i].position[0] += 4;
    }
    mesh.vertices = corners;
    desc.tree.lods->meshes = &mesh;
    desc.stiffness = 0.1f;
    desc.radius = 400;
    return desc;
}

static void bounds_hold_any_scale_in_a_storm(void **state)
{
    test_rig *rig = *state;
    rig_set_wind(rig, 100);
    set_trees(rig, other, leaning_posts());
    const float scales[][3] = {{0.1f, 0.1f, 0.1f}, {10, 10, 10}, {1, 8, 1}, {-1, 1, 1}, {2, 1, -3}};
    sward_tree_id ids[2 * LENGTH(scales)];
    for (size_t i = 0; i < LENGTH(ids); ++i) {
        const float *scale = scales[i / 2];
        const double range = 3 + 12 * scale[1];
        sward_tree tree = tree_at(range * sin(0.6 * (double)i), -range * cos(0.6 * (double)i));
        memcpy(tree.scale, scale, sizeof tree.scale);
        tree.yaw = (float)i;
        tree.up[0] = i % 3 == 2 ? 0.7f : 0;
        ids[i] = plant_one(rig->world, i % 2 ? other : broadleaf, tree);
    }
    size_t culled_any = 0;
    for (int step = 0; step < 48; ++step) {
        test_shot shot = level_shot(0, 0.6, 0, step * 0.131);
        shot.camera.width = 160;
        shot.camera.height = 90;
        shot.camera.vertical_fov = 0.5f;
        shot.camera.target[1] += step % 3 * 0.45; // Up, to where only crowns are in view.
        light_flat(&shot);
        assert_true(sward_world_set_time(rig->world, step * 0.37, NULL));
        test_picture culled = take_picture(rig, &shot);
        test_picture whole = take_unculled(rig, shot);
        assert_between(difference(culled, whole), 0, 0);
        culled_any += culled.stats.trees_drawn < whole.stats.trees_drawn && brightness(whole) > 0;
    }
    assert_true(culled_any > 24);
    fell_all(rig, ids, LENGTH(ids));
}

static void trees_sway_and_their_roots_stay(void **state)
{
    test_rig *rig = *state;
    set_trees(rig, other, post_species(0));
    sward_tree_id id = plant_one(rig->world, other, tree_at(0, -10));
    test_shot shot = level_shot(0, 5, 0, 0);
    light_flat(&shot);
    rig_set_wind(rig, 0);
    test_picture calm = take_picture(rig, &shot);
    rig_set_wind(rig, 3);
    test_picture blown = take_picture(rig, &shot);
    assert_near(brightness_in(blown, 160, 160, 20, 5), brightness_in(calm, 160, 160, 20, 5), 0.01);
    assert_between(brightness_in(blown, 160, 15, 20, 5) - brightness_in(calm, 160, 15, 20, 5), 0.05,
                   0.3);
    fell(rig, id);
}

static void edits_show_in_the_next_frame_without_an_update(void **state)
{
    test_rig *rig = *state;
    set_trees(rig, other, post_species(0));
    test_shot shot = level_shot(0, 5, 0, 0);
    light_flat(&shot);
    take_picture(rig, &shot);
    shot.as_it_stands = true;
    sward_tree_id id = plant_one(rig->world, other, tree_at(-5, -20));
    test_picture left = take_picture(rig, &shot);
    assert_true(sward_world_move_tree(rig->world, id, (sward_tree[]){tree_at(5, -20)}, NULL));
    test_picture right = take_picture(rig, &shot);
    fell(rig, id);
    assert_true(brightness_in(left, 0, 0, 160, 180) > 0.02 &&
                brightness_in(left, 160, 0, 160, 180) == 0);
    assert_true(brightness_in(right, 0, 0, 160, 180) == 0 &&
                brightness_in(right, 160, 0, 160, 180) > 0.02);
    assert_true(brightness(take_picture(rig, &shot)) == 0);
}

// From afar, through a lens that keeps the tree the same size as its LOD eye backs away.
static test_picture take_lod(test_rig *rig, sward_tier tier, double range, bool flat)
{
    test_shot shot = level_shot(0, 6.5, 300, 0);
    shot.camera.width = shot.camera.height = 96;
    shot.camera.vertical_fov = 0.05f;
    shot.tier = tier;
    shot.light.haze_density = 0;
    shot.lod = &(sward_lod_eye){{0, 6.5, range}, 0.001f, 0};
    if (flat) {
        light_flat(&shot);
    }
    return take_picture(rig, &shot);
}

static void generated_lods_keep_the_crowns_fullness_and_light(void **state)
{
    test_rig *rig = *state;
    sward_tree_model model;
    assert_true(sward_world_tree_model(rig->world, broadleaf, &model, NULL));
    assert_true(model.lods[1].index_count < 0.6 * model.lods[0].index_count &&
                model.lods[2].index_count < 0.25 * model.lods[0].index_count);
    sward_tree_id id = plant_one(rig->world, broadleaf, tree_at(0, 0));
    const double ranges[] = {20, 70, 170, 350};
    for (int flat = 0; flat < 2; ++flat) {
        double finest = brightness(take_lod(rig, SWARD_TIER_RASTER, ranges[0], flat));
        for (size_t lod = 1; lod < LENGTH(ranges); ++lod) {
            test_picture picture = take_lod(rig, SWARD_TIER_RASTER, ranges[lod], flat);
            assert_int_equal(picture.stats.trees_by_lod[lod], 1);
            assert_near(brightness(picture) / finest, 1, flat ? 0.07 : 0.15);
        }
    }
    fell(rig, id);
}

static void lods_fade_into_each_other_with_no_gap(void **state)
{
    test_rig *rig = *state;
    sward_tree_model model;
    assert_true(sward_world_tree_model(rig->world, broadleaf, &model, NULL));
    float before = 0;
    for (int centimetres = 100; centimetres < 40000; ++centimetres) {
        float level = sward_tree_lod(model.params, 13e5f / (float)centimetres, false);
        assert_between(level - before, 0, 0.004);
        before = level;
    }
    assert_true(before == 3);

    // A post's LODs have the same outline, so any gap between their shares would dim it.
    sward_species_desc posts = post_species(0);
    posts.radius = 1000;
    set_trees(rig, other, posts);
    rig_set_wind(rig, 0);
    sward_tree_id id = plant_one(rig->world, other, tree_at(0, 0));
    for (sward_tier tier = SWARD_TIER_RASTER; tier <= SWARD_TIER_COMPUTE; ++tier) {
        double whole = brightness(take_lod(rig, tier, 10, true));
        for (int step = 0; step < 30; ++step) {
            double range = (const double[]){25.5, 63, 156}[step / 10] * (1 + step % 10 * 0.014);
            assert_near(brightness(take_lod(rig, tier, range, true)) / whole, 1,
                        step < 20 ? 0.002 : 0.06);
        }
    }
    fell(rig, id);
}

static void assert_same_lods(sward_stats a, sward_stats b)
{
    assert_true(a.trees_drawn > 0);
    assert_memory_equal(a.trees_by_lod, b.trees_by_lod, sizeof a.trees_by_lod);
}

static void lods_follow_the_lod_eye_alone(void **state)
{
    test_rig *rig = *state;
    set_broadleaves(rig, 0.002f, 150, 1);
    test_shot shot = level_shot(0, 2, 0, 0);
    const sward_lod_eye eye = view_of(&shot.camera).lod;
    const sward_stats ahead = take_unculled(rig, shot).stats;
    assert_same_lods(take_unculled(rig, level_shot(0, 2, 0, 2.5)).stats, ahead);

    shot = level_shot(0.064, 2, 0, 0.1);
    shot.lod = &eye;
    assert_same_lods(take_unculled(rig, shot).stats, ahead);

    // A map's LODs follow its zoom, and not its height.
    sward_stats maps[3];
    for (size_t i = 0; i < LENGTH(maps); ++i) {
        shot = default_shot();
        aim(&shot, (double[]){0, i == 1 ? 1000 : 30, 0}, (double[]){0, 0, 0});
        shot.camera.orthographic_height = i == 2 ? 30 : 300;
        shot.camera.far_plane = 2000;
        maps[i] = take_unculled(rig, shot).stats;
    }
    assert_same_lods(maps[1], maps[0]);
    assert_true(maps[0].trees_by_lod[3] == maps[0].trees_drawn && maps[2].trees_by_lod[3] == 0);
}

static void a_tree_behind_the_camera_casts_a_cheaper_shadow_from_any_distance(void **state)
{
    test_rig *rig = *state;
    sward_tree tree = tree_at(0, 10);
    tree.scale[0] = tree.scale[1] = tree.scale[2] = 1.5f;
    sward_tree_id id = plant_one(rig->world, broadleaf, tree);
    test_shot camera = default_shot();
    aim(&camera, (double[]){0, 2, 0}, (double[]){0, 2, -1});
    const sward_lod_eye eye = view_of(&camera.camera).lod;
    const test_picture first = take_picture(rig, &camera);
    assert_true(brightness(first) == 0 && take_unculled(rig, camera).stats.trees_by_lod[0] == 1);

    double shadows[2];
    for (size_t i = 0; i < 2; ++i) {
        const double away = i ? 5000 : 50;
        test_shot sun = default_shot();
        aim(&sun, (double[]){0, 0.2 * away, away}, (double[]){0, 0, 0});
        sun.camera.orthographic_height = 50;
        sun.camera.far_plane = 6000;
        sun.lod = &eye;
        sun.for_shadows = true;
        light_flat(&sun);
        test_picture picture = take_picture(rig, &sun);
        assert_int_equal(picture.stats.trees_by_lod[1], 1);
        shadows[i] = brightness(picture);
    }
    assert_true(shadows[0] > 0.02);
    assert_near(shadows[1] / shadows[0], 1, 0.01);
    assert_same_picture(take_picture(rig, &camera), first);
    fell(rig, id);
}

static void an_artists_lods_draw_with_all_their_parts(void **state)
{
    test_rig *rig = *state;
    static sward_vertex corners[3][2][8];
    static sward_mesh parts[3][2];
    sward_species_desc desc = post_species(0);
    const sward_mesh post = *desc.tree.lods->meshes;
    for (size_t i = 0; i < 6; ++i) {
        const size_t lod = i / 2;
        for (size_t corner = 0; corner < 8; ++corner) {
            sward_vertex *vertex =
                memcpy(&corners[lod][i % 2][corner], &post.vertices[corner], sizeof *vertex);
            vertex->position[0] = vertex->position[0] * (float)(1 + lod) + (i % 2 ? 3.0f : -3.0f);
        }
        parts[lod][i % 2] = post;
        parts[lod][i % 2].vertices = corners[lod][i % 2];
        desc.tree.lods[lod] = (sward_model){parts[lod], 2};
    }
    desc.radius = 1000;
    set_trees(rig, other, desc);
    rig_set_wind(rig, 0);
    sward_tree_id id = plant_one(rig->world, other, tree_at(0, 0));
    const double ranges[] = {10, 50, 130, 400};
    for (size_t lod = 0; lod < LENGTH(ranges); ++lod) {
        test_picture picture = take_lod(rig, SWARD_TIER_RASTER, ranges[lod], true);
        const double square_metres = (double)(1 + lod % 3) * 10;
        assert_near(brightness_in(picture, 0, 0, 48, 96) * 112.5 / square_metres, 1, 0.1);
        assert_near(brightness_in(picture, 48, 0, 48, 96) * 112.5 / square_metres, 1, 0.1);
    }
    fell(rig, id);
}

static void a_full_view_drops_its_farthest_trees_and_says_so(void **state)
{
    test_rig *rig = *state;
    set_broadleaves(rig, 0.06f, 1500, 1);
    test_shot shot = level_shot(0, 150, 0, 0);
    test_picture whole = take_picture(rig, &shot);
    shot.quality.max_trees = 65536;
    test_picture capped = take_picture(rig, &shot);
    assert_true(isinf(whole.stats.tree_reach));
    assert_between(capped.stats.tree_reach, 600, 1200);
    assert_between(capped.stats.trees_drawn, 20000, 65536);
    assert_true(brightness_in(capped, 140, 160, 40, 20) == brightness_in(whole, 140, 160, 40, 20));
    assert_true(brightness_in(capped, 140, 105, 40, 1) == 0 &&
                brightness_in(whole, 140, 107, 40, 1) > 0);
}

static void a_tree_looks_the_same_a_thousand_kilometres_out(void **state)
{
    test_rig *rig = *state;
    rig_set_wind(rig, 0);
    test_picture pictures[2];
    for (size_t i = 0; i < 2; ++i) {
        const double out = i ? 1e6 : 0;
        sward_tree_id id = plant_one(rig->world, broadleaf, tree_at(out + 0.3, -out - 14));
        test_shot shot = level_shot(out, 5, -out, 0);
        shot.tier = SWARD_TIER_COMPUTE; // The rasteriser seeds its cuts from a tree's place.
        pictures[i] = take_picture(rig, &shot);
        fell(rig, id);
    }
    assert_true(brightness(pictures[0]) > 0.005);
    assert_between(difference(pictures[0], pictures[1]), 0, 0.1);
}

// In the air, one row above another.
static void plant_row(const test_rig *rig, size_t row, sward_tree_id ids[5])
{
    for (size_t i = 0; i < 5; ++i) {
        sward_tree tree = tree_at(24.0 * (double)i - 48, -50);
        tree.position[1] = 17.0 * (double)row - 26;
        tree.on_ground = false;
        ids[i] = plant_one(rig->world, broadleaf, tree);
    }
}

// A picture this small stores 26,000 faces for each wave, and these have three times as many.
static void faces_that_find_no_room_are_drawn_the_same(void **state)
{
    test_rig *rig = *state;
    set_broadleaves(rig, 0, 400, 8);
    test_shot shot = level_shot(0, 6, 0, 0);
    shot.camera.orthographic_height = 70;
    shot.camera.far_plane = 100;
    sward_tree_id ids[4][5];
    double sum = 0;
    for (size_t row = 0; row < LENGTH(ids); ++row) {
        plant_row(rig, row, ids[row]);
        sum += brightness(take_picture(rig, &shot));
        fell_all(rig, ids[row], LENGTH(*ids));
    }
    for (size_t row = 0; row < LENGTH(ids); ++row) {
        plant_row(rig, row, ids[row]);
    }
    const test_picture all = take_picture(rig, &shot);
    assert_true(all.stats.trees_by_lod[0] == 20 && all.stats.trees_as_triangles == 0);
    assert_near(brightness(all) / sum, 1, 1e-6);
    for (size_t row = 0; row < LENGTH(ids); ++row) {
        fell_all(rig, ids[row], LENGTH(*ids));
    }
}

// A post with a texture of that side and shade.
static sward_species_desc painted_posts(uint32_t side, uint8_t shade, float width)
{
    static uint8_t pixels[16 * 16][4];
    static sward_vertex corners[8];
    static sward_mesh mesh;
    sward_species_desc desc = post_species(0);
    mesh = *desc.tree.lods->meshes;
    for (size_t i = 0; i < LENGTH(pixels); ++i) {
        memcpy(pixels[i], (uint8_t[]){shade, shade, shade, UINT8_MAX}, 4);
    }
    for (size_t i = 0; i < 8; ++i) {
        corners[i] = mesh.vertices[i];
        corners[i].position[0] *= width;
    }
    mesh.vertices = corners;
    mesh.texture = (sward_pixels){*pixels, side, side};
    desc.tree.lods->meshes = &mesh;
    desc.radius = 1000;
    return desc;
}

// The portable tier keeps each model in textures of its own.
static void assert_tiers_agree_on_posts(test_rig *rig, uint32_t count)
{
    for (int far = 0; far < 2; ++far) {
        test_shot shot = level_shot(0, 5, 300, 0);
        shot.camera.vertical_fov = 0.075f;
        shot.lod = &(sward_lod_eye){{0, 5, far ? 600 : 10}, 0.001f, 0};
        light_flat(&shot);
        shot.tier = SWARD_TIER_PORTABLE;
        const test_picture own = take_picture(rig, &shot);
        for (shot.tier = SWARD_TIER_RASTER; shot.tier <= SWARD_TIER_COMPUTE; ++shot.tier) {
            const test_picture shared = take_picture(rig, &shot);
            assert_int_equal(shared.stats.trees_by_lod[far ? 3 : 0], count);
            for (uint32_t i = 0; i < count; ++i) {
                assert_near(brightness_in(shared, 64 * i, 0, 64, 180) /
                                brightness_in(own, 64 * i, 0, 64, 180),
                            1, 0.08);
            }
        }
    }
}

static void species_keep_their_own_models_as_others_come_and_change(void **state)
{
    test_rig *rig = *state;
    rig_set_wind(rig, 0);
    sward_species_id posts[5];
    sward_tree_id ids[LENGTH(posts)];
    for (uint32_t i = 0; i < LENGTH(posts); ++i) {
        const sward_species_desc desc =
            painted_posts(i == 2 ? 16 : 8, (uint8_t)(250 - 35 * i), 5.0f - 0.5f * (float)i);
        posts[i] = sward_world_add_species(rig->world, &desc, NULL);
        ids[i] = plant_one(rig->world, posts[i], tree_at(8.0 * i - 16, 0));
        if (i >= 3) {
            assert_tiers_agree_on_posts(rig, i + 1);
        }
    }
    set_trees(rig, posts[0], painted_posts(16, 100, 2));
    assert_tiers_agree_on_posts(rig, LENGTH(posts));
    fell_all(rig, ids, LENGTH(ids));
}

#define TREE_TEST(test) cmocka_unit_test_setup_teardown(test, reset, rig_check_validation)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TREE_TEST(occlusion_hides_most_trees_and_changes_no_pixel),
        TREE_TEST(the_hosts_depth_hides_trees_in_both_tiers),
        TREE_TEST(the_tiers_agree_near_far_and_from_inside_a_crown),
        TREE_TEST(bounds_hold_any_scale_in_a_storm),
        TREE_TEST(trees_sway_and_their_roots_stay),
        TREE_TEST(edits_show_in_the_next_frame_without_an_update),
        TREE_TEST(generated_lods_keep_the_crowns_fullness_and_light),
        TREE_TEST(lods_fade_into_each_other_with_no_gap),
        TREE_TEST(lods_follow_the_lod_eye_alone),
        TREE_TEST(a_tree_behind_the_camera_casts_a_cheaper_shadow_from_any_distance),
        TREE_TEST(an_artists_lods_draw_with_all_their_parts),
        TREE_TEST(a_full_view_drops_its_farthest_trees_and_says_so),
        TREE_TEST(a_tree_looks_the_same_a_thousand_kilometres_out),
        TREE_TEST(faces_that_find_no_room_are_drawn_the_same),
        TREE_TEST(species_keep_their_own_models_as_others_come_and_change),
    };
    return cmocka_run_group_tests(tests, create, rig_destroy);
}
