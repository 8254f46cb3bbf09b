#ifndef SWARD_IO_SCENE_MODEL_FILE_H
#define SWARD_IO_SCENE_MODEL_FILE_H

#include "io/scene/owned.h"

typedef struct sward_known_picture {
    const char *name;
    sward_pixels pixels;
    struct sward_known_picture *next;
} sward_known_picture;

// Pictures that were read before are shared, so that LODs do not each have their own.
typedef struct sward_model_reader {
    sward_owned_scene *owner;
    sward_known_picture *pictures;
} sward_model_reader;

// Through Assimp, with the nodes' transforms applied. A texture that cannot be read is a warning.
// The meshes belong to the scene, and may be changed.
bool sward_read_model(sward_model_reader *reader, const char *path, bool with_textures,
                      sward_model *model, sward_error *error);

sward_bounds sward_model_bounds(const sward_model *model);

// Of a model that was read.
void sward_adjust_model(const sward_model *model, float scale, const float tint[3]);

// Two upright cards of the picture that cross at the root, 1 m tall.
bool sward_read_card(sward_model_reader *reader, const char *path, sward_model *model,
                     sward_error *error);

#endif
