// The fields that are files beside a scene file, and assets in a world file.
#include "io/scene/json.h"

#include "base/error.h"
#include "io/images/readers.h"

#include <stdlib.h>
#include <string.h>

struct sward_known_asset {
    sward_known_asset *next;
    int64_t number;
    const void *bytes;
    size_t size;
};

void sward_json_forget_assets(sward_json *json)
{
    while (json->known) {
        sward_known_asset *next = json->known->next;
        free(json->known);
        json->known = next;
    }
}

static const sward_known_asset *remember(sward_json *json, sward_known_asset asset)
{
    sward_known_asset *known = malloc(sizeof *known);
    if (!known) {
        sward_set_error(json->error, SWARD_ERROR_MEMORY, "out of memory for the scene");
        return NULL;
    }
    asset.next = json->known;
    *known = asset;
    return json->known = known;
}

static const sward_known_asset *get_asset(sward_json *json, json_t *source)
{
    sward_known_asset asset = {.number = json_integer_value(source)};
    for (const sward_known_asset *known = json->known; known; known = known->next) {
        if (known->number == asset.number) {
            return known;
        }
    }
    void *bytes = json->assets->get(json->assets->user, asset.number, &asset.size, json->error);
    asset.bytes = bytes ? sward_scene_adopt(json->files.owner, bytes, json->error) : NULL;
    return asset.bytes ? remember(json, asset) : NULL;
}

static json_t *put_asset(sward_json *json, const void *bytes, size_t size)
{
    const sward_known_asset *known = json->known;
    while (known && (known->bytes != bytes || known->size != size)) {
        known = known->next;
    }
    int64_t number =
        known ? known->number : json->assets->put(json->assets->user, bytes, size, json->error);
    return number && (known || remember(json, (sward_known_asset){NULL, number, bytes, size}))
               ? json_integer(number)
               : NULL;
}

static bool read_array(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    const sward_known_asset *asset = get_asset(json, source);
    if (asset) {
        memcpy(value, &(sward_json_span){asset->bytes, (uint32_t)(asset->size / field->count)},
               SWARD_JSON_SPAN_BYTES);
    }
    return asset;
}

static json_t *write_array(sward_json *json, const sward_field *field, const void *value)
{
    sward_json_span array;
    memcpy(&array, value, SWARD_JSON_SPAN_BYTES);
    return array.count ? put_asset(json, array.items, (size_t)array.count * field->count)
                       : json_null();
}

const sward_field_type sward_json_array = {read_array, write_array};

static bool read_image_file(sward_json *json, const char *path, size_t pixel_size,
                            sward_pixels *pixels)
{
    sward_image_stream stream;
    sward_image image = {0};
    const bool read =
        sward_image_stream_open(path, (sward_raw_layout){0}, SWARD_MAX_IMAGE_SIDE, &stream,
                                json->error) &&
        sward_spend_bytes(&json->files, (double)(sward_image_pixels(&stream.shape) * pixel_size),
                          json->error) &&
        sward_image_stream_read(&stream, SWARD_MAX_IMAGE_SIDE, &image, json->error);
    sward_image_stream_close(&stream);
    uint8_t *bytes = read ? sward_scene_allocate(json->files.owner, sward_image_pixels(&image),
                                                 pixel_size, json->error)
                          : NULL;
    if (bytes) {
        (pixel_size == 1   ? sward_image_to_coverage
         : pixel_size == 3 ? sward_image_to_rgb
                           : sward_image_to_rgba)(&image, bytes);
        *pixels = (sward_pixels){bytes, image.width, image.height};
    }
    sward_image_free(&image);
    return bytes && sward_scene_note_file(json->files.owner, path, json->error);
}

static bool read_pixels(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    if (!json->assets) {
        const char *path = sward_json_path(json, source);
        return path && sward_json_locate(json, read_image_file(json, path, field->count, value));
    }
    const sward_known_asset *asset = get_asset(json, json_object_get(source, "asset"));
    json_int_t width = json_integer_value(json_object_get(source, "width"));
    if (!asset) {
        return false;
    }
    if (width < 1 || width > SWARD_MAX_IMAGE_SIDE) {
        return sward_json_refuse(json, "has no valid width");
    }
    *(sward_pixels *)value = (sward_pixels){asset->bytes, (uint32_t)width,
                                            (uint32_t)(asset->size / field->count / (size_t)width)};
    return true;
}

static json_t *write_pixels(sward_json *json, const sward_field *field, const void *value)
{
    const sward_pixels *pixels = value;
    size_t size = (size_t)pixels->width * pixels->height * field->count;
    return pixels->data ? json_pack("{so sI}", "asset", put_asset(json, pixels->data, size),
                                    "width", (json_int_t)pixels->width)
                        : json_null();
}

const sward_field_type sward_json_pixels = {read_pixels, write_pixels};

static const sward_field mesh_fields[] = {
    SWARD_FIELD("vertices", array, sward_mesh, vertices, .count = sizeof(sward_vertex)),
    SWARD_FIELD("indices", array, sward_mesh, indices, .count = sizeof(uint32_t)),
    SWARD_FIELD("texture", pixels, sward_mesh, texture, .count = 4),
    SWARD_FIELD("alpha_cutoff", floats, sward_mesh, alpha_cutoff, .count = 0),
    {0},
};

static const sward_field stored_model = {
    .detail = &(const sward_json_items){sizeof(sward_mesh),
                                        SWARD_MAX_MODEL_VERTICES,
                                        {.type = &sward_json_object, .detail = mesh_fields}}};

static bool read_model(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    if (json->assets) {
        return sward_json_list.read(json, source, &stored_model, value);
    }
    const char *path = sward_json_path(json, source);
    return path &&
           sward_json_locate(
               json, field->key ? sward_read_lods(&json->files, path, value, json->error)
                                : sward_read_model(&json->files, path, true, value, json->error));
}

static json_t *write_model(sward_json *json, const sward_field *field, const void *value)
{
    (void)field;
    return sward_json_list.write(json, &stored_model, value);
}

const sward_field_type sward_json_model = {read_model, write_model};

static bool read_recentre(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    bool recentre;
    const sward_model *lods = value;
    if (!sward_json_flag.read(json, source, field, &recentre)) {
        return false;
    }
    if (json->assets || !lods->mesh_count) {
        return sward_json_refuse(json, "needs a model's file");
    }
    if (recentre) {
        sward_recentre_lods(lods);
    }
    return true;
}

const sward_field_type sward_json_recentre = {read_recentre, NULL};
