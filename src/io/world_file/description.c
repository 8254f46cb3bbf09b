#include "io/world_file/description.h"

#include "base/error.h"
#include "io/scene/json.h"

#include <stdlib.h>
#include <string.h>

// Of all a file's assets together, so that a small file cannot ask for any amount of memory.
static const size_t max_asset_bytes = (size_t)1 << 30;

// About the most that Jansson allocates for a byte of text.
enum {
    PARSED_BYTES = 64
};

static const sward_field map_fields[] = {
    SWARD_FIELD("origin", doubles, sward_stored_map, desc.origin, .count = 2),
    SWARD_FIELD("spacing", doubles, sward_stored_map, desc.spacing, .count = 2),
    SWARD_FIELD("size", counts, sward_stored_map, desc.columns, .count = 2),
    SWARD_FIELD("type", choice, sward_stored_map, desc.type, .detail = "density8|density16|height"),
    SWARD_FIELD("samples", choice, sward_stored_map, desc.position, .detail = SWARD_POSITION_WORDS),
    SWARD_FIELD("triangulation", choice, sward_stored_map, desc.triangulation,
                .detail = SWARD_TRIANGULATION_WORDS),
    SWARD_FIELD("chunk_side", counts, sward_stored_map, desc.chunk_side, .count = 0),
    SWARD_FIELD("baked", flag, sward_stored_map, baked, .count = 0),
    {0},
};

static const sward_json_items maps = {sizeof(sward_stored_map),
                                      1 + SWARD_MAX_SPECIES,
                                      {.type = &sward_json_object, .detail = map_fields}};
static const sward_field maps_field =
    SWARD_FIELD("maps", list, sward_description, maps, .detail = &maps);

typedef struct asset_table {
    sqlite3 *database;
    int64_t count;
    size_t room; // bytes
} asset_table;

static int64_t put_asset(void *user, const void *bytes, size_t size, sward_error *error)
{
    asset_table *table = user;
    if (size > table->room) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT,
                        "a world's pictures and meshes take at most %zu bytes", max_asset_bytes);
        return 0;
    }
    table->room -= size;
    const sward_row_key key = {{++table->count}};
    return sward_database_put(table->database, "INSERT INTO assets VALUES(?1, ?4)", key, bytes,
                              size, error)
               ? table->count
               : 0;
}

static void *get_row(asset_table *table, const char *sql, int64_t number, size_t limit,
                     size_t *size, sward_error *error)
{
    void *bytes;
    if (sward_database_get(table->database, sql, (sward_row_key){{number}}, limit, &bytes, size,
                           error) &&
        !bytes) {
        sward_set_error(error, SWARD_ERROR_FILE, "the world file is damaged: a row is missing");
    }
    return bytes;
}

static void *get_asset(void *user, int64_t number, size_t *size, sward_error *error)
{
    asset_table *table = user;
    void *bytes = get_row(table, "SELECT bytes FROM assets WHERE number = ?1", number, table->room,
                          size, error);
    table->room -= bytes ? *size : 0;
    return bytes;
}

bool sward_description_write(sqlite3 *database, const sward_description *description,
                             sward_error *error)
{
    sward_error cause = {SWARD_ERROR_MEMORY, "out of memory for the scene"};
    const sward_assets assets = {put_asset, NULL, &(asset_table){database, 0, max_asset_bytes}};
    sward_json json = {
        .files.owner = sward_owned_scene_create(&cause), .assets = &assets, .error = &cause};
    json_t *root =
        json.files.owner
            ? json_pack("{so so}", "scene",
                        sward_json_write_fields(&json, sward_scene_fields, 1, description->scene),
                        "maps", sward_json_list.write(&json, &maps_field, &description->maps))
            : NULL;
    char *text = root ? json_dumps(root, JSON_COMPACT) : NULL;
    size_t size = text ? strlen(text) : 0;
    bool written = text &&
                   sward_check_ranges(&(sward_range_check){"the scene's size in bytes",
                                                           (double)size, 0, SWARD_MAX_SCENE_BYTES},
                                      1, &cause) &&
                   sward_database_put(database, "INSERT INTO world VALUES(?1, ?4)",
                                      (sward_row_key){0}, text, size, &cause);
    free(text);
    json_decref(root);
    sward_json_forget_assets(&json);
    sward_scene_destroy((sward_scene *)json.files.owner);
    return written || sward_report_failure(&cause, error);
}

static size_t least(uint64_t a, size_t b)
{
    return a < b ? (size_t)a : b;
}

bool sward_description_read(sqlite3 *database, uint64_t memory_limit,
                            sward_description *description, sward_error *error)
{
    asset_table table = {database, 0, least(memory_limit, max_asset_bytes)};
    const sward_assets assets = {NULL, get_asset, &table};
    sward_json json = {
        .files.owner = sward_owned_scene_create(error), .assets = &assets, .error = error};
    *description = (sward_description){(sward_scene *)json.files.owner, NULL, 0};
    size_t size;
    char *text =
        json.files.owner
            ? get_row(&table, "SELECT description FROM world", 0,
                      least(memory_limit / PARSED_BYTES, SWARD_MAX_SCENE_BYTES), &size, error)
            : NULL;
    if (!text) {
        return false;
    }
    json_t *root = json_loadb(text, size, 0, NULL);
    sward_scene *scene = &json.files.owner->scene;
    bool read = sward_json_read_fields(&json, json_object_get(root, "scene"), sward_scene_fields, 1,
                                       scene) &&
                sward_json_read_field(&json, root, &maps_field, description) &&
                (description->map_count == 1 + scene->species_count ||
                 SWARD_FAIL(error, SWARD_ERROR_FILE,
                            "the world file is damaged: its maps do not match its species"));
    sward_json_forget_assets(&json);
    json_decref(root);
    free(text);
    return read;
}

uint32_t sward_overview_stride(const sward_map_desc *desc)
{
    uint32_t stride = 1;
    while (sward_overview_side(desc->columns, stride) > SWARD_MAX_OVERVIEW_SIDE ||
           sward_overview_side(desc->rows, stride) > SWARD_MAX_OVERVIEW_SIDE) {
        stride *= 2;
    }
    return stride;
}

// Any number of patches can share one mesh, and each of them reads it all.
static bool check_patches(const sward_scene *scene, sward_error *error)
{
    double bytes = 0.0;
    for (uint32_t i = 0; i < scene->species_count; ++i) {
        for (uint32_t j = 0; j < scene->species[i].patch_count; ++j) {
            const sward_patch_desc *patch = &scene->species[i].patches[j];
            bytes += (double)patch->vertex_count * sizeof(float[3]) +
                     (double)patch->index_count * sizeof(uint32_t);
        }
    }
    return sward_check_ranges(&(sward_range_check){"the size of all the patches' meshes in bytes",
                                                   bytes, 0, (double)max_asset_bytes},
                              1, error);
}

sward_world *sward_description_create_world(const sward_description *description,
                                            sward_world_desc desc, sward_error *error)
{
    desc.seed = description->scene->seed;
    sward_world *world =
        check_patches(description->scene, error) ? sward_world_create(&desc, error) : NULL;
    bool whole =
        world && sward_scene_populate(description->scene,
                                      sward_map_area_of(&description->maps->desc), world, error);
    for (uint32_t i = 0; whole && i < description->map_count; ++i) {
        whole =
            sward_world_set_map(world, (sward_map_id){i + 1}, &description->maps[i].desc, error);
        if (!whole) {
            sward_prefix_error(error, i ? "species[%u]" : "ground", i - 1);
        }
    }
    if (!whole) {
        sward_world_destroy(world);
        return NULL;
    }
    return world;
}
