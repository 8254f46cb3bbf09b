#include "host/ring.h"

#include "host/fail.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 1 << 18, // Far more than a uniform block can have.
    ALIGNMENT = 256,       // The most that a device asks for.
};

host_buffer host_ring_add(const host_device *host, const void *bytes, size_t size)
{
    host_ring *ring = host->ring;
    if (ring->filled + size > BLOCK_BYTES) {
        ++ring->filling;
        ring->filled = 0;
    }
    if (ring->filling == ring->count) {
        ring->blocks =
            host_grow(ring->blocks, &ring->capacity, ring->count + 1, sizeof *ring->blocks);
        ring->blocks[ring->count] = host_buffer_create_mapped(host, BLOCK_BYTES);
        ++ring->count;
    }
    const host_buffer part = host_buffer_part(ring->blocks[ring->filling], ring->filled, size);
    memcpy(part.bytes, bytes, size);
    ring->filled += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return part;
}

void host_ring_destroy(const host_device *host)
{
    for (size_t i = 0; i < host->ring->count; ++i) {
        host_buffer_destroy(host, &host->ring->blocks[i]);
    }
    free(host->ring->blocks);
    free(host->ring);
}
