// A model's file and those that it names, held in memory while it is read.
#ifndef SWARD_IO_MODELS_FILE_SET_H
#define SWARD_IO_MODELS_FILE_SET_H

#include "io/scene/owned.h"

#include <assimp/cfileio.h>

typedef struct sward_held_file {
    const char *name;
    const uint8_t *bytes;
    size_t size;
    struct sward_held_file *next;
} sward_held_file;

typedef struct sward_file_set {
    const char *path;           // The model's.
    sward_owned_scene *scratch; // Owns the rest, and lists the files that were read.
    sward_held_file *files;
    size_t room; // Bytes that may still be read.
    const char *missing_materials;
    sward_error failure; // Of a file that Assimp asked for.
} sward_file_set;

// Each gives NULL on failure. The first is for bytes that are in no file of their own.
const sward_held_file *sward_hold_bytes(sward_file_set *set, const char *name, const void *bytes,
                                        size_t size, sward_error *error);
const sward_held_file *sward_hold_file(sward_file_set *set, const char *path, sward_error *error);

// Where a file that the model names is, though the name be from another computer. If it is
// nowhere, where it should be.
const char *sward_find_companion(sward_owned_scene *owner, const char *model_path, const char *name,
                                 sward_error *error);

// For Assimp to read through.
struct aiFileIO sward_file_set_hooks(sward_file_set *set);

#endif
