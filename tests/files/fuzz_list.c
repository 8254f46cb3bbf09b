// CSV files, as plant lists on several grounds and as a camera's poses. The first byte chooses.
#include "fuzz.h"

#include <sward/plant_list.h>
#include <sward/poses.h>

static sward_scene_ground grounds[4];

void fuzz_prepare(void)
{
    static const char *const seeds[] = {
        "0id,species,x,y,z,height,yaw,scale,scale_x,up_x,red\n1,'=oak,1.5,2,3,9,45,1,-1,0.1,1\n",
        "1Plot 7\r\n\r\nGenus;Species;GX;GY;DBH (cm)\r\nAcer;rubrum;1.234,5;2,5;NA\r\nTotal;;3;4;5",
        "2\xef\xbb\xbfsp\tNAD83_X\tNAD83_Y\tdbh2018\n\"a\"\"b\"\t500 010\t4 000 010\t310\n",
        "3lat,lon,Height_ft\n39.95,10.05,30\n0,0,\nx,10,1\n",
        "4a,b,girth\n1,2,3\n",
        "8time,x,y,z,qx,qy,qz,qw\n0,1,2,3,0,0,0,1\n",
    };
    static const char wide[] = "0\xff\xfex\0\t\0z\0\n\0001\0\t\0002\0";
    for (size_t i = 0; i < LENGTH(seeds); ++i) {
        add_seed(seeds[i], strlen(seeds[i]));
    }
    add_seed(wide, sizeof wide - 1);

    for (size_t i = 0; i < LENGTH(grounds); ++i) {
        grounds[i] = sward_default_scene().ground;
        grounds[i].source.area.extent[0] = grounds[i].source.area.extent[1] = i ? 20000 : 0;
    }
    grounds[2].source.area.origin[0] = 500000;
    grounds[2].source.area.origin[1] = -4010000;
    grounds[2].georeference = (sward_georeference){.scale = {1, -1}};
    grounds[3].georeference = (sward_georeference){"EPSG:4326", {10, 40}, {85000, -111000}};
}

static void check_list(const sward_plant_list *list)
{
    uint64_t row = 0;
    for (uint32_t i = 0; i < list->count; ++i) {
        const sward_tree *tree = &list->trees[i];
        assert_true(tree->id.number > row && tree->species.number <= list->name_count);
        assert_between(tree->position[0], -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE);
        assert_between(tree->position[2], -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE);
        assert_between(tree->height, 0, SWARD_MAX_TREE_SIZE);
        row = tree->id.number;
    }
    assert_true(list->skipped == 0 || list->warning_count > 0);
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static const sward_name_pair columns[] = {{"x", "a"}, {"y", "b"}, {"diameter", "girth"}};
    if (size == 0) {
        return;
    }
    put_file("list.csv", bytes + 1, size - 1);
    sward_error error = {0};
    if (*bytes & 8) {
        sward_pose_list *poses = sward_pose_list_read("list.csv", &error);
        expect_answer(poses &&
                          sward_pose_list_place(poses, &grounds[*bytes & 3].georeference, &error),
                      &error);
        sward_pose_list_destroy(poses);
        return;
    }
    const sward_list_options options = {columns, .column_count = *bytes & 4 ? LENGTH(columns) : 0};
    sward_plant_list *list =
        sward_plant_list_read("list.csv", &options, &grounds[*bytes & 3], &error);
    if (expect_answer(list, &error)) {
        check_list(list);
    }
    sward_plant_list_destroy(list);
}
