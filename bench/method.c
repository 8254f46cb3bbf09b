#include "method.h"

bench_frame bench_run_frame(bench_method *method, const host_target *target, const sward_view *view)
{
    host_device *host = method->scene->host;
    VkCommandBuffer commands = host_begin(host);
    method->target = target;
    method->prepare(method, view);
    host_target_begin(host, target, VK_ATTACHMENT_LOAD_OP_LOAD);
    method->draw(method);
    vkCmdEndRendering(commands);
    double milliseconds = host_submit(host);
    return (bench_frame){milliseconds, method->finish(method)};
}
