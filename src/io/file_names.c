#include "io/file_names.h"

#include "io/system.h"
#include "io/text.h"

#include <string.h>
#include <sward/io.h>

bool sward_has_extension(const char *path, const char *extensions)
{
    const char *given = strrchr(path, '.');
    for (const char *known = extensions; given && known; known = strchr(known + 1, '.')) {
        const size_t length = 1 + strcspn(known + 1, ".");
        if (strlen(given) == length && sward_text_matches(given, known, length)) {
            return true;
        }
    }
    return false;
}

const char *sward_base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        --name;
    }
    return name;
}

void sward_path_from(const char *referrer, const char *name, char path[FILENAME_MAX])
{
    const bool absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
    const size_t folder = absolute ? 0 : (size_t)(sward_base_name(referrer) - referrer);
    snprintf(path, FILENAME_MAX, "%.*s%s", (int)folder, referrer, name);
    for (size_t i = strlen(path); i-- > folder;) {
        path[i] = (char)(path[i] == '\\' ? '/' : path[i]);
    }
}

sward_file_kind sward_kind_of_file(const char *path)
{
    static const char database_signature[] = "SQLite format 3";
    char start[sizeof database_signature] = {0};

    // Looking into a pipe would take its bytes.
    FILE *file = sward_look_at(path) == SWARD_ENTRY_FILE ? sward_open_file(path, SWARD_READ) : NULL;
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    if (strcmp(start, database_signature) == 0 || sward_has_extension(path, ".sward")) {
        return SWARD_WORLD_FILE;
    }
    if (sward_has_extension(path, ".gltf.glb.obj.fbx")) {
        return SWARD_MODEL_FILE;
    }
    const bool opens_object =
        !sward_is_named_raw(path) && start[strspn(start, " \t\r\n\xef\xbb\xbf")] == '{';
    if (opens_object || sward_has_extension(path, ".json")) {
        return SWARD_SCENE_FILE;
    }
    return sward_has_extension(path, ".csv.tsv.txt") ? SWARD_LIST_FILE : SWARD_IMAGE_FILE;
}
