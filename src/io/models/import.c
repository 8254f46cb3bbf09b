#include "io/models/import.h"

#include "base/error.h"
#include "io/file_names.h"
#include "io/models/gltf.h"
#include "io/text.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

static bool run_assimp(sward_import *import, const char *name, sward_error *error)
{
    struct aiFileIO hooks = sward_file_set_hooks(&import->files);
    import->scene = aiImportFileEx(name,
                                   aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                       aiProcess_SortByPType | aiProcess_GenSmoothNormals |
                                       aiProcess_JoinIdenticalVertices | aiProcess_FlipUVs,
                                   &hooks);
    return sward_report_failure(&import->files.failure, error) &&
           (import->scene || SWARD_FAIL(error, SWARD_ERROR_FILE, "%s", aiGetErrorString()));
}

// As exports for game engines name their hulls.
static bool is_collider(const char *name)
{
    return strlen(name) > 4 && sward_find_word("ucx_|ubx_|usp_|ucp_", name, 4);
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
static bool walk_node(sward_part_list *list, const struct aiNode *node, sward_part part,
                      uint32_t depth, sward_error *error)
{
    const struct aiMatrix4x4 *m = &node->mTransformation;
    const sward_placing own = {
        {{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
        {m->a4, m->b4, m->c4}};
    part.node = node;
    part.mesh = node->mNumMeshes ? node->mMeshes[0] : 0;
    part.name = node->mName.data;
    part.placing = sward_combine(&part.placing, &own);

    // The root is named after the file.
    part.lods = depth > 0 ? sward_lods_in_name(part.name, part.lods) : part.lods;
    bool walked =
        sward_count_node(list, depth, error) &&
        (!node->mNumMeshes || is_collider(part.name) || sward_add_part(list, &part, error));
    for (unsigned i = 0; walked && i < node->mNumChildren; ++i) {
        walked = walk_node(list, node->mChildren[i], part, depth + 1, error);
    }
    return walked;
}

static double setting_of(const struct aiScene *scene, const char *key, double otherwise)
{
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; ++i) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : otherwise;
        }
    }
    return otherwise;
}

// An FBX gives its unit in centimetres, and may have Z up. Later versions of Assimp put both in the
// root, which is otherwise the identity.
static sward_placing placing_of_root(const struct aiScene *scene)
{
    const bool is_settled = scene->mRootNode->mTransformation.b2 != 1.0f;
    const double metres = is_settled ? 1.0 : setting_of(scene, "UnitScaleFactor", 100.0) / 100.0;
    const bool has_z_up = !is_settled && setting_of(scene, "UpAxis", 1.0) == 2.0;
    return sward_placing_of((double[3]){0}, (double[]){has_z_up ? -1.0 : 0.0, 0.0, 0.0, 1.0},
                            (double[]){metres, metres, metres});
}

static bool import_gltf(sward_import *import, const sward_held_file *file, sward_error *error)
{
    sward_part_list *list = &import->list;
    if (!sward_read_gltf(&import->files, file, list, error) ||
        (list->count > 0 && !run_assimp(import, SWARD_MESHES_ONLY_NAME, error))) {
        return false;
    }
    for (uint32_t i = 0; i < list->count; ++i) {
        list->parts[i].node = import->scene->mRootNode->mChildren[list->parts[i].mesh];
    }
    return true;
}

static bool import_other(sward_import *import, const char *path, sward_error *error)
{
    return run_assimp(import, path, error) &&
           walk_node(&import->list, import->scene->mRootNode,
                     (sward_part){.placing = placing_of_root(import->scene),
                                  .lods = SWARD_EVERY_LOD,
                                  .copies = 1},
                     0, error);
}

// A level is there if some part begins at it.
static void find_levels(sward_import *import)
{
    uint32_t levels = 0;
    for (uint32_t i = 0; i < import->list.count; ++i) {
        const uint32_t lods = import->list.parts[i].lods;
        levels |= lods == SWARD_EVERY_LOD ? 0 : lods & (0u - lods);
    }
    for (levels += !levels; levels && import->level_count < SWARD_MODEL_LODS;
         levels &= levels - 1) {
        import->levels[import->level_count++] = levels & (0u - levels);
    }
}

bool sward_import_open(const char *path, sward_import *import, sward_error *error)
{
    const bool is_gltf = sward_is_named_gltf(path);
    *import = (sward_import){
        .files = {path, sward_owned_scene_create(error),
                  .room = is_gltf ? SWARD_MAX_GLTF_BYTES : SWARD_MAX_MODEL_FILE_BYTES}};
    const sward_held_file *file =
        import->files.scratch ? sward_hold_file(&import->files, path, error) : NULL;
    if (!file) {
        return false;
    }
    if (!(is_gltf ? import_gltf(import, file, error) : import_other(import, path, error))) {
        sward_prefix_error(error, "%s: cannot read the model", path);
        return false;
    }
    find_levels(import);
    return true;
}

void sward_import_close(sward_import *import)
{
    aiReleaseImport(import->scene);
    free(import->list.parts);
    sward_scene_destroy((sward_scene *)import->files.scratch);
}

bool sward_is_all_instances(const sward_import *import)
{
    bool all = import->list.count > 0;
    for (uint32_t i = 0; i < import->list.count; ++i) {
        all &= import->list.parts[i].is_instanced;
    }
    return all;
}
