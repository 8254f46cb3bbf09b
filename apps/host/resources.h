// The host's own buffers and images.
#ifndef HOST_RESOURCES_H
#define HOST_RESOURCES_H

#include "host/device.h"

#include <sward/shader_data.h>

typedef struct host_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *bytes; // NULL unless mapped.
} host_buffer;

host_buffer host_buffer_create(const host_device *host, size_t size);
host_buffer host_buffer_create_mapped(const host_device *host, size_t size);
void host_buffer_destroy(const host_device *host, const host_buffer *buffer);

typedef struct host_image {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkSampler sampler;
    VkImageAspectFlags aspect;
} host_image;

host_image host_image_create(const host_device *host, VkFormat format, VkExtent2D size,
                             VkSampleCountFlagBits samples, VkImageUsageFlags usage);
void host_image_destroy(const host_device *host, const host_image *image);

// Records a change of layout, ordered against everything.
void host_image_transition(const host_device *host, const host_image *image, VkImageLayout from,
                           VkImageLayout to);

// A world and one of its species as the shader includes read them: see shaders/field.glsl.
typedef struct host_field {
    host_buffer uniforms;
    host_image textures[SWARD_TEXTURE_SLOT_COUNT];
    const sward_world *world;
    sward_species_id species;
} host_field;

// Uploads the textures as they are now.
host_field host_field_create(host_device *host, const sward_world *world, sward_species_id species);
void host_field_set_view(const host_field *field, const sward_view *view, const sward_light *light);
const sward_scene_params *host_field_scene(const host_field *field);
void host_field_destroy(const host_device *host, const host_field *field);

#endif
