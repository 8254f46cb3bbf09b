// A world and one of its species as the shader includes read them: see shaders/field.glsl.
#ifndef HOST_FIELD_H
#define HOST_FIELD_H

#include "host/resources.h"
#include "host/shaders/surroundings.h"

typedef struct host_field {
    host_buffer uniforms;
    host_image textures[SWARD_TEXTURE_SLOT_COUNT];
    uint64_t versions[SWARD_TEXTURE_SLOT_COUNT][2]; // Each one's identity and revision.
    const sward_world *world;
    sward_observer_id observer;
    sward_species_id species;
} host_field;

host_field host_field_create(host_device *host, const sward_world *world,
                             sward_observer_id observer, sward_species_id species);

// Uploads, whole, the textures that have changed. It submits and waits.
void host_field_refresh(host_device *host, host_field *field);
void host_field_set_view(const host_field *field, const sward_view *view, const sward_light *light);
void host_field_set_surroundings(const host_field *field, const host_surroundings *around);
const sward_scene_params *host_field_scene(const host_field *field);
const sward_species_params *host_field_species(const host_field *field);
void host_field_destroy(const host_device *host, const host_field *field);

#endif
