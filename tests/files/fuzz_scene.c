// Scene files, beside the files that they may name.
#include "fuzz.h"

#include <stdio.h>
#include <sward/scene.h>

static const char mapped[] =
    "{\"ground\": {\"heightmap\": \"N10E020.hgt\", \"elevation_unit\": \"ft\"},"
    "\"plants\": {\"file\": \"list.csv\", \"columns\": {\"x\": \"a\", \"y\": \"b\"},"
    "\"diameter_unit\": \"in\", \"species\": {\"acer\": \"maple\", \"*\": \"2\"}},"
    "\"species\": [{\"name\": \"maple\", \"model\": \"leaves.obj\", \"recentre\": true,"
    "\"height\": 3}, {\"shape\": \"bush\", \"positions\": [[20.5, 10.5]]}],"
    "\"camera\": [20.5, 9, 10.5]}";

static const char placed[] =
    "{\"ground\": {\"heightmap\": \"ground.raw\", \"raw_size\": [2, 2], \"raw_type\": \"int16\","
    "\"crs\": \"EPSG:32634\", \"origin\": [400000, 1200000], \"extent\": [9, 9]}}";

void fuzz_prepare(void)
{
    static const char *const names[] = {"heights.png", "leaf.png", "leaves.obj", "roof.obj",
                                        "splat.png"};
    for (size_t i = 0; i < LENGTH(names); ++i) {
        char fixture[64];
        size_t size;
        snprintf(fixture, sizeof fixture, "worlds/garden/%s", names[i]);
        uint8_t *bytes = read_fixture(fixture, &size);
        put_file(names[i], bytes, size);
        free(bytes);
    }
    static const char list[] = "a,b,sp,dbh\n20.1,10.2,Acer rubrum,12\n20.3,10.4,ash,\n";
    put_file("list.csv", list, strlen(list));
    put_file("N10E020.hgt", "\0\1\0\2\0\3\0\4", 8);
    put_file("ground.raw", "\0\1\0\2\0\3\0\4", 8);
    add_seed_file("worlds/garden/scene.json");
    add_seed_file("worlds/moor/scene.json");
    add_seed_file("worlds/orchard/scene.json");
    add_seed(mapped, strlen(mapped));
    add_seed(placed, strlen(placed));
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    // So that it names no file outside this folder.
    if (memchr(bytes, '/', size) || memchr(bytes, '\\', size)) {
        return;
    }
    put_file("scene.json", bytes, size);
    sward_error error = {0};
    sward_scene *scene = sward_scene_read("scene.json", &error);
    if (expect_answer(scene, &error)) {
        assert_in_range(scene->species_count, 0, SWARD_MAX_SPECIES);
        for (uint32_t i = 0; i < scene->file_count; ++i) {
            assert_null(strchr(scene->files[i], '/'));
        }
    }
    sward_scene_destroy(scene);
}
