#include "render/strip_indices.h"

#include "render/renderer.h"

static void write_strips(uint32_t look, uint32_t route, uint16_t *index)
{
    // A natural blade has one vertex at its tip, so it skips the strip's first corner.
    uint32_t first_corner = look == SWARD_LOOK_NATURAL;
    for (uint32_t blade = 0; blade < SWARD_STRIP_GROUP; ++blade) {
        for (uint32_t triangle = 0; triangle < sward_strip_triangles(look, route); ++triangle) {
            for (uint32_t corner = 0; corner < 3; ++corner) {
                *index++ =
                    (uint16_t)(blade * SWARD_STRIP_CORNERS + first_corner + triangle + corner);
            }
        }
    }
}

sward_gpu_object *sward_upload_strip_indices(sward_gpu *gpu)
{
    size_t size = sward_strip_first_index(SWARD_LOOKS, 0) * sizeof(uint16_t);
    sward_gpu_object *staging = gpu->api->create_buffer(gpu, size, SWARD_GPU_MEMORY_SHARED);
    sward_gpu_object *buffer = gpu->api->create_buffer(gpu, size, SWARD_GPU_MEMORY_DEVICE);
    if (buffer) {
        uint16_t *indices = gpu->api->shared_bytes(staging);
        for (uint32_t look = 0; look < SWARD_LOOKS; ++look) {
            for (uint32_t route = 0; route < SWARD_ROUTES; ++route) {
                write_strips(look, route, indices + sward_strip_first_index(look, route));
            }
        }
        gpu->api->copy(gpu, (sward_gpu_range){staging, 0, size}, buffer, 0);
        gpu->api->barrier(gpu, SWARD_GPU_TRANSFER, SWARD_GPU_DRAW);
    }
    gpu->api->release(gpu, staging);
    return buffer;
}
