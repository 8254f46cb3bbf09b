#include "render/scratch.h"

#include "passes.h"

// Either tier comes to under 96 MB at 1080p.
enum {
    SAMPLE_BYTES = 8,
    RASTER_LIST_BYTES_PER_PIXEL = 10,
    COMPUTE_LIST_BYTES_PER_PIXEL = 42,
    MIN_LIST_PIXELS = 1500 * 1000, // Small views need more than their share.
    MAX_BUFFER_BYTES = 1 << 30,    // The least that Vulkan promises for one allocation.
};

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static sward_gpu_object *add_buffer(sward_gpu *gpu, sward_scratch *scratch, size_t size)
{
    scratch->bytes += size;
    return gpu->api->create_buffer(gpu, size, SWARD_GPU_MEMORY_DEVICE);
}

static void add_bands(sward_gpu *gpu, sward_scratch *scratch, size_t max_bytes)
{
    size_t row_bytes = (size_t)scratch->width * SWARD_SAMPLES * SAMPLE_BYTES;
    size_t rows = least(max_bytes / row_bytes, SWARD_MAX_IMAGE_SIDE);
    scratch->band_height = (uint32_t)(rows / SWARD_BIN_SIZE * SWARD_BIN_SIZE);

    for (uint32_t top = 0; top < scratch->height; top += scratch->band_height) {
        uint32_t height = (uint32_t)least(scratch->band_height, scratch->height - top);
        size_t size = row_bytes * SWARD_TILE_HEIGHT * sward_groups_for(height, SWARD_TILE_HEIGHT);
        scratch->bands[scratch->band_count++] = add_buffer(gpu, scratch, size);
    }
}

void sward_scratch_resize(sward_gpu *gpu, sward_tier tier, uint32_t width, uint32_t height,
                          sward_scratch *scratch)
{
    if (scratch->width == width && scratch->height == height) {
        return;
    }
    sward_scratch_release(gpu, scratch);
    scratch->width = width;
    scratch->height = height;
    if (tier == SWARD_TIER_PORTABLE) {
        return;
    }

    bool raster = tier == SWARD_TIER_RASTER;
    size_t max_bytes = least(gpu->max_storage_bytes, MAX_BUFFER_BYTES);
    size_t pixel_bytes = raster ? RASTER_LIST_BYTES_PER_PIXEL : COMPUTE_LIST_BYTES_PER_PIXEL;
    size_t pixels = (size_t)width * height;
    size_t list_bytes =
        least(pixels > MIN_LIST_PIXELS ? pixels : MIN_LIST_PIXELS, max_bytes / pixel_bytes) *
        pixel_bytes;

    scratch->list_capacity = (uint32_t)(list_bytes / SWARD_BLADE_BYTES);
    scratch->bin_columns = sward_groups_for(width, SWARD_BIN_SIZE);
    size_t bins = (size_t)scratch->bin_columns * sward_groups_for(height, SWARD_BIN_SIZE);
    scratch->control = add_buffer(gpu, scratch,
                                  sizeof(sward_control) + SWARD_LAYERS * sizeof(sward_layer_state) +
                                      bins * sizeof(uint32_t));
    scratch->batches = add_buffer(gpu, scratch, SWARD_MAX_BATCHES * sizeof(uint32_t));
    scratch->list = add_buffer(gpu, scratch, (size_t)scratch->list_capacity * SWARD_BLADE_BYTES);
    if (raster) {
        add_bands(gpu, scratch, max_bytes);
    }
    if (sward_gpu_failed(gpu)) {
        sward_scratch_release(gpu, scratch);
    }
}

void sward_scratch_release(sward_gpu *gpu, sward_scratch *scratch)
{
    gpu->api->release(gpu, scratch->control);
    gpu->api->release(gpu, scratch->batches);
    gpu->api->release(gpu, scratch->list);
    for (uint32_t band = 0; band < scratch->band_count; ++band) {
        gpu->api->release(gpu, scratch->bands[band]);
    }
    *scratch = (sward_scratch){0};
}
