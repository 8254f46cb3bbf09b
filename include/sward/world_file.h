// A world on disk: one self-contained file that streams, and keeps players' edits.
#ifndef SWARD_WORLD_FILE_H
#define SWARD_WORLD_FILE_H

#include "scene.h"

#define SWARD_WORLD_FORMAT 1
#define SWARD_MAX_OVERVIEW_SIDE 2049 // samples

typedef struct sward_world_file sward_world_file;

typedef struct sward_bake_desc {
    // Told the share that is done, 0..1. Return false to give up. Default: none.
    bool (*progress)(double share, void *user);
    void *user;

    // Otherwise a world that has been edited, or a file of another kind, is refused. Default false.
    bool overwrite;
} sward_bake_desc;

// Replaces the file whole or leaves it as it was. Maps are read a band of rows at a time. `desc`
// may be NULL.
SWARD_API bool sward_bake(const sward_scene *scene, const char *path, const sward_bake_desc *desc,
                          sward_error *error);

// Makes the file's world, with the file's seed in place of the description's. Add an observer and
// update it as any other. Safe on any file: docs/robustness.md says how much memory one can take.
SWARD_API sward_world_file *sward_world_file_open(const char *path, const sward_world_desc *desc,
                                                  sward_error *error);

// Bakes the scene to a file with no name, which goes when it is closed, and opens that.
SWARD_API sward_world_file *sward_world_file_open_scene(const sward_scene *scene,
                                                        const sward_world_desc *desc,
                                                        sward_error *error);

// Destroys the world too. Edits since the last save are lost. Accepts NULL.
SWARD_API void sward_world_file_close(sward_world_file *file);

SWARD_API sward_world *sward_world_file_world(const sward_world_file *file);

// What was baked, but for its maps' sources and its planted trees. Its species are the world's
// first, in order.
SWARD_API const sward_scene *sward_world_file_scene(const sward_world_file *file);

// Writes all that sward/changes.h lists: all of it, or on failure none, and none is lost. Only the
// chunks that changed are written. Species, shapes and patches stay as they were baked.
SWARD_API bool sward_world_file_save(sward_world_file *file, sward_error *error);

// Writes the file and its unsaved edits to another path, as sward_bake would: for a save slot, or
// when the file itself is read-only. The file stays open, and as it was. With the file's own path,
// this is a save.
SWARD_API bool sward_world_file_save_copy(sward_world_file *file, const char *path,
                                          const sward_bake_desc *desc, sward_error *error);

typedef struct sward_world_file_info {
    uint32_t format;
    uint64_t saves;
    uint64_t chunks;
    uint64_t height_bytes;  // In those chunks,
    uint64_t density_bytes; // of all species.
} sward_world_file_info;

SWARD_API bool sward_world_file_describe(sward_world_file *file, sward_world_file_info *info,
                                         sward_error *error);

// A whole map in little, for drawing far ground. Its sample i is the map's i * stride, or its last.
typedef struct sward_overview {
    sward_values values; // Valid until the file is closed, or this is next called for the map.
    uint32_t stride;
} sward_overview;

// An endless map gives one sample. Edits show in it once they are saved, if its stride is 1.
SWARD_API bool sward_world_file_overview(sward_world_file *file, sward_map_id map,
                                         sward_overview *overview, sward_error *error);

#endif
