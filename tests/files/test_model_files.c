// Models in glTF, OBJ and FBX, and exports that are read back.
#include "text_files.h"
#include "woods.h"

#include <stdio.h>
#include <sward/plant_list.h>
#include <sys/stat.h>

static const char reeds[] = SAMPLES_FOLDER "/reeds.gltf";

#define TRIANGLE(height) "v 0 0 0\nv 1 0 0\nv 0 " #height " 0\nvt 0 0\nf -3/1 -2/1 -1/1\n"

static sward_scene *read_loose(sward_loose_trees files)
{
    sward_error error;
    sward_scene *scene = sward_scene_of_loose_trees(&files, NULL, &error);
    assert_done(scene, &error);
    return scene;
}

static uint32_t triangles_in(const sward_model *model)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->mesh_count; ++i) {
        count += model->meshes[i].index_count / 3;
    }
    return count;
}

static void assert_lods(const sward_scene *scene, const uint32_t triangles[SWARD_MODEL_LODS])
{
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        assert_int_equal(triangles_in(&scene->species[1].desc.tree.lods[lod]), triangles[lod]);
    }
}

// The finest LOD has two instances under a scaled node, and the coarser takes that node's scale.
static void gltf_instances_and_lods_are_kept(void **state)
{
    sward_model_info info;
    assert_true(sward_model_describe(reeds, &info, NULL));
    assert_true(info.instances == 2 && info.lod_count == 2 && info.triangles[0] == 2);
    assert_near(info.max[0], 120, 1e-3);
    assert_near(info.max[1], 14, 1e-3);
    assert_near(info.min[2], -4, 1e-3);

    sward_scene *scene = read_loose((sward_loose_trees){.model = reeds});
    assert_lods(scene, (uint32_t[]){4, 1, 0, 0});
    assert_warned(scene->warnings, scene->warning_count, "is re-centred");
    assert_memory_equal(scene->species[1].desc.tree.lods[1].meshes->vertices[2].position,
                        ((float[]){-1, 4, 0}), sizeof(float[3]));
    sward_scene_destroy(scene);

    sward_plant_list *list = sward_plant_list_read(reeds, NULL, NULL, NULL);
    assert_true(list->count == 2 && list->trees[1].position[0] == 120);
    assert_near(list->trees[1].yaw, acos(0), 1e-3);
    assert_near(list->trees[1].scale[1], 6, 1e-4);
    assert_string_equal(list->names[0], "Reed");
    sward_plant_list_destroy(list);
}

static void an_fbx_is_brought_to_metres_with_y_up(void **state)
{
    sward_model_info info;
    sward_error error;
    assert_done(sward_model_describe(SAMPLES_FOLDER "/post.fbx", &info, &error), &error);
    assert_near(info.max[0], 1, 1e-4);
    assert_near(info.max[1], 6, 1e-4);
}

static void lods_are_found_by_the_names_of_parts_or_files(void **state)
{
    sward_scene *scene = read_loose((sward_loose_trees){
        .model = put_text("parts.obj", "o Crown_LOD1\n" TRIANGLE(2) "o Stake\n" TRIANGLE(
                                           3) "o Crown_LOD0\n" TRIANGLE(4)
                                           TRIANGLE(5) "o UCX_Crown\n" TRIANGLE(6))});
    assert_lods(scene, (uint32_t[]){3, 2, 0, 0});
    sward_scene_destroy(scene);

    put_text("elm_LOD1.obj", TRIANGLE(2));
    scene =
        read_loose((sward_loose_trees){.model = put_text("elm_LOD0.obj", TRIANGLE(1) TRIANGLE(2))});
    assert_lods(scene, (uint32_t[]){2, 1, 0, 0});
    assert_int_equal(scene->file_count, 2);
    sward_scene_destroy(scene);
}

static void textures_are_found_nearby_or_left_out_with_one_warning(void **state)
{
    mkdir("textures", 0777);
    assert_true(sward_write_png("textures/leaf.png",
                                (sward_pixels){(uint8_t[]){9, 99, 9, 9, 99, 9}, 2, 1}, NULL));
    assert_true(sward_write_png("outline.png",
                                (sward_pixels){(uint8_t[]){0, 0, 0, 255, 255, 255}, 2, 1}, NULL));
    put_text("ash.mtl", "newmtl leaf\nmap_Kd C:\\Users\\me\\Leaf.PNG\nmap_d /home/me/outline.png\n"
                        "newmtl bark\nmap_Kd bark.png\nnewmtl root\nmap_Kd D:/art/bark.png\n");
    sward_scene *scene = read_loose((sward_loose_trees){
        .model =
            put_text("ash.obj", "mtllib ash.mtl\nusemtl leaf\n" TRIANGLE(
                                    1) "usemtl bark\n" TRIANGLE(2) "usemtl root\n" TRIANGLE(3))});
    const sward_model *model = scene->species[1].desc.tree.lods;
    assert_int_equal(model->mesh_count, 3);
    assert_memory_equal(model->meshes->texture.data, ((uint8_t[]){9, 99, 9, 0, 9, 99, 9, 255}), 8);
    assert_true(model->meshes->alpha_cutoff > 0 && scene->warning_count == 1);
    assert_warned(scene->warnings, scene->warning_count, "bark.png");
    assert_warned(scene->files, scene->file_count, "ash.mtl");
    sward_scene_destroy(scene);
}

static void a_scene_sizes_and_recentres_a_model_or_says_that_it_should(void **state)
{
    put_text("far.obj", "v 50 10 7\nv 50.02 10 7\nv 50.01 10.1 7\nf 1 2 3\n");
    sward_scene *scene = sward_scene_read(
        put_text("far.json", "{\"species\": [{\"model\": \"far.obj\"},"
                             "{\"model\": \"far.obj\", \"recentre\": true, \"height\": 8}]}"),
        NULL);
    assert_int_equal(scene->warning_count, 2);
    assert_warned(scene->warnings, 2, "species[0]: its model lies far from its origin");
    assert_warned(scene->warnings, 2, "may not be in metres");
    const float *tip = scene->species[1].desc.tree.lods->meshes->vertices[2].position;
    assert_near(hypotf(tip[0], tip[2]), 0, 0.01);
    assert_near(tip[1], 8, 1e-4);
    sward_scene_destroy(scene);
}

static void gltf_past_its_limits_or_broken_is_refused(void **state)
{
    static const char *const cases[][2] = {
        {"\"nodes\": [{\"children\": [0]}]", "depth of its nodes"},
        {"\"nodes\": [{\"children\": [7]}]", "does not exist"},
        {"\"meshes\": [{\"primitives\": [{\"indices\": 0}]}], \"accessors\": [{\"count\": 4e9}]",
         "number of its triangles"},
        {"\"buffers\": [{\"uri\": \"absent.bin\"}]", "absent.bin: No such file"},
        {"\"buffers\": [{\"uri\": \"data:,AAAA\", \"byteLength\": 4}]", "cut short"},
        {"\"extensionsRequired\": [\"KHR_mesh_quantization\"]", "not supported"},
    };
    for (size_t i = 0; i < LENGTH(cases); ++i) {
        char text[400];
        snprintf(text, sizeof text,
                 "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], %s}",
                 cases[i][0]);
        sward_error error;
        assert_false(
            sward_model_describe(put_text("bad.gltf", text), &(sward_model_info){0}, &error));
        assert_error(&error, error.status, cases[i][1]);
    }
}

// glTF cannot tell a mirror in Z from one in X and half a turn.
static void assert_same_tree(const sward_tree *read, const sward_tree *planted)
{
    const float side = read->scale[2] * planted->scale[2] < 0 ? -1 : 1;
    for (size_t axis = 0; axis < 3; ++axis) {
        assert_near(read->position[axis], planted->position[axis], 2e-4);
        assert_near(read->tint[axis], planted->tint[axis], 1e-5);
        assert_near(read->up[axis], planted->up[axis], 1e-4);
        assert_near(read->scale[axis], planted->scale[axis] * (axis == 1 ? 1 : side), 1e-4);
    }
    assert_near(cosf(read->yaw), side * cosf(planted->yaw), 1e-3);
    assert_near(sinf(read->yaw), side * sinf(planted->yaw), 1e-3);
}

static void exports_read_back_to_the_same_trees(void **state)
{
    sward_world *world = create_world();
    const sward_species_id posts = add_posts(world, 0, 3);
    uint32_t random = 5;
    for (int i = 0; i < 200; ++i) {
        sward_tree tree =
            tree_at(700000 + 90 * next_random(&random), -4300000 + 90 * next_random(&random));
        tree.on_ground = false;
        tree.position[1] = 300 * next_random(&random);
        tree.yaw = 6 * (float)next_random(&random);
        for (size_t axis = 0; axis < 3; ++axis) {
            tree.up[axis] = (float)next_random(&random) - (axis == 1 ? 0.3f : 0.5f);
            tree.scale[axis] = (0.5f + (float)next_random(&random)) *
                               (axis != 1 && i % (axis + 2) == 0 ? -1.0f : 1.0f);
            tree.tint[axis] = 1.9f * (float)next_random(&random);
        }
        plant_one(world, posts, tree);
    }
    const tree_list planted = find_trees(world, posts, 699990, -4300010, 110);
    sward_scene scene = sward_default_scene();
    scene.species = &(sward_scene_species){.name = " =HYPERLINK(\"a\";=1)"};
    scene.species_count = 1;
    for (int as_glb = 0; as_glb < 2; ++as_glb) {
        const char *path = as_glb ? "trees.glb" : "trees.csv";
        sward_export *exporter = sward_export_begin(path, world, &scene, NULL);
        for (size_t i = 0; i < planted.count; ++i) {
            assert_true(sward_export_add(&planted.trees[i], exporter));
        }
        assert_true(sward_export_finish(exporter, NULL));
        sward_scene *read = read_loose((sward_loose_trees){.plants = path});
        assert_true(read->species_count == 2 && read->species[1].tree_count == 200);
        assert_string_equal(read->species[1].name, scene.species->name);
        assert_int_equal(read->species[1].desc.tree.lods->mesh_count > 0, as_glb);
        for (size_t i = 0; i < planted.count; ++i) {
            assert_same_tree(&read->species[1].trees[i], &planted.trees[i]);
        }
        sward_scene_destroy(read);
    }
    free(planted.trees);
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_instances_and_lods_are_kept),
        cmocka_unit_test(an_fbx_is_brought_to_metres_with_y_up),
        cmocka_unit_test(lods_are_found_by_the_names_of_parts_or_files),
        cmocka_unit_test(textures_are_found_nearby_or_left_out_with_one_warning),
        cmocka_unit_test(a_scene_sizes_and_recentres_a_model_or_says_that_it_should),
        cmocka_unit_test(gltf_past_its_limits_or_broken_is_refused),
        cmocka_unit_test(exports_read_back_to_the_same_trees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
