// The host's own buffers and images.
#ifndef HOST_RESOURCES_H
#define HOST_RESOURCES_H

#include "host/device.h"

#include <sward/shader_data.h>

typedef struct host_buffer {
    VkBuffer buffer; // Uniforms can do without: their bytes are then copied as they are bound.
    VkDeviceMemory memory;
    void *bytes; // NULL unless mapped.
    size_t offset, size;
} host_buffer;

// For binding. Do not destroy it.
static inline host_buffer host_buffer_part(host_buffer whole, size_t offset, size_t size)
{
    return (host_buffer){whole.buffer, whole.memory, (char *)whole.bytes + offset, offset, size};
}

host_buffer host_buffer_create(const host_device *host, size_t size);
host_buffer host_buffer_create_mapped(const host_device *host, size_t size);
host_buffer host_buffer_upload(host_device *host, const void *bytes, size_t size);
void host_buffer_destroy(const host_device *host, const host_buffer *buffer);

typedef struct host_image {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkImageView storage; // Only a sheet has one. It stays in the general layout.
    VkSampler sampler;
    VkImageAspectFlags aspect;
    uint32_t texture, renderbuffer; // In OpenGL it is one of these.
    bool multisampled;              // Of that texture.
} host_image;

host_image host_image_create(const host_device *host, VkFormat format, VkExtent2D size,
                             VkSampleCountFlagBits samples, VkImageUsageFlags usage);
host_image host_image_upload(host_device *host, const sward_texture *texture);
void host_image_destroy(const host_device *host, const host_image *image);

// An uploaded texture that has changed since that revision.
typedef struct host_image_change {
    const host_image *image;
    const sward_texture *texture;
    uint64_t since;
} host_image_change;

void host_images_update(host_device *host, const host_image_change *changes, size_t count);

// Records a change of layout, ordered against everything.
void host_image_transition(const host_device *host, const host_image *image, VkImageLayout from,
                           VkImageLayout to);

#endif
