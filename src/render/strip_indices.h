#ifndef SWARD_RENDER_STRIP_INDICES_H
#define SWARD_RENDER_STRIP_INDICES_H

#include "gpu/gpu.h"

// The index buffer that sward_strip_first_index describes.
sward_gpu_object *sward_upload_strip_indices(sward_gpu *gpu);

#endif
