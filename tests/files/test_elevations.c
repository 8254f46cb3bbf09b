// Heightmaps that have metres and a place: GeoTIFF, SRTM and EXR.
#include "text_files.h"

#include <ImfCRgbaFile.h>
#include <geotiffio.h>
#include <sward/world_file.h>
#include <unistd.h>
#include <xtiffio.h>

enum {
    WIDTH = 40,
    HEIGHT = 21,
    TILE = 16,
    VOID_COLUMN = 30,
    VOID_ROW = 5,
    NO_DATA = 999,
};

// A plane, so that any place's height is known.
static double slope(double column, double row)
{
    return 300 + column + 2 * row;
}

typedef struct tiff_kind {
    uint16_t format, bits, compression;
    bool is_tiled, is_bottom_up;
    const char *mode;
    int crs;
    double corner[2], cell;
} tiff_kind;

static void put_sample(const tiff_kind *kind, uint32_t column, uint32_t row, void *block,
                       size_t index)
{
    row = kind->is_bottom_up ? HEIGHT - 1 - row % HEIGHT : row;
    const double value = column == VOID_COLUMN && row == VOID_ROW ? NO_DATA : slope(column, row);
    if (kind->bits == 64) {
        ((double *)block)[index] = value;
    } else if (kind->format == SAMPLEFORMAT_IEEEFP) {
        ((float *)block)[index] = (float)value;
    } else if (kind->bits == 32) {
        ((int32_t *)block)[index] = (int32_t)value;
    } else {
        ((int16_t *)block)[index] = (int16_t)value;
    }
}

static void put_place(TIFF *tiff, const tiff_kind *kind)
{
    const double step = kind->is_bottom_up ? kind->cell : -kind->cell;
    const double first = kind->corner[1] - (kind->is_bottom_up ? HEIGHT * step : 0);
    TIFFSetField(tiff, TIFFTAG_GEOTRANSMATRIX, 16,
                 (double[16]){kind->cell, 0, 0, kind->corner[0], 0, step, 0, first, [15] = 1});
    TIFFMergeFieldInfo(tiff,
                       &(TIFFFieldInfo){TIFFTAG_GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0,
                                        (char[]){"void"}},
                       1);
    TIFFSetField(tiff, TIFFTAG_GDAL_NODATA, "999");
    GTIF *keys = GTIFNew(tiff);
    GTIFKeySet(keys, GTModelTypeGeoKey, TYPE_SHORT, 1, ModelTypeProjected);
    GTIFKeySet(keys, ProjectedCSTypeGeoKey, TYPE_SHORT, 1, kind->crs);
    GTIFWriteKeys(keys);
    GTIFFree(keys);
}

static const char *save_tiff(const tiff_kind *kind)
{
    TIFF *tiff = XTIFFOpen("ground.tif", kind->mode);
    const uint32_t side = kind->is_tiled ? TILE : WIDTH;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, kind->format);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, kind->bits);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, kind->compression);
    TIFFSetField(tiff, kind->is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE);
    if (kind->is_tiled) {
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE);
    }
    put_place(tiff, kind);
    for (uint32_t number = 0, top = 0; top < HEIGHT; top += TILE) {
        for (uint32_t left = 0; left < WIDTH; left += side) {
            void *block = calloc((size_t)side * TILE, sizeof(double));
            const size_t count = (size_t)side * (kind->is_tiled || top == 0 ? TILE : HEIGHT - TILE);
            for (size_t i = 0; i < count; ++i) {
                put_sample(kind, left + i % side, top + i / side, block, i);
            }
            assert_true((kind->is_tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
                            tiff, number++, block, (tmsize_t)(count * kind->bits / 8)) > 0);
            free(block);
        }
    }
    XTIFFClose(tiff);
    return "ground.tif";
}

static sward_world_file *open_ground(sward_scene_ground ground, sward_error *error)
{
    sward_scene scene = sward_default_scene();
    scene.ground = ground;
    return sward_world_file_open_scene(&scene, (sward_world_desc[]){sward_default_world_desc()},
                                       error);
}

static sward_scene_ground ground_of(const char *path)
{
    sward_scene_ground ground = sward_default_scene().ground;
    ground.source.path = path;
    return ground;
}

// At a place in the ground's own coordinates. NaN in a hole.
static float height_at(sward_scene_ground ground, double east, double north)
{
    sward_error error;
    sward_world_file *file = open_ground(ground, &error);
    assert_done(file, &error);
    assert_true(sward_place_in_world(&sward_world_file_scene(file)->ground.georeference, &east,
                                     &north, NULL));
    sward_world *world = sward_world_file_world(file);
    assert_true(sward_world_add_observer(
                    world, &(sward_observer_desc){.position = {east, 0, north}, .radius = 8}, NULL)
                    .number);
    assert_true(sward_world_load(world, INFINITY, NULL));
    float height;
    const bool is_ground = sward_world_ground_height(world, east, north, &height, &error);
    assert_true(is_ground || error.status == SWARD_ERROR_NO_GROUND);
    sward_world_file_close(file);
    return is_ground ? height : NAN;
}

static const tiff_kind usual = {SAMPLEFORMAT_INT,  16, COMPRESSION_NONE, false, false, "w", 32632,
                                {500000, 4983000}, 5};

static void every_kind_of_geotiff_keeps_its_metres_place_and_voids(void **state)
{
    for (unsigned i = 0; i < 5; ++i) {
        tiff_kind kind = usual;
        kind.format = i < 2 ? SAMPLEFORMAT_IEEEFP : i == 2 ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_INT;
        kind.bits = (uint16_t[]){32, 64, 16, 16, 32}[i];
        kind.compression = i % 2 ? COMPRESSION_LZW : COMPRESSION_ADOBE_DEFLATE;
        kind.is_tiled = i % 2 == 0;
        kind.is_bottom_up = i >= 3;
        kind.mode = (const char *[]){"w", "wb", "w8"}[i % 3];
        sward_image image;
        assert_true(sward_image_describe(save_tiff(&kind), NULL, &image, NULL));
        assert_true(image.min == 300 && image.max == slope(WIDTH - 1, HEIGHT - 1) &&
                    image.missing == 1);
        assert_string_equal(image.site.crs, "EPSG:32632");

        // Samples are in the middles of their cells.
        const sward_scene_ground ground = ground_of("ground.tif");
        assert_near(height_at(ground, 500180, 4982910), slope(35.5, 17.5), 0.002);
        assert_true(isnan(height_at(ground, 500002.5 + 5 * VOID_COLUMN, 4982997.5 - 5 * VOID_ROW)));
    }
}

static void an_origin_or_a_range_overrides_the_file(void **state)
{
    sward_scene_ground ground = ground_of(save_tiff(&usual));
    ground.is_placed = true;
    assert_near(height_at(ground, 180, 90), slope(35.5, 17.5), 0.002);
    ground.height_range[0] = 0;
    ground.height_range[1] = 2 * (slope(WIDTH - 1, HEIGHT - 1) - 300);
    assert_near(height_at(ground, 180, 90), 2 * (slope(35.5, 17.5) - 300), 0.002);
}

static void a_map_in_feet_needs_the_unit_of_its_heights(void **state)
{
    tiff_kind kind = usual;
    kind.crs = 2283; // Northern Virginia
    kind.corner[0] = 11583000;
    kind.corner[1] = 7009000;
    sward_scene_ground ground = ground_of(save_tiff(&kind));
    sward_error error;
    assert_null(open_ground(ground, &error));
    assert_error(&error, SWARD_ERROR_AMBIGUOUS, "give \"elevation_unit\"");
    ground.unit = SWARD_UNIT_FEET;
    assert_near(height_at(ground, 11583180, 7008910), 0.3048 * slope(35.5, 17.5), 0.002);
    assert_true(sward_locate_ground(&ground, NULL));
    assert_near(ground.source.area.extent[0], 0.3048 * 5 * WIDTH, 0.01);
}

static void a_mask_on_the_map_lies_at_its_own_place(void **state)
{
    sward_scene scene = sward_default_scene();
    scene.ground.source.area = (sward_map_area){{499000, 4984000}, {2000, 2000}};
    snprintf(scene.ground.georeference.crs, SWARD_MAX_CRS_BYTES, "EPSG:25832"); // The same grid.
    scene.species = &(sward_scene_species){.desc = sward_default_species_desc(SWARD_LOOK_NATURAL),
                                           .density.path = save_tiff(&usual)};
    scene.species_count = 1;
    const sward_world_desc desc = sward_default_world_desc();
    sward_error error;
    sward_world_file *file = sward_world_file_open_scene(&scene, &desc, &error);
    assert_done(file, &error);
    sward_map_desc mask;
    assert_true(sward_world_get_map(sward_world_file_world(file),
                                    sward_map_of_density((sward_species_id){1}), &mask, NULL));
    assert_true(mask.origin[0] == 500000 && mask.origin[1] == -4983000 && mask.spacing[0] == 5);
    sward_world_file_close(file);

    scene.ground.source.area.origin[0] = 600000;
    assert_null(sward_world_file_open_scene(&scene, &desc, &error));
    assert_error(&error, SWARD_ERROR_FILE, "lies off the ground");
}

static void a_damaged_or_huge_tiff_is_refused(void **state)
{
    sward_image image;
    sward_error error;
    TIFF *tiff = TIFFOpen("huge.tif", "w");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 70000);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 70000);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    TIFFWriteRawStrip(tiff, 0, (char[]){"x"}, 1);
    TIFFClose(tiff);
    assert_false(sward_image_describe("huge.tif", NULL, &image, &error));
    assert_error(&error, SWARD_ERROR_FILE, "past the limit");

    assert_int_equal(truncate(save_tiff(&usual), 900), 0);
    assert_false(sward_image_describe("ground.tif", NULL, &image, &error));
    assert_error(&error, SWARD_ERROR_FILE, "ground.tif: cannot read the TIFF");
}

static void an_srtm_tile_lies_where_its_name_says(void **state)
{
    uint8_t bytes[11 * 11][2];
    for (size_t i = 0; i < LENGTH(bytes); ++i) {
        const size_t row = i / 11;
        const int value = i == 0 ? -32768 : (int)slope((double)(i % 11), (double)row) - 310;
        bytes[i][0] = (uint8_t)(value >> 8);
        bytes[i][1] = (uint8_t)value;
    }
    assert_true(sward_write_file("s61w070.SRTMGL3.hgt", bytes, sizeof bytes, NULL));
    sward_scene_ground ground = ground_of("s61w070.SRTMGL3.hgt");
    assert_near(height_at(ground, -69.75, -60.15), slope(2.5, 1.5) - 310, 0.002);
    assert_true(isnan(height_at(ground, -69.99, -60.01)));

    // A degree's lengths on WGS 84 at 60.5 degrees.
    assert_true(sward_locate_ground(&ground, NULL));
    assert_near(ground.source.area.extent[0], 54956, 5);
    assert_near(ground.source.area.extent[1], 111421, 5);

    sward_error error;
    assert_true(sward_write_file("tile.hgt", bytes, sizeof bytes, NULL));
    assert_null(open_ground(ground_of("tile.hgt"), &error));
    assert_error(&error, SWARD_ERROR_AMBIGUOUS, "give \"extent\"");
}

static const char *save_exr(int channels, int compression, double scale)
{
    ImfRgba pixels[WIDTH * HEIGHT] = {0};
    for (size_t i = 0; i < LENGTH(pixels); ++i) {
        const size_t row = i / WIDTH;
        ImfFloatToHalf((float)(scale * slope((double)(i % WIDTH), (double)row)), &pixels[i].r);
        pixels[i].g = pixels[i].b = pixels[i].r;
    }
    ImfHeader *header = ImfNewHeader();
    ImfHeaderSetDataWindow(header, 0, 0, WIDTH - 1, HEIGHT - 1);
    ImfHeaderSetCompression(header, compression);
    ImfOutputFile *file = ImfOpenOutputFile("ground.exr", header, channels);
    assert_true(ImfOutputSetFrameBuffer(file, pixels, 1, WIDTH) &&
                ImfOutputWritePixels(file, HEIGHT) && ImfCloseOutputFile(file));
    ImfDeleteHeader(header);
    return "ground.exr";
}

static void floats_are_metres_unless_they_keep_near_one(void **state)
{
    assert_near(height_at(ground_of(save_exr(IMF_WRITE_R, IMF_ZIP_COMPRESSION, 1)), 35, 17),
                slope(35, 17), 0.002);
    assert_near(height_at(ground_of(save_exr(IMF_WRITE_RGB, IMF_DWAA_COMPRESSION, 1)), 35, 17),
                slope(35, 17), 4);
    sward_scene_ground ground = ground_of(save_exr(IMF_WRITE_RGB, IMF_PIZ_COMPRESSION, 1.0 / 256));
    assert_near(height_at(ground, WIDTH - 1.001, HEIGHT - 1.001), 0.1 * (WIDTH - 1), 0.002);
    ground.height_range[0] = 0;
    ground.height_range[1] = 256;
    assert_near(height_at(ground, 35, 17), slope(35, 17), 0.002);
}

static void a_scenes_places_are_in_its_grounds_coordinates(void **state)
{
    save_tiff(&usual);
    sward_error error;
    sward_scene *scene = sward_scene_read(
        put_text("ground.json",
                 "{\"camera\": [500010, 9, 4982990], \"ground\": {\"heightmap\": \"ground.tif\"},"
                 "\"species\": [{\"positions\": [[500020, 4982980]]}], \"exclusions\": [{\"shape\":"
                 "\"path\", \"points\": [[500030, 4982970], [500040, 4982960]], \"width\": 1}],"
                 "\"events\": [{\"do\": \"blast\", \"position\": [500050, 4982950]}]}"),
        &error);
    assert_done(scene, &error);
    assert_true(scene->species->trees->position[2] == -4982980);
    sward_world_file *file = sward_world_file_open_scene(
        scene, (sward_world_desc[]){sward_default_world_desc()}, &error);
    assert_done(file, &error);
    const sward_scene *stored = sward_world_file_scene(file);
    assert_true(stored->camera[0] == 500010 && stored->camera[2] == -4982990 &&
                stored->exclusions->points[3] == -4982960 && stored->events->path[1] == -4982950);
    sward_world_file_close(file);
    sward_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_geotiff_keeps_its_metres_place_and_voids),
        cmocka_unit_test(an_origin_or_a_range_overrides_the_file),
        cmocka_unit_test(a_map_in_feet_needs_the_unit_of_its_heights),
        cmocka_unit_test(a_mask_on_the_map_lies_at_its_own_place),
        cmocka_unit_test(a_damaged_or_huge_tiff_is_refused),
        cmocka_unit_test(an_srtm_tile_lies_where_its_name_says),
        cmocka_unit_test(floats_are_metres_unless_they_keep_near_one),
        cmocka_unit_test(a_scenes_places_are_in_its_grounds_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
