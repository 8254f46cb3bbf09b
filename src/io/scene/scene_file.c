#include "io/scene/json.h"

#include "base/error.h"
#include "io/scene/scene_trees.h"
#include "io/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct limited_file {
    FILE *file;
    size_t read;
} limited_file;

// Jansson takes no byte order mark, which Windows editors write. Blanks keep its columns right.
static size_t read_text(void *buffer, size_t room, void *user)
{
    limited_file *source = user;
    size_t count = source->read > SWARD_MAX_SCENE_BYTES ? 0 : fread(buffer, 1, room, source->file);
    if (source->read == 0 && count >= 3 && memcmp(buffer, "\xef\xbb\xbf", 3) == 0) {
        memset(buffer, ' ', 3);
    }
    source->read += count;
    return count;
}

static json_t *parse_file(const char *path, sward_error *error)
{
    limited_file source = {sward_open_file(path, SWARD_READ), 0};
    if (!source.file) {
        sward_set_error(error, SWARD_ERROR_FILE, "%s", strerror(errno));
        return NULL;
    }
    // A pipe has no size, and is stopped as it is read.
    source.read = sward_seek(source.file, 0, SEEK_END) > SWARD_MAX_SCENE_BYTES ? SIZE_MAX : 0;
    rewind(source.file);
    json_error_t fault;
    json_t *root = json_load_callback(read_text, &source,
                                      JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (source.read > SWARD_MAX_SCENE_BYTES) {
        sward_set_error(error, SWARD_ERROR_FILE, "a scene file is at most %d bytes",
                        SWARD_MAX_SCENE_BYTES);
        json_decref(root);
        root = NULL;
    } else if (!root && source.read == 0) {
        sward_set_error(error, SWARD_ERROR_FILE, "%s",
                        ferror(source.file) ? strerror(errno) : "the file is empty");
    } else if (!root) {
        sward_set_error(error, SWARD_ERROR_FILE,
                        "line %d, column %d: %s (a scene is plain JSON in UTF-8)", fault.line,
                        fault.column, fault.text);
    }
    fclose(source.file);
    return root;
}

// A scene that says nothing of species has the default grass, as loose files do.
static bool read_scene(sward_json *json, json_t *root)
{
    const json_t *plants = json_object_get(root, "plants");
    if (json_is_object(root) && !json_object_get(root, "species")) {
        json_object_set_new(root, "species",
                            plants && !json_is_null(plants)
                                ? json_pack("[{}, {ss}]", "look", "tree")
                                : json_pack("[{}]"));
    }
    sward_owned_scene *owner = json->files.owner;
    bool read = sward_json_read_fields(json, root, sward_scene_fields, 0, &owner->scene);
    if (read && json->list &&
        !(read = sward_scene_take_plants(owner, json->list, json->list_species.items,
                                         json->list_species.count, json->error))) {
        sward_prefix_error(json->error, "plants");
    }
    sward_plant_list_destroy((sward_plant_list *)json->list);
    return read;
}

sward_scene *sward_scene_read(const char *path, sward_error *error)
{
    json_t *root = parse_file(path, error);
    sward_owned_scene *owner = root ? sward_owned_scene_create(error) : NULL;
    bool read = owner &&
                read_scene(&(sward_json){.files.owner = owner, .path = path, .error = error}, root);
    json_decref(root);
    if (!read) {
        sward_prefix_error(error, "%s", path);
        sward_scene_destroy((sward_scene *)owner);
        return NULL;
    }
    return &owner->scene;
}
