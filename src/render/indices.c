#include "render/indices.h"

#include "render/renderer.h"

#include <string.h>
#include <sward/shader/model.h>
#include <sward/shader/packed.h>

// An instance of models holds up to this many slots, which keeps its indices within the 24 bits
// that every device takes, and no more squares than it needs to reach this many indices.
enum {
    INSTANCE_SLOTS = 256,
    INSTANCE_INDICES = 6000
};

// Takes the staging buffer, which may be NULL.
static sward_gpu_object *move_to_device(sward_gpu *gpu, sward_gpu_object *staging, size_t size)
{
    sward_gpu_object *buffer = gpu->api->create_buffer(gpu, size, SWARD_GPU_MEMORY_DEVICE);
    if (buffer) {
        gpu->api->copy(gpu, (sward_gpu_range){staging, 0, size}, buffer, 0);
        gpu->api->barrier(gpu, SWARD_GPU_TRANSFER, SWARD_GPU_DRAW);
    }
    gpu->api->release(gpu, staging);
    return buffer;
}

sward_gpu_object *sward_upload_indices(sward_gpu *gpu, const void *indices, size_t size)
{
    sward_gpu_object *staging = gpu->api->create_buffer(gpu, size, SWARD_GPU_MEMORY_SHARED);
    if (staging) {
        memcpy(gpu->api->shared_bytes(staging), indices, size);
    }
    return move_to_device(gpu, staging, size);
}

static void write_strips(uint32_t look, uint32_t segments, uint16_t *index)
{
    // A natural blade has one vertex at its tip, so it skips the strip's first corner.
    uint32_t first_corner = look == SWARD_LOOK_NATURAL;
    for (uint32_t blade = 0; blade < SWARD_STRIP_GROUP; ++blade) {
        for (uint32_t i = 0; i < sward_strip_indices(look, segments); ++i) {
            *index++ = (uint16_t)(blade * SWARD_STRIP_CORNERS + first_corner + i / 3 + i % 3);
        }
    }
}

sward_gpu_object *sward_upload_strip_indices(sward_gpu *gpu)
{
    size_t size = sward_strip_first_index(SWARD_MASKINGS, 1) * sizeof(uint16_t);
    sward_gpu_object *staging = gpu->api->create_buffer(gpu, size, SWARD_GPU_MEMORY_SHARED);
    for (uint32_t look = 0; staging && look < SWARD_MASKINGS; ++look) {
        for (uint32_t segments = 1; segments <= SWARD_MAX_SEGMENTS; ++segments) {
            write_strips(look, segments,
                         (uint16_t *)gpu->api->shared_bytes(staging) +
                             sward_strip_first_index(look, segments));
        }
    }
    return move_to_device(gpu, staging, size);
}

// Returns the number of indices in one square. With `indices` NULL that is all it does.
static uint32_t write_square(const sward_texture *plants, uint32_t slots, uint32_t lod,
                             uint32_t first_slot, uint32_t *indices)
{
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    const uint32_t *records = plants->texels;
    uint32_t count = 0;
    for (size_t slot = 0; slot < slots; ++slot) {
        uint32_t faces = records[4 * (2 * slot + 1) + lod];
        const uint32_t *face = records + (size_t)4 * (faces & ((1u << SWARD_FACE_SHIFT) - 1));
        for (uint32_t left = faces >> SWARD_FACE_SHIFT; left > 0; --left, face += 4) {
            uint32_t size = face[3] == face[0] ? 3 : 6;
            for (uint32_t i = 0; indices && i < size; ++i) {
                indices[count + i] = (first_slot + (uint32_t)slot) << 16 | face[corners[i]];
            }
            count += size;
        }
    }
    return count;
}

void sward_refresh_model_indices(sward_gpu *gpu, const sward_texture *plants,
                                 const sward_model_params *model, sward_model_indices *indices)
{
    if (indices->identity == plants->identity) {
        return;
    }
    uint32_t total = 0;
    for (uint32_t lod = 0; lod < SWARD_LODS; ++lod) {
        uint32_t slots = (uint32_t)sward_of_lod(model->plants, lod);
        uint32_t per_square = write_square(plants, slots, lod, 0, NULL);
        sward_lod_indices part = {.first = total, .squares = 1};
        while (1u << part.slot_bits < slots) {
            ++part.slot_bits;
        }
        while (part.squares << part.slot_bits < INSTANCE_SLOTS &&
               part.squares * per_square < INSTANCE_INDICES) {
            part.squares *= 2;
        }
        part.count = part.squares * per_square;
        total += part.count;
        indices->lods[lod] = part;
    }

    size_t size = total * sizeof(uint32_t);
    sward_gpu_object *staging = gpu->api->create_buffer(gpu, size, SWARD_GPU_MEMORY_SHARED);
    for (uint32_t lod = 0; staging && lod < SWARD_LODS; ++lod) {
        const sward_lod_indices *part = &indices->lods[lod];
        uint32_t *next = (uint32_t *)gpu->api->shared_bytes(staging) + part->first;
        for (uint32_t square = 0; square < part->squares; ++square) {
            next += write_square(plants, (uint32_t)sward_of_lod(model->plants, lod), lod,
                                 square << part->slot_bits, next);
        }
    }
    gpu->api->release(gpu, indices->buffer);
    indices->buffer = move_to_device(gpu, staging, size);
    indices->identity = indices->buffer ? plants->identity : 0;
}
