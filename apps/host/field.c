#include "host/field.h"

#include "host/api.h"
#include "host/fail.h"

#include <stdlib.h>

typedef struct field_uniforms {
    sward_vec4 unread;
    sward_scene_params scene;
    sward_species_params species;
    host_surroundings around;
} field_uniforms;

// Uploads the texture if nobody has. It may be behind the texture's revision.
static host_mirror *take_mirror(host_device *host, const sward_world *world,
                                const sward_texture *texture)
{
    host_mirror **link = &host->mirrors;
    while (*link && ((*link)->world != world || (*link)->identity != texture->identity)) {
        link = &(*link)->next;
    }
    if (!*link) {
        const host_image image = host->api->image_upload(host, texture);
        *link = host_allocate(1, sizeof **link);
        **link = (host_mirror){image, world, texture->identity, texture->revision, .link = link};
    }
    ++(*link)->users;
    return *link;
}

static void release_mirror(const host_device *host, host_mirror *mirror)
{
    if (!mirror || --mirror->users > 0) {
        return;
    }
    *mirror->link = mirror->next;
    if (mirror->next) {
        mirror->next->link = mirror->link;
    }
    host->api->image_destroy(host, &mirror->image);
    free(mirror);
}

host_field host_field_create(host_device *host, const sward_world *world,
                             sward_observer_id observer, sward_species_id species)
{
    host_field field = {
        .uniforms = {.bytes = host_allocate(1, sizeof(field_uniforms)),
                     .size = sizeof(field_uniforms)},
        .world = world,
        .observer = observer,
        .species = species,
    };
    host_field_refresh(host, &field);
    return field;
}

void host_field_refresh(host_device *host, host_field *field)
{
    host_image_change changes[SWARD_TEXTURE_SLOT_COUNT];
    size_t count = 0;
    for (sward_texture_slot slot = 0; slot < SWARD_TEXTURE_SLOT_COUNT; ++slot) {
        const sward_texture *texture =
            sward_world_texture(field->world, field->observer, field->species, slot);
        host_mirror *mirror = field->textures[slot];
        if (!mirror || mirror->identity != texture->identity) {
            release_mirror(host, mirror);
            mirror = field->textures[slot] = take_mirror(host, field->world, texture);
        }
        if (mirror->revision != texture->revision) {
            changes[count++] = (host_image_change){&mirror->image, texture, mirror->revision};
            mirror->revision = texture->revision;
        }
    }
    if (count > 0) {
        host->api->images_update(host, changes, count);
    }
}

void host_field_set_view(const host_field *field, const sward_view *view, const sward_light *light)
{
    field_uniforms *uniforms = field->uniforms.bytes;
    sward_error error;
    host_require(sward_world_scene_params(field->world, view, light, &uniforms->scene, &error) &&
                     sward_world_species_params(field->world, view, field->species,
                                                &uniforms->species, &error),
                 &error);
}

void host_field_set_surroundings(const host_field *field, const host_surroundings *around)
{
    ((field_uniforms *)field->uniforms.bytes)->around = *around;
}

const sward_scene_params *host_field_scene(const host_field *field)
{
    return &((const field_uniforms *)field->uniforms.bytes)->scene;
}

const sward_species_params *host_field_species(const host_field *field)
{
    return &((const field_uniforms *)field->uniforms.bytes)->species;
}

void host_field_destroy(const host_device *host, const host_field *field)
{
    free(field->uniforms.bytes);
    for (size_t slot = 0; slot < COUNT_OF(field->textures); ++slot) {
        release_mirror(host, field->textures[slot]);
    }
}
