// Modelled plants on the GPU.
#include "rig.h"

// The built-in tufts, or two prototypes of a card whose left half is cut out.
static sward_species_desc models(bool with_cards)
{
    static const sward_vertex corners[] = {
        {{-0.1f, 0, 0}, {0, 0, 1}, {0, 1}, {1, 1, 1}},
        {{0.1f, 0, 0}, {0, 0, 1}, {1, 1}, {1, 1, 1}},
        {{-0.1f, 0.7f, 0}, {0, 0, 1}, {0, 0}, {1, 1, 1}},
        {{0.1f, 0.7f, 0}, {0, 0, 1}, {1, 0}, {1, 1, 1}},
    };
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    static uint8_t pixels[64][4];
    static const sward_mesh meshes[] = {{corners, 4, indices, 6, {(uint8_t *)pixels, 64, 1}, 0.5f}};
    static const sward_prototype cards[] = {{{{meshes, 1}}, 3}, {{{meshes, 1}}, 0.5f}};
    for (size_t i = 0; i < 64; ++i) {
        memcpy(pixels[i], (uint8_t[]){60, 120, 30, i < 32 ? 0 : 255}, 4);
    }
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_MODELLED);
    desc.radius = 30;
    desc.modelled.plants = (sward_plant_set){.prototypes = cards, with_cards ? 2 : 0};
    return desc;
}

static void the_tiers_agree_on_models_from_any_side(void **state)
{
    test_rig *rig = *state;
    const double eyes[][3] = {{1, 1.7, 1}, {1, 0.3, 1}, {2, 9, 3}};
    for (size_t kind = 0; kind < 2 * LENGTH(eyes); ++kind) {
        sward_species_desc desc = models(kind % 2);
        desc.modelled.own_normals = kind >= 4;
        rig_set_species(rig, 0, desc);
        test_shot shot = default_shot();
        shot.quality.triangle_width = 32;
        aim(&shot, eyes[kind / 2], (double[]){3, 0.3, -4});
        test_picture raster = take_picture(rig, &shot);
        shot.tier = SWARD_TIER_COMPUTE;
        test_picture triangles = take_picture(rig, &shot);

        assert_between(raster.stats.grass_as_triangles, 0, 0.7 * raster.stats.grass_drawn);
        assert_int_equal(triangles.stats.grass_as_triangles, triangles.stats.grass_drawn);

        // Triangles test a texture once a pixel, and the rasteriser at each sample.
        assert_near(brightness(raster) / brightness(triangles), 1, kind % 2 ? 0.13 : 0.02);
        assert_between(difference(raster, triangles), 0, kind % 2 ? 16 : 3);
    }
}

static void a_texture_cuts_its_share_out_of_a_card(void **state)
{
    test_rig *rig = *state;
    sward_species_desc desc = models(true);
    desc.modelled.plants.prototypes += 1;
    desc.modelled.plants.prototype_count = 1;
    sward_mesh whole = *desc.modelled.plants.prototypes->lods->meshes;
    whole.alpha_cutoff = 0;
    for (int kind = 0; kind < 4; ++kind) {
        test_shot shot = default_shot();
        aim(&shot, (double[]){0, 6, 0}, (double[]){0, 0, -7});
        light_flat(&shot);
        shot.tier = SWARD_TIER_RASTER + kind / 2;
        shot.msaa = kind % 2;
        rig_set_species(rig, 0, desc);
        double cut = brightness(take_picture(rig, &shot));

        sward_species_desc uncut = desc;
        uncut.modelled.plants.prototypes = &(sward_prototype){{{&whole, 1}}, 0.5f};
        rig_set_species(rig, 0, uncut);
        assert_near(cut / brightness(take_picture(rig, &shot)), 0.5, 0.05);
    }
}

static float steep_waves(double x, double z)
{
    return 4 * rolling_ground(x, z);
}

static void culling_is_invisible_for_widened_models_in_a_storm_on_slopes(void **state)
{
    test_rig *rig = *state;
    sward_species_desc desc = models(false);
    desc.modelled.lod_distance = 2;
    desc.modelled.max_scale = 2.5f;
    rig_set_species(rig, 0, desc);
    set_ground(rig->world, (sward_map_area){{-40, -40}, {80, 80}}, 81, steep_waves);
    for (int step = 0; step < 24; ++step) {
        rig_set_wind(rig, step % 3 ? 100 : 0);
        test_shot shot = default_shot();
        shot.tier = SWARD_TIER_RASTER + step % 2;
        shot.camera.vertical_fov = 0.5f;
        aim(&shot, (double[]){1, 8, 1},
            (double[]){1 + cos(step * 0.27), 7.3, 1 + sin(step * 0.27)});
        test_picture culled = take_picture(rig, &shot);
        shot.quality.frustum_culling = false;
        test_picture all = take_picture(rig, &shot);
        assert_between(culled.stats.grass_drawn, 1, 0.5 * all.stats.grass_drawn);
        assert_same_picture(culled, all);
    }
}

// The camera stays, and the LOD eye backs away in small steps through every LOD.
static void thinning_keeps_the_cover_and_no_lod_pops(void **state)
{
    test_rig *rig = *state;
    sward_species_desc desc = models(true);
    desc.modelled.plants = (sward_plant_set){
        .prototypes = &(sward_prototype){{desc.modelled.plants.prototypes->lods[0]}, 24}, 1};
    desc.modelled.min_scale = desc.modelled.max_scale = 0.2f;
    desc.modelled.lod_distance = 1;
    rig_set_species(rig, 0, desc);
    rig_set_wind(rig, 0);

    test_shot shot = default_shot();
    aim(&shot, (double[]){0, 3, 0}, (double[]){0, 0, -3});
    light_flat(&shot);
    sward_lod_eye eye = {{0, 3, 0}, 0, 0.0004f};
    shot.lod = &eye;
    test_picture first = take_picture(rig, &shot);
    test_picture last = first;
    double largest_step = 0;
    while (eye.pixel_size < 0.005f) {
        eye.pixel_size *= 1.03f;
        test_picture next = take_picture(rig, &shot);
        assert_near(brightness(next) / brightness(first), 1, 0.15);
        largest_step = fmax(largest_step, difference(next, last));
        last = next;
    }
    assert_between(largest_step / difference(first, last), 0.01, 0.35);
    assert_near(last.stats.grass_drawn / (double)first.stats.grass_drawn, 0.125, 0.03);
}

static void models_that_overfill_the_list_thin_evenly_and_say_so(void **state)
{
    test_rig *rig = *state;
    sward_species_desc desc = models(true);
    desc.modelled.plants = (sward_plant_set){
        .prototypes = &(sward_prototype){{desc.modelled.plants.prototypes->lods[0]}, 250}, 1};
    desc.modelled.lod_distance = 10000;
    desc.modelled.min_scale = desc.modelled.max_scale = 0.02f;
    desc.radius = 60;
    rig_set_species(rig, 0, desc);

    test_shot shot = default_shot();
    shot.tier = SWARD_TIER_COMPUTE;
    shot.quality.frustum_culling = false;
    sward_stats stats = take_picture(rig, &shot).stats;
    assert_between(stats.budget_share, 0.2, 0.6);
    assert_near(stats.grass_drawn / (3.14159 * 60 * 60 * 250), stats.budget_share, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_tiers_agree_on_models_from_any_side),
        RIG_TEST(a_texture_cuts_its_share_out_of_a_card),
        RIG_TEST(culling_is_invisible_for_widened_models_in_a_storm_on_slopes),
        RIG_TEST(thinning_keeps_the_cover_and_no_lod_pops),
        RIG_TEST(models_that_overfill_the_list_thin_evenly_and_say_so),
    };
    return RUN_RIG_TESTS(tests);
}
