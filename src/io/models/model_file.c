#include "io/models/model_file.h"

#include "base/error.h"
#include "io/file_names.h"
#include "io/models/materials.h"
#include "io/system.h"
#include "io/text.h"

#include <stdlib.h>

bool sward_spend_bytes(sward_model_reader *reader, double bytes, sward_error *error)
{
    return sward_check_ranges(
        &(sward_range_check){"the size in bytes of the scene's pictures and meshes",
                             reader->bytes += bytes, 0, SWARD_MAX_SCENE_ASSET_BYTES},
        1, error);
}

// The parts of one level, on their way to being a mesh for each material.
typedef struct gathering {
    const sward_import *import;
    const sward_part *parts;
    uint32_t part_count;
    uint32_t level;

    struct batch {
        double vertices, triangles;
        sward_material material;
        sward_mesh *mesh;
    } * batches;
} gathering;

static bool count_batches(const gathering *work, sward_error *error)
{
    double triangles = 0.0;
    for (uint32_t i = 0; i < work->part_count; ++i) {
        const sward_part *part = &work->parts[i];
        for (unsigned j = 0; part->lods & work->level && j < part->node->mNumMeshes; ++j) {
            const struct aiMesh *mesh = sward_mesh_of(work->import, part, j);
            const double copies = sward_triangles_in(mesh) ? part->copies : 0;
            work->batches[mesh->mMaterialIndex].vertices += copies * mesh->mNumVertices;
            work->batches[mesh->mMaterialIndex].triangles += copies * mesh->mNumFaces;
            triangles += copies * mesh->mNumFaces;
        }
    }
    return (triangles > 0.0 || SWARD_FAIL(error, SWARD_ERROR_FILE, "the model has no triangles")) &&
           sward_check_ranges(&(sward_range_check){"the number of its triangles", triangles, 1,
                                                   SWARD_MAX_MODEL_FILE_TRIANGLES},
                              1, error);
}

static bool allocate_meshes(sward_model_reader *reader, const gathering *work, bool with_textures,
                            sward_model *model, sward_error *error)
{
    const unsigned count = work->import->scene->mNumMaterials;
    sward_mesh *meshes = sward_scene_allocate(reader->owner, count, sizeof *meshes, error);
    *model = (sward_model){meshes, 0};
    bool made = meshes;
    for (unsigned i = 0; made && i < count; ++i) {
        struct batch *batch = &work->batches[i];
        if (batch->triangles == 0.0) {
            continue;
        }
        sward_mesh *mesh = batch->mesh = &meshes[model->mesh_count++];
        made = sward_spend_bytes(reader,
                                 batch->vertices * sizeof(sward_vertex) +
                                     batch->triangles * sizeof(uint32_t[3]),
                                 error) &&
               (mesh->vertices = sward_scene_allocate(reader->owner, (size_t)batch->vertices,
                                                      sizeof(sward_vertex), error)) &&
               (mesh->indices = sward_scene_allocate(reader->owner, (size_t)batch->triangles,
                                                     sizeof(uint32_t[3]), error)) &&
               sward_read_material(reader, work->import, i, with_textures, &batch->material, error);
        mesh->texture = batch->material.texture;
        mesh->alpha_cutoff = batch->material.alpha_cutoff;
    }
    return made;
}

static sward_vertex vertex_of(const struct aiMesh *mesh, unsigned i, const sward_material *material)
{
    const struct aiVector3D *uvs = mesh->mTextureCoords[material->uv_set];
    const float *tint = material->tint;
    struct aiVector3D at = mesh->mVertices[i];
    struct aiVector3D normal = mesh->mNormals ? mesh->mNormals[i] : (struct aiVector3D){0};
    vec3 uv = {uvs ? uvs[i].x : 0.0f, uvs ? uvs[i].y : 0.0f, 1.0f};
    struct aiColor4D color =
        mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
    return (sward_vertex){{at.x, at.y, at.z},
                          {normal.x, normal.y, normal.z},
                          {glm_vec3_dot((float *)material->uv_transform[0], uv),
                           glm_vec3_dot((float *)material->uv_transform[1], uv)},
                          {color.r * tint[0], color.g * tint[1], color.b * tint[2]}};
}

static void append_copy(const struct aiMesh *source, sward_placing placing,
                        const struct batch *batch)
{
    // Normals go by the cofactors, which a flattened part has too.
    mat3 for_normals;
    for (size_t axis = 0; axis < 3; ++axis) {
        glm_vec3_cross(placing.linear[(axis + 1) % 3], placing.linear[(axis + 2) % 3],
                       for_normals[axis]);
    }
    const bool is_mirrored = glm_mat3_det(placing.linear) < 0.0f;
    sward_mesh *mesh = batch->mesh;
    for (unsigned i = 0; i < source->mNumFaces; ++i) {
        const struct aiFace *face = &source->mFaces[i];
        for (unsigned corner = 0; face->mNumIndices == 3 && corner < 3; ++corner) {
            ((uint32_t *)mesh->indices)[mesh->index_count++] =
                mesh->vertex_count + face->mIndices[is_mirrored ? 2 - corner : corner];
        }
    }
    for (unsigned i = 0; i < source->mNumVertices; ++i) {
        sward_vertex vertex = vertex_of(source, i, &batch->material);
        glm_mat3_mulv(placing.linear, vertex.position, vertex.position);
        glm_mat3_mulv(for_normals, vertex.normal, vertex.normal);
        glm_vec3_scale_as(vertex.normal, is_mirrored ? -1.0f : 1.0f, vertex.normal);
        for (size_t axis = 0; axis < 3; ++axis) {
            vertex.position[axis] += (float)placing.offset[axis];
        }
        ((sward_vertex *)mesh->vertices)[mesh->vertex_count++] = vertex;
    }
}

static void fill_meshes(const gathering *work)
{
    for (uint32_t i = 0; i < work->part_count; ++i) {
        const sward_part *part = &work->parts[i];
        for (unsigned j = 0; part->lods & work->level && j < part->node->mNumMeshes; ++j) {
            const struct aiMesh *mesh = sward_mesh_of(work->import, part, j);
            for (uint32_t copy = 0; sward_triangles_in(mesh) && copy < part->copies; ++copy) {
                append_copy(mesh, sward_placing_of_copy(part, copy),
                            &work->batches[mesh->mMaterialIndex]);
            }
        }
    }
}

static bool gather(sward_model_reader *reader, gathering work, bool with_textures,
                   sward_model *model, sward_error *error)
{
    const sward_import *import = work.import;
    work.batches = sward_scene_allocate(import->files.scratch,
                                        import->scene ? import->scene->mNumMaterials : 0,
                                        sizeof *work.batches, error);
    if (!work.batches || !count_batches(&work, error) || !import->scene ||
        !allocate_meshes(reader, &work, with_textures, model, error)) {
        sward_prefix_error(error, "%s", import->files.path);
        return false;
    }
    fill_meshes(&work);
    return true;
}

bool sward_read_part(sward_model_reader *reader, const sward_import *import, uint32_t part,
                     sward_model *model, sward_error *error)
{
    const sward_part alone = {import->list.parts[part].node,
                              .placing.linear = GLM_MAT3_IDENTITY_INIT, .lods = 1, .copies = 1};
    return gather(reader, (gathering){import, &alone, 1, .level = 1}, true, model, error);
}

// Returns how many it has read, of at most `room`, or 0.
static size_t read_levels(sward_model_reader *reader, const char *path, bool with_textures,
                          sward_model *lods, size_t room, sward_error *error)
{
    sward_import import;
    bool read = sward_import_open(path, &import, error) &&
                sward_scene_take_notes(reader->owner, &import.files.scratch->scene, error) &&
                (!import.files.missing_materials || !with_textures ||
                 sward_scene_warn(reader->owner, error, "%s has no colours, as %s is missing", path,
                                  import.files.missing_materials));
    size_t count = 0;
    for (; read && count < room && count < import.level_count; ++count) {
        const gathering work = {&import, import.list.parts, import.list.count,
                                .level = import.levels[count]};
        read = gather(reader, work, with_textures, &lods[count], error);
    }
    sward_import_close(&import);
    return read ? count : 0;
}

bool sward_read_model(sward_model_reader *reader, const char *path, bool with_textures,
                      sward_model *model, sward_error *error)
{
    return read_levels(reader, path, with_textures, model, 1, error);
}

bool sward_read_lods(sward_model_reader *reader, const char *path,
                     sward_model lods[SWARD_MODEL_LODS], sward_error *error)
{
    size_t count = read_levels(reader, path, true, lods, SWARD_MODEL_LODS, error);
    char sibling[FILENAME_MAX];
    snprintf(sibling, sizeof sibling, "%s", path);
    char *mark = (char *)sward_base_name(sibling);
    while (*mark && !sward_text_after(mark, "lod0.")) {
        ++mark;
    }
    for (bool going = count == 1 && *mark; going && count < SWARD_MODEL_LODS; ++count) {
        ++mark[strlen("lod")];
        going = sward_look_at(sibling) == SWARD_ENTRY_FILE;
        if (going && !sward_read_model(reader, sibling, true, &lods[count], error)) {
            return false;
        }
    }
    return count > 0;
}

static double triangles_of(const sward_import *import, const sward_part *part)
{
    double triangles = 0.0;
    for (unsigned i = 0; i < part->node->mNumMeshes; ++i) {
        triangles += sward_triangles_in(sward_mesh_of(import, part, i));
    }
    return triangles;
}

static sward_model_info count_parts(const sward_import *import)
{
    sward_model_info info = {.lod_count = import->level_count,
                             .is_list = sward_is_all_instances(import)};
    for (uint32_t i = 0; i < import->list.count; ++i) {
        const sward_part *part = &import->list.parts[i];
        for (size_t lod = 0; lod < import->level_count; ++lod) {
            info.triangles[lod] +=
                part->lods & import->levels[lod] ? (uint64_t)triangles_of(import, part) : 0;
        }
        info.instances += part->is_instanced && part->lods & *import->levels ? part->copies : 0;
    }
    info.instances += info.instances == 0 && import->list.count > 0;
    return info;
}

bool sward_model_describe(const char *path, sward_model_info *info, sward_error *error)
{
    sward_import import;
    bool described = sward_import_open(path, &import, error);
    *info = described ? count_parts(&import) : (sward_model_info){0};
    sward_model model;
    const gathering work = {&import, import.list.parts, import.list.count, .level = *import.levels};
    if (described && import.scene && !info->is_list) {
        described = gather(&(sward_model_reader){.owner = import.files.scratch}, work, false,
                           &model, error);
        const sward_bounds box = described ? sward_model_bounds(&model) : (sward_bounds){0};
        memcpy(info->min, box.min, sizeof info->min);
        memcpy(info->max, box.max, sizeof info->max);
    }
    sward_import_close(&import);
    return described;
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
                              .alpha_cutoff = SWARD_USUAL_CUTOFF};
    *model = (sward_model){&card->mesh, 1};
    if (!sward_read_picture(reader, path, &card->mesh.texture, error)) {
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
