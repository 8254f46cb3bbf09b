#include "io/readers.h"

#include "io/system.h"
#include "io/text.h"

#include <string.h>

bool sward_has_extension(const char *path, const char *lower_case)
{
    const char *given = strrchr(path, '.');
    const char *rest = given ? sward_text_after(given, lower_case) : NULL;
    return rest && !*rest;
}

bool sward_is_named_raw(const char *path)
{
    return sward_has_extension(path, ".raw") || sward_has_extension(path, ".r16") ||
           sward_has_extension(path, ".r8");
}

sward_file_kind sward_kind_of_file(const char *path)
{
    static const char database_signature[] = "SQLite format 3";
    char start[sizeof database_signature] = {0};
    FILE *file = sward_open_file(path, SWARD_READ);
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    if (strcmp(start, database_signature) == 0 || sward_has_extension(path, ".sward")) {
        return SWARD_WORLD_FILE;
    }
    bool opens_object =
        !sward_is_named_raw(path) && start[strspn(start, " \t\r\n\xef\xbb\xbf")] == '{';
    return opens_object || sward_has_extension(path, ".json") ? SWARD_SCENE_FILE : SWARD_IMAGE_FILE;
}
