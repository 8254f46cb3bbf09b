// The host's own pipelines, and binding them.
#ifndef HOST_PIPELINE_H
#define HOST_PIPELINE_H

#include "host/field.h"

typedef struct host_shader {
    const uint32_t *spirv;
    size_t size; // bytes
    const char *glsl;
} host_shader;

#define HOST_SHADER(name)                                                                          \
    ((host_shader){sward_shader_##name.spirv, sward_shader_##name.size, sward_shader_##name.glsl})

// Either a compute shader or a draw; given both, Vulkan takes the first. A draw with a geometry
// shader takes points, and one with no fragment shader writes only depth.
typedef struct host_pipeline_desc {
    host_shader compute;
    host_shader vertex;
    host_shader geometry;
    host_shader fragment;
    sward_vulkan_target target;
    bool alpha_to_coverage;
    bool ignores_depth;
    bool clips;            // Whether its vertices have a clip distance.
    VkCullModeFlags culls; // A front's corners go clockwise on the screen.
    bool overlays; // Adds its colour to what is there times its alpha, where its depth is the same.
    const VkPipelineVertexInputStateCreateInfo *vertex_input; // NULL for none.
    uint32_t constants[2];                                    // Specialisation constants, by id.
} host_pipeline_desc;

typedef struct host_pipeline {
    VkPipeline pipeline;
    VkPipelineBindPoint bind_point;
    uint32_t program, depth_test, culled_face; // In OpenGL,
    bool blends, clips, has_color;             // as are these.
} host_pipeline;

host_pipeline host_pipeline_create(const host_device *host, const host_pipeline_desc *desc);
void host_pipeline_destroy(const host_device *host, host_pipeline pipeline);

// The field takes the first uniform block and the first textures. The rest may be NULL.
typedef struct host_bindings {
    const host_field *field;
    const host_buffer *uniforms;
    const host_buffer *storage[HOST_STORAGES];
    const host_image *textures[HOST_OWN_TEXTURES];
} host_bindings;

void host_bind(const host_device *host, host_pipeline pipeline, const host_bindings *bindings);

// With the sheet that a compute shader is to fill.
void host_bind_sheet(const host_device *host, host_pipeline pipeline, const host_bindings *bindings,
                     const host_image *sheet);

#endif
