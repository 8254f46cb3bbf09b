// Trees as binary glTF: a node for each species, with its finest mesh and its instances.
#include "io/lists/export.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/models/gltf.h"
#include "plants/trees/mesh.h"

#include <jansson.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum {
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    MAX_BYTES = SWARD_MAX_GLTF_BYTES - (1 << 20), // Leaving room for the JSON.
};

static const sward_allocator heap = {0};

typedef struct document {
    json_t *root;
    uint8_t *bytes;
    uint32_t size, capacity;
    sward_error *failure;
} document;

void sward_tip_toward(const float up[3], versor turn)
{
    // 1 + Y loses its digits when the tree is nearly upside down.
    const float level = up[0] * up[0] + up[2] * up[2];
    const float rise = up[1] >= 0.0f ? 1.0f + up[1] : level / (1.0f - up[1]);
    glm_quat_init(turn, up[1] < 0.0f && level < 1e-12f ? 1.0f : up[2], 0.0f, -up[0], rise);
    glm_quat_normalize(turn);
}

void sward_glb_add(sward_export *exporter, const sward_tree *tree)
{
    sward_glb_species *species = &exporter->species[tree->species.number - 1];
    sward_glb_instance *instances =
        sward_grow(&heap, species->instances, sizeof *instances, &species->capacity,
                   species->count + 1, &exporter->failure);
    if (!instances) {
        return;
    }
    species->instances = instances;
    sward_glb_instance *instance = &instances[species->count];
    for (size_t axis = 0; axis < 3; ++axis) {
        species->origin[axis] =
            species->count ? species->origin[axis] : 1024.0 * trunc(tree->position[axis] / 1024.0);
        instance->translation[axis] = (float)(tree->position[axis] - species->origin[axis]);
        instance->scale[axis] = tree->scale[axis];
        instance->tint[axis] = tree->tint[axis];
    }
    ++species->count;

    versor turn;
    versor tip;
    versor both;
    sward_tip_toward(tree->up, tip);
    glm_quat(turn, tree->yaw, 0.0f, 1.0f, 0.0f);
    glm_quat_mul(tip, turn, both);
    glm_quat_normalize(both);
    memcpy(instance->rotation, both, sizeof instance->rotation);
}

// Takes the item, and returns its index.
static int append(const document *file, const char *list, json_t *item)
{
    if (!json_object_get(file->root, list)) {
        json_object_set_new(file->root, list, json_array());
    }
    if (json_array_append_new(json_object_get(file->root, list), item) != 0) {
        sward_set_error(file->failure, SWARD_ERROR_MEMORY,
                        "out of memory for the glTF, or a name is not UTF-8");
    }
    return (int)json_array_size(json_object_get(file->root, list)) - 1;
}

static void put_bytes(void *user, void *bytes, int size)
{
    document *file = user;
    size_t end = (size_t)file->size + (size_t)size;
    uint8_t *more = sward_check_ranges(&(sward_range_check){"the size of the glTF in bytes",
                                                            (double)end, 0, MAX_BYTES},
                                       1, file->failure)
                        ? sward_grow(&heap, file->bytes, 1, &file->capacity, end + 4, file->failure)
                        : NULL;
    if (more) {
        file->bytes = more;
        memcpy(more + file->size, bytes, (size_t)size);
        file->size = (uint32_t)end;
    }
}

// Of the bytes since `start`.
static int end_view(document *file, uint32_t start)
{
    int view = append(file, "bufferViews",
                      json_pack("{si si si}", "buffer", 0, "byteOffset", start, "byteLength",
                                file->size - start));
    file->size = (file->size + 3) / 4 * 4;
    return view;
}

// `floats` of each item of an array.
static int add_floats(document *file, const float *first, size_t stride, uint32_t count, int floats)
{
    static const char *const types[] = {"VEC2", "VEC3", "VEC4"};
    const uint32_t start = file->size;
    for (size_t i = 0; i < count; ++i) {
        put_bytes(file, (char *)first + i * stride, floats * (int)sizeof *first);
    }
    return append(file, "accessors",
                  json_pack("{si si si ss}", "bufferView", end_view(file, start), "componentType",
                            GL_FLOAT, "count", count, "type", types[floats - 2]));
}

static json_t *add_vertices(document *file, const sward_tree_mesh *mesh)
{
    sward_vertex *vertices =
        sward_allocate(&heap, mesh->vertex_count * sizeof *vertices, file->failure);
    if (!vertices) {
        return NULL;
    }
    for (size_t i = 0; i < mesh->vertex_count; ++i) {
        memcpy(vertices[i].position, mesh->vertices[i].position, sizeof vertices->position);
        memcpy(vertices[i].uv, mesh->vertices[i].uv, sizeof vertices->uv);
        sward_get_normal(&mesh->vertices[i], vertices[i].normal);
        vertices[i].normal[1] += 1e-4f;
        glm_vec3_normalize(vertices[i].normal);
        for (size_t channel = 0; channel < 3; ++channel) {
            vertices[i].color[channel] =
                glm_pow2((float)mesh->vertices[i].color[channel] / UINT8_MAX);
        }
    }
    int positions = add_floats(file, vertices->position, sizeof *vertices, mesh->vertex_count, 3);
    int normals = add_floats(file, vertices->normal, sizeof *vertices, mesh->vertex_count, 3);
    int uvs = add_floats(file, vertices->uv, sizeof *vertices, mesh->vertex_count, 2);
    int colors = add_floats(file, vertices->color, sizeof *vertices, mesh->vertex_count, 3);
    free(vertices);

    vec3 box[2];
    sward_tree_mesh_bounds(mesh, box);
    json_object_update_new(
        json_array_get(json_object_get(file->root, "accessors"), (size_t)positions),
        json_pack("{s[fff] s[fff]}", "min", box[0][0], box[0][1], box[0][2], "max", box[1][0],
                  box[1][1], box[1][2]));
    return json_pack("{si si si si}", "POSITION", positions, "NORMAL", normals, "TEXCOORD_0", uvs,
                     "COLOR_0", colors);
}

static int add_material(document *file, const sward_texture *materials, uint32_t layer)
{
    const uint32_t start = file->size;
    const int side = (int)materials->width;
    if (!stbi_write_png_to_func(put_bytes, file, side, side, 4,
                                sward_model_texel_at(materials, layer, 0, (float[2]){0}), 0)) {
        sward_set_error(file->failure, SWARD_ERROR_MEMORY, "out of memory for a texture");
    }
    int image =
        append(file, "images",
               json_pack("{si ss}", "bufferView", end_view(file, start), "mimeType", "image/png"));
    int texture = append(file, "textures", json_pack("{si}", "source", image));
    return append(file, "materials",
                  json_pack("{s{s{si} si} ss sb}", "pbrMetallicRoughness", "baseColorTexture",
                            "index", texture, "metallicFactor", 0, "alphaMode", "MASK",
                            "doubleSided", true));
}

static int add_mesh(document *file, const sward_tree_model *model)
{
    const sward_tree_mesh *mesh = model->lods;
    json_t *attributes = add_vertices(file, mesh);
    json_t *primitives = json_array();
    for (uint32_t layer = 0; layer < model->materials->layers; ++layer) {
        const uint32_t start = file->size;
        for (size_t i = 0; i < mesh->index_count; ++i) {
            put_bytes(file, &mesh->indices[i],
                      sward_corner(mesh, i)->layer == layer ? sizeof(uint32_t) : 0);
        }
        const uint32_t count = (file->size - start) / sizeof(uint32_t);
        if (count > 0) {
            int indices = append(file, "accessors",
                                 json_pack("{si si si ss}", "bufferView", end_view(file, start),
                                           "componentType", GL_UNSIGNED_INT, "count", count, "type",
                                           "SCALAR"));
            json_array_append_new(
                primitives, json_pack("{sO si si}", "attributes", attributes, "indices", indices,
                                      "material", add_material(file, model->materials, layer)));
        }
    }
    json_decref(attributes);
    return append(file, "meshes", json_pack("{so}", "primitives", primitives));
}

static int add_node(document *file, const char *name, int mesh, const sward_glb_species *species)
{
    const sward_glb_instance *first = species->instances;
    int translations = add_floats(file, first->translation, sizeof *first, species->count, 3);
    int rotations = add_floats(file, first->rotation, sizeof *first, species->count, 4);
    int scales = add_floats(file, first->scale, sizeof *first, species->count, 3);
    int tints = add_floats(file, first->tint, sizeof *first, species->count, 3);
    return append(file, "nodes",
                  json_pack("{ss si s[fff] s{s{s{si si si si}}}}", "name", name, "mesh", mesh,
                            "translation", species->origin[0], species->origin[1],
                            species->origin[2], "extensions", "EXT_mesh_gpu_instancing",
                            "attributes", "TRANSLATION", translations, "ROTATION", rotations,
                            "SCALE", scales, "_COLOR_0", tints));
}

static void describe(const sward_export *exporter, document *file)
{
    json_t *nodes = json_array();
    const sward_texture *models[SWARD_MAX_SPECIES] = {0}; // By their meshes' indices.
    for (sward_species_id id = {1}; id.number <= SWARD_MAX_SPECIES; ++id.number) {
        sward_tree_model model;
        if (exporter->species[id.number - 1].count == 0 ||
            !sward_world_tree_model(exporter->world, id, &model, file->failure)) {
            continue;
        }
        int mesh = 0;
        while (models[mesh] && models[mesh] != model.packed) {
            ++mesh;
        }
        if (!models[mesh]) {
            models[mesh] = model.packed;
            add_mesh(file, &model);
        }
        char number[16];
        json_array_append_new(nodes,
                              json_integer(add_node(file, sward_exported_name(exporter, id, number),
                                                    mesh, &exporter->species[id.number - 1])));
    }

    // No list of glTF's may be empty.
    append(file, "scenes",
           json_array_size(nodes) ? json_pack("{sO}", "nodes", nodes) : json_object());
    if (json_array_size(nodes)) {
        append(file, "buffers", json_pack("{si}", "byteLength", file->size));
        append(file, "extensionsUsed", json_string("EXT_mesh_gpu_instancing"));
    }
    json_decref(nodes);
}

void sward_glb_write(sward_export *exporter)
{
    document file = {json_pack("{s{ss ss} si}", "asset", "version", "2.0", "generator",
                               "Sward " SWARD_VERSION, "scene", 0),
                     .failure = &exporter->failure};
    describe(exporter, &file);
    const sward_georeference *map = exporter->scene ? &exporter->scene->ground.georeference : NULL;
    if (map && sward_is_georeferenced(map)) {
        json_object_set_new(file.root, "extras",
                            json_pack(SWARD_GLTF_MAP_FORM, SWARD_GLTF_MAP_KEY, "crs", map->crs,
                                      "origin", map->origin[0], map->origin[1], "scale",
                                      map->scale[0], map->scale[1]));
    }
    char *text = json_dumps(file.root, JSON_COMPACT);
    if (text) {
        const uint32_t text_size = ((uint32_t)strlen(text) + 3) / 4 * 4;
        const uint32_t header[] = {0x46546c67, 2, 20 + text_size + (file.size ? 8 + file.size : 0),
                                   text_size, 0x4e4f534a};
        fwrite(header, sizeof header, 1, exporter->output.file);
        fprintf(exporter->output.file, "%-*s", (int)text_size, text);
    } else {
        sward_set_error(&exporter->failure, SWARD_ERROR_MEMORY, "out of memory for the glTF");
    }
    if (file.size > 0) {
        fwrite((const uint32_t[]){file.size, 0x004e4942}, sizeof(uint32_t), 2,
               exporter->output.file);
        fwrite(file.bytes, 1, file.size, exporter->output.file);
    }
    free(text);
    free(file.bytes);
    json_decref(file.root);
}
