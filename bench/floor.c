// The least that drawing plants over a whole picture could cost.
#include "method.h"

#include "bench_shaders.h"
#include "host/fail.h"

#include <stdlib.h>

typedef struct floor_method {
    bench_method base;
    host_pipeline pipeline;
} floor_method;

static void prepare(bench_method *method, const sward_view *view)
{
    (void)method;
    (void)view;
}

static void draw(bench_method *method)
{
    const host_device *host = method->scene->host;
    host->api->draw(host, ((floor_method *)method)->pipeline,
                    &(host_bindings){.field = &method->scene->field}, NULL, 3, 1);
}

static uint64_t finish(bench_method *method)
{
    (void)method;
    return 0;
}

static void destroy(bench_method *method)
{
    host_pipeline_destroy(method->scene->host, ((floor_method *)method)->pipeline);
    free(method);
}

bench_method *bench_create_floor(const bench_scene *scene)
{
    const host_pipeline_desc desc = {.vertex = HOST_SHADER(floor_vert),
                                     .fragment = HOST_SHADER(floor_frag),
                                     .target = scene->formats};
    floor_method *method = host_allocate(1, sizeof *method);
    *method = (floor_method){{"floor", scene, NULL, 0, prepare, draw, finish, destroy},
                             host_pipeline_create(scene->host, &desc)};
    return &method->base;
}
