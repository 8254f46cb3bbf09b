// The `stored` baseline: every blade in a buffer, culled one by one in compute, and made into a
// strip by a geometry shader.
#include "method.h"

#include "bench_shaders.h"
#include "host/fail.h"
#include "shaders/baselines.h"

#include <stdlib.h>

// A chunk fits the least buffer that Vulkan lets a shader see.
enum {
    BLADE_BYTES = 32,
    CHUNK_BLADES = (1 << 27) / BLADE_BYTES
};

typedef struct stored_chunk {
    uint32_t blade_count;
    host_buffer params, control, visible, blades;
} stored_chunk;

typedef struct stored {
    bench_method base;
    host_pipeline cull, draw;
    host_buffer counts;
    stored_chunk *chunks;
    uint32_t chunk_count;
} stored;

static void bind(const stored *self, host_pipeline pipeline, const stored_chunk *chunk,
                 const host_buffer *list)
{
    const host_bindings bindings = {
        .field = &self->base.scene->field,
        .uniforms = &chunk->params,
        .storage = {&chunk->control, list, &chunk->blades},
    };
    host_bind(self->base.scene->host, pipeline, &bindings);
}

static void run_over_blades(const stored *self, host_pipeline pipeline, const stored_chunk *chunk,
                            const host_buffer *list)
{
    bind(self, pipeline, chunk, list);
    vkCmdDispatch(self->base.scene->host->commands,
                  (chunk->blade_count + STORED_GROUP - 1) / STORED_GROUP, 1, 1);
}

static void prepare(bench_method *method, const sward_view *view)
{
    stored *self = (stored *)method;
    const host_device *host = method->scene->host;
    host_field_set_view(&method->scene->field, view, &method->scene->light);

    const stored_control empty = {.instance_count = 1};
    for (uint32_t i = 0; i < self->chunk_count; ++i) {
        vkCmdUpdateBuffer(host->commands, self->chunks[i].control.buffer, 0, sizeof empty, &empty);
    }
    host_barrier(host);
    for (uint32_t i = 0; i < self->chunk_count; ++i) {
        run_over_blades(self, self->cull, &self->chunks[i], &self->chunks[i].visible);
    }
    host_barrier(host);
    for (uint32_t i = 0; i < self->chunk_count; ++i) {
        vkCmdCopyBuffer(host->commands, self->chunks[i].control.buffer, self->counts.buffer, 1,
                        &(VkBufferCopy){0, i * sizeof(uint32_t), sizeof(uint32_t)});
    }
}

static void draw(bench_method *method)
{
    stored *self = (stored *)method;
    for (uint32_t i = 0; i < self->chunk_count; ++i) {
        bind(self, self->draw, &self->chunks[i], &self->chunks[i].visible);
        vkCmdDrawIndirect(method->scene->host->commands, self->chunks[i].control.buffer, 0, 1, 0);
    }
}

static uint64_t finish(bench_method *method)
{
    stored *self = (stored *)method;
    uint64_t blades = 0;
    for (uint32_t i = 0; i < self->chunk_count; ++i) {
        blades += ((const uint32_t *)self->counts.bytes)[i];
    }
    return blades;
}

static void destroy(bench_method *method)
{
    stored *self = (stored *)method;
    const host_device *host = method->scene->host;
    for (stored_chunk *chunk = self->chunks; chunk < self->chunks + self->chunk_count; ++chunk) {
        host_buffer_destroy(host, &chunk->params);
        host_buffer_destroy(host, &chunk->control);
        host_buffer_destroy(host, &chunk->visible);
        host_buffer_destroy(host, &chunk->blades);
    }
    host_buffer_destroy(host, &self->counts);
    host_pipeline_destroy(host, self->cull);
    host_pipeline_destroy(host, self->draw);
    free(self->chunks);
    free(self);
}

// The cells that the walk can see, in rings from the middle so that near blades hide far ones
// early.
static uint32_t list_cells(double radius, int32_t reach, uint32_t *cells)
{
    uint32_t count = 0;
    for (int32_t ring = 0; ring <= reach; ++ring) {
        for (int32_t z = -ring; z <= ring; ++z) {
            for (int32_t x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring) {
                if (hypot(x < 0 ? x + 1 : x, z < 0 ? z + 1 : z) * SWARD_CELL_SIZE < radius) {
                    cells[count++] = (uint32_t)x << 16 | ((uint32_t)z & 0xffffu);
                }
            }
        }
    }
    return count;
}

static stored_chunk create_chunk(const host_device *host, stored_chunk_params params)
{
    stored_chunk chunk = {
        .blade_count = params.blade_count,
        .params = host_buffer_create_mapped(host, sizeof params),
        .control = host_buffer_create(host, sizeof(stored_control)),
        .visible = host_buffer_create(host, params.blade_count * sizeof(uint32_t)),
        .blades = host_buffer_create(host, (size_t)params.blade_count * BLADE_BYTES),
    };
    *(stored_chunk_params *)chunk.params.bytes = params;
    return chunk;
}

static void store_blades(stored *self)
{
    const bench_scene *scene = self->base.scene;
    double radius = scene->work->radius + BENCH_WALK_RADIUS;
    int32_t reach = (int32_t)ceil(radius / SWARD_CELL_SIZE);
    size_t side = 2 * (size_t)reach + 1;
    host_buffer cells = host_buffer_create_mapped(scene->host, side * side * sizeof(uint32_t));
    uint32_t cell_count = list_cells(radius, reach, cells.bytes);
    uint32_t per_cell = (uint32_t)(scene->work->density * SWARD_CELL_SIZE * SWARD_CELL_SIZE);
    uint32_t chunk_cells = CHUNK_BLADES / per_cell;

    const sward_camera camera = sward_default_camera();
    const sward_view view = bench_view(&camera);
    host_field_set_view(&scene->field, &view, &scene->light);
    host_pipeline fill = host_pipeline_create(
        scene->host, &(host_pipeline_desc){.compute = HOST_SHADER(stored_fill_comp)});

    self->chunks = host_allocate(cell_count / chunk_cells + 1, sizeof *self->chunks);
    host_begin(scene->host);
    for (uint32_t first = 0; first < cell_count; first += chunk_cells) {
        uint32_t count = cell_count - first < chunk_cells ? cell_count - first : chunk_cells;
        stored_chunk *chunk = &self->chunks[self->chunk_count++];
        *chunk =
            create_chunk(scene->host, (stored_chunk_params){count * per_cell, first, per_cell, 0});
        run_over_blades(self, fill, chunk, &cells);
    }
    host_submit(scene->host);

    self->base.gpu_bytes = (uint64_t)cell_count * per_cell * (BLADE_BYTES + sizeof(uint32_t));
    host_pipeline_destroy(scene->host, fill);
    host_buffer_destroy(scene->host, &cells);
}

bench_method *bench_create_stored(const bench_scene *scene)
{
    stored *self = host_allocate(1, sizeof *self);
    self->base = (bench_method){"stored", scene, NULL, 0, prepare, draw, finish, destroy};
    store_blades(self);
    self->counts = host_buffer_create_mapped(scene->host, self->chunk_count * sizeof(uint32_t));

    bool stylised = scene->work->look == SWARD_LOOK_STYLISED;
    const host_pipeline_desc strips = {
        .vertex = HOST_SHADER(stored_vert),
        .geometry = HOST_SHADER(stored_geom),
        .fragment = HOST_SHADER(blade_frag),
        .target = scene->formats,
        .alpha_to_coverage = stylised,
        .constants = {stylised},
    };
    self->draw = host_pipeline_create(scene->host, &strips);
    self->cull = host_pipeline_create(
        scene->host, &(host_pipeline_desc){.compute = HOST_SHADER(stored_cull_comp)});
    return &self->base;
}
