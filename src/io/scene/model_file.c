#include "io/scene/model_file.h"

#include "base/error.h"
#include "io/system.h"

#include <assimp/GltfMaterial.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <math.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float usual_cutoff = 0.5f;

static bool can_open(const char *path)
{
    FILE *file = sward_open_file(path, SWARD_READ);
    return file && fclose(file) == 0;
}

// `embedded` is a compressed picture inside a model, or NULL for the file with this name.
static bool read_picture(sward_model_reader *reader, const char *name,
                         const struct aiTexture *embedded, sward_pixels *pixels, sward_error *error)
{
    for (const sward_known_picture *known = reader->pictures; known; known = known->next) {
        if (strcmp(known->name, name) == 0) {
            *pixels = known->pixels;
            return true;
        }
    }
    FILE *file = embedded ? NULL : sward_open_file(name, SWARD_READ);
    if (!embedded && !file) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", name, strerror(errno));
    }
    int width;
    int height;
    int channels;
    uint8_t *data =
        embedded ? stbi_load_from_memory((const uint8_t *)embedded->pcData, (int)embedded->mWidth,
                                         &width, &height, &channels, 4)
                 : stbi_load_from_file(file, &width, &height, &channels, 4);
    if (file) {
        fclose(file);
    }
    if (!data) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot read the picture: %s", name,
                          stbi_failure_reason());
    }
    sward_known_picture *known = sward_scene_adopt(reader->owner, data, error)
                                     ? sward_scene_allocate(reader->owner, 1, sizeof *known, error)
                                     : NULL;
    if (!known) {
        return false;
    }
    *pixels = (sward_pixels){data, (uint32_t)width, (uint32_t)height};
    *known = (sward_known_picture){name, *pixels, reader->pictures};
    reader->pictures = known;
    return embedded || sward_scene_note_file(reader->owner, name, error);
}

static const char *base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        --name;
    }
    return name;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; ++i) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool named = name[0] == '*'
                         ? strtoul(name + 1, NULL, 10) == i
                         : strcmp(base_name(texture->mFilename.data), base_name(name)) == 0;
        if (named && texture->mHeight == 0) {
            return texture;
        }
    }
    return NULL;
}

// A path from the artist's computer usually means the file beside the model.
static bool read_texture(sward_model_reader *reader, const char *model_path,
                         const struct aiScene *scene, const char *name, sward_pixels *pixels,
                         sward_error *error)
{
    sward_owned_scene *owner = reader->owner;
    const struct aiTexture *embedded = find_embedded(scene, name);
    const char *path = embedded
                           ? sward_scene_print(owner, error, "%s, texture %s", model_path, name)
                           : sward_scene_path_from(owner, model_path, name, error);
    if (path && !embedded && !can_open(path)) {
        path = sward_scene_path_from(owner, model_path, base_name(name), error);
    }
    sward_error cause;
    return path &&
           (read_picture(reader, path, embedded, pixels, &cause) ||
            sward_scene_warn(
                owner, sward_scene_print(owner, error, "a texture is left out: %s", cause.message),
                error));
}

// Only glTF says whether alpha counts. Blended leaves are cut out too.
static float cutoff_of(const struct aiMaterial *material)
{
    struct aiString mode = {0};
    float cutoff = usual_cutoff;
    aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    if (strcmp(mode.data, "MASK") == 0) {
        aiGetMaterialFloatArray(material, AI_MATKEY_GLTF_ALPHACUTOFF, &cutoff, NULL);
    }
    return strcmp(mode.data, "OPAQUE") == 0 ? 0.0f : cutoff;
}

static sward_vertex vertex_of(const struct aiMesh *mesh, unsigned i, struct aiColor4D tint)
{
    struct aiVector3D at = mesh->mVertices[i];
    struct aiVector3D normal = mesh->mNormals ? mesh->mNormals[i] : (struct aiVector3D){0};
    struct aiVector3D uv =
        mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][i] : (struct aiVector3D){0};
    struct aiColor4D color =
        mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
    return (sward_vertex){{at.x, at.y, at.z},
                          {normal.x, normal.y, normal.z},
                          {uv.x, uv.y},
                          {color.r * tint.r, color.g * tint.g, color.b * tint.b}};
}

static bool copy_mesh(sward_model_reader *reader, const char *path, const struct aiScene *scene,
                      const struct aiMesh *source, sward_mesh *mesh, sward_error *error)
{
    const struct aiMaterial *material = scene->mMaterials[source->mMaterialIndex];
    struct aiString texture;
    if (path &&
        aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &texture, NULL, NULL, NULL, NULL,
                             NULL, NULL) == aiReturn_SUCCESS &&
        !read_texture(reader, path, scene, texture.data, &mesh->texture, error)) {
        return false;
    }
    mesh->alpha_cutoff = cutoff_of(material);

    // Exporters of the older formats leave a grey beside a texture, which is not meant to darken
    // it.
    struct aiColor4D tint = {1, 1, 1, 1};
    if (aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &tint) != aiReturn_SUCCESS &&
        !mesh->texture.data) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &tint);
    }

    sward_vertex *vertices =
        sward_scene_allocate(reader->owner, source->mNumVertices, sizeof *vertices, error);
    uint32_t *indices =
        sward_scene_allocate(reader->owner, source->mNumFaces, 3 * sizeof *indices, error);
    if (!vertices || !indices) {
        return false;
    }
    for (; mesh->vertex_count < source->mNumVertices; ++mesh->vertex_count) {
        vertices[mesh->vertex_count] = vertex_of(source, mesh->vertex_count, tint);
    }
    for (const struct aiFace *face = source->mFaces; face < source->mFaces + source->mNumFaces;
         ++face) {
        for (unsigned corner = 0; face->mNumIndices == 3 && corner < 3; ++corner) {
            indices[mesh->index_count++] = face->mIndices[corner];
        }
    }
    mesh->vertices = vertices;
    mesh->indices = indices;
    return true;
}

bool sward_read_model(sward_model_reader *reader, const char *path, bool with_textures,
                      sward_model *model, sward_error *error)
{
    if (!can_open(path)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", path, strerror(errno));
    }
    const struct aiScene *scene = aiImportFile(
        path, aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                  aiProcess_PreTransformVertices | aiProcess_GenSmoothNormals |
                  aiProcess_JoinIdenticalVertices | aiProcess_FlipUVs);
    if (!scene) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot read the model: %s", path,
                          aiGetErrorString());
    }
    sward_mesh *meshes =
        sward_scene_allocate(reader->owner, scene->mNumMeshes, sizeof *meshes, error);
    *model = (sward_model){meshes, 0};
    bool read = meshes && sward_scene_note_file(reader->owner, path, error);
    for (unsigned i = 0; read && i < scene->mNumMeshes; ++i) {
        if (scene->mMeshes[i]->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) {
            read = copy_mesh(reader, with_textures ? path : NULL, scene, scene->mMeshes[i],
                             &meshes[model->mesh_count++], error);
        }
    }
    aiReleaseImport(scene);
    return read && (model->mesh_count ||
                    SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: the model has no triangles", path));
}

sward_bounds sward_model_bounds(const sward_model *model)
{
    sward_bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const sward_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; ++mesh) {
        for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; ++i) {
            box.min[i % 3] = fminf(box.min[i % 3], mesh->vertices[i / 3].position[i % 3]);
            box.max[i % 3] = fmaxf(box.max[i % 3], mesh->vertices[i / 3].position[i % 3]);
        }
    }
    return box;
}

void sward_adjust_model(const sward_model *model, float scale, const float tint[3])
{
    for (uint32_t number = 0; number < model->mesh_count; ++number) {
        const sward_mesh *mesh = &model->meshes[number];
        for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; ++i) {
            sward_vertex *vertex = (sward_vertex *)&mesh->vertices[i / 3];
            vertex->position[i % 3] *= scale;
            vertex->color[i % 3] *= tint[i % 3];
        }
    }
}

bool sward_read_card(sward_model_reader *reader, const char *path, sward_model *model,
                     sward_error *error)
{
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7};
    struct {
        sward_mesh mesh;
        sward_vertex vertices[8];
    } *card = sward_scene_allocate(reader->owner, 1, sizeof *card, error);
    if (!card) {
        return false;
    }
    card->mesh = (sward_mesh){card->vertices, 8, indices, SWARD_COUNT_OF(indices),
                              .alpha_cutoff = usual_cutoff};
    *model = (sward_model){&card->mesh, 1};
    if (!read_picture(reader, path, NULL, &card->mesh.texture, error)) {
        return false;
    }
    // The texture repeats, so the card stops short of its edges, where the far side would bleed in.
    const float margin = 0.015f;
    float width = (float)card->mesh.texture.width / (float)card->mesh.texture.height;
    for (size_t i = 0; i < 8; ++i) {
        float across = i & 1 ? 0.5f - margin : margin - 0.5f;
        sward_vertex *vertex = &card->vertices[i];
        *vertex = (sward_vertex){.uv = {0.5f + across, i & 2 ? margin : 1.0f - margin},
                                 .color = {1, 1, 1}};
        vertex->position[i & 4 ? 2 : 0] = across * width;
        vertex->position[1] = i & 2 ? 1.0f : 0.0f;
        vertex->normal[i & 4 ? 0 : 2] = 1.0f;
    }
    return true;
}
