#include "host/looks.h"

#include "host_shaders.h"

void host_looks_create(const host_device *host, host_looks looks, host_pipeline_desc lit,
                       host_pipeline pipelines[HOST_LOOKS])
{
    const sward_vulkan_target *targets[] = {&looks.lit, looks.caster, looks.labels};
    const host_shader fragments[] = {lit.fragment, HOST_SHADER(caster_frag),
                                     HOST_SHADER(ground_labels_frag)};
    for (host_look look = 0; look < HOST_LOOKS; ++look) {
        if (targets[look]) {
            lit.target = *targets[look];
            lit.fragment = fragments[look];
            pipelines[look] = host->api->pipeline_create(host, &lit);
        }
    }
}

void host_looks_destroy(const host_device *host, const host_pipeline pipelines[HOST_LOOKS])
{
    for (host_look look = 0; look < HOST_LOOKS; ++look) {
        host->api->pipeline_destroy(host, pipelines[look]);
    }
}
