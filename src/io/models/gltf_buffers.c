#include "io/models/gltf.h"

#include "base/error.h"

#include <string.h>

enum {
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    MAX_BUFFERS = 4096,
};

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

// Takes a GLB's next chunk from the rest of the file.
static bool take_chunk(span *rest, span *chunk)
{
    uint32_t size;
    if (rest->size < CHUNK_HEADER_BYTES) {
        return false;
    }
    memcpy(&size, rest->bytes, sizeof size);
    if (size > rest->size - CHUNK_HEADER_BYTES) {
        return false;
    }
    *chunk = (span){rest->bytes + CHUNK_HEADER_BYTES, size};
    *rest = (span){chunk->bytes + size, rest->size - CHUNK_HEADER_BYTES - size};
    return true;
}

static bool split(const sward_held_file *file, span *text, span *binary, sward_error *error)
{
    *text = (span){file->bytes, file->size};
    if (file->size < HEADER_BYTES || memcmp(file->bytes, "glTF", 4) != 0) {
        return true;
    }
    span rest = {file->bytes + HEADER_BYTES, file->size - HEADER_BYTES};
    return (take_chunk(&rest, text) && (rest.size == 0 || take_chunk(&rest, binary))) ||
           SWARD_FAIL(error, SWARD_ERROR_FILE, "it is cut short");
}

// Stops at the padding, or at anything else that is no digit.
static bool decode_base64(sward_file_set *set, const char *text, span *decoded, sward_error *error)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t length = strspn(text, digits);
    uint8_t *bytes = sward_scene_allocate(set->scratch, length * 3 / 4, 1, error);
    *decoded = (span){bytes, 0};
    uint32_t bits = 0;
    for (size_t i = 0; bytes && i < length; ++i) {
        bits = (bits & 0xffff) << 6 | (uint32_t)(strchr(digits, text[i]) - digits);
        if (i % 4 > 0) {
            bytes[decoded->size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return bytes;
}

static const sward_held_file *hold_buffer(sward_file_set *set, json_t *buffer, size_t number,
                                          span contents, sward_error *error)
{
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (uri && strncmp(uri, "data:", 5) == 0) {
        if (!decode_base64(set, strchr(uri, ',') ? strchr(uri, ',') + 1 : "", &contents, error)) {
            return NULL;
        }
    } else if (uri) {
        const char *path = sward_find_companion(set->scratch, set->path, uri, error);
        const sward_held_file *file = path ? sward_hold_file(set, path, error) : NULL;
        if (!file) {
            return NULL;
        }
        contents = (span){file->bytes, file->size};
    }
    const char *name = sward_scene_print(set->scratch, error, "<buffer%zu>", number);
    if (!contents.bytes ||
        json_number_value(json_object_get(buffer, "byteLength")) > (double)contents.size ||
        json_object_set_new(buffer, "uri", json_string(name)) != 0) {
        sward_set_error(error, SWARD_ERROR_FILE, "its buffer %zu is cut short", number);
        return NULL;
    }
    return sward_hold_bytes(set, name, contents.bytes, contents.size, error);
}

bool sward_open_gltf(sward_file_set *set, const sward_held_file *file, sward_gltf *gltf,
                     sward_error *error)
{
    span text;
    span binary = {0};
    json_error_t fault;
    *gltf = (sward_gltf){0};
    if (!split(file, &text, &binary, error) ||
        !sward_check_ranges(&(sward_range_check){"the size of its JSON in bytes", (double)text.size,
                                                 0, SWARD_MAX_MODEL_FILE_BYTES},
                            1, error)) {
        return false;
    }

    // Some exporters pad with zeros, where glTF asks for spaces.
    while (text.size > 0 && !text.bytes[text.size - 1]) {
        --text.size;
    }
    if (!(gltf->root = json_loadb((const char *)text.bytes, text.size, 0, &fault))) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "line %d: %s", fault.line, fault.text);
    }
    json_t *buffers = json_object_get(gltf->root, "buffers");
    const size_t count = json_array_size(buffers);
    bool held = sward_check_ranges(&(sward_range_check){"the number of its buffers", (double)count,
                                                        0, MAX_BUFFERS},
                                   1, error) &&
                (gltf->buffers = sward_scene_allocate(set->scratch, count, sizeof(void *), error));
    for (size_t i = 0; held && i < count; ++i) {
        gltf->buffers[i] = hold_buffer(set, json_array_get(buffers, i), i, binary, error);
        held = gltf->buffers[i];
    }
    return held;
}

json_t *sward_gltf_item(const sward_gltf *gltf, const char *list, const json_t *index)
{
    return json_is_integer(index) && json_integer_value(index) >= 0
               ? json_array_get(json_object_get(gltf->root, list),
                                (size_t)json_integer_value(index))
               : NULL;
}

// A size that is absent is 0, and one that is absurd too large for any buffer.
static uint64_t size_in(const json_t *object, const char *key)
{
    const double value = json_number_value(json_object_get(object, key));
    return value >= 0.0 && value < INT32_MAX ? (uint64_t)value : INT32_MAX;
}

bool sward_gltf_attribute(const sward_gltf *gltf, const json_t *index, size_t components,
                          sward_attribute *attribute, uint32_t *count, sward_error *error)
{
    enum {
        FIRST_TYPE = 5120
    };
    static const uint32_t bits[] = {8, 8, 16, 16, 0, 0, 32};
    const json_t *accessor = sward_gltf_item(gltf, "accessors", index);
    const json_t *view =
        sward_gltf_item(gltf, "bufferViews", json_object_get(accessor, "bufferView"));
    const uint64_t type = size_in(accessor, "componentType") - FIRST_TYPE;
    const char *form = json_string_value(json_object_get(accessor, "type"));
    const size_t width = form && strcmp(form, "VEC4") == 0   ? 4
                         : form && strcmp(form, "VEC3") == 0 ? 3
                                                             : 0;
    if (!sward_gltf_item(gltf, "buffers", json_object_get(view, "buffer")) || width < components ||
        type >= SWARD_COUNT_OF(bits) || !bits[type] || json_object_get(accessor, "sparse")) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE,
                          "an accessor of its instances is sparse, or not valid");
    }
    const sward_held_file *buffer = gltf->buffers[size_in(view, "buffer")];
    const uint64_t size = width * bits[type] / 8;
    const uint64_t stride = size_in(view, "byteStride") ? size_in(view, "byteStride") : size;
    const uint64_t start = size_in(view, "byteOffset") + size_in(accessor, "byteOffset");
    *count = (uint32_t)size_in(accessor, "count");
    if (*count == 0 || start + (*count - 1) * stride + size > buffer->size) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE,
                          "its instances run past the end of their buffer");
    }
    *attribute = (sward_attribute){buffer->bytes + start, stride, bits[type], type % 2 == 0};
    return true;
}
