// Modelled plants on the CPU: their cell meshes, where they stand, and the lists of cells.
#include "support.h"

#include <sward/cells.h>

static const uint32_t card_indices[] = {0, 1, 2, 2, 1, 3};

typedef struct card {
    sward_vertex vertices[4];
    sward_mesh mesh;
} card;

static sward_model make_card(card *made, float x, float y, float z, float height)
{
    for (int i = 0; i < 4; ++i) {
        made->vertices[i] =
            (sward_vertex){{x + (i & 1 ? 0.02f : -0.02f), y + (i & 2 ? height : 0), z},
                           {0, 0, 1},
                           {i & 1 ? 1.0f : 0.0f, i & 2 ? 0.0f : 1.0f},
                           {1, 1, 1}};
    }
    made->mesh = (sward_mesh){made->vertices, 4, card_indices, 6, {0}, 0};
    return (sward_model){&made->mesh, 1};
}

static sward_species_id add_modelled(sward_world *world, sward_plant_set plants, float variation)
{
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_MODELLED);
    desc.modelled.plants = plants;
    desc.modelled.variation = variation;
    sward_error error;
    sward_species_id species = sward_world_add_species(world, &desc, &error);
    assert_done(species.number, &error);
    return species;
}

static sward_cell_mesh mesh_of(const sward_world *world, sward_species_id species, uint32_t lod)
{
    sward_cell_mesh mesh;
    assert_true(sward_world_cell_mesh(world, species, lod, &mesh, NULL));
    return mesh;
}

static void prototypes_grow_at_their_counts_times_the_density(void **state)
{
    card cards[3];
    const sward_prototype prototypes[] = {
        {{make_card(&cards[0], 0, 0, 0, 0.3f)}, 20},
        {{make_card(&cards[1], 0, 0, 0, 0.6f)}, 2.5f},
        {{make_card(&cards[2], 0, 0, 0, 0.9f)}, 0.1f},
    };
    sward_world *world = create_world();
    sward_species_id species =
        add_modelled(world, (sward_plant_set){.prototypes = prototypes, 3}, 1);
    plant_list all = find_plants(world, species, -50, -50, 100);
    set_density(world, species, (sward_map_area){{-50, -50}, {100, 100}}, 1,
                (uint16_t[]){65535 / 4});
    plant_list some = find_plants(world, species, -50, -50, 100);
    assert_subset(some, all);

    for (uint32_t i = 0; i < 6; ++i) {
        const plant_list *list = i < 3 ? &all : &some;
        double count = 0;
        for (const sward_plant *plant = list->plants; plant < list->plants + list->count; ++plant) {
            count += plant->prototype == i % 3;
            assert_near(plant->height, 0.3 * (plant->prototype + 1) * plant->scale, 1e-5);
        }
        double expected = 1e4 * prototypes[i % 3].count * (i < 3 ? 1 : 0.25);
        assert_near(count, expected, 3 * sqrt(expected));
    }
    free(all.plants);
    free(some.plants);
    sward_world_destroy(world);
}

static void each_lod_merges_half_of_the_plants_of_the_last(void **state)
{
    card leaf;
    const sward_prototype prototype = {{make_card(&leaf, 0, 0, 0, 0.3f)}, 32};
    sward_world *world = create_world();
    sward_species_id species =
        add_modelled(world, (sward_plant_set){.prototypes = &prototype, 1}, 1);
    sward_cell_mesh finest = mesh_of(world, species, 0);
    for (uint32_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        sward_cell_mesh mesh = mesh_of(world, species, lod);
        assert_int_equal(mesh.index_count, 6 * 32 >> lod);

        // The LOD ranks pick the same plants out of the finest mesh, so cells can share its draw.
        double mean_rank = 0;
        for (uint32_t i = 0; i < finest.vertex_count; ++i) {
            assert_int_equal((finest.vertices[i].slot.lod_rank & 0xff) >= lod,
                             i < mesh.vertex_count);
            mean_rank += i < mesh.vertex_count
                             ? (finest.vertices[i].slot.rank & 0xffff) / 65536.0 / mesh.vertex_count
                             : 0;
        }
        assert_memory_equal(mesh.vertices, finest.vertices,
                            mesh.vertex_count * sizeof *mesh.vertices);
        assert_true(mesh.vertices->vertex.normal[1] == 1);
        assert_near(mean_rank, 0.5, 0.15);
    }
    sward_world_destroy(world);
}

static void an_artists_merged_lods_come_apart_into_plants(void **state)
{
    // Three stems, of which the first has a separate head. The second LOD keeps that one alone.
    card cards[5];
    const sward_mesh fine[] = {*make_card(&cards[0], -0.3f, 0, 0.2f, 0.4f).meshes,
                               *make_card(&cards[1], 0.1f, 0, -0.4f, 0.4f).meshes,
                               *make_card(&cards[2], 0.4f, 0, 0.3f, 0.4f).meshes,
                               *make_card(&cards[3], -0.35f, 0.45f, 0.2f, 0.1f).meshes};
    sward_world *world = create_world();
    sward_species_id species = add_modelled(
        world,
        (sward_plant_set){.merged = {{fine, 4}, make_card(&cards[4], -0.31f, 0, 0.2f, 0.5f)}}, 0);
    assert_int_equal(mesh_of(world, species, 0).index_count, 4 * 6);
    assert_int_equal(mesh_of(world, species, 3).index_count, 6);

    plant_list list = find_plants(world, species, 7, 7, 1);
    assert_int_equal(list.count, 3);
    for (const sward_plant *plant = list.plants; plant < list.plants + 3; ++plant) {
        const float(*roots)[2] = (const float[][2]){{0.7f, 0.2f}, {0.1f, 0.6f}, {0.4f, 0.3f}};
        assert_near(plant->position[0], 7 + roots[plant->prototype][0], 0.001);
        assert_near(plant->position[2], 7 + roots[plant->prototype][1], 0.001);
        assert_near(plant->height / plant->scale, plant->prototype ? 0.4 : 0.55, 1e-5);
    }
    free(list.plants);
    sward_world_destroy(world);
}

// The share of plants that have another exactly `period` metres along X.
static double repeats(const sward_world *world, sward_species_id species, double period)
{
    plant_list here = find_plants(world, species, 0, 0, 8);
    plant_list there = find_plants(world, species, period, 0, 8);
    double twins = 0;
    for (size_t i = 0; i < here.count * there.count; ++i) {
        const double *a = here.plants[i / there.count].position;
        const double *b = there.plants[i % there.count].position;
        twins += hypot(a[0] + period - b[0], a[2] - b[2]) < 0.003;
    }
    free(here.plants);
    free(there.plants);
    return twins / (double)here.count;
}

static void noise_hides_the_grid_and_its_own_repeat(void **state)
{
    sward_world *world = create_world();
    sward_species_id varied = add_modelled(world, (sward_plant_set){0}, 1);
    assert_true(repeats(world, add_modelled(world, (sward_plant_set){0}, 0), 1) >= 1);
    assert_between(repeats(world, varied, 1), 0, 0.01);
    assert_between(repeats(world, varied, 16), 0, 0.01);

    assert_true(sward_world_set_scatter_noise(
        world, (sward_pixels){(uint8_t[]){9, 9, 255, 0, 9, 9, 0, 255}, 2, 1}, NULL));
    for (int half = 0; half < 2; ++half) {
        plant_list list = find_plants(world, varied, 1 + 8 * half, 0, 6);
        for (const sward_plant *plant = list.plants; plant < list.plants + list.count; ++plant) {
            assert_near(plant->scale, half ? 1.25 : 0.75, 1e-6);
            assert_near(plant->yaw, half ? -3.14159 : 3.14159, 1e-4);
        }
        free(list.plants);
    }
    sward_world_destroy(world);
}

static void the_cell_list_has_the_square_metres_in_view_by_lod(void **state)
{
    sward_world *world = create_world();
    sward_species_id species = add_modelled(world, (sward_plant_set){0}, 1);
    go_to(world, add_observer(world, 0, 0), 0, 0);
    const sward_camera camera = sward_default_camera();
    sward_view view;
    assert_true(sward_view_from_camera(&camera, &view, NULL));

    static sward_cell_instance cells[12000];
    sward_cell_list list = {cells, 100, {0}};
    assert_false(sward_world_list_cells(world, &view, species, &list, NULL));
    list.capacity = LENGTH(cells);
    assert_true(sward_world_list_cells(world, &view, species, &list, NULL));
    const sward_cell_instance *cell = cells;
    for (uint32_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        for (size_t i = 0; i < list.counts[lod]; ++i, ++cell) {
            assert_true(cell->lod == lod && cell->density == 65535);
            assert_between(hypot(cell->x, cell->z), lod ? (13.75 - 2) * (1 << lod) / 2 : 0,
                           lod < 3 ? (13.75 + 2) * (1 << lod) : 102);
        }
    }
    assert_between(cell - cells, 0.5 * 1.596 * 100 * 100,
                   1.1 * 0.5 * 1.596 * 100 * 100); // The frustum's sector.
    sward_world_destroy(world);
}

typedef struct slow_artist {
    sward_answer answer;
    int cancels;
} slow_artist;

static sward_answer load_plants(sward_plant_request *request, void *user, sward_error *error)
{
    card leaf;
    const sward_prototype prototype = {{make_card(&leaf, 0, 0, 0, 0.3f)}, 7};
    assert_true(
        sward_plant_request_give(request, &(sward_plant_set){.prototypes = &prototype, 1}, error));
    return ((slow_artist *)user)->answer;
}

static void cancel_plants(void *user)
{
    ++((slow_artist *)user)->cancels;
}

static void meshes_can_come_late_or_fail(void **state)
{
    slow_artist artist = {SWARD_ANSWER_NOT_YET, 0};
    sward_world *world = create_world();
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_MODELLED);
    desc.modelled.provider = (sward_plant_provider){load_plants, cancel_plants, &artist};
    sward_species_id species = sward_world_add_species(world, &desc, NULL);

    sward_error error;
    assert_true(sward_world_update(world, NULL) && !sward_world_stream_stats(world).loaded);
    assert_false(sward_world_count_plants(world, species, (double[]){0, 0}, (double[]){1, 1},
                                          &(uint64_t){0}, &error));
    assert_error(&error, SWARD_ERROR_NOT_LOADED, "meshes");
    assert_true(sward_world_change_species(world, species, &desc, NULL));
    assert_int_equal(artist.cancels, 1);

    artist.answer = SWARD_ANSWER_FAILED;
    assert_false(sward_world_load(world, 60, &error));
    assert_error(&error, SWARD_ERROR_PROVIDER, "provider failed");
    artist.answer = SWARD_ANSWER_READY;
    assert_true(sward_world_load(world, 60, NULL));
    assert_int_equal(count_plants(world, species, 0, 0, 4), 7 * 16);
    sward_world_destroy(world);
}

static void mips_keep_the_share_that_is_not_cut_out(void **state)
{
    // Leaves of three pixels in every eight, which a plain mip would soon lose.
    static uint8_t pixels[128][128][4];
    uint32_t random = 3;
    for (size_t y = 0; y < 128; ++y) {
        size_t shift = (size_t)(next_random(&random) * 8);
        for (size_t x = 0; x < 128; ++x) {
            bool leaf = (x + shift + x * y / 700) % 8 < 3;
            memcpy(pixels[y][x], leaf ? (uint8_t[]){0, 200, 0, 255} : (uint8_t[]){255, 0, 255, 0},
                   4);
        }
    }
    card leaf;
    const sward_prototype prototype = {{make_card(&leaf, 0, 0, 0, 0.3f)}, 1};
    leaf.mesh.texture = (sward_pixels){(uint8_t *)pixels, 128, 128};
    leaf.mesh.alpha_cutoff = 0.3f;
    sward_world *world = create_world();
    sward_species_id species =
        add_modelled(world, (sward_plant_set){.prototypes = &prototype, 1}, 1);

    const sward_texture *texture =
        sward_world_texture(world, (sward_observer_id){0}, species, SWARD_TEXTURE_MODEL);
    const uint8_t *texel = texture->texels;
    assert_int_equal(texture->levels, 5);
    for (uint32_t level = 0; level < texture->levels; ++level) {
        size_t count = sward_texture_level_size(texture, level) / 4;
        double shown = 0;
        for (size_t i = 0; i < count; ++i, texel += 4) {
            assert_memory_equal(texel, ((uint8_t[]){0, 200, 0}), 3);
            shown += texel[3] >= 128;
        }
        assert_near(shown / (double)count, 0.375, 0.05);
    }
    sward_world_destroy(world);
}

static void bad_meshes_are_named(void **state)
{
    card leaf;
    sward_prototype prototype = {{make_card(&leaf, 0, 0, 0, 2470)}, 1};
    sward_world *world = create_world();
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_MODELLED);
    desc.modelled.plants = (sward_plant_set){.prototypes = &prototype, 1};
    sward_error error;
    assert_int_equal(sward_world_add_species(world, &desc, &error).number, 0);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "prototype 0: a vertex's place in metres");

    make_card(&leaf, 0, 0, 0, 1);
    leaf.mesh.vertex_count = 3;
    assert_int_equal(sward_world_add_species(world, &desc, &error).number, 0);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "index is 3");
    prototype.count = 300;
    assert_int_equal(sward_world_add_species(world, &desc, &error).number, 0);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "count");
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prototypes_grow_at_their_counts_times_the_density),
        cmocka_unit_test(each_lod_merges_half_of_the_plants_of_the_last),
        cmocka_unit_test(an_artists_merged_lods_come_apart_into_plants),
        cmocka_unit_test(noise_hides_the_grid_and_its_own_repeat),
        cmocka_unit_test(the_cell_list_has_the_square_metres_in_view_by_lod),
        cmocka_unit_test(meshes_can_come_late_or_fail),
        cmocka_unit_test(mips_keep_the_share_that_is_not_cut_out),
        cmocka_unit_test(bad_meshes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
