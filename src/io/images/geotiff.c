#include "io/images/geotiff.h"

#include "base/error.h"
#include "io/lists/cells.h"
#include "io/places/projection.h"
#include "io/text.h"

#include <geo_normalize.h>
#include <geotiffio.h>
#include <proj.h>

// libtiff gives the text of a tag that it does not know with its length.
static const char *text_of(TIFF *tiff, uint32_t tag)
{
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ASCII);
    const char *text = NULL;
    uint32_t size = 0;
    if (field && !TIFFFieldPassCount(field)) {
        TIFFGetField(tiff, tag, &text);
    } else if (field && TIFFGetField(tiff, tag, &size, &text) && (size == 0 || text[size - 1])) {
        text = NULL;
    }
    return text ? text : "";
}

double sward_read_geotiff_void(TIFF *tiff)
{
    double value;
    return sward_cell_number(text_of(tiff, TIFFTAG_GDAL_NODATA), &value) ? value : NAN;
}

// GDAL writes a band's items as in <Item name="SCALE" sample="0" role="scale">0.1</Item>.
static void find_item(TIFF *tiff, const char *role, char text[32])
{
    char start[32];
    snprintf(start, sizeof start, "role=\"%s\">", role);
    const char *item = strstr(text_of(tiff, TIFFTAG_GDAL_METADATA), start);
    item = item ? item + strlen(start) : "";
    snprintf(text, 32, "%.*s", (int)strcspn(item, "<"), item);
}

static double number_in_item(TIFF *tiff, const char *role, double otherwise)
{
    char text[32];
    double value;
    find_item(tiff, role, text);
    return sward_cell_number(text, &value) ? value : otherwise;
}

static unsigned short code_of(GTIF *keys, geokey_t key)
{
    unsigned short code = 0;
    GTIFKeyGetSHORT(keys, key, &code, 0, 1);
    return code;
}

static sward_unit find_height_unit(TIFF *tiff, GTIF *keys)
{
    char text[32];
    find_item(tiff, "unittype", text);
    const unsigned short code = code_of(keys, VerticalUnitsGeoKey);
    if (code == Linear_Foot || code == Linear_Foot_US_Survey ||
        sward_find_word("foot|feet|ftus|us survey foot", text, strlen(text))) {
        return SWARD_UNIT_FEET;
    }
    if (code == Linear_Meter || sward_text_after(text, "met")) {
        return SWARD_UNIT_METRES;
    }
    return (sward_unit)sward_find_word(SWARD_UNIT_WORDS, text, strlen(text));
}

static void ignore_message(GTIF *keys, int level, const char *format, ...)
{
    (void)keys, (void)level, (void)format;
}

static void name_crs(GTIF *keys, sward_image_site *site)
{
    const unsigned short model = code_of(keys, GTModelTypeGeoKey);
    const unsigned short code =
        code_of(keys, model == ModelTypeGeographic ? GeographicTypeGeoKey : ProjectedCSTypeGeoKey);
    GTIFDefn definition;
    if (code && code != KvUserDefined) {
        snprintf(site->crs, sizeof site->crs, "EPSG:%u", code);
    } else if (model == ModelTypeProjected) {
        proj_log_level(GTIFGetPROJContext(keys, true, NULL), PJ_LOG_NONE);
        char *text = GTIFGetDefn(keys, &definition) ? GTIFGetProj4Defn(&definition) : NULL;
        if (text && strstr(text, "+proj=")) {
            snprintf(site->crs, sizeof site->crs, "%s +type=crs", text);
        }
        GTIFFreeMemory(text);
    } else if (model == ModelTypeGeographic ||
               (site->cell[0] < 0.005 &&
                sward_could_be_degrees(site->corner[0], site->corner[1]))) {
        snprintf(site->crs, sizeof site->crs, SWARD_DEGREES_CRS);
    }
}

static bool read_site(TIFF *tiff, GTIF *keys, sward_image_stream *stream, sward_error *error)
{
    const double width = stream->shape.width;
    const double height = stream->shape.height;
    double corners[3][2] = {{0.0, 0.0}, {width, 0.0}, {0.0, height}};
    for (size_t i = 0; i < SWARD_COUNT_OF(corners); ++i) {
        if (!GTIFImageToPCS(keys, &corners[i][0], &corners[i][1])) {
            return true;
        }
    }
    const double across = corners[1][0] - corners[0][0];
    const double down = corners[0][1] - corners[2][1];
    const double skew = fabs(corners[1][1] - corners[0][1]) + fabs(corners[2][0] - corners[0][0]);
    if (!(skew < 0.01 * across / width && isfinite(across + down) && down != 0.0)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE,
                          "%s: its rows do not run east, so warp it to a grid with north up",
                          stream->path);
    }
    sward_image_site *site = &stream->shape.site;
    *site = (sward_image_site){
        .corner = {corners[0][0], fmax(corners[0][1], corners[2][1])},
        .cell = {across / width, fabs(down) / height},
        .on_corners = code_of(keys, GTRasterTypeGeoKey) == RasterPixelIsPoint,
        .height_scale = number_in_item(tiff, "scale", 1.0),
        .height_offset = number_in_item(tiff, "offset", 0.0),
        .height_unit = find_height_unit(tiff, keys),
    };
    stream->is_bottom_up = down < 0.0;
    site->corner[1] -= stream->is_bottom_up && site->on_corners ? site->cell[1] : 0.0;
    name_crs(keys, site);
    return true;
}

bool sward_read_geotiff_site(TIFF *tiff, sward_image_stream *stream, sward_error *error)
{
    GTIF *keys = GTIFNewEx(tiff, ignore_message, NULL);
    if (!keys) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: its GeoTIFF keys are damaged",
                          stream->path);
    }
    const bool read = read_site(tiff, keys, stream, error);
    GTIFFree(keys);
    return read;
}
