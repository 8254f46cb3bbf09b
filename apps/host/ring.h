// Room for uniforms that change between the draws of one submit.
#ifndef HOST_RING_H
#define HOST_RING_H

#include "host/resources.h"

typedef struct host_ring {
    host_buffer *blocks;
    size_t count, capacity;
    size_t filling, filled; // A block, and its bytes. Clear both when the device is idle.
} host_ring;

// Copies bytes to where the device can read them until the next host_begin.
host_buffer host_ring_add(const host_device *host, const void *bytes, size_t size);
void host_ring_destroy(const host_device *host);

#endif
