// Thinning, levels of detail, the shading filter and the buffer budget.
#include "rig.h"

// A long lens on a patch of field, whose detail is set through `eye` and not by moving.
static test_shot distant_shot(sward_lod_eye *eye, float pixel_size)
{
    test_shot shot = default_shot();
    aim(&shot, (double[]){0, 8, 14}, (double[]){0, 0, 0});
    shot.camera.vertical_fov = 0.35f;
    *eye = (sward_lod_eye){.pixel_size = pixel_size};
    shot.lod = eye;
    return shot;
}

static void thinning_keeps_the_coverage(void **state)
{
    sward_lod_eye eye;
    test_shot shot = distant_shot(&eye, 0.001f);
    light_flat(&shot);
    test_picture full = take_picture(*state, &shot);
    assert_between(brightness(full), 0.2, 0.7);

    const float pixel_sizes[] = {0.017f, 0.02f, 0.04f, 0.09f};
    uint64_t drawn = full.stats.grass_drawn + 1;
    for (size_t i = 0; i < LENGTH(pixel_sizes); ++i) {
        eye.pixel_size = pixel_sizes[i];
        test_picture thinned = take_picture(*state, &shot);
        assert_near(brightness(thinned) / brightness(full), 1, 0.06);
        assert_true(thinned.stats.grass_drawn < drawn);
        drawn = thinned.stats.grass_drawn;
    }
    assert_between(drawn, 1, 0.15 * full.stats.grass_drawn);
}

// One blade fills the picture while its detail falls in small steps until it is gone.
static void a_blade_changes_detail_and_vanishes_without_a_pop(void **state)
{
    test_rig *rig = *state;
    sward_species_desc desc = rig_species(SWARD_LOOK_NATURAL);
    desc.density = 1.0f / 16;
    rig_set_species(rig, 0, desc);
    set_ground(rig->world, (sward_map_area){{0, 0}, {3.999, 3.999}}, 2, rolling_ground);
    plant_list list = find_plants(rig->world, rig->species[0], -4, -4, 12);
    assert_int_equal(list.count, 1);
    const double *root = list.plants[0].position;

    sward_lod_eye eye;
    test_shot shot = distant_shot(&eye, 0.01f);
    aim(&shot, (double[]){root[0] - 1, root[1] + 0.4, root[2] + 3},
        (double[]){root[0], root[1] + 0.4, root[2]});
    shot.camera.width = shot.camera.height = 128;
    light_flat(&shot);
    for (shot.tier = SWARD_TIER_RASTER; shot.tier <= SWARD_TIER_COMPUTE; ++shot.tier) {
        eye.pixel_size = 0.01f;
        test_picture last = take_picture(rig, &shot);
        double greatest = 0;
        double worst_step = 0;
        while (last.stats.grass_drawn) {
            eye.pixel_size *= 1.01f;
            test_picture next = take_picture(rig, &shot);
            greatest = fmax(greatest, brightness(next));
            worst_step = fmax(worst_step, fabs(brightness(next) - brightness(last)));
            last = next;
        }
        assert_between(worst_step / greatest, 0.001, 0.12);
    }
    free(list.plants);
}

// The mean change between neighbouring pixels in a row.
static double grain(test_picture picture)
{
    size_t count = (size_t)picture.width * picture.height * 3;
    double sum = 0;
    for (size_t i = 3; i < count; ++i) {
        sum += abs(picture.rgb[i] - picture.rgb[i - 3]);
    }
    return sum / (double)count;
}

static void the_filter_calms_far_grass_and_keeps_its_brightness(void **state)
{
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
    desc.radius = 120;
    rig_set_species(*state, 0, desc);
    for (int bearing = 0; bearing < 4; ++bearing) {
        test_shot shot = default_shot();
        aim(&shot, (double[]){60 * cos(bearing * 1.6), 6, 60 * sin(bearing * 1.6)},
            (double[]){0, 0, 0});
        shot.camera.width = 320;
        shot.camera.height = 32;
        shot.camera.vertical_fov = 0.034f; // Pixels as at 1080p.
        test_picture filtered = take_picture(*state, &shot);
        shot.quality.shading_filter = 0;
        shot.quality.thinning_width = 0;
        shot.quality.segment_length = 0;
        test_picture plain = take_picture(*state, &shot);
        assert_between(grain(filtered) / grain(plain), 0.2, 0.7);
        assert_near(brightness(filtered) / brightness(plain), 1, 0.1);
    }
}

// Hair-thin blades leave the ground in sight, so a part of the field that lost blades would show.
static void too_many_blades_thin_evenly_and_say_so(void **state)
{
    test_rig *rig = *state;
    sward_species_desc desc = rig_species(SWARD_LOOK_NATURAL);
    desc.width = 0.0005f;
    desc.min_height = desc.max_height = 0.25f;
    test_shot shot = default_shot();
    aim(&shot, (double[]){0, 4, 0}, (double[]){0, 0, 0});
    shot.camera.width = shot.camera.height = 1024;
    shot.camera.orthographic_height = 3.6f;
    shot.camera.far_plane = 10;
    shot.quality.thinning_width = 0;
    shot.quality.segment_length = 1000;
    shot.quality.triangle_width = 0;
    light_flat(&shot);

    for (shot.tier = SWARD_TIER_RASTER; shot.tier <= SWARD_TIER_COMPUTE; ++shot.tier) {
        desc.density = SWARD_MAX_DENSITY;
        rig_set_species(rig, 0, desc);
        rig_set_species(rig, 1, desc);
        test_picture crowded = take_picture(rig, &shot);
        assert_between(crowded.stats.budget_share, 0.05, 0.9);

        // The area of blade that should be left, in few enough blades to fit.
        sward_species_desc fewer = desc;
        fewer.density /= 10;
        fewer.width *= 10 * fminf(2 * crowded.stats.budget_share, 1);
        rig_set_species(rig, 0, fewer);
        rig_set_species(rig, 1, fewer);
        test_picture roomy = take_picture(rig, &shot);
        assert_true(roomy.stats.budget_share == 1);
        for (uint32_t part = 0; part < 16; ++part) {
            uint32_t x = part % 4 * 256;
            uint32_t y = part / 4 * 256;
            assert_near(brightness_in(crowded, x, y, 256, 256) /
                            brightness_in(roomy, x, y, 256, 256),
                        1, 0.1);
        }
    }
}

// Far more blades are long on the screen than the raster tier can list.
static void a_long_lens_thins_nothing(void **state)
{
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
    desc.radius = 150;
    rig_set_species(*state, 0, desc);
    test_shot shot = default_shot();
    aim(&shot, (double[]){1, 1.7, 1}, (double[]){41, 1.2, 31});
    shot.camera.vertical_fov = 0.02f;
    test_picture raster = take_picture(*state, &shot);
    shot.tier = SWARD_TIER_COMPUTE;
    assert_true(raster.stats.budget_share == 1);
    assert_between(difference(raster, take_picture(*state, &shot)), 0, 5);
}

// About 90,000 cells are in view, each with 160,000 plants: more than 32 bits can count.
static void the_greatest_density_and_radius_fit_in_96_megabytes(void **state)
{
    test_rig *rig = *state;
    sward_species_desc desc = rig_species(SWARD_LOOK_NATURAL);
    desc.density = SWARD_MAX_DENSITY;
    desc.radius = SWARD_MAX_RADIUS;
    desc.min_height = desc.max_height = 0.1f;
    rig_set_species(rig, 0, desc);
    test_shot shot = default_shot();
    shot.camera.width = 1920;
    shot.camera.height = 1080;
    shot.quality.thinning_width = 0;
    aim(&shot, (double[]){0, 800, 0}, (double[]){0, 0, 0});

    for (shot.tier = SWARD_TIER_RASTER; shot.tier <= SWARD_TIER_COMPUTE; ++shot.tier) {
        sward_stats stats = take_picture(rig, &shot).stats;
        assert_between(stats.gpu_bytes, 50e6, 96e6);
        assert_between(stats.budget_share, 1e-5, 0.01);
        assert_between(stats.grass_drawn, 1e6, 48e6);
    }
}

// Where a buffer holds only 128 MiB, the raster tier draws this in bands.
static void tiers_agree_at_4k(void **state)
{
    test_shot shot = default_shot();
    shot.camera.width = 3840;
    shot.camera.height = 2160;
    test_picture raster = take_picture(*state, &shot);
    shot.tier = SWARD_TIER_COMPUTE;
    test_picture triangles = take_picture(*state, &shot);
    assert_int_equal(raster.stats.grass_drawn, triangles.stats.grass_drawn);
    assert_between(difference(raster, triangles), 0, 3);
    for (uint32_t row = 1000; row < 2160; ++row) {
        assert_near(brightness_in(raster, 0, row, 3840, 1) /
                        brightness_in(triangles, 0, row, 3840, 1),
                    1, 0.05);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(thinning_keeps_the_coverage),
        RIG_TEST(a_blade_changes_detail_and_vanishes_without_a_pop),
        RIG_TEST(the_filter_calms_far_grass_and_keeps_its_brightness),
        RIG_TEST(too_many_blades_thin_evenly_and_say_so),
        RIG_TEST(a_long_lens_thins_nothing),
        RIG_TEST(the_greatest_density_and_radius_fit_in_96_megabytes),
        RIG_TEST(tiers_agree_at_4k),
    };
    return RUN_RIG_TESTS(tests);
}
