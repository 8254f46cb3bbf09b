// The product, at its default settings.
#include "method.h"

#include "host/fail.h"
#include "host/grass.h"

#include <stdlib.h>

typedef struct sward_method {
    bench_method base;
    host_grass grass;
} sward_method;

static const host_grass *grass_of(bench_method *method)
{
    return &((sward_method *)method)->grass;
}

static void prepare(bench_method *method, const sward_view *view)
{
    const bench_scene *scene = method->scene;
    host_grass_prepare(scene->host, grass_of(method), view, &scene->light,
                       scene->work->pass == SWARD_PASS_LIT ? method->target : NULL);
}

static void draw(bench_method *method)
{
    host_grass_draw(method->scene->host, grass_of(method));
}

static uint64_t finish(bench_method *method)
{
    sward_stats stats = host_grass_stats(grass_of(method));
    method->gpu_bytes = stats.gpu_bytes;
    return stats.grass_drawn + stats.trees_drawn;
}

static void destroy(bench_method *method)
{
    host_grass_destroy(grass_of(method));
    free(method);
}

bench_method *bench_create_sward(const bench_scene *scene, const char *name, sward_tier tier)
{
    sward_method *method = host_allocate(1, sizeof *method);
    method->base = (bench_method){name, scene, NULL, 0, prepare, draw, finish, destroy};
    method->grass = host_grass_create(scene->host, scene->world, tier, scene->formats);
    return &method->base;
}
