// The keys of prototypes and patches. docs/files.md describes them.
#include "io/scene/json.h"

#include <math.h>
#include <string.h>

static const sward_field lod_list = {
    .detail = &(const sward_json_items){
        sizeof(sward_model), SWARD_MODEL_LODS, {.type = &sward_json_model}}};

static bool read_lods(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    sward_json_span lods;
    if (!sward_json_list.read(json, source, &lod_list, &lods)) {
        return false;
    }
    memcpy(value, lods.items, lods.count * sizeof(sward_model));
    return lods.count > 0 || sward_json_refuse(json, "must name at least one model");
}

static json_t *write_lods(sward_json *json, const sward_field *field, const void *value)
{
    (void)field;
    const sward_model *lods = value;
    return lods->mesh_count
               ? sward_json_list.write(json, &lod_list, &(sward_json_span){lods, SWARD_MODEL_LODS})
               : json_null();
}

const sward_field_type sward_json_lods = {read_lods, write_lods};

static bool read_card(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    const char *path = sward_json_path(json, source);
    return path && sward_json_locate(json, sward_read_card(&json->files, path, value, json->error));
}

static const sward_field_type sward_json_card = {read_card, NULL};

typedef struct named_prototype {
    sward_prototype prototype;
    float height;
    float tint[3];
} named_prototype;

static const sward_field prototype_fields[] = {
    SWARD_FIELD("model", model, named_prototype, prototype.lods, .kinds = SWARD_IN_SCENE_FILES),
    SWARD_FIELD("lods", lods, named_prototype, prototype.lods, .kinds = 0),
    SWARD_FIELD("card", card, named_prototype, prototype.lods, .kinds = SWARD_IN_SCENE_FILES),
    SWARD_FIELD("recentre", recentre, named_prototype, prototype.lods,
                .kinds = SWARD_IN_SCENE_FILES),
    SWARD_FIELD("count", floats, named_prototype, prototype.count, .kinds = 0),
    SWARD_FIELD("height", floats, named_prototype, height, .kinds = SWARD_IN_SCENE_FILES),
    SWARD_FIELD("tint", floats, named_prototype, tint, .count = 3, .kinds = SWARD_IN_SCENE_FILES),
    {0},
};

bool sward_json_size_models(sward_json *json, const sward_model lods[SWARD_MODEL_LODS],
                            float height, float limit, const float tint[3])
{
    float top = sward_model_bounds(lods).max[1];
    bool sized = !isnan(height);
    if (!sized && top > limit) {
        return sward_json_refuse(json, "is %g high, so it cannot be in metres: give its \"height\"",
                                 top);
    }
    if (sized && !(height > 0.0f && top > 0.0f)) {
        return sward_json_refuse(json,
                                 "needs a height above 0, and a model that rises above its origin");
    }
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        sward_adjust_model(&lods[lod], sized ? height / top : 1.0f, tint);
    }
    return true;
}

// One with no count keeps NaN, for its species to fill in.
static bool read_prototype(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    const float card_height = 0.5f;
    named_prototype named = {.prototype.count = NAN,
                             .height = json_object_get(source, "card") ? card_height : NAN,
                             .tint = {1, 1, 1}};
    if (!sward_json_read_fields(json, source, prototype_fields, json->assets != NULL, &named)) {
        return false;
    }
    *(sward_prototype *)value = named.prototype;
    if (!!json_object_get(source, "model") + !!json_object_get(source, "lods") +
                !!json_object_get(source, "card") !=
            1 ||
        !named.prototype.lods->mesh_count) {
        return sward_json_refuse(json, "needs one of the keys \"model\", \"lods\" and \"card\"");
    }
    return json->assets || sward_json_size_models(json, named.prototype.lods, named.height,
                                                  SWARD_MAX_MODEL_SIZE, named.tint);
}

static json_t *write_prototype(sward_json *json, const sward_field *field, const void *value)
{
    (void)field;
    return sward_json_write_fields(json, prototype_fields, 1, value);
}

const sward_field_type sward_json_prototype = {read_prototype, write_prototype};

// Joins the model's meshes, and keeps only their triangles.
static bool read_surface(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    const char *path = sward_json_path(json, source);
    sward_model model;
    if (!path || !sward_json_locate(
                     json, sward_read_model(&json->files, path, false, &model, json->error))) {
        return false;
    }
    size_t vertex_count = 0;
    size_t index_count = 0;
    for (const sward_mesh *mesh = model.meshes; mesh < model.meshes + model.mesh_count; ++mesh) {
        vertex_count += mesh->vertex_count;
        index_count += mesh->index_count;
    }
    float *positions =
        sward_scene_allocate(json->files.owner, vertex_count, sizeof(float[3]), json->error);
    uint32_t *indices =
        sward_scene_allocate(json->files.owner, index_count, sizeof *indices, json->error);
    sward_patch_desc *patch = value;
    patch->positions = positions;
    patch->indices = indices;
    for (const sward_mesh *mesh = model.meshes;
         positions && indices && mesh < model.meshes + model.mesh_count; ++mesh) {
        for (uint32_t i = 0; i < mesh->index_count; ++i) {
            indices[patch->index_count++] = patch->vertex_count + mesh->indices[i];
        }
        for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
            memcpy(positions + (size_t)3 * patch->vertex_count++, mesh->vertices[i].position,
                   sizeof(float[3]));
        }
    }
    return positions && indices;
}

static const sward_field_type sward_json_surface = {read_surface, NULL};
static const double half_turn = 180.0;

static const sward_field patch_fields[] = {
    {.key = "model", .type = &sward_json_surface, .kinds = SWARD_IN_SCENE_FILES},
    SWARD_FIELD("positions", array, sward_patch_desc, positions, .count = sizeof(float[3]),
                .kinds = SWARD_IN_WORLD_FILES),
    SWARD_FIELD("indices", array, sward_patch_desc, indices, .count = sizeof(uint32_t),
                .kinds = SWARD_IN_WORLD_FILES),
    SWARD_FIELD("position", place, sward_patch_desc, origin, .count = 3),
    SWARD_FIELD("planting", choice, sward_patch_desc, planting, .detail = "area|vertices"),
    SWARD_FIELD("density", floats, sward_patch_desc, density, .count = 0),
    SWARD_FIELD("max_slope", degrees, sward_patch_desc, max_slope, .detail = &half_turn),
    {0},
};

static bool read_patch(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    *(sward_patch_desc *)value = sward_default_patch_desc();
    return sward_json_read_fields(json, source, patch_fields, json->assets != NULL, value) &&
           (json->assets || sward_json_require(json, source, "model"));
}

static json_t *write_patch(sward_json *json, const sward_field *field, const void *value)
{
    (void)field;
    sward_patch_desc patch = *(const sward_patch_desc *)value;
    if (patch.stride > sizeof(float[3])) {
        float *packed = sward_scene_allocate(json->files.owner, patch.vertex_count,
                                             sizeof(float[3]), json->error);
        if (!packed) {
            return NULL;
        }
        for (size_t i = 0; i < patch.vertex_count; ++i) {
            memcpy(packed + 3 * i, (const char *)patch.positions + i * patch.stride,
                   sizeof(float[3]));
        }
        patch.positions = packed;
    }
    return sward_json_write_fields(json, patch_fields, 1, &patch);
}

const sward_field_type sward_json_patch = {read_patch, write_patch};
