#include "io/scene/owned.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file_names.h"
#include "io/scene/events.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const sward_allocator heap = {0};

sward_scene sward_default_scene(void)
{
    return (sward_scene){
        .seed = sward_default_world_desc().seed,
        .wind = sward_default_wind(),
        .fire_speed = SWARD_DEFAULT_FIRE_SPEED,
        .ground.height_range = {NAN, NAN},
        .camera = {NAN, NAN, NAN},
        .look_at = {NAN, NAN, NAN},
    };
}

sward_owned_scene *sward_owned_scene_create(sward_error *error)
{
    sward_owned_scene *owner = sward_allocate(&heap, sizeof *owner, error);
    if (owner) {
        owner->scene = sward_default_scene();
    }
    return owner;
}

void sward_scene_destroy(sward_scene *scene)
{
    sward_owned_scene *owner = (sward_owned_scene *)scene;
    if (!owner) {
        return;
    }
    for (uint32_t i = 0; i < owner->block_count; ++i) {
        free(owner->blocks[i]);
    }
    free(owner->blocks);
    free((void *)scene->files);
    free((void *)scene->warnings);
    free(owner);
}

void *sward_scene_adopt(sward_owned_scene *owner, void *block, sward_error *error)
{
    void **blocks = block ? sward_grow(&heap, owner->blocks, sizeof *blocks, &owner->block_capacity,
                                       owner->block_count + 1, error)
                          : NULL;
    if (!blocks) {
        free(block);
        sward_set_error(error, SWARD_ERROR_MEMORY, "out of memory for the scene");
        return NULL;
    }
    owner->blocks = blocks;
    return blocks[owner->block_count++] = block;
}

void *sward_scene_allocate(sward_owned_scene *owner, size_t count, size_t size, sward_error *error)
{
    return sward_scene_adopt(owner, calloc(count + 1, size), error);
}

char *sward_scene_print(sward_owned_scene *owner, sward_error *error, const char *format, ...)
{
    char line[FILENAME_MAX + 256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    char *text = sward_scene_allocate(owner, strlen(line), 1, error);
    return text ? memcpy(text, line, strlen(line) + 1) : NULL;
}

static bool append_text(const char *const **list, uint32_t *count, uint32_t *capacity,
                        const char *text, sward_error *error)
{
    const char **longer =
        text ? sward_grow(&heap, (void *)*list, sizeof *longer, capacity, *count + 1, error) : NULL;
    if (longer) {
        longer[(*count)++] = text;
        *list = longer;
    }
    return longer;
}

bool sward_scene_note_file(sward_owned_scene *owner, const char *path, sward_error *error)
{
    return append_text(&owner->scene.files, &owner->scene.file_count, &owner->file_capacity, path,
                       error);
}

bool sward_scene_warn(sward_owned_scene *owner, sward_error *error, const char *format, ...)
{
    char words[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);

    // An error's message is made one plain line.
    sward_error plain;
    sward_set_error(&plain, SWARD_OK, "%s", words);
    for (uint32_t i = 0; i < owner->scene.warning_count; ++i) {
        if (strcmp(owner->scene.warnings[i], plain.message) == 0) {
            return true;
        }
    }
    return append_text(&owner->scene.warnings, &owner->scene.warning_count,
                       &owner->warning_capacity,
                       sward_scene_print(owner, error, "%s", plain.message), error);
}

bool sward_scene_take_notes(sward_owned_scene *owner, const sward_scene *other, sward_error *error)
{
    bool taken = true;
    for (uint32_t i = 0; taken && i < other->file_count; ++i) {
        taken = sward_scene_note_file(owner, sward_scene_print(owner, error, "%s", other->files[i]),
                                      error);
    }
    for (uint32_t i = 0; taken && i < other->warning_count; ++i) {
        taken = sward_scene_warn(owner, error, "%s", other->warnings[i]);
    }
    return taken;
}

char *sward_scene_path_from(sward_owned_scene *owner, const char *referrer, const char *name,
                            sward_error *error)
{
    char path[FILENAME_MAX];
    sward_path_from(referrer, name, path);
    return sward_scene_print(owner, error, "%s", path);
}

static bool add_species(const sward_scene_species *species, sward_map_area ground,
                        sward_world *world, sward_error *error)
{
    sward_species_desc desc = species->desc;
    if (desc.color_area.extent[0] == 0.0 && desc.color_area.extent[1] == 0.0) {
        desc.color_area = ground;
        if (desc.color_map.data && ground.extent[0] == 0.0) {
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                              "the ground is endless, so color_map needs an origin and an extent");
        }
    }
    if (desc.modelled.provider.load) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "a scene holds its plants, and not a provider");
    }
    sward_species_id id = sward_world_add_species(world, &desc, error);
    for (uint32_t i = 0; id.number && i < species->patch_count; ++i) {
        if (!sward_world_add_patch(world, id, &species->patches[i], error).number) {
            sward_prefix_error(error, "patches[%u]", i);
            return false;
        }
    }
    return id.number;
}

bool sward_scene_populate(const sward_scene *scene, sward_map_area ground, sward_world *world,
                          sward_error *error)
{
    for (uint32_t i = 0; i < scene->species_count; ++i) {
        if (!add_species(&scene->species[i], ground, world, error)) {
            sward_prefix_error(error, "species[%u]", i);
            return false;
        }
    }
    for (uint32_t i = 0; i < scene->exclusion_count; ++i) {
        if (!sward_world_add_exclusion(world, &scene->exclusions[i], error).number) {
            sward_prefix_error(error, "exclusions[%u]", i);
            return false;
        }
    }
    return sward_check_events(scene->events, scene->event_count, error) &&
           sward_world_set_wind(world, &scene->wind, error) &&
           sward_world_set_wind_noise(world, scene->wind_noise, error) &&
           sward_world_set_regrowth(world, scene->regrowth, error) &&
           sward_world_set_fire_speed(world, scene->fire_speed, error) &&
           (!scene->scatter_noise.data ||
            sward_world_set_scatter_noise(world, scene->scatter_noise, error));
}
