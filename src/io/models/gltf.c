#include "io/models/gltf.h"

#include "base/error.h"
#include "io/places/projection.h"
#include "io/text.h"

#include <stdio.h>

typedef struct walker {
    sward_gltf gltf;
    sward_file_set *set;
    sward_part_list *parts;
    sward_error *error;
} walker;

static json_t *extension_of(const json_t *node, const char *extension, const char *key)
{
    return json_object_get(json_object_get(json_object_get(node, "extensions"), extension), key);
}

static const char *name_of(const json_t *item)
{
    const char *name = json_string_value(json_object_get(item, "name"));
    return name ? name : "";
}

// Returns whether the node has them. Otherwise the values stay as they are.
static bool read_numbers(const json_t *node, const char *key, size_t count, double *values)
{
    const json_t *list = json_object_get(node, key);
    for (size_t i = 0; json_array_size(list) == count && i < count; ++i) {
        values[i] = fmin(fmax(json_number_value(json_array_get(list, i)), -1e30), 1e30);
    }
    return json_array_size(list) == count;
}

// Returns whether the node has a transform.
static bool read_placing(const json_t *node, sward_placing *placing)
{
    double matrix[16] = {0};
    if (read_numbers(node, "matrix", 16, matrix)) {
        for (size_t i = 0; i < 9; ++i) {
            placing->linear[i / 3][i % 3] = (float)matrix[i / 3 * 4 + i % 3];
        }
        memcpy(placing->offset, matrix + 12, sizeof placing->offset);
        return true;
    }
    double translation[] = {0.0, 0.0, 0.0};
    double rotation[] = {0.0, 0.0, 0.0, 1.0};
    double scale[] = {1.0, 1.0, 1.0};
    bool any = read_numbers(node, "translation", 3, translation);
    any |= read_numbers(node, "rotation", 4, rotation);
    any |= read_numbers(node, "scale", 3, scale);
    *placing = sward_placing_of(translation, rotation, scale);
    return any;
}

static bool read_instances(const walker *walk, const json_t *node, sward_part *part)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE", "_COLOR_0"};
    const json_t *attributes = extension_of(node, "EXT_mesh_gpu_instancing", "attributes");
    for (size_t i = 0; i < SWARD_ATTRIBUTES; ++i) {
        const json_t *index = json_object_get(attributes, keys[i]);
        const uint32_t before = part->copies;
        if (index && !sward_gltf_attribute(&walk->gltf, index, i == SWARD_ROTATIONS ? 4 : 3,
                                           &part->attributes[i], &part->copies, walk->error)) {
            return false;
        }
        if (part->is_instanced && part->copies != before) {
            return SWARD_FAIL(walk->error, SWARD_ERROR_FILE,
                              "the attributes of its instances differ in number");
        }
        part->is_instanced |= index != NULL;
    }
    return true;
}

static bool add_part(const walker *walk, const json_t *node, sward_part part)
{
    const json_t *index = json_object_get(node, "mesh");
    const json_t *mesh = sward_gltf_item(&walk->gltf, "meshes", index);
    if (!mesh) {
        return !index || SWARD_FAIL(walk->error, SWARD_ERROR_FILE, "a node's mesh does not exist");
    }
    if (!read_instances(walk, node, &part)) {
        return false;
    }
    part.mesh = (size_t)json_integer_value(index);
    part.lods =
        part.lods == SWARD_EVERY_LOD ? sward_lods_in_name(name_of(mesh), part.lods) : part.lods;

    // Copies of an object are numbered, as in Oak.001, while their mesh keeps its name.
    const bool names_node = part.is_instanced ? *name_of(node) : !*name_of(mesh);
    part.name = sward_scene_print(walk->set->scratch, walk->error, "%.200s",
                                  name_of(names_node ? node : mesh));
    return part.name && sward_add_part(walk->parts, &part, walk->error);
}

// `above` has the parent's placing and levels. A coarser LOD stands in for the `finest` node, whose
// transform it takes if it has none.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
static bool walk_node(const walker *walk, const json_t *index, const sward_part *above,
                      const json_t *finest, uint32_t depth)
{
    const json_t *node = sward_gltf_item(&walk->gltf, "nodes", index);
    if (!node) {
        return SWARD_FAIL(walk->error, SWARD_ERROR_FILE, "it names a node that does not exist");
    }
    sward_placing own;
    if (!read_placing(node, &own) && finest) {
        read_placing(finest, &own);
    }
    const json_t *coarser = finest ? NULL : extension_of(node, "MSFT_lod", "ids");
    const size_t levels = json_array_size(coarser) < 31 ? json_array_size(coarser) : 31;
    sward_part part = *above;
    part.placing = sward_combine(&above->placing, &own);
    if (levels > 0) {
        part.lods = 1;
    } else if (!finest && part.lods == SWARD_EVERY_LOD) {
        part.lods = sward_lods_in_name(name_of(node), part.lods);
    }

    bool walked = sward_count_node(walk->parts, depth, walk->error) && add_part(walk, node, part);
    const json_t *children = json_object_get(node, "children");
    for (size_t i = 0; walked && i < json_array_size(children); ++i) {
        walked = walk_node(walk, json_array_get(children, i), &part, NULL, depth + 1);
    }
    for (size_t level = 1; walked && level <= levels; ++level) {
        part = *above;
        part.lods = (level == levels ? SWARD_EVERY_LOD : 1u) << level;
        walked = walk_node(walk, json_array_get(coarser, level - 1), &part, node, depth + 1);
    }
    return walked;
}

static bool walk_scene(const walker *walk)
{
    const json_t *root = walk->gltf.root;
    const json_t *scene = sward_gltf_item(&walk->gltf, "scenes", json_object_get(root, "scene"));
    const json_t *nodes = json_object_get(
        scene ? scene : json_array_get(json_object_get(root, "scenes"), 0), "nodes");
    const sward_part top = {
        .placing.linear = GLM_MAT3_IDENTITY_INIT, .lods = SWARD_EVERY_LOD, .copies = 1};
    bool walked = true;
    for (size_t i = 0; walked && i < json_array_size(nodes); ++i) {
        walked = walk_node(walk, json_array_get(nodes, i), &top, NULL, 0);
    }
    return walked;
}

static double count_of(const sward_gltf *gltf, const json_t *index)
{
    return fabs(
        json_number_value(json_object_get(sward_gltf_item(gltf, "accessors", index), "count")));
}

// Assimp would misread some files, and allocate whatever others ask for.
static bool check_readable(const sward_gltf *gltf, sward_error *error)
{
    const char *version =
        json_string_value(json_object_get(json_object_get(gltf->root, "asset"), "version"));
    if (!version || *version != '2') {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "it is not glTF 2");
    }
    const json_t *required = json_object_get(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); ++i) {
        const json_t *name = json_array_get(required, i);
        if (sward_find_word("KHR_mesh_quantization|EXT_meshopt_compression",
                            json_string_value(name), json_string_length(name))) {
            return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s is not supported: export it without",
                              json_string_value(name));
        }
    }
    double corners = 0.0;
    const json_t *meshes = json_object_get(gltf->root, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); ++i) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); ++j) {
            const json_t *primitive = json_array_get(primitives, j);
            corners += fmax(count_of(gltf, json_object_get(primitive, "indices")),
                            count_of(gltf, json_object_get(json_object_get(primitive, "attributes"),
                                                           "POSITION")));
        }
    }
    return sward_check_ranges(&(sward_range_check){"the number of its triangles", corners / 3.0, 0,
                                                   SWARD_MAX_MODEL_FILE_TRIANGLES},
                              1, error);
}

static void read_georeference(json_t *root, sward_georeference *found)
{
    sward_georeference map = {0};
    const char *crs;
    if (json_unpack(json_object_get(root, "extras"), SWARD_GLTF_MAP_FORM, SWARD_GLTF_MAP_KEY, "crs",
                    &crs, "origin", &map.origin[0], &map.origin[1], "scale", &map.scale[0],
                    &map.scale[1]) == 0 &&
        sward_has_valid_scale(&map)) {
        snprintf(map.crs, sizeof map.crs, "%s", crs);
        *found = map;
    }
}

static bool hold_meshes_only(const walker *walk)
{
    json_t *root = walk->gltf.root;
    json_t *children = json_array();
    json_t *nodes = json_pack("[{sO}]", "children", children);
    bool made = nodes;
    for (size_t i = 0; made && i < json_array_size(json_object_get(root, "meshes")); ++i) {
        made = json_array_append_new(children, json_integer((json_int_t)i + 1)) == 0 &&
               json_array_append_new(nodes, json_pack("{sI}", "mesh", (json_int_t)i)) == 0;
    }
    json_decref(children);
    json_object_del(root, "animations");
    json_object_del(root, "skins");
    made = json_object_update_new(root, json_pack("{so s[{s[i]}] si}", "nodes", nodes, "scenes",
                                                  "nodes", 0, "scene", 0)) == 0 &&
           made;
    char *text = sward_scene_adopt(walk->set->scratch, made ? json_dumps(root, JSON_COMPACT) : NULL,
                                   walk->error);
    return text &&
           sward_hold_bytes(walk->set, SWARD_MESHES_ONLY_NAME, text, strlen(text), walk->error);
}

bool sward_read_gltf(sward_file_set *set, const sward_held_file *file, sward_part_list *parts,
                     sward_error *error)
{
    walker walk = {.set = set, .parts = parts, .error = error};
    const bool read = sward_open_gltf(set, file, &walk.gltf, error) &&
                      check_readable(&walk.gltf, error) && walk_scene(&walk) &&
                      hold_meshes_only(&walk);
    read_georeference(walk.gltf.root, &parts->georeference);
    json_decref(walk.gltf.root);
    return read;
}
