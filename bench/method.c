#include "method.h"

#include "host/clock.h"
#include "host/fail.h"
#include "times.h"

#include <stdio.h>

bench_frame bench_run_frame(bench_method *method, const host_target *target, const sward_view *view)
{
    host_device *host = method->scene->host;
    host->api->begin(host);
    const double start = host_now();
    method->target = target;
    method->prepare(method, view);
    host->api->begin_pass(host, target, false);
    method->draw(method);
    host->api->end_pass(host);
    const double recording = host_now() - start;
    double milliseconds = host->api->submit(host);
    return (bench_frame){milliseconds, recording, method->finish(method)};
}

void bench_write_picture(const bench_case *work, const char *method, sward_pixels picture,
                         const char *folder)
{
    if (folder) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s/%s-%s.png", folder, work->name, method);
        sward_error error;
        host_require(sward_write_png(path, picture, &error), &error);
    }
}

uint8_t *bench_save_picture(const bench_method *method, const host_target *target,
                            const char *folder)
{
    uint8_t *rgb = host_target_read(method->scene->host, target);
    bench_write_picture(method->scene->work, method->name,
                        (sward_pixels){rgb, target->size.width, target->size.height}, folder);
    return rgb;
}
