// Plant lists in CSV: their text, columns, coordinates, sizes and species.
#include "text_files.h"

#include <stdio.h>
#include <sward/plant_list.h>
#include <sward/shader/hash.h>

static sward_plant_list *read_on(const char *text, const sward_list_options *options,
                                 const sward_scene_ground *ground)
{
    sward_error error;
    sward_plant_list *list =
        sward_plant_list_read(put_text("plants.csv", text), options, ground, &error);
    assert_done(list, &error);
    return list;
}

static void assert_is_the_usual(sward_plant_list *list)
{
    assert_true(list->count == 2 && list->skipped == 1 && list->name_count == 2);
    const sward_tree *trees = list->trees;
    assert_true(trees[0].position[0] == 1.5 && trees[0].position[2] == -2 && trees[0].on_ground);
    assert_near(trees[0].height, 12, 1e-5);
    assert_true(trees[1].position[0] == 1234.5 && trees[1].position[2] == 4 &&
                trees[1].vary == SWARD_VARY_ALL);
    assert_string_equal(list->names[trees[1].species.number - 1], "ash, tall");
    assert_warned(list->warnings, list->warning_count, "1 row is skipped");
    sward_plant_list_destroy(list);
}

static void a_list_reads_the_same_however_it_was_saved(void **state)
{
    static const char *const texts[] = {
        "x,z,species,height\n1.5,-2,oak,12\n1234.5,4,\"ash, tall\",\n,7,oak,3\n",
        "\xef\xbb\xbfX;Z;Species;Height (m)\r\n1,5;-2;oak;12\r\n;;;\r\n1.234,5;4;ash, "
        "tall;NA\r\nNA;7;oak;3",
        "Plot 7, north\n\nnote\t SPECIES \theight\tY\tX\n\toak\t12\t-2\t1.5\n\"a\nb\"\tash, "
        "tall\t\t4\t1234.5\nc\toak\n\n",
        "species,x,z,height\noak,1.500,-2,12\n\"ash, tall\",1234.5,4,\nTotal:,1236,2,12\n",
        "sep=,\r\"x\",\"z\",\"species\",\"height\",\r\"1,5\", -2 ,oak,1.2e1,\r\"1,234.5\",4,\"ash, "
        "tall\"\r#N/A,1,oak\r",
        "Pos X;Pos Y;Sp;Ht_cm\n1,5;\xe2\x88\x92"
        "2;oak;1200\n1\xc2\xa0"
        "234,5;4;ash, tall;?\nSource: me",
        "x|y|Common Name|Tree height\n1.5|-2|oak|1200 cm\n1'234.5|4|ash, tall|\n#REF!|1|oak|2 m",
    };
    for (size_t i = 0; i < LENGTH(texts); ++i) {
        assert_is_the_usual(read_on(texts[i], NULL, NULL));
    }

    uint16_t wide[100] = {0xfeff};
    for (size_t i = 0; texts[0][i]; ++i) {
        wide[i + 1] = (uint8_t)texts[0][i];
    }
    assert_true(sward_write_file("plants.txt", wide, 2 + 2 * strlen(texts[0]), NULL));
    assert_is_the_usual(sward_plant_list_read("plants.txt", NULL, NULL, NULL));

    const sward_name_pair columns[] = {
        {"x", "A"}, {"Y", "b"}, {"species", "art"}, {"height", "H\xc3\xb6he"}};
    assert_is_the_usual(read_on(
        "x,z,a,b,Art,H\xc3\xb6he,species\n9,9,1.5,-2,oak,12,a\n9,9,1234.5,4,\"ash, tall\"\n9,9",
        &(sward_list_options){columns, .column_count = LENGTH(columns)}, NULL));
}

static void a_list_that_is_unclear_is_refused_with_its_row(void **state)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"a,b\n1,2\n", "latitude: give \"columns\""},
        {"x,z\r\n\r\n3,four\r\n", "row 3: z is \"four\""},
        {"x,z,yaw\n1,2,left\n", "row 2: yaw is \"left\""},
        {"x,z\n\"1,234\",2\n", "row 2: the comma"},
        {"x;z\n2.250;3\n1,5;2\n", "row 3: the point in x \"2.250\""},
        {"x\tz\n1.5\t-2,250\n", "row 2: the comma in z"},
        {"x,z\n1,5,2,5\n", "row 2: it has more cells than the header"},
        {"x,z,X\n1,2,3\n", "two columns are named x"},
        {"x,z,scale\n1,2,0\n", "row 2: the tree's scale"},
        {"x,z\n1e400,2\n", "no number"},
        {"x,z,species\n1,2,\"oak\n3,4,ash\n", "never closed"},
        {"x,z,species\n1,2,ch\xeane\n", "UTF-8"},
        {"lat,lon\n-123.1,49.2\n", "swapped"},
        {"x,z,height\n1,2,1850\n", "give \"tree_height_unit\""},
    };
    for (size_t i = 0; i < LENGTH(cases); ++i) {
        sward_error error;
        assert_null(sward_plant_list_read(put_text("plants.csv", cases[i][0]), NULL, NULL, &error));
        assert_error(&error, error.status, cases[i][1]);
    }
}

static void too_many_rows_are_refused_before_any_is_read(void **state)
{
    const size_t size = SWARD_MAX_LIST_ROWS + 2000;
    char *text = memset(malloc(size), '\n', size);
    sward_error error;
    assert_true(sward_write_file("plants.csv", text, size, NULL));
    assert_null(sward_plant_list_read("plants.csv", NULL, NULL, &error));
    assert_error(&error, SWARD_ERROR_FILE, "past the limit");
    remove("plants.csv");
    free(text);
}

// By PROJ's cs2cs, 45 N and 9.01 E is at 500788.1, 4982950.4 in UTM zone 32.
static void every_kind_of_coordinates_gives_one_place(void **state)
{
    static const char *const texts[] = {
        "easting,northing\n500788.1,4982950.4\n",
        "X,Y,Z\n500788.1,4982950.4,312\n",
        "x,y,z\n500788.1,,4982950.4\n",
        "lx,ly,gx,gy,UTM_E,UTM_N\n1,2,3,4,500788.1,4982950.4\n",
        "Latitude,Longitude\n45,9.01\n0,0\n",
        "x,y\n9.01,45\n",
        "x,y,lat,long\n3,4,45\xc2\xb0 N,\"9\xc2\xb0 0' 36\"\" E\"\n",
    };
    sward_scene_ground ground = sward_default_scene().ground;
    ground.source.area = (sward_map_area){{500000, 4983000}, {1000, 1000}};
    snprintf(ground.georeference.crs, SWARD_MAX_CRS_BYTES, "EPSG:32632");
    for (size_t i = 0; i < LENGTH(texts); ++i) {
        sward_plant_list *list = read_on(texts[i], NULL, &ground);
        assert_true(list->count == 1 && list->trees->on_ground);
        assert_near(list->trees->position[0], 500788.1, 0.1);
        assert_near(list->trees->position[2], -4982950.4, 0.1);
        sward_plant_list_destroy(list);
    }

    sward_plant_list *list = read_on("lat,lon\n45,9.01\n", NULL, NULL);
    assert_string_equal(list->georeference.crs, "EPSG:32632");
    assert_near(list->trees->position[2], -4982950.4, 0.1);
    sward_plant_list_destroy(list);

    sward_error error;
    ground.georeference.crs[0] = '\0';
    assert_null(sward_plant_list_read("plants.csv", NULL, &ground, &error));
    assert_error(&error, SWARD_ERROR_AMBIGUOUS, "give \"crs\"");
}

static void a_trunk_gives_one_height_in_any_unit(void **state)
{
    static const struct {
        const char *text;
        sward_unit unit;
        uint32_t warnings;
    } cases[] = {
        {"x,z,DBH (cm)\n0,0,25.4\n", SWARD_UNIT_UNSTATED, 0},
        {"x,z,diameter_in\n0,0,10\n", SWARD_UNIT_UNSTATED, 0},
        {"x,z,height,dbh\n0,0,NA,10 in\n", SWARD_UNIT_UNSTATED, 0},
        {"x,z,diameter\n0,0,10\n", SWARD_UNIT_INCHES, 0},
        {"x,z,dbh2018,dbh2008\n0,0,254,100\n", SWARD_UNIT_UNSTATED, 1},
        {"x,z,dbh\n0,0,25.4\n", SWARD_UNIT_UNSTATED, 1},
        {"x,z,dbh\n0,0,0.254\n", SWARD_UNIT_UNSTATED, 1},
    };
    for (size_t i = 0; i < LENGTH(cases); ++i) {
        sward_plant_list *list =
            read_on(cases[i].text, &(sward_list_options){.diameter_unit = cases[i].unit}, NULL);
        assert_near(list->trees->height, 12.85, 0.01);
        assert_int_equal(list->warning_count, cases[i].warnings);
        sward_plant_list_destroy(list);
    }
}

static const char inventory[] = "genus,species,x,y\nACER,RUBRUM,1,1\nAcer,negundo,2,2\n"
                                "Pinus,Pinus nigra,3,3\nUlmus,glabra,4,4\n";

static void a_scene_assigns_listed_species_by_name_or_genus(void **state)
{
    put_text("plants.csv", inventory);
    sward_error error;
    sward_scene *scene = sward_scene_read(
        put_text(
            "plants.json",
            "{\"plants\": {\"file\": \"plants.csv\", \"species\": {\"acer\": \"maple\","
            "\"Acer negundo\": \"rest\", \"*\": \"rest\"}}, \"species\": ["
            "{\"name\": \"maple\", \"look\": \"tree\"}, {\"name\": \"pinus\", \"look\": \"tree\"},"
            "{\"name\": \"rest\", \"look\": \"tree\"}]}"),
        &error);
    assert_done(scene, &error);
    const sward_scene_species *species = scene->species;
    assert_true(species[0].tree_count == 1 && species[0].trees->position[0] == 1);
    assert_true(species[1].tree_count == 1 && species[1].trees->position[0] == 3);
    assert_true(species[2].tree_count == 2 && scene->warning_count == 0);
    sward_scene_destroy(scene);
}

static void loose_species_share_their_models(void **state)
{
    const sward_name_pair models[] = {
        {"acer", SAMPLES_FOLDER "/reeds.gltf"}, {"glabra", "bush"}, {"fagus", "oak"}};
    const sward_loose_trees files = {.plants = put_text("plants.csv", inventory),
                                     .models = models,
                                     .model_count = LENGTH(models),
                                     .recentre = true};
    sward_error error;
    sward_scene *scene = sward_scene_of_loose_trees(&files, NULL, &error);
    assert_done(scene, &error);
    assert_int_equal(scene->species_count, 5);
    assert_string_equal(scene->species[3].name, "Pinus nigra");
    assert_true(scene->species[1].desc.tree.lods->mesh_count == 1 &&
                scene->species[2].desc.tree.same_model_as == 2 &&
                scene->species[3].desc.tree.shape == SWARD_TREE_CONIFER &&
                scene->species[4].desc.tree.shape == SWARD_TREE_BUSH);
    assert_warned(scene->warnings, scene->warning_count, "no species \"fagus\"");
    sward_scene_destroy(scene);
}

static void the_commonest_of_too_many_species_keep_their_names(void **state)
{
    char text[8000] = "species,x,z\n";
    for (int i = 0; i <= 300; ++i) {
        sprintf(text + strlen(text), "%s %d,%d,0\n", i % 2 ? "pine" : "elm", i < 300 ? i : 298, i);
    }
    sward_scene *scene = sward_scene_of_loose_trees(
        &(sward_loose_trees){.plants = put_text("plants.csv", text)}, NULL, NULL);
    uint32_t counts[2] = {0};
    for (uint32_t i = 1; i < scene->species_count; ++i) {
        counts[scene->species[i].desc.tree.shape == SWARD_TREE_CONIFER] +=
            scene->species[i].tree_count;
    }
    assert_true(scene->species_count == SWARD_MAX_SPECIES && counts[0] == 151 && counts[1] == 150);
    assert_string_equal(scene->species[1].name, "elm 298");
    sward_scene_destroy(scene);
}

// Any bits, then short decimals, then those that lie halfway between two texts.
static float awkward_number(uint32_t index)
{
    const uint32_t luck = sward_hash(index);
    const double scale = pow(10.0, (double)(luck % 15) - 12.0);
    return (float)(index % 3 == 0   ? ldexp(sward_hash_share(luck) - 0.5, (int)(luck % 50) - 25)
                   : index % 3 == 1 ? (luck >> 22) * scale
                                    : (999990 + (luck >> 28) + 0.5) * scale);
}

static void exported_numbers_are_spelt_as_printf_spells_them(void **state)
{
    enum {
        TREES = 20000
    };
    sward_export *exporter = sward_export_begin("numbers.csv", NULL, NULL, NULL);
    for (uint32_t i = 0; i < TREES; ++i) {
        const float number = awkward_number(i);
        const sward_tree tree = {{1e3 * number, number}, .species = {1}, .height = number};
        assert_true(sward_export_add(&tree, exporter));
    }
    assert_true(sward_export_finish(exporter, NULL));

    FILE *file = fopen("numbers.csv", "r");
    char row[200];
    assert_non_null(fgets(row, sizeof row, file));
    for (uint32_t i = 0; i < TREES; ++i) {
        const double number = awkward_number(i);
        char wanted[200];
        snprintf(wanted, sizeof wanted, "0,1,%.14g,%.9g,0,%.6g,0,0,0,0,0,0,0,0,0,0\n",
                 round(1e3 * number * 1e4) / 1e4 + 0.0, number, number);
        assert_string_equal(fgets(row, sizeof row, file), wanted);
    }
    fclose(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_list_that_is_unclear_is_refused_with_its_row),
        cmocka_unit_test(too_many_rows_are_refused_before_any_is_read),
        cmocka_unit_test(every_kind_of_coordinates_gives_one_place),
        cmocka_unit_test(a_trunk_gives_one_height_in_any_unit),
        cmocka_unit_test(a_scene_assigns_listed_species_by_name_or_genus),
        cmocka_unit_test(loose_species_share_their_models),
        cmocka_unit_test(the_commonest_of_too_many_species_keep_their_names),
        cmocka_unit_test(exported_numbers_are_spelt_as_printf_spells_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
