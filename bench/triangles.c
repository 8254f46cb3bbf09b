// The `triangles` baseline, after Ghost of Tsushima: tiles culled and blades generated in compute,
// three levels of detail, thinning with distance, and indirect indexed draws.
#include "method.h"

#include "bench_shaders.h"
#include "host/fail.h"
#include "shaders/baselines.h"

#include <stdlib.h>

enum {
    BLADE_BYTES = 48,
    INDICES_PER_LOD = STRIPS_PER_INSTANCE * 10 * 3
};

typedef struct triangles {
    bench_method base;
    host_pipeline cull, grow, draw;
    host_buffer control, readback, tiles, blades, indices;
    host_buffer lod_numbers[STRIP_LODS];
    strip_control empty;
    uint32_t cells_across;
} triangles;

static void bind(const triangles *self, host_pipeline pipeline, uint32_t lod)
{
    const host_bindings bindings = {
        .field = &self->base.scene->field,
        .uniforms = &self->lod_numbers[lod],
        .storage = {&self->control, &self->tiles, &self->blades},
    };
    host_bind(self->base.scene->host, pipeline, &bindings);
}

static void prepare(bench_method *method, const sward_view *view)
{
    triangles *self = (triangles *)method;
    const host_device *host = method->scene->host;
    host_field_set_view(&method->scene->field, view, &method->scene->light);

    vkCmdUpdateBuffer(host->commands, self->control.buffer, 0, sizeof self->empty, &self->empty);
    host_barrier(host);
    bind(self, self->cull, 0);
    vkCmdDispatch(host->commands, (self->cells_across + 63) / 64, self->cells_across, 1);
    host_barrier(host);
    bind(self, self->grow, 0);
    vkCmdDispatchIndirect(host->commands, self->control.buffer, 0);
    host_barrier(host);
    vkCmdCopyBuffer(host->commands, self->control.buffer, self->readback.buffer, 1,
                    &(VkBufferCopy){.size = sizeof self->empty});
}

static void draw(bench_method *method)
{
    triangles *self = (triangles *)method;
    VkCommandBuffer commands = method->scene->host->commands;
    vkCmdBindIndexBuffer(commands, self->indices.buffer, 0, VK_INDEX_TYPE_UINT16);
    for (uint32_t lod = 0; lod < STRIP_LODS; ++lod) {
        bind(self, self->draw, lod);
        vkCmdDrawIndexedIndirect(commands, self->control.buffer,
                                 offsetof(strip_control, lods) + lod * sizeof(strip_lod), 1, 0);
    }
}

static uint64_t finish(bench_method *method)
{
    const strip_control *control = ((triangles *)method)->readback.bytes;
    uint64_t blades = 0;
    for (const strip_lod *lod = control->lods; lod < control->lods + STRIP_LODS; ++lod) {
        if (lod->count > lod->room) {
            host_fail("the triangles baseline has room for %u blades, not %u", lod->room,
                      lod->count);
        }
        blades += lod->count;
    }
    return blades;
}

static void destroy(bench_method *method)
{
    triangles *self = (triangles *)method;
    const host_device *host = method->scene->host;
    host_pipeline_destroy(host, self->cull);
    host_pipeline_destroy(host, self->grow);
    host_pipeline_destroy(host, self->draw);
    host_buffer_destroy(host, &self->control);
    host_buffer_destroy(host, &self->readback);
    host_buffer_destroy(host, &self->tiles);
    host_buffer_destroy(host, &self->blades);
    host_buffer_destroy(host, &self->indices);
    for (size_t lod = 0; lod < STRIP_LODS; ++lod) {
        host_buffer_destroy(host, &self->lod_numbers[lod]);
    }
    free(self);
}

// Returns how many indices it wrote. A natural blade comes to a single vertex at its tip.
static uint32_t write_indices(uint32_t segments, bool stylised, uint16_t *indices)
{
    uint32_t count = 0;
    for (uint32_t blade = 0; blade < STRIPS_PER_INSTANCE; ++blade) {
        for (uint32_t corner = stylised ? 0 : 1; corner < 2 * segments; ++corner) {
            for (uint32_t i = 0; i < 3; ++i) {
                indices[count++] = (uint16_t)(blade * STRIP_CORNERS + corner + i);
            }
        }
    }
    return count;
}

// Room for a level's blades: a reference strip sees under 0.08 rad of the field, a frame under 2.
static uint32_t room_for(const bench_case *work, bench_role role, uint32_t lod)
{
    double radius = work->radius;
    if (role == BENCH_REFERENCE) {
        return lod ? 0 : (uint32_t)(work->density * radius * (0.5 * 0.08 * radius + 3.0));
    }
    const double ends[] = {NEAR_BAND_END, MIDDLE_BAND_END, radius};
    return (uint32_t)(work->density * 2.0 * THINNING_START * ends[lod]);
}

static void create_buffers(triangles *self, bench_role role)
{
    host_device *host = self->base.scene->host;
    const bench_case *work = self->base.scene->work;
    uint16_t indices[STRIP_LODS][INDICES_PER_LOD] = {0};
    uint32_t blades = 0;
    self->empty = (strip_control){.groups = {0, TILE_ROWS, 1}};
    for (uint32_t lod = 0; lod < STRIP_LODS; ++lod) {
        self->empty.lods[lod] = (strip_lod){
            .index_count =
                write_indices(5 - 2 * lod, work->look == SWARD_LOOK_STYLISED, indices[lod]),
            .first_index = lod * INDICES_PER_LOD,
            .first_blade = blades,
            .room = room_for(work, role, lod),
        };
        blades += self->empty.lods[lod].room;
        self->lod_numbers[lod] = host_buffer_create_mapped(host, 16);
        *(uint32_t *)self->lod_numbers[lod].bytes = lod;
    }

    size_t tiles_per_cell =
        (size_t)(work->density * SWARD_CELL_SIZE * SWARD_CELL_SIZE) / TILE_BLADES + 1;
    size_t tile_bytes = tiles_per_cell * self->cells_across * self->cells_across * 8;
    self->control = host_buffer_create(host, sizeof(strip_control));
    self->readback = host_buffer_create_mapped(host, sizeof(strip_control));
    self->tiles = host_buffer_create(host, tile_bytes);
    self->blades = host_buffer_create(host, (size_t)blades * BLADE_BYTES);
    self->indices = host_buffer_create(host, sizeof indices);
    self->base.gpu_bytes = tile_bytes + (size_t)blades * BLADE_BYTES;

    vkCmdUpdateBuffer(host_begin(host), self->indices.buffer, 0, sizeof indices, indices);
    host_submit(host);
}

bench_method *bench_create_triangles(const bench_scene *scene, bench_role role)
{
    triangles *self = host_allocate(1, sizeof *self);
    self->base = (bench_method){"triangles", scene, NULL, 0, prepare, draw, finish, destroy};
    self->cells_across = 2 * (uint32_t)ceilf(scene->work->radius / SWARD_CELL_SIZE) + 1;
    create_buffers(self, role);

    bool stylised = scene->work->look == SWARD_LOOK_STYLISED;
    host_pipeline_desc desc = {.constants = {stylised, role == BENCH_REFERENCE}};
    desc.compute = HOST_SHADER(triangles_cull_comp);
    self->cull = host_pipeline_create(scene->host, &desc);
    desc.compute = HOST_SHADER(triangles_grow_comp);
    self->grow = host_pipeline_create(scene->host, &desc);

    desc.compute = (host_shader){0};
    bool baseline = role == BENCH_BASELINE;
    desc.vertex = baseline ? HOST_SHADER(triangles_vert) : HOST_SHADER(reference_vert);
    desc.fragment = baseline ? HOST_SHADER(blade_frag) : HOST_SHADER(reference_frag);
    desc.target = scene->formats;
    desc.alpha_to_coverage = stylised;
    self->draw = host_pipeline_create(scene->host, &desc);
    return &self->base;
}
