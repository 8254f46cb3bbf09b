// The ways in which the host draws its own geometry.
#ifndef HOST_LOOKS_H
#define HOST_LOOKS_H

#include "host/api.h"

typedef enum host_look {
    HOST_LOOK_LIT,
    HOST_LOOK_CASTER, // Into a shadow map.
    HOST_LOOK_LABELS, // Into the targets of shaders/labels.glsl.
    HOST_LOOKS
} host_look;

// Their targets. Those that are not wanted are NULL.
typedef struct host_looks {
    sward_vulkan_target lit;
    const sward_vulkan_target *caster, *labels;
    bool defers; // The terrain's first look is then its depth alone, for deferred.h to shade.
} host_looks;

// `descs` need no targets.
void host_looks_create(const host_device *host, host_looks looks,
                       const host_pipeline_desc descs[HOST_LOOKS],
                       host_pipeline pipelines[HOST_LOOKS]);
void host_looks_destroy(const host_device *host, const host_pipeline pipelines[HOST_LOOKS]);

#endif
