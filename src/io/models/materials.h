// A model's colours and textures.
#ifndef SWARD_IO_MODELS_MATERIALS_H
#define SWARD_IO_MODELS_MATERIALS_H

#include "io/models/import.h"
#include "io/models/model_file.h"

#define SWARD_USUAL_CUTOFF 0.5f

typedef struct sward_material {
    sward_pixels texture;
    float alpha_cutoff;
    float tint[3];
    unsigned uv_set;
    float uv_transform[2][3]; // The rows for U and V, of U, V and 1.
} sward_material;

// A texture that cannot be read is a warning.
bool sward_read_material(sward_model_reader *reader, const sward_import *import, unsigned index,
                         bool with_textures, sward_material *material, sward_error *error);

// Four bytes a pixel. The path must be the scene's own.
bool sward_read_picture(sward_model_reader *reader, const char *path, sward_pixels *pixels,
                        sward_error *error);

#endif
