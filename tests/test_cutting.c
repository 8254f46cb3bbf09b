// Cutting, what it yields, regrowth, and hiding in what is left.
#include "marks.h"
#include "terrain.h"

static const sward_species_id grass = {1};

static sward_world *create_field(float density)
{
    sward_world *world = create_world();
    add_species(world, density);
    return world;
}

// m from the swath's edge; below 0 inside. Only roughly so near an arc's corners.
static double distance_to(const sward_swath *swath, double x, double z)
{
    x -= swath->position[0];
    z -= swath->position[1];
    const double across = x * cosf(swath->yaw) - z * sinf(swath->yaw);
    const double along = x * sinf(swath->yaw) + z * cosf(swath->yaw);
    const double way[] = {swath->end[0] - swath->position[0], swath->end[1] - swath->position[1]};
    const double share =
        fmin(fmax((x * way[0] + z * way[1]) / (way[0] * way[0] + way[1] * way[1]), 0), 1);
    const double off_side = fabs(atan2(across, along)) - swath->angle / 2;
    switch (swath->kind) {
    case SWARD_SWATH_CIRCLE:
        return hypot(x, z) - swath->radius;
    case SWARD_SWATH_ARC:
        return fmax(fmax(hypot(x, z) - swath->radius, swath->inner_radius - hypot(x, z)),
                    hypot(x, z) * sin(fmax(fmin(off_side, 1.5), -1.5)));
    case SWARD_SWATH_BOX:
        return fmax(fabs(across) - swath->size[0] / 2, fabs(along) - swath->size[1] / 2);
    default:
        return hypot(x - share * way[0], z - share * way[1]) - swath->width / 2;
    }
}

static sward_swath random_swath(sward_swath_kind kind, double middle, uint32_t *random)
{
    sward_swath swath = {kind,
                         .width = 0.6f + (float)next_random(random),
                         .radius = 2 + 2 * (float)next_random(random),
                         .inner_radius = 1,
                         .angle = 1 + 4 * (float)next_random(random),
                         .yaw = 7 * (float)next_random(random)};
    for (size_t axis = 0; axis < 2; ++axis) {
        swath.position[axis] = middle + 4 * next_random(random) - 2;
        swath.end[axis] = middle + 12 * next_random(random) - 6;
        swath.size[axis] = 1 + 5 * (float)next_random(random);
    }
    return swath;
}

static void every_swath_cuts_to_its_height_within_18_cm_of_its_edge(void **state)
{
    uint32_t random = 1;
    for (int i = 0; i < 24; ++i) {
        sward_world *world = create_field(60);
        const double middle = i % 3 ? 0 : -1e8;
        const sward_swath swath = random_swath(i % 4, middle, &random);
        const plant_list before = find_plants(world, grass, middle - 8, middle - 8, 16);
        cut(world, swath, 0.25f);
        const plant_list after = find_plants(world, grass, middle - 8, middle - 8, 16);
        assert_int_equal(after.count, before.count);
        size_t standing = 0;
        for (size_t j = 0; j < after.count; ++j) {
            const sward_plant *plant = &after.plants[j];
            const bool is_cut = plant->state == SWARD_PLANT_CUT;
            assert_true(plant->height == (is_cut ? 0.25f : before.plants[j].height));
            assert_between(distance_to(&swath, plant->position[0], plant->position[2]) *
                               (is_cut ? -1 : 1),
                           -0.18, 100);
            standing += !is_cut;
        }
        assert_between(after.count - standing, 50, 3500);
        assert_int_equal(count_plants(world, grass, middle - 8, middle - 8, 16), standing);
        free(before.plants);
        free(after.plants);
        sward_world_destroy(world);
    }
}

static void the_thinnest_swaths_still_cut(void **state)
{
    sward_world *world = create_field(60);
    cut(world, circle_at(1.01, 1.01, 0), 0);
    assert_near(cover_at(world, 1.01, 1.01).height, 0.02, 1e-4);
    cut(world, (sward_swath){SWARD_SWATH_SEGMENT, {0, 10}, {20, 13}, .width = 0}, 0.1f);
    for (int column = 0; column < 80; ++column) {
        const double x = 0.125 + 0.25 * column;
        assert_int_equal(cover_at(world, x, 10 + 0.15 * x).state, SWARD_PLANT_CUT);
    }
    sward_world_destroy(world);
}

typedef struct loss {
    double plants, length, x;
} loss;

static loss cut_and_compare(sward_world *world, sward_species_id species, sward_swath swath,
                            float height, sward_harvest *harvest)
{
    const plant_list before = find_plants(world, species, -8, -8, 16);
    assert_true(sward_world_cut(world, &swath, height, harvest, NULL));
    const plant_list after = find_plants(world, species, -8, -8, 16);
    loss lost = {0};
    for (size_t i = 0; i < after.count; ++i) {
        const double length = before.plants[i].height - after.plants[i].height;
        lost = (loss){lost.plants + (length > 0), lost.length + length,
                      lost.x + (length > 0) * after.plants[i].position[0]};
    }
    free(before.plants);
    free(after.plants);
    return lost;
}

static void a_high_cut_is_estimated_well_and_stubble_is_not_whole(void **state)
{
    for (int i = 0; i < 5; ++i) {
        sward_world *world = create_field(100);
        const float height = 0.45f + 0.05f * (float)i;
        sward_harvest harvest = {0};
        const sward_clipping *total = harvest.totals;
        const loss lost = cut_and_compare(world, grass, circle_at(0, 0, 7), height, &harvest);
        const double all = 100 * 49 * 3.14;
        assert_near(total->plants / all, lost.plants / all, 0.08);
        assert_near(total->length / all, lost.length / all, 0.015);
        assert_near(total->whole, total->plants, 1);

        const float first = total->whole;
        cut_and_compare(world, grass, circle_at(0, 0, 7), 0.1f, &harvest);
        assert_near((first + total->whole) / all, 1, 0.02);
        cut_and_compare(world, grass, circle_at(0, 0, 7), 0.05f, &harvest);
        assert_true(total->plants > 0.9 * all && total->whole == 0);
        sward_world_destroy(world);
    }
}

static void a_harvest_says_how_much_of_what_and_where(void **state)
{
    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_MODELLED; ++look) {
        sward_world *world = create_world();
        const sward_species_desc desc = sward_default_species_desc(look);
        assert_true(sward_world_add_species(world, &desc, NULL).number);
        set_ground(world, (sward_map_area){{-20, -20}, {40, 40}}, 41, rolling_ground);
        set_density(world, grass, (sward_map_area){{-6, -6}, {12, 12}}, 2,
                    (uint16_t[]){0, 65535, 20000, 65535});
        const sward_shape road = {SWARD_SHAPE_BOX, .size = {30, 1}, .yaw = 0.3f};
        assert_true(sward_world_add_exclusion(world, &road, NULL).number);
        cut(world, circle_at(2, 2, 2), 0.2f);

        sward_clipping clippings[200];
        sward_harvest harvest = {.clippings = clippings, .capacity = LENGTH(clippings)};
        const loss lost = cut_and_compare(world, grass, circle_at(0, 0, 5), 0.1f, &harvest);
        assert_near(harvest.totals[0].plants / lost.plants, 1, 0.06);
        assert_near(harvest.totals[0].length / lost.length, 1, 0.08);
        assert_near(harvest.totals[0].position[0], lost.x / lost.plants, 0.15);
        assert_between(harvest.count, 70, 100);
        double plants = 0;
        for (const sward_clipping *at = clippings; at < clippings + harvest.count; ++at) {
            assert_near(at->position[1], rolling_ground(at->position[0] + 20, at->position[2] + 20),
                        0.1);
            plants += at->plants;
        }
        assert_near(plants, harvest.totals[0].plants, 0.1);

        assert_true(cut_and_compare(world, grass, circle_at(0, 0, 5), 0.1f, &harvest).plants == 0);
        assert_true(harvest.count == 0 && harvest.totals[0].plants == 0);
        sward_world_destroy(world);
    }
}

static void sparse_plants_are_harvested_one_by_one_and_rocks_not_at_all(void **state)
{
    sward_world *world = create_field(60);
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_MODELLED);
    desc.density = 0.7f;
    const sward_species_id flowers = sward_world_add_species(world, &desc, NULL);
    desc.cuttable = false;
    const sward_species_id rocks = sward_world_add_species(world, &desc, NULL);
    const size_t rock_count = count_plants(world, rocks, -8, -8, 16);

    sward_harvest harvest = {0};
    const loss lost = cut_and_compare(world, flowers, circle_at(0.3, 0, 4), 0.1f, &harvest);
    assert_between(lost.plants, 20, 50);
    assert_true(harvest.totals[1].plants == lost.plants && harvest.totals[2].plants == 0);
    assert_near(harvest.totals[1].length, lost.length, 1e-3);
    assert_near(harvest.totals[1].position[0], lost.x / lost.plants, 1e-4);
    assert_int_equal(count_plants(world, rocks, -8, -8, 16), rock_count);
    sward_world_destroy(world);
}

static void blades_on_a_patch_are_cut_even_off_the_ground(void **state)
{
    sward_world *world = create_field(100);
    set_ground(world, (sward_map_area){{100, 100}, {10, 10}}, 2, rolling_ground);
    sward_patch_desc ledge = sward_default_patch_desc();
    ledge.positions = (float[]){-6, 5, -6, -6, 5, 7, 7, 5, 0};
    ledge.indices = (uint32_t[]){0, 1, 2};
    ledge.vertex_count = ledge.index_count = 3;
    assert_true(sward_world_add_patch(world, grass, &ledge, NULL).number);
    sward_harvest harvest = {0};
    const loss lost = cut_and_compare(world, grass, circle_at(-1, 0, 2), 0.1f, &harvest);
    assert_near(lost.plants, 1257, 100);
    assert_near(harvest.totals[0].plants, lost.plants, 0.5);
    assert_near(harvest.totals[0].position[1], 5, 1e-3);
    sward_world_destroy(world);
}

static void ground_that_nobody_is_near_is_cut_the_same(void **state)
{
    static test_terrain terrains[2][2];
    sward_harvest harvests[2] = {0};
    uint32_t digests[2];
    for (int far = 0; far < 2; ++far) {
        sward_world *world = create_field(30);
        for (uint32_t map = 0; map < 2; ++map) {
            terrain_init(&terrains[far][map], (sward_map_id){map + 1});
            terrain_attach(&terrains[far][map], world, (sward_map_id){map + 1});
        }
        const sward_observer_id observer = add_observer(world, 0, 0);
        go_to(world, observer, far ? 5000 : 64, 64);
        assert_true(sward_world_cut(world, (sward_swath[]){circle_at(64, 64, 9)}, 0.1f,
                                    &harvests[far], NULL));
        go_to(world, observer, -5000, 64);
        go_to(world, observer, 64, 64);
        digests[far] = digest_of(world, 50, 50, 30);
        sward_world_destroy(world);
    }
    assert_true(harvests[0].totals[0].plants > 3000);
    assert_memory_equal(&harvests[0], &harvests[1], sizeof harvests[0]);
    assert_int_equal(digests[0], digests[1]);
}

static void plants_regrow_with_game_time_and_only_if_asked(void **state)
{
    sward_world *world = create_field(60);
    const uint32_t whole = digest_of(world, -8, -8, 16);
    cut(world, circle_at(0, 0, 3), 0.1f);
    assert_true(sward_world_burn(world, (sward_swath[]){circle_at(5, 0, 1)}, NULL));
    set_time(world, 3.2e7);
    assert_near(cover_at(world, 0, 0).height, 0.1, 0.001);

    assert_true(sward_world_set_regrowth(world, 0.001f, NULL));
    run_frames(world, 6000, 60);
    assert_near(cover_at(world, 0, 0).height, 0.2, 0.002);
    set_time(world, 0);
    assert_near(cover_at(world, 0, 0).height, 0.2, 0.002);
    cut(world, circle_at(0, 0, 1), 0.3f);
    set_time(world, 150);
    assert_near(cover_at(world, 0, 0).height, 0.35, 0.002);
    assert_near(cover_at(world, 5, 0).height, 0.25, 0.002);
    assert_int_equal(cover_at(world, 5, 0).state, SWARD_PLANT_BURNT);

    set_time(world, 3.2e7);
    assert_int_equal(digest_of(world, -8, -8, 16), whole);
    run_frames(world, 20, 60);
    sward_changes changes;
    assert_true(sward_world_take_changes(world, (sward_mark){0}, &changes, NULL));
    assert_between(changes.size, 1, 100);
    sward_world_destroy(world);
}

static void bad_cuts_and_a_full_budget_change_nothing(void **state)
{
    sward_world_desc desc = sward_default_world_desc();
    desc.memory_budget = 100000;
    sward_world *world = sward_world_create(&desc, NULL);
    add_species(world, 60);
    cut(world, circle_at(0, 0, 2), 0.3f);
    const uint32_t before = digest_of(world, -8, -8, 16);
    const sward_swath bad[] = {
        circle_at(NAN, 0, 1),
        circle_at(0, 0, -1),
        circle_at(0, 0, 1e9f),
        {SWARD_SWATH_ARC, .radius = 1, .angle = 90},
        {SWARD_SWATH_ARC, .radius = 1, .inner_radius = 2},
        {SWARD_SWATH_BOX, .size = {3, 3}, .yaw = INFINITY},
        {SWARD_SWATH_SEGMENT, .end = {1e7, 0}},
        {SWARD_SWATH_SEGMENT, .end = {NAN, 0}},
        {.kind = 9},
    };
    sward_error error;
    for (size_t i = 0; i < LENGTH(bad); ++i) {
        assert_false(sward_world_cut(world, &bad[i], 0, NULL, &error));
        assert_int_equal(error.status, SWARD_ERROR_ARGUMENT);
        assert_false(sward_world_ignite(world, &bad[i], NULL, NULL) ||
                     sward_world_burn(world, &bad[i], NULL) ||
                     sward_world_extinguish(world, &bad[i], NULL));
    }
    assert_false(sward_world_cut(world, (sward_swath[]){circle_at(0, 0, 5)}, NAN, NULL, NULL));
    assert_false(sward_world_set_regrowth(world, -1, NULL) ||
                 sward_world_set_fire_speed(world, NAN, NULL));
    assert_false(sward_world_cut(world, (sward_swath[]){circle_at(0, 0, 400)}, 0, NULL, &error));
    assert_error(&error, SWARD_ERROR_MEMORY, "memory_budget");
    assert_false(sward_world_ignite(world, (sward_swath[]){circle_at(0, 0, 400)}, NULL, NULL));
    assert_int_equal(digest_of(world, -8, -8, 16), before);
    sward_world_destroy(world);
}

static sward_sight look(const sward_world *world, double from_y, double x, double to_y)
{
    sward_sight sight;
    assert_true(sward_world_line_of_sight(world, (double[]){0, from_y, 0.1},
                                          (double[]){x, to_y, 0.1}, &sight, NULL));
    return sight;
}

static void grass_hides_what_is_low_in_it_until_it_is_cut(void **state)
{
    sward_world *world = create_field(256);
    const sward_cover cover = cover_at(world, 3, 3);
    assert_true(cover.species.number == 1 && cover.state == SWARD_PLANT_STANDING &&
                cover.density == 256);
    assert_near(cover.height, 0.6, 1e-3);

    const sward_sight over = look(world, 1.7, 30, 1);
    assert_true(over.hidden == 0 && over.in_grass == 0 && isinf(over.distance) && !over.blocked);
    const sward_sight down = look(world, 1.7, 28, 0.3);
    assert_near(down.in_grass, 6, 0.3);
    assert_between(down.distance, 22, 22.7);
    assert_between(down.hidden, 0.99, 1);
    assert_between(look(world, 0.3, 0.25, 0.3).hidden, 0.3, 0.6);
    assert_true(look(world, 0.3, 0, 0.3).hidden == 0);

    cut(world, (sward_swath){SWARD_SWATH_SEGMENT, {0, 0}, {30, 0}, .width = 1}, 0.2f);
    assert_true(look(world, 1.7, 28, 0.3).hidden == 0);
    const sward_sight buried = look(world, 1, -0.1, -1);
    assert_true(buried.blocked && buried.hidden == 1);
    assert_between(buried.distance, 0.4, 1.2);
    sward_world_destroy(world);
}

static void queries_say_when_ground_is_bare_or_not_loaded(void **state)
{
    static test_terrain terrain;
    sward_world *world = create_field(60);
    set_density(world, grass, (sward_map_area){{0, 0}, {10, 10}}, 1, (uint16_t[]){32768});
    assert_near(cover_at(world, 5, 5).density, 30, 0.01);
    const sward_cover bare = cover_at(world, -5, 5);
    assert_true(bare.species.number == 0 && bare.density == 0 && bare.height == 0);

    terrain_init(&terrain, sward_map_of_heights());
    terrain_attach(&terrain, world, sward_map_of_heights());
    sward_error error;
    assert_false(sward_world_cover_at(world, 5, 5, &(sward_cover){0}, &error));
    assert_int_equal(error.status, SWARD_ERROR_NOT_LOADED);
    assert_false(sward_world_line_of_sight(world, (double[3]){0}, (double[3]){9}, &(sward_sight){0},
                                           &error));
    assert_int_equal(error.status, SWARD_ERROR_NOT_LOADED);
    assert_false(sward_world_line_of_sight(world, (double[3]){0}, (double[3]){1e5},
                                           &(sward_sight){0}, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "length");
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_swath_cuts_to_its_height_within_18_cm_of_its_edge),
        cmocka_unit_test(the_thinnest_swaths_still_cut),
        cmocka_unit_test(a_high_cut_is_estimated_well_and_stubble_is_not_whole),
        cmocka_unit_test(a_harvest_says_how_much_of_what_and_where),
        cmocka_unit_test(sparse_plants_are_harvested_one_by_one_and_rocks_not_at_all),
        cmocka_unit_test(blades_on_a_patch_are_cut_even_off_the_ground),
        cmocka_unit_test(ground_that_nobody_is_near_is_cut_the_same),
        cmocka_unit_test(plants_regrow_with_game_time_and_only_if_asked),
        cmocka_unit_test(bad_cuts_and_a_full_budget_change_nothing),
        cmocka_unit_test(grass_hides_what_is_low_in_it_until_it_is_cut),
        cmocka_unit_test(queries_say_when_ground_is_bare_or_not_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
