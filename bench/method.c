#include "method.h"

#include "host/fail.h"
#include "times.h"

#include <stdio.h>
#include <sward/io.h>

bench_frame bench_run_frame(bench_method *method, const host_target *target, const sward_view *view)
{
    host_device *host = method->scene->host;
    VkCommandBuffer commands = host_begin(host);
    const double start = bench_now();
    method->target = target;
    method->prepare(method, view);
    host_target_begin(host, target, VK_ATTACHMENT_LOAD_OP_LOAD);
    method->draw(method);
    vkCmdEndRendering(commands);
    const double recording = bench_now() - start;
    double milliseconds = host_submit(host);
    return (bench_frame){milliseconds, recording, method->finish(method)};
}

uint8_t *bench_save_picture(const bench_method *method, const host_target *target,
                            const char *folder)
{
    uint8_t *rgb = host_target_read(method->scene->host, target);
    if (folder) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s/%s-%s.png", folder, method->scene->work->name,
                 method->name);
        const sward_pixels picture = {rgb, target->size.width, target->size.height};
        sward_error error;
        host_require(sward_write_png(path, picture, &error), &error);
    }
    return rgb;
}
