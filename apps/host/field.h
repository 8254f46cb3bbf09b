// A world and one of its species as the shader includes read them: see shaders/field.glsl.
#ifndef HOST_FIELD_H
#define HOST_FIELD_H

#include "host/resources.h"
#include "host/shaders/surroundings.h"

// The copy of one of a world's textures, which all fields that read it share.
typedef struct host_mirror {
    host_image image;
    const sward_world *world;
    uint64_t identity, revision; // Of the texture that the image shows.
    uint32_t users;
    struct host_mirror *next, **link; // In the device's list, and what points to it there.
} host_mirror;

typedef struct host_field {
    host_buffer uniforms;
    host_mirror *textures[SWARD_TEXTURE_SLOT_COUNT];
    const sward_world *world;
    sward_observer_id observer;
    sward_species_id species;
} host_field;

host_field host_field_create(host_device *host, const sward_world *world,
                             sward_observer_id observer, sward_species_id species);

// Uploads the rectangles that have changed, unless another field has. It submits and waits.
void host_field_refresh(host_device *host, host_field *field);
void host_field_set_view(const host_field *field, const sward_view *view, const sward_light *light);
void host_field_set_surroundings(const host_field *field, const host_surroundings *around);
const sward_scene_params *host_field_scene(const host_field *field);
const sward_species_params *host_field_species(const host_field *field);
void host_field_destroy(const host_device *host, const host_field *field);

#endif
