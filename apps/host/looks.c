#include "host/looks.h"

void host_looks_create(const host_device *host, host_looks looks,
                       const host_pipeline_desc descs[HOST_LOOKS],
                       host_pipeline pipelines[HOST_LOOKS])
{
    const sward_vulkan_target *targets[] = {&looks.lit, looks.caster, looks.labels};
    for (host_look look = 0; look < HOST_LOOKS; ++look) {
        if (targets[look]) {
            host_pipeline_desc desc = descs[look];
            desc.target = *targets[look];
            pipelines[look] = host->api->pipeline_create(host, &desc);
        }
    }
}

void host_looks_destroy(const host_device *host, const host_pipeline pipelines[HOST_LOOKS])
{
    for (host_look look = 0; look < HOST_LOOKS; ++look) {
        host->api->pipeline_destroy(host, pipelines[look]);
    }
}
