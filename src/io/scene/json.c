#include "io/scene/json.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double degree = 3.14159265358979323846 / 180.0;

bool sward_json_locate(sward_json *json, bool succeeded)
{
    if (!succeeded && json->place[0]) {
        sward_prefix_error(json->error, "%s", json->place);
    }
    return succeeded;
}

bool sward_json_refuse(sward_json *json, const char *format, ...)
{
    char words[sizeof json->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    return SWARD_FAIL(json->error, SWARD_ERROR_FILE, "%s %s",
                      json->place[0] ? json->place : "the scene", words);
}

bool sward_json_require(sward_json *json, json_t *source, const char *key)
{
    json_t *value = json_object_get(source, key);
    return (value && !json_is_null(value)) || sward_json_refuse(json, "needs the key \"%s\"", key);
}

const char *sward_json_path(sward_json *json, json_t *source)
{
    if (json->assets || json_string_length(source) == 0) {
        sward_json_refuse(json,
                          json->assets ? "names another file" : "must be a file's name in quotes");
        return NULL;
    }
    return sward_scene_path_from(json->files.owner, json->path, json_string_value(source),
                                 json->error);
}

static bool read_at(sward_json *json, json_t *source, const sward_field *field, size_t index,
                    void *object)
{
    size_t length = strlen(json->place);
    if (field->key) {
        snprintf(json->place + length, sizeof json->place - length, "%s%s", length ? "." : "",
                 field->key);
    } else {
        snprintf(json->place + length, sizeof json->place - length, "[%zu]", index);
    }
    bool read = field->type->read(json, source, field, (char *)object + field->offset);
    json->place[length] = '\0';
    return read;
}

bool sward_json_read_field(sward_json *json, json_t *source, const sward_field *field, void *object)
{
    json_t *value = json_object_get(source, field->key);
    return !value || json_is_null(value) || read_at(json, value, field, 0, object);
}

static bool is_of_kind(const sward_field *field, uint32_t kind)
{
    return !field->kinds || field->kinds >> kind & 1;
}

static bool check_key(sward_json *json, const char *key, const sward_field *fields, uint32_t kind)
{
    char known[400] = "";
    for (const sward_field *field = fields; field->key; ++field) {
        if (is_of_kind(field, kind) && strcmp(field->key, key) == 0) {
            return true;
        }
        if (is_of_kind(field, kind)) {
            snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s",
                     *known ? ", " : "", field->key);
        }
    }
    return sward_json_refuse(json, "has the unknown key \"%.60s\"; it takes %s", key, known);
}

bool sward_json_read_fields(sward_json *json, json_t *source, const sward_field *fields,
                            uint32_t kind, void *object)
{
    bool read = json_is_object(source) || sward_json_refuse(json, "must be an object, in braces");
    for (void *entry = json_object_iter(source); read && entry;
         entry = json_object_iter_next(source, entry)) {
        read = check_key(json, json_object_iter_key(entry), fields, kind);
    }
    for (const sward_field *field = fields; read && field->key; ++field) {
        read = !is_of_kind(field, kind) || sward_json_read_field(json, source, field, object);
    }
    return read;
}

json_t *sward_json_write_fields(sward_json *json, const sward_field *fields, uint32_t kind,
                                const void *object)
{
    json_t *result = json_object();
    for (const sward_field *field = fields; field->key; ++field) {
        json_t *value = is_of_kind(field, kind) && field->type->write
                            ? field->type->write(json, field, (const char *)object + field->offset)
                            : json_null();
        if (!json_is_null(value) && json_object_set_new(result, field->key, value) != 0) {
            json_decref(result);
            return NULL;
        }
    }
    return result;
}

static bool store_number(sward_json *json, const sward_field *field, double number, size_t i,
                         void *value)
{
    if (field->type == &sward_json_doubles) {
        ((double *)value)[i] = number;
    } else if (field->type == &sward_json_floats) {
        ((float *)value)[i] = (float)fmax(fmin(number, 1e38), -1e38);
    } else if (field->type == &sward_json_degrees) {
        const double *most = field->detail;
        ((float *)value)[i] = (float)((most ? number : fmod(number, 360.0)) * degree);
        return !most || (number >= 0.0 && number <= *most + 1e-4) ||
               sward_json_refuse(json, "has %g, but takes degrees from 0 to %g", number, *most);
    } else if (number >= 0.0 && number <= UINT32_MAX && number == floor(number)) {
        ((uint32_t *)value)[i] = (uint32_t)number;
    } else {
        return sward_json_refuse(json, "has %g, but takes whole numbers from 0 to %u", number,
                                 UINT32_MAX);
    }
    return true;
}

static bool read_numbers(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    for (size_t i = 0; i == 0 || i < field->count; ++i) {
        json_t *number = field->count ? json_array_get(source, i) : source;
        if (!json_is_number(number) || json_array_size(source) != field->count) {
            return field->count
                       ? sward_json_refuse(json, "must be a list of %u numbers", field->count)
                       : sward_json_refuse(json, "must be a number, without quotes");
        }
        if (!store_number(json, field, json_number_value(number), i, value)) {
            return false;
        }
    }
    // The library's own check would speak of radians.
    const float *angles = value;
    return field->type != &sward_json_degrees || field->count != 2 || angles[0] <= angles[1] ||
           sward_json_refuse(json, "must give the lesser angle first");
}

static json_t *write_number(const sward_field *field, size_t i, const void *value)
{
    if (field->type == &sward_json_counts) {
        return json_integer(((const uint32_t *)value)[i]);
    }
    double number =
        field->type == &sward_json_doubles ? ((const double *)value)[i] : ((const float *)value)[i];
    return isfinite(number)
               ? json_real(field->type == &sward_json_degrees ? number / degree : number)
               : json_null();
}

static json_t *write_numbers(sward_json *json, const sward_field *field, const void *value)
{
    (void)json;
    json_t *first = write_number(field, 0, value);
    if (field->count == 0 || json_is_null(first)) {
        return first;
    }
    json_t *list = json_pack("[o]", first);
    for (size_t i = 1; i < field->count; ++i) {
        json_array_append_new(list, write_number(field, i, value));
    }
    return list;
}

const sward_field_type sward_json_floats = {read_numbers, write_numbers};
const sward_field_type sward_json_degrees = {read_numbers, write_numbers};
const sward_field_type sward_json_doubles = {read_numbers, write_numbers};
const sward_field_type sward_json_counts = {read_numbers, write_numbers};

static bool read_place(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    double *place = value;
    return read_numbers(json, source,
                        &(sward_field){.type = &sward_json_doubles, .count = field->count},
                        value) &&
           (json->assets ||
            sward_json_locate(json,
                              sward_place_in_world(&json->files.owner->scene.ground.georeference,
                                                   place, place + field->count - 1, json->error)));
}

static json_t *write_place(sward_json *json, const sward_field *field, const void *value)
{
    return write_numbers(json, &(sward_field){.type = &sward_json_doubles, .count = field->count},
                         value);
}

const sward_field_type sward_json_place = {read_place, write_place};

static bool read_flag(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    *(bool *)value = json_is_true(source);
    return json_is_boolean(source) ||
           sward_json_refuse(json, "must be true or false, without quotes");
}

static json_t *write_flag(sward_json *json, const sward_field *field, const void *value)
{
    (void)json, (void)field;
    return json_boolean(*(const bool *)value);
}

const sward_field_type sward_json_flag = {read_flag, write_flag};

static bool read_text(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    if (!json_is_string(source) || json_string_length(source) > 1000) {
        return sward_json_refuse(json, "must be text in quotes, of at most 1000 bytes");
    }
    return (*(const char **)value =
                sward_scene_print(json->files.owner, json->error, "%s", json_string_value(source)));
}

static json_t *write_text(sward_json *json, const sward_field *field, const void *value)
{
    const char *text = *(const char *const *)value;
    json_t *result = text && strlen(text) <= 1000 ? json_string(text) : NULL;
    if (text && !result) {
        sward_set_error(json->error, SWARD_ERROR_ARGUMENT,
                        "a %s must be UTF-8, of at most 1000 bytes", field->key);
    }
    return text ? result : json_null();
}

const sward_field_type sward_json_text = {read_text, write_text};

// Returns its length: 0 past the last.
static size_t find_word(const char *words, int number, const char **word)
{
    for (*word = words; number > 0 && **word; --number) {
        *word += strcspn(*word, "|");
        *word += **word == '|';
    }
    return strcspn(*word, "|");
}

static bool read_choice(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    const char *word;
    size_t length;
    for (int number = 0; (length = find_word(field->detail, number, &word)) > 0; ++number) {
        if (json_string_length(source) == length &&
            strncmp(json_string_value(source), word, length) == 0) {
            memcpy(value, &number, sizeof number);
            return true;
        }
    }
    return sward_json_refuse(json, "must be one of %s, in quotes", (const char *)field->detail);
}

static json_t *write_choice(sward_json *json, const sward_field *field, const void *value)
{
    (void)json;
    int number;
    const char *word;
    memcpy(&number, value, sizeof number);
    size_t length = find_word(field->detail, number, &word);
    return json_stringn(word, length);
}

const sward_field_type sward_json_choice = {read_choice, write_choice};

static bool read_object(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    return sward_json_read_fields(json, source, field->detail, json->assets != NULL, value);
}

static json_t *write_object(sward_json *json, const sward_field *field, const void *value)
{
    return sward_json_write_fields(json, field->detail, 1, value);
}

const sward_field_type sward_json_object = {read_object, write_object};

static bool read_list(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    const sward_json_items *items = field->detail;
    if (!json_is_array(source) || json_array_size(source) > items->limit) {
        return sward_json_refuse(json, "must be a list, in square brackets, of at most %u",
                                 items->limit);
    }
    sward_json_span list = {
        sward_scene_allocate(json->files.owner, json_array_size(source), items->size, json->error),
        (uint32_t)json_array_size(source)};
    bool read = list.items;
    for (size_t i = 0; read && i < list.count; ++i) {
        read = read_at(json, json_array_get(source, i), &items->item, i,
                       (char *)list.items + i * items->size);
    }
    memcpy(value, &list, SWARD_JSON_SPAN_BYTES);
    return read;
}

static json_t *write_list(sward_json *json, const sward_field *field, const void *value)
{
    const sward_json_items *items = field->detail;
    sward_json_span list;
    memcpy(&list, value, SWARD_JSON_SPAN_BYTES);
    json_t *result = json_array();
    for (size_t i = 0; i < list.count; ++i) {
        const void *item = (const char *)list.items + i * items->size;
        if (json_array_append_new(result, items->item.type->write(json, &items->item, item)) != 0) {
            json_decref(result);
            return NULL;
        }
    }
    return result;
}

const sward_field_type sward_json_list = {read_list, write_list};
