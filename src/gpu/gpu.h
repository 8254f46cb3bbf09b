// Buffers, images, pipelines and commands, over any graphics API. Knows nothing of plants.
//
// No call reports failure itself. The first failure is kept, later calls do nothing (creation
// returns NULL), and sward_gpu_check hands it over. So a pass reads as a plain list of commands.
#ifndef SWARD_GPU_GPU_H
#define SWARD_GPU_GPU_H

#include "base/error.h"

#include <sward/render.h>
#include <sward/shader_data.h>

// Every pipeline has the same bindings: uniform blocks, then storage buffers, then textures.
enum {
    SWARD_GPU_UNIFORM_SLOTS = 3,
    SWARD_GPU_STORAGE_SLOTS = 4,
    SWARD_GPU_TEXTURE_SLOTS = 16,
    SWARD_GPU_FIRST_STORAGE = SWARD_GPU_UNIFORM_SLOTS,
    SWARD_GPU_FIRST_TEXTURE = SWARD_GPU_FIRST_STORAGE + SWARD_GPU_STORAGE_SLOTS,
};

enum {
    SWARD_GPU_CONSTANTS = 5,
    SWARD_GPU_SOURCE_PIECES = 6,
    SWARD_GPU_UPLOAD_BYTES = 512 * 1024, // The most that one upload for a frame can take.
};

typedef struct sward_gpu sward_gpu;

// A buffer, an image or a pipeline.
typedef struct sward_gpu_object sward_gpu_object;

// The attachments that a pipeline draws into, which must outlive it. A back end puts its own fields
// after these.
typedef struct sward_gpu_target {
    uint32_t samples;
    bool reversed_depth;
    float depth_step; // The most by which it rounds a depth.
} sward_gpu_target;

typedef enum sward_gpu_memory {
    SWARD_GPU_MEMORY_DEVICE,
    SWARD_GPU_MEMORY_SHARED, // The CPU can read and write it.
} sward_gpu_memory;

typedef struct sward_gpu_range {
    const sward_gpu_object *buffer;
    size_t offset;
    size_t size;
} sward_gpu_range;

typedef struct sward_gpu_indices {
    const sward_gpu_object *buffer;
    size_t size; // bytes in each: 2 or 4
} sward_gpu_indices;

// Buffers that a pipeline does not read may stay zero, but lavapipe 22.3 needs every texture.
typedef struct sward_gpu_bindings {
    sward_gpu_range uniforms[SWARD_GPU_UNIFORM_SLOTS];
    const sward_gpu_object *storage[SWARD_GPU_STORAGE_SLOTS];
    const sward_gpu_object *textures[SWARD_GPU_TEXTURE_SLOTS];
} sward_gpu_bindings;

typedef struct sward_gpu_shader {
    const uint32_t *spirv;
    size_t size;                               // bytes
    const char *glsl[SWARD_GPU_SOURCE_PIECES]; // To be joined. Any may be NULL.
} sward_gpu_shader;

// One that the build embedded.
#define SWARD_SHADER(name)                                                                         \
    ((sward_gpu_shader){                                                                           \
        sward_shader_##name.spirv, sward_shader_##name.size, {sward_shader_##name.glsl}})

// What a fragment's alpha does.
typedef enum sward_gpu_alpha {
    SWARD_GPU_ALPHA_IGNORED,
    SWARD_GPU_ALPHA_TO_COVERAGE,
    SWARD_GPU_ALPHA_BLENDED,
} sward_gpu_alpha;

// Either a compute shader, or two-sided triangles that test and write depth.
typedef struct sward_gpu_pipeline_desc {
    const sward_gpu_shader *compute;
    const sward_gpu_shader *vertex;
    const sward_gpu_shader *fragment;
    const sward_gpu_target *target;
    sward_gpu_alpha alpha;
    bool portable;                           // It uses nothing that OpenGL 3.3 lacks.
    uint32_t constants[SWARD_GPU_CONSTANTS]; // Specialisation constants, by id.
} sward_gpu_pipeline_desc;

typedef enum sward_gpu_stage {
    SWARD_GPU_TRANSFER = 1,
    SWARD_GPU_COMPUTE = 2,
    SWARD_GPU_DRAW = 4,
    SWARD_GPU_CPU = 8,
} sward_gpu_stage;

typedef struct sward_gpu_backend {
    void (*destroy)(sward_gpu *gpu);

    // All but releasing happens between these, so that the host's state can be put back.
    void (*enter)(sward_gpu *gpu, sward_commands *commands);
    void (*leave)(sward_gpu *gpu);

    // Reuses the slot's memory, and frees what was released while it was current.
    void (*begin_frame)(sward_gpu *gpu, uint64_t frame, uint32_t slot);

    // Takes the newest frame that the host says is finished. Returns the newest whose copies to
    // shared buffers can be read.
    uint64_t (*collect)(sward_gpu *gpu, uint64_t finished);

    sward_gpu_object *(*create_buffer)(sward_gpu *gpu, size_t size, sward_gpu_memory memory);
    sward_gpu_object *(*create_pipeline)(sward_gpu *gpu, const sward_gpu_pipeline_desc *desc);
    void *(*shared_bytes)(const sward_gpu_object *buffer);
    void (*release)(sward_gpu *gpu, sward_gpu_object *object); // Accepts NULL.

    // The rest record into the commands.

    // A texture without texels makes an image for others to be written into, at a row and a layer.
    sward_gpu_object *(*upload_texture)(sward_gpu *gpu, const sward_texture *texture);
    void (*write_texture)(sward_gpu *gpu, const sward_gpu_object *image, const sward_texture *part,
                          uint32_t row, uint32_t layer);
    void (*update_texture)(sward_gpu *gpu, const sward_gpu_object *image,
                           const sward_texture *texture, uint64_t since_revision);
    sward_gpu_range (*upload_for_frame)(sward_gpu *gpu, const void *bytes, size_t size);
    void (*clear)(sward_gpu *gpu, const sward_gpu_object *buffer);
    void (*copy)(sward_gpu *gpu, sward_gpu_range from, const sward_gpu_object *to, size_t offset);
    void (*barrier)(sward_gpu *gpu, unsigned stages_before, unsigned stages_after);
    void (*bind)(sward_gpu *gpu, const sward_gpu_object *pipeline,
                 const sward_gpu_bindings *bindings);
    // From one compute pipeline to another, with the same bindings. It is much cheaper.
    void (*switch_pipeline)(sward_gpu *gpu, const sward_gpu_object *pipeline);
    void (*dispatch)(sward_gpu *gpu, uint32_t groups_x, uint32_t groups_y);
    void (*dispatch_indirect)(sward_gpu *gpu, const sward_gpu_object *buffer, size_t offset);
    void (*set_viewport)(sward_gpu *gpu, uint32_t x, uint32_t y, uint32_t width, uint32_t height);
    void (*draw)(sward_gpu *gpu, uint32_t vertices); // Only with 64-bit atomics.
    void (*draw_indexed)(sward_gpu *gpu, sward_gpu_indices indices, uint32_t first, uint32_t count,
                         uint32_t instances);
    void (*draw_indexed_indirect)(sward_gpu *gpu, sward_gpu_indices indices,
                                  const sward_gpu_object *buffer, size_t offset);
} sward_gpu_backend;

typedef enum sward_gpu_kind {
    SWARD_GPU_VULKAN,
    SWARD_GPU_OPENGL,
} sward_gpu_kind;

// A back end puts its own fields after these.
struct sward_gpu {
    const sward_gpu_backend *api;
    sward_gpu_kind kind;
    sward_allocator allocator;
    size_t max_storage_bytes; // In one binding.
    uint32_t max_texture_side, max_texture_layers;
    bool compute; // With storage buffers and indirect draws.
    bool int64_atomics;
    bool sample_shading;
    sward_error failure;
};

static inline bool sward_gpu_failed(const sward_gpu *gpu)
{
    return gpu->failure.status != SWARD_OK;
}

// Returns false if anything has failed since the last check.
static inline bool sward_gpu_check(sward_gpu *gpu, sward_error *error)
{
    return sward_report_failure(&gpu->failure, error);
}

// For a call that records, which in Vulkan needs somewhere to do so.
static inline bool sward_gpu_enter(sward_gpu *gpu, sward_commands *commands, sward_error *error)
{
    if (gpu->kind == SWARD_GPU_VULKAN &&
        !sward_check_given(commands, "the command buffer", error)) {
        return false;
    }
    gpu->api->enter(gpu, commands);
    return true;
}

static inline bool sward_gpu_leave(sward_gpu *gpu, sward_error *error)
{
    gpu->api->leave(gpu);
    return sward_gpu_check(gpu, error);
}

static inline bool sward_gpu_check_side(sward_gpu *gpu, const sward_texture *texture)
{
    const uint32_t limit = gpu->max_texture_side;
    return (texture->width <= limit && texture->height <= limit) ||
           SWARD_FAIL(&gpu->failure, SWARD_ERROR_UNSUPPORTED,
                      "a texture of %u by %u is past the device's limit of %u a side",
                      texture->width, texture->height, limit);
}

#endif
