// World files: baking, saving, and sharing one with another program.
#include "disk.h"
#include "sample.h"

#include "host/workers.h"

#include <stdio.h>
#include <sward/shader/hash.h>
#include <sward/shader_data.h>
#include <sward/world_file.h>

#include <unistd.h>

enum {
    SIDE = 700 // Three chunks each way.
};

static const char path[] = "test.sward";
static const sward_map_id mask = {2};
static float heights[SIDE * SIDE];
static uint8_t density[SIDE * SIDE];
static sward_scene_species species[2];
static sward_scene scene;

static int bake_fresh(void **state)
{
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        uint32_t row = i / SIDE;
        heights[i] = rolling_ground(i % SIDE, row);
        density[i] = (uint8_t)(1 + sward_hash(i / 5) % 255);
    }
    species[0] =
        (sward_scene_species){.name = "grass",
                              .desc = sward_default_species_desc(SWARD_LOOK_NATURAL),
                              .density = {.values = {density, SWARD_VALUE_DENSITY8, SIDE, SIDE, 0},
                                          .area = {{0, 0}, {SIDE, SIDE}}}};
    scene = sward_default_scene();
    scene.ground.source.values = (sward_values){heights, SWARD_VALUE_HEIGHT, SIDE, SIDE, 0};
    scene.species = species;
    scene.species_count = 1;
    return !sward_bake(&scene, path, &(sward_bake_desc){.overwrite = true}, NULL);
}

static void assert_open_fails(sward_status status, const char *words)
{
    sward_error error;
    const sward_world_desc desc = sward_default_world_desc();
    assert_null(sward_world_file_open(path, &desc, &error));
    assert_error(&error, status, words);
}

static sward_observer_id load_all(sward_world *world)
{
    sward_observer_id observer =
        sward_world_add_observer(world, &(sward_observer_desc){.radius = 400}, NULL);
    go_to(world, observer, 350, 350);
    return observer;
}

// Sets one sample in each of the nine chunks.
static bool mark_chunks(sward_world_file *file, uint8_t value)
{
    bool marked = true;
    for (int i = 0; i < 9; ++i) {
        int row = i / 3;
        const sward_block mark = {{256 * (i % 3), 256 * row},
                                  {&value, SWARD_VALUE_DENSITY8, 1, 1, 0}};
        marked &= sward_world_insert(sward_world_file_world(file), mask, &mark, NULL);
    }
    return marked;
}

// The value that all nine marks have in the file. Fails if they differ.
static int saved_mark(void)
{
    sward_world_file *file = open_world_file(path);
    sward_overview overview;
    assert_true(sward_world_file_overview(file, mask, &overview, NULL));
    const uint8_t *values = overview.values.data;
    int mark = values[0];
    for (size_t i = 1; i < 9; ++i) {
        assert_int_equal(values[i / 3 * 256 * SIDE + i % 3 * 256], mark);
    }
    sward_world_file_close(file);
    return mark;
}

static void save_mark(uint8_t value)
{
    sward_world_file *file = open_world_file(path);
    assert_true(mark_chunks(file, value) && sward_world_file_save(file, NULL));
    sward_world_file_close(file);
}

static void describe_much(sward_prototype *prototype, sward_patch_desc *roof)
{
    static const sward_vertex vertices[] = {{{0, 0, 0}, {0}, {0}, {1, 0, 0}},
                                            {{0.1f, 0, 0}, {0}, {1, 0}, {0}},
                                            {{0, 0.4f, 0.9f}, {0}, {0, 1}, {0}}};
    static const uint32_t indices[] = {0, 2, 1};
    static const uint8_t pixels[] = {9, 99, 200, 255, 1, 2, 3, 0};
    static const sward_mesh mesh = {vertices, 3, indices, 3, {pixels, 2, 1}, 0.4f};
    static const double bends[] = {0, 0, 30, 40, 33.3, 90};
    static const sward_shape shapes[] = {
        {SWARD_SHAPE_BOX, {20, 9}, .size = {5, 3}, .yaw = 0.3f, .soft_edge = 1},
        {SWARD_SHAPE_PATH, .points = bends, 3, .width = 2}};
    *prototype = (sward_prototype){{{&mesh, 1}, {0}, {&mesh, 1}}, 2.5f};
    *roof = (sward_patch_desc){{9, 9, 9},      vertices->position, 3, sizeof *vertices, indices, 3,
                               .density = 900, .max_slope = 1};
    species[0].patches = roof;
    species[0].patch_count = 1;
    species[0].desc.habitat.max_slope = 0.2f;
    species[0].desc.gradient = species[0].desc.color_map = (sward_pixels){pixels, 1, 2};
    species[1] = (sward_scene_species){.name = "\"=r\xc3\xb8"
                                               "d\"",
                                       .desc = sward_default_species_desc(SWARD_LOOK_MODELLED)};
    species[1].desc.modelled.plants = (sward_plant_set){.prototypes = prototype, 1};
    scene.species_count = 2;
    scene.exclusions = shapes;
    scene.exclusion_count = 2;
    scene.scatter_noise = mesh.texture;
    scene.seed = 4000000000u;
}

static sward_world *build_by_hand(void)
{
    sward_world_desc desc = sward_default_world_desc();
    desc.seed = scene.seed;
    sward_world *world = sward_world_create(&desc, NULL);
    const sward_map_area ground = {{0, 0}, {SIDE - 1, SIDE - 1}};
    sward_species_desc grass = species[0].desc;
    grass.color_area = ground;
    assert_true(sward_world_add_patch(world, sward_world_add_species(world, &grass, NULL),
                                      species[0].patches, NULL)
                    .number &&
                sward_world_add_species(world, &species[1].desc, NULL).number &&
                sward_world_set_map_image(world, sward_map_of_heights(), ground,
                                          &scene.ground.source.values, NULL) &&
                sward_world_set_map_image(world, mask, species[0].density.area,
                                          &species[0].density.values, NULL) &&
                sward_world_add_exclusion(world, &scene.exclusions[0], NULL).number &&
                sward_world_add_exclusion(world, &scene.exclusions[1], NULL).number &&
                sward_world_set_scatter_noise(world, scene.scatter_noise, NULL));
    return world;
}

static void a_baked_world_is_the_world_that_was_described(void **state)
{
    sward_error error;
    sward_prototype prototype;
    sward_patch_desc roof;
    describe_much(&prototype, &roof);
    assert_done(sward_bake(&scene, path, NULL, &error), &error);
    sward_world_file *file = open_world_file(path);
    sward_world *worlds[] = {sward_world_file_world(file), build_by_hand()};
    load_all(worlds[0]);
    assert_string_equal(sward_world_file_scene(file)->species[1].name, species[1].name);

    for (sward_species_id id = {1}; id.number <= 2; ++id.number) {
        plant_list baked = find_plants(worlds[0], id, 0, 0, 40);
        plant_list built = find_plants(worlds[1], id, 0, 0, 40);
        assert_true(baked.count == built.count && baked.count > 1000);
        assert_subset(baked, built);
        free(baked.plants);
        free(built.plants);
        for (sward_texture_slot slot = SWARD_TEXTURE_GRADIENT; slot < SWARD_TEXTURE_SLOT_COUNT;
             ++slot) {
            assert_true(sward_world_update(worlds[1], NULL));
            const sward_texture *a =
                sward_world_texture(worlds[0], (sward_observer_id){0}, id, slot);
            const sward_texture *b =
                sward_world_texture(worlds[1], (sward_observer_id){0}, id, slot);
            assert_int_equal(a->size, b->size);
            assert_memory_equal(a->texels, b->texels, a->size);
        }
    }
    sward_world_destroy(worlds[1]);
    sward_world_file_close(file);
}

static void edits_survive_leaving_returning_saving_and_restarting(void **state)
{
    host_workers *workers = host_workers_create(3);
    sward_world_desc desc = sward_default_world_desc();
    desc.tasks = host_workers_hook(workers);
    const sward_species_id grass = {1};
    for (int run = 0; run < 3; ++run) {
        sward_world_file *file = sward_world_file_open(path, &desc, NULL);
        sward_world *world = sward_world_file_world(file);
        sward_observer_id player = add_observer(world, 256, 256);
        go_to(world, player, 256, 256);

        // The first run quits without saving, and the second saves.
        assert_int_equal(count_plants(world, grass, 252, 252, 8) == 0, run == 2);
        const sward_block cut = {{250, 250}, {NULL, SWARD_VALUE_DENSITY8, 12, 12, 0}};
        const sward_block pit = {{300, 300}, {&(float){-9}, SWARD_VALUE_HEIGHT, 1, 1, 0}};
        assert_true(run == 2 || (sward_world_insert(world, mask, &cut, NULL) &&
                                 sward_world_insert(world, sward_map_of_heights(), &pit, NULL)));
        go_to(world, player, 9000, 0);
        go_to(world, player, 256, 256);

        float height;
        assert_true(sward_world_ground_height(world, 300, 300, &height, NULL) && height == -9);
        assert_int_equal(count_plants(world, grass, 252, 252, 8), 0);
        assert_true(run != 1 || sward_world_file_save(file, NULL));
        sward_world_file_close(file);
    }
    host_workers_destroy(workers);
}

static void one_cut_rewrites_one_chunk_and_no_cut_none(void **state)
{
    run_sql(path, "CREATE TABLE before AS SELECT rowid AS number FROM chunks");
    sward_world_file *file = open_world_file(path);
    load_all(sward_world_file_world(file));
    const sward_block cut = {{9, 9}, {NULL, SWARD_VALUE_DENSITY8, 2, 2, 0}};
    assert_true(sward_world_insert(sward_world_file_world(file), mask, &cut, NULL));
    assert_true(sward_world_file_save(file, NULL) && sward_world_file_save(file, NULL));
    sward_world_file_info info;
    assert_true(sward_world_file_describe(file, &info, NULL) && info.saves == 1 &&
                info.chunks == 18);
    sward_world_file_close(file);

    // A row that is written again gets a new number.
    run_sql(path,
            "CREATE TABLE rewritten(count CHECK(count = 1));"
            "INSERT INTO rewritten SELECT count(*) FROM chunks WHERE rowid NOT IN before AND map < "
            "3000;"
            "DELETE FROM before; INSERT INTO before SELECT rowid FROM chunks");
    file = open_world_file(path);
    const sward_swath swing = {.position = {9, 9}, .radius = 2};
    assert_true(sward_world_cut(sward_world_file_world(file), &swing, 0.1f, NULL, NULL) &&
                sward_world_file_save(file, NULL));
    sward_world_file_close(file);
    run_sql(path, "INSERT INTO rewritten SELECT count(*) FROM chunks WHERE rowid NOT IN before");
}

static void a_uniform_chunk_takes_a_few_bytes(void **state)
{
    memset(density, 200, sizeof density);
    species[0].density.values.columns = species[0].density.values.rows = 512;
    assert_true(sward_bake(&scene, path, NULL, NULL));
    sward_world_file *file = open_world_file(path);
    sward_world_file_info info;
    assert_true(sward_world_file_describe(file, &info, NULL));
    assert_int_equal(info.density_bytes, 4 * 5);
    sward_world_file_close(file);
}

static void a_second_writer_is_refused_but_can_save_a_copy(void **state)
{
    sward_error error;
    sward_world_file *late = open_world_file(path);
    assert_true(mark_chunks(late, 4));
    save_mark(3);
    assert_false(sward_world_file_save(late, &error));
    assert_error(&error, SWARD_ERROR_EXISTS, "another program");
    assert_int_equal(saved_mark(), 3);

    assert_done(sward_world_file_save_copy(late, "it's a copy.sward",
                                           &(sward_bake_desc){.overwrite = true}, &error),
                &error);
    sward_world_file_close(late);
    assert_int_equal(saved_mark(), 3);
    assert_int_equal(rename("it's a copy.sward", path), 0);
    assert_int_equal(saved_mark(), 4);
}

static void a_reader_never_mixes_two_saves(void **state)
{
    sward_world_file *reader = open_world_file(path);
    save_mark(3);
    assert_false(mark_chunks(reader, 4));
    sward_error error;
    sward_overview overview;
    assert_false(sward_world_file_overview(reader, mask, &overview, &error));
    assert_error(&error, SWARD_ERROR_EXISTS, "another program");
    sward_world_file_close(reader);
}

static void a_copy_onto_the_open_file_is_a_save(void **state)
{
    sward_error error;
    sward_world_file *file = open_world_file(path);
    assert_true(mark_chunks(file, 5));
    assert_done(sward_world_file_save_copy(file, "./test.sward", NULL, &error), &error);
    assert_int_equal(saved_mark(), 5);
    assert_true(mark_chunks(file, 6));
    assert_done(sward_world_file_save(file, &error), &error);
    assert_int_equal(saved_mark(), 6);
    sward_world_file_close(file);
}

static void a_files_map_cannot_be_swapped_for_one_that_it_would_not_save(void **state)
{
    sward_error error;
    sward_world_file *file = open_world_file(path);
    sward_world *world = sward_world_file_world(file);
    const sward_values image = {density, SWARD_VALUE_DENSITY8, 4, 4, 0};
    assert_false(
        sward_world_set_map_image(world, mask, (sward_map_area){{0, 0}, {9, 9}}, &image, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "world file's");

    sward_map_desc moved;
    assert_done(sward_world_get_map(world, mask, &moved, &error), &error);
    moved.spacing[0] *= 0.5;
    assert_false(sward_world_set_map(world, mask, &moved, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "world file's");

    assert_true(mark_chunks(file, 9));
    assert_done(sward_world_file_save(file, &error), &error);
    assert_int_equal(saved_mark(), 9);
    sward_world_file_close(file);
}

static bool give_up(double share, void *user)
{
    return share < 0.7;
}

static void a_bake_replaces_nothing_that_would_be_lost(void **state)
{
    sward_error error;
    save_mark(5);
    assert_false(sward_bake(&scene, path, NULL, &error));
    assert_error(&error, SWARD_ERROR_EXISTS, "saved edits");
    assert_false(sward_bake(&scene, path, &(sward_bake_desc){give_up, NULL, true}, &error));
    assert_int_equal(saved_mark(), 5);
    assert_int_not_equal(access("test.sward.0.part", F_OK), 0);
}

static void a_newer_or_damaged_file_is_refused_by_name(void **state)
{
    sward_error error;
    run_sql(path,
            "UPDATE chunks SET bytes = substr(bytes, 1, 99) WHERE map = 1 AND x = 1 AND z = 0");
    sward_world_file *file = open_world_file(path);
    add_observer(sward_world_file_world(file), 0, 0);
    assert_false(sward_world_load(sward_world_file_world(file), 60, &error));
    assert_error(&error, SWARD_ERROR_FILE,
                 "heights at 256, 0: test.sward: the world file is damaged");
    sward_world_file_close(file);

    run_sql(path, "PRAGMA user_version = 2");
    assert_open_fails(SWARD_ERROR_UNSUPPORTED, "format 2");
    run_sql(path, "PRAGMA user_version = 1; DELETE FROM world");
    assert_open_fails(SWARD_ERROR_FILE, "damaged");
    assert_true(sward_write_file(path, "some other file, long enough", 28, NULL));
    assert_open_fails(SWARD_ERROR_FILE, "not a world file");
    remove(path);
    assert_open_fails(SWARD_ERROR_FILE, "No such file");
}

#define FILE_TEST(test) cmocka_unit_test_setup(test, bake_fresh)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FILE_TEST(a_baked_world_is_the_world_that_was_described),
        FILE_TEST(edits_survive_leaving_returning_saving_and_restarting),
        FILE_TEST(one_cut_rewrites_one_chunk_and_no_cut_none),
        FILE_TEST(a_uniform_chunk_takes_a_few_bytes),
        FILE_TEST(a_second_writer_is_refused_but_can_save_a_copy),
        FILE_TEST(a_reader_never_mixes_two_saves),
        FILE_TEST(a_copy_onto_the_open_file_is_a_save),
        FILE_TEST(a_files_map_cannot_be_swapped_for_one_that_it_would_not_save),
        FILE_TEST(a_bake_replaces_nothing_that_would_be_lost),
        FILE_TEST(a_newer_or_damaged_file_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
