// A scene that owns what it points to.
#ifndef SWARD_IO_SCENE_OWNED_H
#define SWARD_IO_SCENE_OWNED_H

#include <sward/scene.h>

typedef struct sward_owned_scene {
    sward_scene scene;
    void **blocks;
    uint32_t block_count, block_capacity;
    uint32_t file_capacity, warning_capacity;
} sward_owned_scene;

sward_owned_scene *sward_owned_scene_create(sward_error *error);

// These return memory that lasts as long as the scene, or NULL. The first takes a block from
// malloc, or the NULL that stands for its failure, and frees it if it fails itself.
void *sward_scene_adopt(sward_owned_scene *owner, void *block, sward_error *error);
void *sward_scene_allocate(sward_owned_scene *owner, size_t count, size_t size, sward_error *error);
char *sward_scene_print(sward_owned_scene *owner, sward_error *error, const char *format, ...);

// The path is the scene's own, or NULL after a failure.
bool sward_scene_note_file(sward_owned_scene *owner, const char *path, sward_error *error);

// The same words are kept once.
bool sward_scene_warn(sward_owned_scene *owner, sward_error *error, const char *format, ...);

// Copies the other's lists of files and warnings.
bool sward_scene_take_notes(sward_owned_scene *owner, const sward_scene *other, sward_error *error);

// As sward_path_from.
char *sward_scene_path_from(sward_owned_scene *owner, const char *referrer, const char *name,
                            sward_error *error);

// Adds the scene's wind, noise, species, patches and shapes to an empty world. A colour map with no
// extent takes `ground`.
bool sward_scene_populate(const sward_scene *scene, sward_map_area ground, sward_world *world,
                          sward_error *error);

#endif
