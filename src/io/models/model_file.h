// Models from files, as meshes that belong to a scene and may be changed.
#ifndef SWARD_IO_MODELS_MODEL_FILE_H
#define SWARD_IO_MODELS_MODEL_FILE_H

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
    double bytes; // Of all its pictures and meshes.
} sward_model_reader;

// Before they are allocated.
bool sward_spend_bytes(sward_model_reader *reader, double bytes, sward_error *error);

// The finest LOD, with the nodes' transforms applied. A texture that cannot be read is a warning.
bool sward_read_model(sward_model_reader *reader, const char *path, bool with_textures,
                      sward_model *model, sward_error *error);

// Every LOD that the file has, or that files beside it have, as oak_LOD1.fbx by oak_LOD0.fbx.
bool sward_read_lods(sward_model_reader *reader, const char *path,
                     sward_model lods[SWARD_MODEL_LODS], sward_error *error);

// Of a file that is open: the meshes of one part, where the part has them before it is placed.
struct sward_import;
bool sward_read_part(sward_model_reader *reader, const struct sward_import *import, uint32_t part,
                     sward_model *model, sward_error *error);

// Two upright cards of the picture that cross at the root, 1 m tall.
bool sward_read_card(sward_model_reader *reader, const char *path, sward_model *model,
                     sward_error *error);

#define SWARD_SMALL_TREE 0.25f // m; a smaller one is likely to be in some other unit.

// fitting.c
sward_bounds sward_model_bounds(const sward_model *model);
float sward_size_of(sward_bounds box); // Its longest side.
void sward_adjust_model(const sward_model *model, float scale, const float tint[3]);

// Whether its origin is so far from it that it cannot be its root.
bool sward_is_off_centre(const sward_model *model);

// Moves them all alike, so that the middle of the finest's foot is at the origin.
void sward_recentre_lods(const sward_model lods[SWARD_MODEL_LODS]);

#endif
