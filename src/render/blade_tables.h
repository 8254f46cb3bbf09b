// Tables that the passes read, worked out once on the CPU.
#ifndef SWARD_RENDER_BLADE_TABLES_H
#define SWARD_RENDER_BLADE_TABLES_H

#include "gpu/gpu.h"

// The index buffer that sward_strip_first_index describes.
sward_gpu_object *sward_upload_strip_indices(sward_gpu *gpu);

// Reduces each row of a mask to 32 bits, which the rasteriser tests before it writes a sample.
void sward_make_mask_bits(const uint8_t *mask, sward_uvec4 *rows);

#endif
