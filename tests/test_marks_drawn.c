// Trails, cuts and fire in pictures, for every look in both tiers.
#include "marks.h"
#include "rig.h"

typedef void disturbance(test_rig *rig);

static test_shot shot_from_above(void)
{
    test_shot shot = default_shot();
    aim(&shot, (double[]){0, 4, -5}, (double[]){0, 0, 0});
    return shot;
}

static sward_species_desc species_of(sward_look look)
{
    sward_species_desc desc = rig_species(look);
    desc.density = look == SWARD_LOOK_MODELLED ? 25 : desc.density;
    return desc;
}

// Of the 60 pixels each way round the middle, 0..255.
static double middle_mean(test_picture picture, size_t channel)
{
    double sum = 0;
    for (size_t i = 0; i < 3600; ++i) {
        const size_t row = 105 + i / 60;
        sum += picture.rgb[3 * (row * picture.width + 210 + i % 60) + channel];
    }
    return sum / 3600.0;
}

// Gives the mean colour in the middle for each look, as a share of the green that was there.
static void assert_it_shows(test_rig *rig, disturbance *disturb, double colors[3][3])
{
    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_MODELLED; ++look) {
        rig_reset((void *[]){rig});
        rig_set_species(rig, 0, species_of(look));
        rig_set_wind(rig, 0);
        test_shot shot = shot_from_above();
        const test_picture before = take_picture(rig, &shot);
        disturb(rig);
        const test_picture raster = take_picture(rig, &shot);
        shot.quality.frustum_culling = false;
        assert_same_picture(take_picture(rig, &shot), raster);
        shot.tier = SWARD_TIER_COMPUTE;
        const test_picture triangles = take_picture(rig, &shot);
        assert_between(difference(raster, before), 5, 255);
        assert_between(difference(raster, triangles) / difference(raster, before), 0,
                       look == SWARD_LOOK_STYLISED ? 0.7 : 0.3);
        for (size_t channel = 0; channel < 3; ++channel) {
            assert_near(middle_mean(triangles, channel), middle_mean(raster, channel),
                        look == SWARD_LOOK_STYLISED ? 8 : 4);
            colors[look][channel] = middle_mean(raster, channel) / middle_mean(before, 1);
        }
    }
}

static void mow(test_rig *rig)
{
    cut(rig->world, circle_at(0, 0, 2.5f), 0.05f);
}

static void a_cut_leaves_stubble(void **state)
{
    double colors[3][3];
    assert_it_shows(*state, mow, colors);
    for (size_t look = 0; look < 3; ++look) {
        assert_between(colors[look][1], 0.01, 0.5);
    }
}

static void stampede(test_rig *rig)
{
    sward_body_desc slab = sward_default_body_desc(SWARD_BODY_BOX);
    slab.size[2] = 5;
    const sward_body_id body = add_body(rig->world, slab, -9, 0);
    step_body(rig->world, body, (sward_body_pose){.position = {9, 0.5, 0}}, 0.1);
    assert_true(sward_world_remove_body(rig->world, body, NULL));
}

static void a_trail_lies_flat_to_the_edge_of_the_picture(void **state)
{
    double colors[3][3];
    assert_it_shows(*state, stampede, colors);
    for (size_t look = 0; look < 3; ++look) {
        assert_between(colors[look][1], 0.4, 1.6);
    }
}

static void set_alight(test_rig *rig)
{
    ignite(rig->world, circle_at(0, 0, 2.5f));
    set_time(rig->world, 1);
}

static void burn_out(test_rig *rig)
{
    ignite(rig->world, circle_at(0, 0, 2.5f));
    set_time(rig->world, 8);
}

static void fire_glows_and_leaves_char(void **state)
{
    double glowing[3][3];
    double charred[3][3];
    assert_it_shows(*state, set_alight, glowing);
    assert_it_shows(*state, burn_out, charred);
    for (size_t look = 0; look < 3; ++look) {
        assert_between(glowing[look][0] / glowing[look][1], 1.4, 4);
        assert_between(charred[look][1], 0.001, 0.2);
    }
}

static void fire_glows_at_night_and_scorches_the_ground(void **state)
{
    test_rig *rig = *state;
    test_shot day = shot_from_above();
    test_shot night = day;
    day.terrain = true;
    night.light = (sward_light){.sun_direction = {0, 1, 0}, .ember_color = {4, 1.7f, 0.3f}};
    const double green = middle_mean(take_picture(rig, &day), 1);
    set_alight(rig);
    assert_between(middle_mean(take_picture(rig, &night), 0), 30, 255);
    set_time(rig->world, 9);
    assert_between(middle_mean(take_picture(rig, &day), 1) / green, 0.1, 0.6);
}

static void a_cut_spares_a_short_model_among_tall_ones(void **state)
{
    test_rig *rig = *state;
    const sward_vertex corners[2][3] = {
        {{.position = {-0.2f}, .color = {1, 0, 0}},
         {.position = {0.2f}, .color = {1, 0, 0}},
         {.position = {0, 0.2f}, .color = {1, 0, 0}}},
        {{.position = {-0.01f}}, {.position = {0.01f}}, {.position = {0, 2}}}};
    const uint32_t indices[] = {0, 1, 2};
    const sward_mesh meshes[] = {
        {.vertices = corners[0], .vertex_count = 3, .indices = indices, .index_count = 3},
        {.vertices = corners[1], .vertex_count = 3, .indices = indices, .index_count = 3}};
    const sward_prototype prototypes[] = {{.lods = {{&meshes[0], 1}}, .count = 10},
                                          {.lods = {{&meshes[1], 1}}, .count = 0.01f}};
    sward_species_desc mixed = species_of(SWARD_LOOK_MODELLED);
    mixed.modelled.plants = (sward_plant_set){.prototypes = prototypes, .prototype_count = 2};
    rig_set_species(rig, 0, mixed);
    const test_shot shot = shot_from_above();
    const double before = middle_mean(take_picture(rig, &shot), 0);
    cut(rig->world, circle_at(0, 0, 3), 0.3f);
    assert_between(before, 10, 255);
    assert_near(middle_mean(take_picture(rig, &shot), 0), before, 0.5);
}

static void a_hosts_trail_image_is_the_same_from_the_cpu_and_the_gpu(void **state)
{
    test_rig *rig = *state;
    const uint8_t pixels[] = {255, 128, 255, 0, 128, 0, 200, 0, 0, 0, 0, 0, 0, 128, 255, 0};
    const sward_map_area area = {{-3, -3}, {6, 6}};
    const test_shot shot = shot_from_above();
    const test_picture plain = take_picture(rig, &shot);
    assert_true(sward_world_set_trail_image(rig->world, (sward_pixels){pixels, 2, 2}, area, NULL));
    const test_picture painted = take_picture(rig, &shot);
    assert_between(difference(painted, plain), 10, 255);

    const host_image image = host_image_upload(
        &rig->host,
        sward_world_texture(rig->world, rig->observer, rig->species[0], SWARD_TEXTURE_TRAIL_IMAGE));
    sward_canvas *canvas = rig_grass(rig, &shot)->canvas;
    const VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    assert_true(sward_world_set_trail_image(rig->world, (sward_pixels){0}, area, NULL) &&
                sward_canvas_set_trail_area(canvas, area, NULL) &&
                sward_canvas_lend_vulkan(canvas, SWARD_LOAN_TRAILS, image.view, layout, NULL));
    assert_same_picture(take_picture(rig, &shot), painted);
    assert_true(sward_canvas_lend_vulkan(canvas, SWARD_LOAN_TRAILS, VK_NULL_HANDLE, layout, NULL));
    assert_same_picture(take_picture(rig, &shot), plain);
    host_image_destroy(&rig->host, &image);
}

static void many_cuts_shown_one_by_one_are_as_if_shown_at_once(void **state)
{
    test_rig *rig = *state;
    test_shot shot = shot_from_above();
    aim(&shot, (double[]){0, 15, -12}, (double[]){0, 0, 0});
    uint32_t random = 2;
    for (int i = 0; i < 400; ++i) {
        cut(rig->world,
            circle_at(60 * next_random(&random) - 30, 60 * next_random(&random) - 30,
                      i % 50 ? 0.7f : 6),
            0.1f);
        go_to(rig->world, rig->observer, i % 7 * 9, 0);
        if (i % 80 == 0) {
            take_picture(rig, &shot);
        }
    }
    const test_picture piecemeal = take_picture(rig, &shot);
    assert_true(sward_world_remove_observer(rig->world, rig->observer, NULL));
    rig->observer = add_observer(rig->world, 0, 0);
    assert_same_picture(take_picture(rig, &shot), piecemeal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_cut_leaves_stubble),
        RIG_TEST(a_trail_lies_flat_to_the_edge_of_the_picture),
        RIG_TEST(fire_glows_and_leaves_char),
        RIG_TEST(fire_glows_at_night_and_scorches_the_ground),
        RIG_TEST(a_cut_spares_a_short_model_among_tall_ones),
        RIG_TEST(a_hosts_trail_image_is_the_same_from_the_cpu_and_the_gpu),
        RIG_TEST(many_cuts_shown_one_by_one_are_as_if_shown_at_once),
    };
    return RUN_RIG_TESTS(tests);
}
