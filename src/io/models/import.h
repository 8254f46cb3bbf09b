// A model's file as it stands: Assimp's meshes and materials, and the parts that place them.
#ifndef SWARD_IO_MODELS_IMPORT_H
#define SWARD_IO_MODELS_IMPORT_H

#include "io/models/file_set.h"
#include "io/models/parts.h"

#include <assimp/scene.h>

typedef struct sward_import {
    sward_file_set files;
    sward_part_list list;
    const struct aiScene *scene; // NULL if there are no parts.

    // The bits of the levels that the file has, finest first.
    uint32_t levels[SWARD_MODEL_LODS];
    uint32_t level_count;
} sward_import;

// Close it even after a failure. The path must outlive it.
bool sward_import_open(const char *path, sward_import *import, sward_error *error);
void sward_import_close(sward_import *import);

// Whether it has nothing but instances, and so is a list of plants rather than one.
bool sward_is_all_instances(const sward_import *import);

static inline const struct aiMesh *sward_mesh_of(const sward_import *import, const sward_part *part,
                                                 unsigned index)
{
    return import->scene->mMeshes[part->node->mMeshes[index]];
}

// Points and lines have been sorted into meshes of their own.
static inline unsigned sward_triangles_in(const struct aiMesh *mesh)
{
    return mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE ? mesh->mNumFaces : 0;
}

#endif
