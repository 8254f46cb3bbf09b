// Where on the ground plants may stand: the host's surface, holes, habitats, shapes and patches.
#include "terrain.h"

#define DEGREE (3.14159265358979 / 180)

// The host's surface, worked out apart from the library. NaN in a quad with a hole.
static double surface_height(const sward_map_desc *desc, double x, double z)
{
    double inset = desc->position == SWARD_SAMPLES_IN_CENTRES ? 0.5 : 0;
    double u = (x - desc->origin[0]) / desc->spacing[0] - inset;
    double v = (z - desc->origin[1]) / desc->spacing[1] - inset;
    int64_t column = (int64_t)floor(u);
    int64_t row = (int64_t)floor(v);
    u -= (double)column;
    v -= (double)row;
    double a = terrain_height(column, row);
    double b = terrain_height(column + 1, row);
    double c = terrain_height(column, row + 1);
    double d = terrain_height(column + 1, row + 1);

    bool odd = (column + row) % 2 != 0;
    bool main_diagonal[] = {true, false, !odd, odd};
    if (desc->triangulation == SWARD_SPLIT_NONE || isnan(a + b + c + d)) {
        return (a * (1 - u) + b * u) * (1 - v) + (c * (1 - u) + d * u) * v;
    }
    if (main_diagonal[desc->triangulation]) {
        return u > v ? a + (b - a) * u + (d - b) * v : a + (d - c) * u + (c - a) * v;
    }
    return u + v < 1 ? a + (b - a) * u + (c - a) * v : d + (c - d) * (1 - u) + (b - d) * (1 - v);
}

static void roots_meet_the_hosts_surface_over_a_corner_of_four_chunks(void **state)
{
    static test_terrain terrain;
    const double spacings[] = {1, 0.3, 7.7};
    const double corners[] = {0, -1563, 15625}; // In chunks: up to 1,000 km out.
    for (int kind = 0; kind < 30; ++kind) {
        sward_world *world = create_world();
        sward_species_id grass = add_species(world, 12);
        terrain_init(&terrain, sward_map_of_heights());
        sward_map_desc *desc = &terrain.desc;
        desc->triangulation = kind % 5;
        desc->position = kind / 5 % 2;
        desc->spacing[0] = spacings[kind % 3];
        desc->spacing[1] = spacings[(kind + 1) % 3];
        desc->origin[0] = -0.37;
        terrain_attach(&terrain, world, sward_map_of_heights());

        double x = corners[kind / 10] * 64 * desc->spacing[0];
        double z = corners[kind / 10] * 64 * desc->spacing[1];
        const sward_observer_id observer =
            sward_world_add_observer(world, &(sward_observer_desc){.radius = 20}, NULL);
        for (int step = 0; step <= 9; step += 9) {
            go_to(world, observer, x + step, z - step);
            plant_list list = find_plants(world, grass, x - 10, z - 10, 20);
            assert_between(list.count, 4000, 4900);
            for (const sward_plant *plant = list.plants; plant < list.plants + list.count;
                 ++plant) {
                double expected = surface_height(desc, plant->position[0], plant->position[2]);
                assert_near(plant->position[1], expected, 0.001);
            }
            free(list.plants);
        }
        sward_world_destroy(world);
    }
}

static void nothing_grows_in_a_hole(void **state)
{
    sward_world *world = create_world();
    sward_species_id grass = add_species(world, 100);
    size_t beside = count_plants(world, grass, 2, 0, 2);
    assert_true(sward_world_insert(world, sward_map_of_heights(),
                                   &(sward_block){{1, 1}, {NULL, SWARD_VALUE_HEIGHT, 1, 1, 0}},
                                   NULL));
    assert_int_equal(count_plants(world, grass, 0, 0, 2), 0);
    assert_int_equal(count_plants(world, grass, 2, 0, 2), beside);

    sward_error error;
    assert_false(sward_world_ground_height(world, 0.5, 1.5, &(float){0}, &error));
    assert_error(&error, SWARD_ERROR_NO_GROUND, "0.5, 1.5");
    sward_world_destroy(world);
}

// Its slope is x / 20, so 45 degrees and 10 m high at x = 20.
static float parabola(double x, double z)
{
    return (float)(x * x / 40);
}

// The share of plants that a habitat leaves in a strip of the parabola, 1 m wide.
static double share_left(sward_habitat habitat, double x)
{
    sward_world *world = create_world();
    set_ground(world, (sward_map_area){{0, 0}, {40, 40}}, 401, parabola);
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
    desc.habitat = habitat;
    sward_species_id grass = sward_world_add_species(world, &desc, NULL);
    count_plants(world, grass, 0, 0, 40);
    uint64_t count;
    assert_true(sward_world_count_plants(world, grass, (double[]){x - 0.5, 0},
                                         (double[]){x + 0.5, 40}, &count, NULL));
    sward_world_destroy(world);
    return (double)count / (40 * desc.density);
}

static void plants_give_out_inside_their_limits_of_altitude_and_slope(void **state)
{
    const sward_habitat anywhere = sward_default_species_desc(SWARD_LOOK_NATURAL).habitat;
    sward_habitat upland = anywhere;
    upland.min_altitude = 10;
    upland.max_altitude = 22.5f;
    upland.altitude_fade = 4;
    assert_true(share_left(upland, 19.4) == 0 && share_left(upland, 30.6) == 0);
    assert_near(share_left(upland, sqrt(40 * 11.0)), 0.25, 0.03);
    assert_near(share_left(upland, 25), 1, 0.02);

    sward_habitat bank = anywhere;
    bank.min_slope = atanf(0.25f);
    bank.max_slope = atanf(1);
    assert_true(share_left(bank, 4.3) == 0 && share_left(bank, 20.7) == 0);
    assert_near(share_left(bank, 12), 1, 0.02);
    assert_near(share_left(bank, 10 * (1 + tan(40 * DEGREE))), 0.5, 0.04);
    assert_near(share_left(anywhere, 39), 1, 0.02);
}

static double segment_distance(const double a[2], const double b[2], double x, double z)
{
    double run[] = {b[0] - a[0], b[1] - a[1]};
    double along = fmin(
        fmax(((x - a[0]) * run[0] + (z - a[1]) * run[1]) / (run[0] * run[0] + run[1] * run[1]), 0),
        1);
    return hypot(x - a[0] - along * run[0], z - a[1] - along * run[1]);
}

// 0 inside.
static double shape_distance(const sward_shape *shape, double x, double z)
{
    double dx = x - shape->centre[0];
    double dz = z - shape->centre[1];
    if (shape->kind == SWARD_SHAPE_CIRCLE) {
        return fmax(hypot(dx, dz) - shape->radius, 0);
    }
    if (shape->kind == SWARD_SHAPE_BOX) {
        double across = dx * cosf(shape->yaw) - dz * sinf(shape->yaw);
        double along = dx * sinf(shape->yaw) + dz * cosf(shape->yaw);
        return hypot(fmax(fabs(across) - shape->size[0] / 2, 0),
                     fmax(fabs(along) - shape->size[1] / 2, 0));
    }
    bool closed = shape->kind == SWARD_SHAPE_POLYGON;
    double nearest = INFINITY;
    bool inside = false;
    for (size_t i = 0; i + !closed < shape->point_count; ++i) {
        const double *a = shape->points + 2 * i;
        const double *b = shape->points + 2 * ((i + 1) % shape->point_count);
        nearest = fmin(nearest, segment_distance(a, b, x, z));
        inside ^= (a[1] > z) != (b[1] > z) && x < a[0] + (b[0] - a[0]) * (z - a[1]) / (b[1] - a[1]);
    }
    return closed ? (inside ? 0 : nearest) : fmax(nearest - shape->width / 2, 0);
}

static sward_shape random_shape(uint32_t *random, double middle, int kind, double points[40])
{
    for (int i = 0; i < 40; ++i) {
        points[i] = middle + 18 * next_random(random) - 9;
    }
    return (sward_shape){
        .kind = kind,
        .centre = {points[0], points[1]},
        .radius = 0.1f + 7 * (float)next_random(random),
        .size = {0.3f + 20 * (float)next_random(random), 0.3f + 9 * (float)next_random(random)},
        .yaw = 7 * (float)next_random(random),
        .points = points,
        .point_count = 3 + (uint32_t)(17 * next_random(random)),
        .width = (float)next_random(random),
    };
}

// A shore with enough points for the library to take some of them together.
static sward_shape lake(double middle, double points[600])
{
    for (size_t i = 0; i < 300; ++i) {
        double angle = 1.2 * DEGREE * (double)i;
        points[2 * i] = middle + (8 + 3 * sin(5 * angle)) * cos(angle);
        points[2 * i + 1] = middle + (8 + 3 * sin(5 * angle)) * sin(angle);
    }
    return (sward_shape){SWARD_SHAPE_POLYGON, .points = points, 300};
}

static void a_shape_clears_its_inside_and_leaves_the_rest(void **state)
{
    uint32_t random = 5;
    for (int round = 0; round < 48; ++round) {
        double middle = round % 8 < 4 ? 0 : -1e6;
        sward_world *world = create_world();
        sward_species_id grass = add_species(world, 60);
        plant_list all = find_plants(world, grass, middle - 12, middle - 12, 24);

        double points[600];
        sward_shape shape = round % 21 == 0 ? lake(middle, points)
                                            : random_shape(&random, middle, round % 4, points);
        shape.soft_edge = round < 32 ? 0 : 1.5f;
        sward_exclusion_id id = sward_world_add_exclusion(world, &shape, NULL);
        plant_list left = find_plants(world, grass, middle - 12, middle - 12, 24);
        assert_subset(left, all);

        const sward_plant *next = left.plants;
        double in_edge[2] = {0};
        for (const sward_plant *plant = all.plants; plant < all.plants + all.count; ++plant) {
            bool kept =
                next->position[0] == plant->position[0] && next->position[2] == plant->position[2];
            double distance = shape_distance(&shape, plant->position[0], plant->position[2]);
            assert_true(kept ? distance > 0 : distance < shape.soft_edge + 0.18);
            in_edge[kept] += distance > 0.6 && distance < 1.1;
            next += kept;
        }
        assert_near(in_edge[1] / (in_edge[0] + in_edge[1]), round < 32 ? 1 : 0.5, 0.15);

        assert_true(sward_world_remove_exclusion(world, id, NULL));
        sward_world_add_exclusion(world, &(sward_shape){.centre = {500, 0}}, NULL);
        assert_false(sward_world_remove_exclusion(world, id, NULL));
        assert_int_equal(count_plants(world, grass, middle - 12, middle - 12, 24), all.count);
        free(left.plants);
        free(all.plants);
        sward_world_destroy(world);
    }
}

static void bad_shapes_are_named(void **state)
{
    sward_world *world = create_world();
    const struct {
        sward_shape shape;
        const char *words;
    } cases[] = {
        {{.radius = -1}, "radius"},
        {{.kind = SWARD_SHAPE_BOX, .yaw = NAN}, "yaw"},
        {{.kind = SWARD_SHAPE_PATH, .point_count = 2}, "NULL"},
        {{.kind = SWARD_SHAPE_POLYGON, .points = (double[4]){0}, .point_count = 2},
         "number of points"},
        {{.kind = SWARD_SHAPE_PATH, .points = (double[]){0, 0, 9e8, 0}, .point_count = 2},
         "across"},
    };
    for (size_t i = 0; i < LENGTH(cases); ++i) {
        sward_error error;
        assert_int_equal(sward_world_add_exclusion(world, &cases[i].shape, &error).number, 0);
        assert_error(&error, SWARD_ERROR_ARGUMENT, cases[i].words);
    }
    sward_world_destroy(world);
}

static void blades_root_on_a_meshs_gentle_faces_or_at_its_vertices(void **state)
{
    // A roof that rises 3 m over 4 m and is 6 m long, and a wall under its high edge.
    static const float positions[] = {0, 0, 0, 0, 0, 6, 4, 3, 6, 4, 3, 0, 4, -5, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 3, 2, 4};
    sward_world *world = create_world();
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
    desc.on_ground = false;
    sward_species_id moss = sward_world_add_species(world, &desc, NULL);

    sward_patch_desc roof = sward_default_patch_desc();
    memcpy(roof.origin, (double[]){1e6 - 1, 20, -3}, sizeof roof.origin);
    roof.positions = positions;
    roof.vertex_count = 5;
    roof.indices = indices;
    roof.index_count = LENGTH(indices);
    sward_patch_id first = sward_world_add_patch(world, moss, &roof, NULL);
    plant_list list = find_plants(world, moss, 1e6 - 10, -10, 20);
    assert_int_equal(list.count, 5 * 6 * 256);
    for (const sward_plant *plant = list.plants; plant < list.plants + list.count; ++plant) {
        assert_near(plant->position[1], 20 + 0.75 * (plant->position[0] - roof.origin[0]), 0.001);
        assert_int_equal(plant->patch, first.number);
    }
    assert_near(count_plants(world, moss, 1e6, -2, 2), 2.5 * 2 * 256, 100);

    roof.planting = SWARD_PLANT_AT_VERTICES;
    assert_int_not_equal(sward_world_add_patch(world, moss, &roof, NULL).number, 0);
    assert_true(sward_world_remove_patch(world, first, NULL));
    assert_false(sward_world_remove_patch(world, first, NULL));
    assert_int_equal(count_plants(world, moss, 1e6 - 10, -10, 20), 5);

    sward_error error;
    roof.vertex_count = 4;
    assert_int_equal(sward_world_add_patch(world, moss, &roof, &error).number, 0);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "index");
    free(list.plants);
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_meet_the_hosts_surface_over_a_corner_of_four_chunks),
        cmocka_unit_test(nothing_grows_in_a_hole),
        cmocka_unit_test(plants_give_out_inside_their_limits_of_altitude_and_slope),
        cmocka_unit_test(a_shape_clears_its_inside_and_leaves_the_rest),
        cmocka_unit_test(bad_shapes_are_named),
        cmocka_unit_test(blades_root_on_a_meshs_gentle_faces_or_at_its_vertices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
