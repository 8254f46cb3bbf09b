#include "host/field.h"

#include "host/api.h"
#include "host/fail.h"

typedef struct field_uniforms {
    sward_scene_params scene;
    sward_species_params species;
    host_surroundings around;
} field_uniforms;

host_field host_field_create(host_device *host, const sward_world *world,
                             sward_observer_id observer, sward_species_id species)
{
    host_field field = {
        .uniforms = host->api->buffer_create_mapped(host, sizeof(field_uniforms)),
        .world = world,
        .observer = observer,
        .species = species,
    };
    host_field_refresh(host, &field);
    return field;
}

void host_field_refresh(host_device *host, host_field *field)
{
    for (sward_texture_slot slot = 0; slot < SWARD_TEXTURE_SLOT_COUNT; ++slot) {
        const sward_texture *texture =
            sward_world_texture(field->world, field->observer, field->species, slot);
        uint64_t *version = field->versions[slot];
        if (version[0] != texture->identity || version[1] != texture->revision) {
            host->api->image_destroy(host, &field->textures[slot]);
            field->textures[slot] = host->api->image_upload(host, texture);
            version[0] = texture->identity;
            version[1] = texture->revision;
        }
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
    host->api->buffer_destroy(host, &field->uniforms);
    for (size_t slot = 0; slot < COUNT_OF(field->textures); ++slot) {
        host->api->image_destroy(host, &field->textures[slot]);
    }
}
