// What a file's name says.
#ifndef SWARD_IO_FILE_NAMES_H
#define SWARD_IO_FILE_NAMES_H

#include <stdbool.h>
#include <stdio.h>

// `extensions` are in lower case, one after another, as in ".gltf.glb".
bool sward_has_extension(const char *path, const char *extensions);

static inline bool sward_is_named_raw(const char *path)
{
    return sward_has_extension(path, ".raw.r8.r16.r32.f32");
}

static inline bool sward_is_named_gltf(const char *path)
{
    return sward_has_extension(path, ".gltf.glb");
}

// What follows the last slash or backslash.
const char *sward_base_name(const char *path);

// Where a file lies that another names, perhaps with backslashes.
void sward_path_from(const char *referrer, const char *name, char path[FILENAME_MAX]);

#endif
