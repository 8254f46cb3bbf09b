#include "io/models/file_set.h"

#include "base/error.h"
#include "io/file_names.h"
#include "io/system.h"
#include "io/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

const sward_held_file *sward_hold_bytes(sward_file_set *set, const char *name, const void *bytes,
                                        size_t size, sward_error *error)
{
    sward_held_file *file =
        name ? sward_scene_allocate(set->scratch, 1, sizeof *file, error) : NULL;
    if (file) {
        *file = (sward_held_file){name, bytes, size, set->files};
        set->files = file;
    }
    return file;
}

static const sward_held_file *find_held(const sward_file_set *set, const char *name)
{
    const sward_held_file *file = set->files;
    while (file && strcmp(file->name, name) != 0) {
        file = file->next;
    }
    return file;
}

static const sward_held_file *read_whole(sward_file_set *set, const char *path, FILE *stream,
                                         sward_error *error)
{
    const int64_t size = sward_seek(stream, 0, SEEK_END);
    if (sward_look_at(path) != SWARD_ENTRY_FILE || size < 0) {
        sward_set_error(error, SWARD_ERROR_FILE, "%s is empty, or not a plain file", path);
        return NULL;
    }
    if ((uint64_t)size > set->room) {
        sward_set_error(error, SWARD_ERROR_FILE, "%s: %lld bytes are past the limit of %zu", path,
                        (long long)size, set->room);
        return NULL;
    }
    set->room -= (size_t)size;
    rewind(stream);
    char *bytes = sward_scene_allocate(set->scratch, (size_t)size, 1, error);
    if (bytes && fread(bytes, 1, (size_t)size, stream) != (size_t)size) {
        sward_set_error(error, SWARD_ERROR_FILE, "%s: cannot be read to its end", path);
        return NULL;
    }

    // Neither Assimp nor Jansson takes a byte order mark.
    const bool is_text = sward_has_extension(path, ".gltf.obj.mtl");
    const size_t mark = bytes && is_text && sward_text_after(bytes, "\xef\xbb\xbf") ? 3 : 0;
    return bytes && sward_scene_note_file(set->scratch, path, error)
               ? sward_hold_bytes(set, path, bytes + mark, (size_t)size - mark, error)
               : NULL;
}

const sward_held_file *sward_hold_file(sward_file_set *set, const char *path, sward_error *error)
{
    const sward_held_file *file = find_held(set, path);
    FILE *stream = file ? NULL : sward_open_file(path, SWARD_READ);
    if (stream) {
        file = read_whole(set, path, stream, error);
        fclose(stream);
    } else if (!file) {
        sward_set_error(error, SWARD_ERROR_FILE, "%s: %s", path, strerror(errno));
    }
    return file;
}

// As in a URI, where %20 is a space.
static void decode_escapes(char *name)
{
    char *end = name;
    for (; *name; ++name) {
        const bool escaped =
            *name == '%' && isxdigit((unsigned char)name[1]) && isxdigit((unsigned char)name[2]);
        *end++ = (char)(escaped ? strtol((char[]){name[1], name[2], '\0'}, NULL, 16) : *name);
        name += escaped ? 2 : 0;
    }
    *end = '\0';
}

static void lower_case(char *name)
{
    for (; *name; ++name) {
        *name = sward_lower_case(*name);
    }
}

const char *sward_find_companion(sward_owned_scene *owner, const char *model_path, const char *name,
                                 sward_error *error)
{
    static const char *const folders[] = {"", "textures/", "Textures/", "../textures/",
                                          "../Textures/"};
    static void (*const respellings[])(char *) = {decode_escapes, lower_case};
    char spelling[FILENAME_MAX];
    snprintf(spelling, sizeof spelling, "%s", name);
    for (size_t i = 0; i <= SWARD_COUNT_OF(respellings); ++i) {
        if (i > 0) {
            respellings[i - 1](spelling);
        }
        for (size_t j = 0; j <= SWARD_COUNT_OF(folders); ++j) {
            char nearby[FILENAME_MAX + 16];
            char path[FILENAME_MAX];
            snprintf(nearby, sizeof nearby, "%s%s", j ? folders[j - 1] : "",
                     j ? sward_base_name(spelling) : spelling);
            sward_path_from(model_path, nearby, path);
            if (sward_look_at(path) == SWARD_ENTRY_FILE) {
                return sward_scene_print(owner, error, "%s", path);
            }
        }
    }
    return sward_scene_path_from(owner, model_path, sward_base_name(name), error);
}

typedef struct cursor {
    struct aiFile hooks;
    const sward_held_file *file;
    size_t place;
} cursor;

static size_t read_items(struct aiFile *handle, char *items, size_t size, size_t count)
{
    cursor *self = (cursor *)handle;
    const size_t left = size ? (self->file->size - self->place) / size : 0;
    count = count < left ? count : left;
    memcpy(items, self->file->bytes + self->place, count * size);
    self->place += count * size;
    return count;
}

static size_t tell(struct aiFile *handle)
{
    return ((cursor *)handle)->place;
}

static size_t measure(struct aiFile *handle)
{
    return ((cursor *)handle)->file->size;
}

static aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    offset += origin == aiOrigin_CUR ? tell(handle) : origin == aiOrigin_END ? measure(handle) : 0;
    if (offset > measure(handle)) {
        return aiReturn_FAILURE;
    }
    ((cursor *)handle)->place = offset;
    return aiReturn_SUCCESS;
}

// Assimp has put the model's folder before the name, and tries names that may not exist.
static const sward_held_file *hold_wanted(sward_file_set *set, const char *name)
{
    const char *path =
        sward_look_at(name) == SWARD_ENTRY_FILE
            ? sward_scene_print(set->scratch, &set->failure, "%s", name)
            : sward_find_companion(set->scratch, set->path, sward_base_name(name), &set->failure);
    const bool exists = path && sward_look_at(path) == SWARD_ENTRY_FILE;
    if (path && sward_has_extension(path, ".mtl") && (exists || !set->missing_materials)) {
        set->missing_materials = exists ? NULL : path;
    }
    return exists ? sward_hold_file(set, path, &set->failure) : NULL;
}

static struct aiFile *open_cursor(struct aiFileIO *hooks, const char *name, const char *mode)
{
    (void)mode;
    sward_file_set *set = (sward_file_set *)hooks->UserData;
    const sward_held_file *file = find_held(set, name);
    file = file ? file : hold_wanted(set, name);
    cursor *self = file ? sward_scene_allocate(set->scratch, 1, sizeof *self, &set->failure) : NULL;
    if (self) {
        *self = (cursor){
            {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek},
            file,
            0};
    }
    return (struct aiFile *)self;
}

static void close_cursor(struct aiFileIO *hooks, struct aiFile *handle)
{
    (void)hooks, (void)handle;
}

struct aiFileIO sward_file_set_hooks(sward_file_set *set)
{
    return (struct aiFileIO){open_cursor, close_cursor, (char *)set};
}
