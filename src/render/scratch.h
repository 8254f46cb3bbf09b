// A canvas's GPU buffers. Their size follows the view's pixels, never the amount of grass.
#ifndef SWARD_RENDER_SCRATCH_H
#define SWARD_RENDER_SCRATCH_H

#include "gpu/gpu.h"

// Enough for the largest view under the least buffer size that Vulkan allows.
enum {
    SWARD_MAX_BANDS = 64
};

typedef struct sward_scratch {
    uint32_t width, height; // px; 0 while there are no buffers
    uint32_t list_capacity; // blades
    uint32_t bin_columns;
    uint32_t band_height; // px, a whole number of bins
    uint32_t band_count;  // 0 in the compute tier
    uint64_t bytes;
    sward_gpu_object *control;
    sward_gpu_object *batches;
    sward_gpu_object *list;
    sward_gpu_object *bands[SWARD_MAX_BANDS]; // Sample buffers.
} sward_scratch;

// Does nothing if the size is the same. After a failure, and in the portable tier, there are no
// buffers.
void sward_scratch_resize(sward_gpu *gpu, sward_tier tier, uint32_t width, uint32_t height,
                          sward_scratch *scratch);
void sward_scratch_release(sward_gpu *gpu, sward_scratch *scratch);

#endif
