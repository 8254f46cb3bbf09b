// Faults that other vegetation systems shipped, where no test of a feature covers them.
#include "disk.h"
#include "marks.h"
#include "rig.h"
#include "woods.h"

#include <stdio.h>
#include <sward/scene.h>

enum {
    WIDTH = 160,
    HEIGHT = 90,
    PIXELS = WIDTH * HEIGHT
};

static const sward_species_id posts = {3};

static int create(void **state)
{
    rig_create(state);
    add_posts(((test_rig *)*state)->world, 0, 3);
    return 0;
}

static void set_posts(const test_rig *rig, sward_species_desc desc)
{
    sward_error error;
    assert_done(sward_world_change_species(rig->world, posts, &desc, &error), &error);
}

static int reset(void **state)
{
    set_posts(*state, post_species(0));
    return rig_reset(state);
}

static test_shot small_shot(const double position[3], const double target[3])
{
    test_shot shot = default_shot();
    shot.camera.width = WIDTH;
    shot.camera.height = HEIGHT;
    aim(&shot, position, target);
    return shot;
}

static void trampled_and_widened_blades_in_a_storm_stay_as_the_camera_turns(void **state)
{
    test_rig *rig = *state;
    sward_species_desc tall = rig_species(SWARD_LOOK_NATURAL);
    tall.max_height = 2.5f;
    rig_set_species(rig, 0, tall);
    rig_set_wind(rig, 100);

    // A ring of bodies lays them every way, across every edge of the picture.
    sward_body_desc ball = sward_default_body_desc(SWARD_BODY_SPHERE);
    ball.radius = 1.5f;
    for (int i = 0; i < 40; ++i) {
        const double range = 3 + 0.3 * i;
        const sward_body_id body = add_body(rig->world, ball, range * cos(i), range * sin(i));
        assert_true(sward_world_remove_body(rig->world, body, NULL));
    }
    for (int step = 0; step < 20; ++step) {
        test_shot shot =
            small_shot((double[]){0, 8, 0}, (double[]){cos(0.03 * step), 7, sin(0.03 * step)});
        shot.quality.thinning_width = 8;
        const test_picture culled = take_picture(rig, &shot);
        shot.quality.frustum_culling = false;
        const test_picture all = take_picture(rig, &shot);
        assert_between(culled.stats.grass_drawn, 50, 0.8 * all.stats.grass_drawn);
        assert_same_picture(culled, all);
    }
}

// Prepares each view on its canvas, in one frame and in that order, and then draws the first.
static host_target paint(test_rig *rig, const host_grass *canvases, const sward_view *views,
                         const char *order, sward_vulkan_target formats)
{
    host_device *host = &rig->host;
    const sward_light light = sward_default_light();
    const host_target target = host_target_create(host, formats, (VkExtent2D){WIDTH, HEIGHT});
    sward_commands *commands = sward_vulkan_commands(host_begin(host));
    assert_true(sward_renderer_begin_frame(canvases->renderer, commands, NULL));
    for (; *order; ++order) {
        const int i = *order - 'A';
        assert_true(sward_canvas_prepare(canvases[i].canvas, commands, &views[i], &light, NULL));
    }
    host->api->begin_pass(host, &target, true);
    host_grass_draw(host, canvases);
    host->api->end_pass(host);
    host_submit(host);
    return target;
}

static test_picture picture_of(test_rig *rig, const host_grass *canvases, const sward_view *views,
                               const char *order)
{
    const host_target target =
        paint(rig, canvases, views, order, host_target_formats(VK_SAMPLE_COUNT_4_BIT, true));
    test_picture picture = read_picture(&rig->host, &target);
    picture.stats = host_grass_stats(canvases);
    host_target_destroy(&rig->host, &target);
    return picture;
}

static void assert_same_plants(sward_stats a, sward_stats b)
{
    assert_true(a.grass_drawn > 100 && a.grass_drawn == b.grass_drawn && a.trees_drawn > 10);
    assert_memory_equal(a.trees_by_lod, b.trees_by_lod, sizeof a.trees_by_lod);
}

static void a_second_camera_and_a_shadow_view_in_any_order_leave_the_first_alone(void **state)
{
    test_rig *rig = *state;
    set_posts(rig, post_species(0.01f));
    test_shot shots[] = {small_shot((double[]){1, 2, 1}, (double[]){3, 1.5, -4}),
                         small_shot((double[]){9, 1, -5}, (double[]){0, 1, 9}),
                         small_shot((double[]){50, 30, 0}, (double[]){0, 0, 0})};
    shots[2].camera.orthographic_height = 60;
    shots[2].camera.far_plane = 300;
    const test_picture alone = take_picture(rig, shots);

    sward_view views[3];
    host_grass canvases[3];
    for (size_t i = 0; i < 3; ++i) {
        views[i] = view_of(&shots[i].camera);
        canvases[i] = host_grass_with_canvas(&rig->host, rig_grass(rig, shots),
                                             host_target_formats(VK_SAMPLE_COUNT_4_BIT, true),
                                             (host_hooks){0});
    }
    views[2].lod = views[0].lod;
    views[2].for_shadows = true;
    const char *const orders[] = {"ABC", "ACB", "BAC", "BCA", "CAB", "CBA"};
    for (size_t i = 0; i < LENGTH(orders); ++i) {
        const test_picture shared = picture_of(rig, canvases, views, orders[i]);
        assert_same_plants(shared.stats, alone.stats);
        assert_same_picture(shared, alone);
    }
    for (size_t i = 0; i < 3; ++i) {
        sward_canvas_destroy(canvases[i].canvas);
    }
}

// Thinning, LODs and fades are all functions of the LOD eye in the shaders' parameters.
static void eyes_with_asymmetric_frusta_have_the_same_plants_lods_and_fades(void **state)
{
    test_rig *rig = *state;
    set_posts(rig, post_species(0.01f));
    test_shot head = small_shot((double[]){3.99, 1.7, 1}, (double[]){3.99, 1.7, -4});
    head.quality.frustum_culling = head.quality.occlusion = false;
    const sward_stats between = take_picture(rig, &head).stats;

    sward_scene_params params[2];
    for (size_t i = 0; i < 2; ++i) {
        sward_view eye = view_of(&head.camera);
        eye.origin[0] += i ? 0.032 : -0.032;
        eye.clip_from_view[8] = i ? 0.2f : -0.2f;
        assert_true(sward_view_lod_eye(&eye).pixel_angle == eye.lod.pixel_angle);
        assert_same_plants(picture_of(rig, rig_grass(rig, &head), &eye, "A").stats, between);
        assert_true(sward_world_scene_params(rig->world, &eye, &head.light, &params[i], NULL));
    }
    assert_memory_equal(&params[0].view.lod_eye, &params[1].view.lod_eye, sizeof(sward_vec4));
    assert_true(params[0].view.pixel_angle == params[1].view.pixel_angle);
}

static void a_map_from_10_m_has_the_lods_of_one_from_1000_m_until_it_zooms(void **state)
{
    test_rig *rig = *state;
    set_posts(rig, post_species(0.01f));
    sward_stats maps[3];
    for (size_t i = 0; i < LENGTH(maps); ++i) {
        test_shot shot = small_shot((double[]){0, i == 1 ? 1000 : 10, 0}, (double[]){0, 0, 0});
        shot.camera.orthographic_height = i == 2 ? 2 : 20;
        shot.camera.far_plane = 2000;
        shot.quality.frustum_culling = shot.quality.occlusion = false;
        maps[i] = take_picture(rig, &shot).stats;
    }
    assert_same_plants(maps[1], maps[0]);
    assert_true(maps[2].grass_drawn > 2 * maps[0].grass_drawn &&
                maps[2].trees_by_lod[0] > maps[0].trees_by_lod[0]);
}

// Two cards lie in the file's XY plane, along X. Their parent stands them up and doubles them, to
// 4 m high and `width` wide, with 4 m from the root to the middle of each.
static void write_model(const char *path, double width)
{
    static const float card[] = {0, -1, 0, 2, -1, 0, 0, 1, 0, 0, 1, 0, 2, -1, 0, 2, 1, 0};
    put_file("card.bin", card, sizeof card);
    char text[1200];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
             "'nodes': [{'children': [1, 2], 'scale': [2, 2, 2],"
             "           'rotation': [0, 0, 0.70710678, 0.70710678]},"
             "          {'mesh': 0, 'translation': [0, 2, 0], 'scale': [1, %g, 1]},"
             "          {'mesh': 1, 'translation': [0, -2, 0], 'scale': [1, %g, 1]}],"
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]},"
             "           {'primitives': [{'attributes': {'POSITION': 0}, 'material': 1}]}],"
             "'materials': [{}, {'pbrMetallicRoughness': {'baseColorFactor': [0.2, 0.9, 0.2, 1]}}],"
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3',"
             "               'min': [0, -1, 0], 'max': [2, 1, 0]}],"
             "'bufferViews': [{'buffer': 0, 'byteLength': 72}],"
             "'buffers': [{'uri': 'card.bin', 'byteLength': 72}]}",
             width / 4, width / 4);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    put_file(path, text, strlen(text));
}

static void two_parts_in_three_lods_under_a_scaled_and_turned_node_draw_whole(void **state)
{
    test_rig *rig = *state;
    static const char text[] =
        "{\"species\": [{\"look\": \"tree\", \"density\": 0, \"radius\": 1000,"
        "\"lods\": [\"lod0.gltf\", \"lod1.gltf\", \"lod2.gltf\"]}]}";
    const char *const names[] = {"lod0.gltf", "lod1.gltf", "lod2.gltf"};
    for (size_t lod = 0; lod < LENGTH(names); ++lod) {
        write_model(names[lod], 1.0 + (double)lod);
    }
    put_file("parts.json", text, strlen(text));
    sward_error error;
    sward_scene *scene = sward_scene_read("parts.json", &error);
    assert_done(scene, &error);
    set_posts(rig, scene->species->desc);
    sward_scene_destroy(scene);
    rig_set_wind(rig, 0);
    sward_tree tree = tree_at(0, 0);
    tree.on_ground = false;
    tree.position[1] = 20; // Clear of the grass.
    const sward_tree_id id = plant_one(rig->world, posts, tree);

    // A pixel is 0.1 m, and the LOD eye backs away until each LOD has been seen by itself.
    test_shot shot = small_shot((double[]){0, 22, 50}, (double[]){0, 22, 0});
    shot.camera.orthographic_height = 0.1f * HEIGHT;
    shot.camera.far_plane = 100;
    light_flat(&shot);
    sward_tree_model model;
    assert_true(sward_world_tree_model(rig->world, posts, &model, NULL));
    for (size_t lod = 0; lod < LENGTH(names); ++lod) {
        const float pixels = 1.05f * (&model.params.lod_ends.x)[lod];
        shot.lod = &(sward_lod_eye){{0, 22, 50}, 0, 11 / pixels * 0.75f};
        const test_picture picture = take_picture(rig, &shot);
        assert_int_equal(picture.stats.trees_by_lod[lod], 1);
        for (uint32_t x = 0; x < WIDTH; x += WIDTH / 2) {
            assert_near(brightness_in(picture, x, 0, WIDTH / 2, HEIGHT) * 0.01 * PIXELS / 2,
                        4 * (1.0 + (double)lod), 0.2);
        }
    }
    assert_true(sward_world_fell(rig->world, id, NULL));
}

static void *texels_of(test_rig *rig, const host_grass *canvas, const sward_view *view,
                       sward_vulkan_target formats)
{
    const host_target target = paint(rig, canvas, view, "A", formats);
    void *texels = host_target_read_texels(&rig->host, &target, 0);
    host_target_destroy(&rig->host, &target);
    return texels;
}

// Following a pixel's motion back must lead to the same blade in the last frame's ids.
static void while_the_wind_changes_motion_leads_to_where_each_blade_was(void **state)
{
    test_rig *rig = *state;
    sward_species_desc broad = rig_species(SWARD_LOOK_NATURAL);
    broad.density = 1;
    broad.width = 0.2f;
    rig_set_species(rig, 0, broad);
    const test_shot shot = small_shot((double[]){0, 1, 0}, (double[]){0, 0.4, -2});
    const sward_view view = view_of(&shot.camera);
    go_to(rig->world, rig->observer, 0, 0);

    sward_vulkan_target formats[2];
    host_grass canvases[2];
    for (size_t i = 0; i < 2; ++i) {
        formats[i] = host_target_formats(VK_SAMPLE_COUNT_1_BIT, true);
        formats[i].canvas.pass = i ? SWARD_PASS_MOTION : SWARD_PASS_IDS;
        formats[i].color_formats[0] =
            i ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R32G32B32A32_UINT;
        canvases[i] =
            host_grass_with_canvas(&rig->host, rig_grass(rig, &shot), formats[i], (host_hooks){0});
    }
    uint32_t(*last)[4] = NULL;
    double seen = 0;
    double followed = 0;
    double unmoved = 0;
    for (int frame = 0; frame < 6; ++frame) {
        sward_wind wind = {
            {cosf((float)frame), sinf((float)frame)}, 2, 1, 4, 5.0f + (float)frame, 0.5f};
        assert_true(sward_world_set_wind(rig->world, &wind, NULL));
        run_frames(rig->world, 1, 4);
        uint32_t(*ids)[4] = texels_of(rig, &canvases[0], &view, formats[0]);
        float(*motion)[4] = texels_of(rig, &canvases[1], &view, formats[1]);
        for (int i = 0; last && i < PIXELS; ++i) {
            const long x = i % WIDTH + lroundf(motion[i][0] * WIDTH);
            const long y = i / WIDTH + lroundf(motion[i][1] * HEIGHT);
            if (ids[i][0] && x > 0 && x < WIDTH - 1 && y > 0 && y < HEIGHT - 1) {
                // To within a pixel. Another blade may have hidden it.
                bool found = false;
                bool hidden = false;
                for (int near = 0; near < 9; ++near) {
                    const uint32_t *id = last[(y + near / 3 - 1) * WIDTH + x + near % 3 - 1];
                    found |= id[1] == ids[i][1];
                    hidden |= id[0] && id[1] != ids[i][1];
                }
                seen += found || !hidden;
                followed += found;
                unmoved += last[i][1] == ids[i][1];
            }
        }
        free(last);
        free(motion);
        last = ids;
    }
    assert_between(seen, 2000, 5 * PIXELS);
    assert_between(followed / seen, 0.98, 1);
    assert_between(unmoved / seen, 0, 0.6);
    free(last);
    sward_canvas_destroy(canvases[0].canvas);
    sward_canvas_destroy(canvases[1].canvas);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, reset, rig_check_validation)
    const struct CMUnitTest tests[] = {
        TEST(trampled_and_widened_blades_in_a_storm_stay_as_the_camera_turns),
        TEST(a_second_camera_and_a_shadow_view_in_any_order_leave_the_first_alone),
        TEST(eyes_with_asymmetric_frusta_have_the_same_plants_lods_and_fades),
        TEST(a_map_from_10_m_has_the_lods_of_one_from_1000_m_until_it_zooms),
        TEST(two_parts_in_three_lods_under_a_scaled_and_turned_node_draw_whole),
        TEST(while_the_wind_changes_motion_leads_to_where_each_blade_was),
    };
    return cmocka_run_group_tests(tests, create, rig_destroy);
}
