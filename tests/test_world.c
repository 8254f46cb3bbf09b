// The core's errors, memory and views.
#include "support.h"

#include <sward/shader_data.h>

static void bad_values_are_named_and_change_nothing(void **state)
{
    sward_world *world = create_world();
    sward_species_id species = add_species(world, 10);
    size_t before = count_plants(world, species, 0, 0, 8);
    sward_error error;

    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
    desc.density = NAN;
    assert_false(sward_world_change_species(world, species, &desc, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "density");
    desc.density = 1;
    desc.min_height = 2;
    assert_int_equal(sward_world_add_species(world, &desc, &error).number, 0);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "min_height");
    desc.mask = (sward_pixels){(uint8_t[]){255}, 1, 1};
    assert_false(sward_world_change_species(world, species, &desc, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "stylised");
    assert_false(
        sward_world_set_map(world, sward_map_of_density((sward_species_id){2}), NULL, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "no species 2");

    sward_values heights = {(float[]){0, 0, 0, INFINITY}, SWARD_VALUE_HEIGHT, 2, 2, 0};
    sward_map_area area = {{0, 0}, {1, 1}};
    assert_false(sward_world_set_map_image(world, sward_map_of_heights(), area, &heights, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "column 1, row 1");
    assert_false(
        sward_world_set_map_image(world, sward_map_of_density(species), area, &heights, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "must be densities");
    area.extent[1] = 0;
    assert_false(sward_world_set_map_image(world, sward_map_of_heights(), area, &heights, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "spacing");
    heights.columns = SWARD_MAX_WINDOW_SIDE + 1;
    assert_false(sward_world_set_map_image(world, sward_map_of_heights(),
                                           (sward_map_area){{0, 0}, {1e4, 1}}, &heights, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "samples");
    assert_false(sward_world_insert(world, sward_map_of_heights(),
                                    &(sward_block){{0.5, NAN}, heights}, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "whole number of spacings");
    assert_false(
        sward_world_move_observer(world, add_observer(world, 0, 0), (double[]){0, NAN, 0}, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "position");

    assert_false(sward_world_set_wind(world, &(sward_wind){.wavelength = 1}, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "direction");
    assert_false(sward_world_set_time(world, INFINITY, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "time");

    assert_int_equal(sward_world_species_count(world), 1);
    assert_int_equal(count_plants(world, species, 0, 0, 8), before);
    sward_world_destroy(world);
}

static void a_world_refuses_one_species_too_many(void **state)
{
    sward_world *world = create_world();
    for (int i = 0; i < SWARD_MAX_GRASS_SPECIES; ++i) {
        add_species(world, 1);
    }
    sward_error error;
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
    assert_int_equal(sward_world_add_species(world, &desc, &error).number, 0);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "at most 64 species that are not trees");

    sward_species_desc trees = sward_default_species_desc(SWARD_LOOK_TREE);
    for (uint32_t number = SWARD_MAX_GRASS_SPECIES + 1; number <= SWARD_MAX_SPECIES; ++number) {
        assert_int_equal(sward_world_add_species(world, &trees, &error).number, number);
        trees.tree.same_model_as = number;
    }
    assert_int_equal(sward_world_add_species(world, &trees, &error).number, 0);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "at most 255");
    sward_world_destroy(world);
}

static bool build_a_world(counting_allocator *counter, sward_error *error)
{
    static const float corners[] = {0, 1, 0, 0, 1, 1, 1, 1, 0};
    const sward_map_area area = {{0, 0}, {8, 8}};
    const sward_values ground = {(float[4]){0}, SWARD_VALUE_HEIGHT, 2, 2, 0};
    const sward_values cover = {(uint16_t[]){9}, SWARD_VALUE_DENSITY16, 1, 1, 0};
    const sward_patch_desc roof = {
        .positions = corners, .vertex_count = 3, .planting = SWARD_PLANT_AT_VERTICES};
    const sward_observer_desc player = sward_default_observer_desc();
    const sward_species_desc blades = sward_default_species_desc(SWARD_LOOK_STYLISED);
    const sward_species_desc tufts = sward_default_species_desc(SWARD_LOOK_MODELLED);
    const sward_species_id first = {1};

    sward_world_desc desc = sward_default_world_desc();
    desc.allocator = count_allocations(counter);
    sward_world *world = sward_world_create(&desc, error);
    bool built =
        world && sward_world_set_map_image(world, sward_map_of_heights(), area, &ground, error) &&
        sward_world_add_species(world, &blades, error).number &&
        sward_world_add_species(world, &tufts, error).number &&
        sward_world_set_map_image(world, sward_map_of_density(first), area, &cover, error) &&
        sward_world_change_species(world, first, &blades, error) &&
        sward_world_add_patch(world, first, &roof, error).number &&
        sward_world_add_exclusion(world, &(sward_shape){.centre = {-2, -2}, .radius = 1}, error)
            .number &&
        sward_world_add_observer(world, &player, error).number &&
        sward_world_load(world, 60, error) && counter->calls < counter->fail_at;
    if (world) {
        counter->fail_at = 0;
        assert_true(sward_world_load(world, 60, NULL));
        assert_int_equal(count_plants(world, add_species(world, 1), 0, 0, 8), 64);
    }
    sward_world_destroy(world);
    return built;
}

static void any_allocation_can_fail_without_a_leak(void **state)
{
    int failures = 0;
    for (bool built = false; !built;) {
        counting_allocator counter = {.fail_at = failures + 1};
        sward_error error = {SWARD_ERROR_MEMORY, "out of memory, where it could do without"};
        built = build_a_world(&counter, &error);
        assert_int_equal(counter.live, 0);
        if (!built) {
            assert_error(&error, SWARD_ERROR_MEMORY, "out of memory");
            ++failures;
        }
    }
    assert_between(failures, 50, 200);
}

static void gradients_run_from_the_bottom_or_from_the_left(void **state)
{
    const uint8_t red_then_blue[] = {255, 0, 0, 0, 0, 255};
    sward_world *world = create_world();
    for (uint32_t wide = 0; wide < 2; ++wide) {
        sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
        desc.gradient = (sward_pixels){red_then_blue, 1 + wide, 2 - wide};
        sward_species_id species = sward_world_add_species(world, &desc, NULL);
        const uint8_t *root =
            sward_world_texture(world, (sward_observer_id){0}, species, SWARD_TEXTURE_GRADIENT)
                ->texels;
        assert_memory_equal(root, wide ? red_then_blue : red_then_blue + 3, 3);
    }
    sward_world_destroy(world);
}

static void a_hosts_own_matrices_give_the_lod_eye(void **state)
{
    sward_view view = {
        .origin = {1e6, 0, 0},
        .view_from_world = {0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 5, -2, -3, 1},
        .clip_from_view = {1, 0, 0, 0, 0, -2, 0, 0, 0, 0, 0, -1, 0, 0, 0.1f, 0},
        .width = 2000,
        .height = 1000,
    };
    sward_lod_eye eye = sward_view_lod_eye(&view);
    assert_near(eye.position[0], 1e6 + 3, 1e-5);
    assert_near(eye.position[1], 2, 1e-5);
    assert_near(eye.position[2], 5, 1e-5);
    assert_near(eye.pixel_angle, 0.001, 1e-9);

    sward_world *world = create_world();
    sward_light light = sward_default_light();
    sward_scene_params params;
    sward_error error;
    assert_false(sward_world_scene_params(world, &view, &light, &params, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "sward_view_lod_eye");
    view.lod = eye;
    assert_false(sward_world_scene_params(world, &view, &light, &params, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "sward_world_add_observer");
    sward_world_destroy(world);
}

static void a_camera_puts_its_planes_at_depths_zero_and_one(void **state)
{
    for (int kind = 0; kind < 4; ++kind) {
        sward_camera camera = sward_default_camera();
        camera.near_plane = 0.5f;
        camera.far_plane = 80;
        camera.reversed_depth = kind & 1;
        camera.orthographic_height = kind & 2 ? 10 : 0;
        sward_view view;
        assert_true(sward_view_from_camera(&camera, &view, NULL));
        const float *m = view.clip_from_view;
        assert_near((m[14] - 0.5 * m[10]) / (m[15] - 0.5 * m[11]), camera.reversed_depth, 1e-5);
        assert_near((m[14] - 80 * m[10]) / (m[15] - 80 * m[11]), !camera.reversed_depth, 1e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_values_are_named_and_change_nothing),
        cmocka_unit_test(a_world_refuses_one_species_too_many),
        cmocka_unit_test(any_allocation_can_fail_without_a_leak),
        cmocka_unit_test(gradients_run_from_the_bottom_or_from_the_left),
        cmocka_unit_test(a_hosts_own_matrices_give_the_lod_eye),
        cmocka_unit_test(a_camera_puts_its_planes_at_depths_zero_and_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
