// The `ranges` baseline: cluster trees culled on the CPU, and an instanced draw for each range,
// nearest first. It has Sward's LODs and impostors, and no occlusion. It is also how a host with no
// compute draws from sward/stands.h.
#include "method.h"

#include "bench_shaders.h"
#include "host/fail.h"

#include <stdlib.h>
#include <string.h>
#include <sward/stands.h>

enum {
    RANGES_PER_STAND = 64,
    MAX_STAND_TREES = 8192,
};

typedef struct placed_stand {
    sward_stand stand;
    uint32_t first; // In the one buffer of records.
} placed_stand;

typedef struct draw_call {
    sward_range range;
    uint32_t lod;
    float distance; // m
} draw_call;

typedef struct ranges {
    bench_method base;
    sward_tree_model model;
    host_pipeline meshes, billboards;
    host_buffer vertices[SWARD_MODEL_LODS], indices[SWARD_MODEL_LODS];
    host_buffer quads, records, uniforms;
    host_image materials, impostor, frames;
    placed_stand *stands;
    uint32_t stand_count;
    draw_call *calls;
    size_t call_count;
} ranges;

static int compare_calls(const void *a, const void *b)
{
    const draw_call *first = a;
    const draw_call *second = b;
    return first->lod != second->lod
               ? (int)first->lod - (int)second->lod
               : (first->distance > second->distance) - (first->distance < second->distance);
}

static void add_calls(ranges *self, const placed_stand *placed, const sward_view *view)
{
    sward_range found[RANGES_PER_STAND];
    sward_range_list list = {.ranges = found, .capacity = RANGES_PER_STAND};
    sward_cull_desc cull = self->model.cull;
    memcpy(cull.origin, placed->stand.origin, sizeof cull.origin);
    sward_error error;
    host_require(sward_cluster_tree_cull(placed->stand.tree, view, &cull, &list, &error), &error);

    const sward_view_params *eye = &host_field_scene(&self->base.scene->field)->view;
    const sward_range *range = found;
    for (uint32_t lod = 0; lod < cull.lod_count; ++lod) {
        for (uint32_t i = 0; i < list.range_counts[lod]; ++i, ++range) {
            sward_box middle = sward_tree_box(
                self->model.params, placed->stand.records[range->first + range->count / 2],
                eye->origin_cell_x, eye->origin_cell_z, eye->origin_height);
            self->calls[self->call_count++] =
                (draw_call){{placed->first + range->first, range->count},
                            lod,
                            sward_box_distance(middle, eye->lod_eye)};
        }
    }
}

static void prepare(bench_method *method, const sward_view *view)
{
    ranges *self = (ranges *)method;
    host_field_set_view(&method->scene->field, view, &method->scene->light);
    self->call_count = 0;
    for (uint32_t i = 0; i < self->stand_count; ++i) {
        add_calls(self, &self->stands[i], view);
    }
    qsort(self->calls, self->call_count, sizeof *self->calls, compare_calls);
}

static void bind_lod(const ranges *self, uint32_t lod)
{
    const bench_scene *scene = self->base.scene;
    bool mesh = lod < self->model.params.mesh_lods;
    const host_bindings bindings = {&scene->field,
                                    &self->uniforms,
                                    {&self->records},
                                    {mesh ? &self->materials : &self->impostor, &self->frames}};
    host_bind(scene->host, mesh ? self->meshes : self->billboards, &bindings);
    vkCmdBindIndexBuffer(scene->host->commands, (mesh ? self->indices[lod] : self->quads).buffer, 0,
                         VK_INDEX_TYPE_UINT32);
    if (mesh) {
        vkCmdBindVertexBuffers(scene->host->commands, 0, 1, &self->vertices[lod].buffer,
                               (VkDeviceSize[]){0});
    }
}

static void draw(bench_method *method)
{
    const ranges *self = (const ranges *)method;
    VkCommandBuffer commands = method->scene->host->commands;
    for (const draw_call *call = self->calls; call < self->calls + self->call_count; ++call) {
        if (call == self->calls || call->lod != call[-1].lod) {
            bind_lod(self, call->lod);
        }
        if (call->lod < self->model.params.mesh_lods) {
            vkCmdDrawIndexed(commands, self->model.lods[call->lod].index_count, call->range.count,
                             0, 0, call->range.first);
        } else {
            vkCmdDrawIndexed(commands, 6 * call->range.count, 1, 0, 4 * (int32_t)call->range.first,
                             0);
        }
    }
}

static uint64_t finish(bench_method *method)
{
    const ranges *self = (const ranges *)method;
    uint64_t trees = 0;
    for (size_t i = 0; i < self->call_count; ++i) {
        trees += self->calls[i].range.count;
    }
    return trees;
}

static void destroy(bench_method *method)
{
    ranges *self = (ranges *)method;
    const host_device *host = method->scene->host;
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        host_buffer_destroy(host, &self->vertices[lod]);
        host_buffer_destroy(host, &self->indices[lod]);
    }
    host_buffer_destroy(host, &self->quads);
    host_buffer_destroy(host, &self->records);
    host_buffer_destroy(host, &self->uniforms);
    host_image_destroy(host, &self->materials);
    host_image_destroy(host, &self->impostor);
    host_image_destroy(host, &self->frames);
    host_pipeline_destroy(host, self->meshes);
    host_pipeline_destroy(host, self->billboards);
    free(self->stands);
    free(self->calls);
    free(self);
}

static host_buffer upload(ranges *self, const void *bytes, size_t size)
{
    self->base.gpu_bytes += size;
    return host_buffer_upload(self->base.scene->host, bytes, size);
}

static void upload_stands(ranges *self)
{
    const bench_scene *scene = self->base.scene;
    uint32_t numbers = sward_world_stand_count(scene->world, scene->species);
    uint32_t trees = 0;
    self->stands = host_allocate(numbers, sizeof *self->stands);
    for (uint32_t number = 0; number < numbers; ++number) {
        placed_stand *placed = &self->stands[self->stand_count];
        if (sward_world_stand(scene->world, scene->species, number, &placed->stand)) {
            placed->first = trees;
            trees += placed->stand.count;
            ++self->stand_count;
        }
    }
    sward_tree_record *records = host_allocate(trees, sizeof *records);
    for (const placed_stand *placed = self->stands; placed < self->stands + self->stand_count;
         ++placed) {
        memcpy(records + placed->first, placed->stand.records,
               placed->stand.count * sizeof *records);
    }
    self->records = upload(self, records, trees * sizeof *records);
    self->calls = host_allocate((size_t)self->stand_count * RANGES_PER_STAND, sizeof *self->calls);
    free(records);
}

static void upload_model(ranges *self)
{
    const sward_tree_model *model = &self->model;
    host_device *host = self->base.scene->host;
    for (uint32_t lod = 0; lod < model->params.mesh_lods; ++lod) {
        const sward_tree_mesh *mesh = &model->lods[lod];
        self->vertices[lod] =
            upload(self, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
        self->indices[lod] = upload(self, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    }
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    uint32_t *quads = host_allocate(MAX_STAND_TREES, sizeof corners);
    for (uint32_t i = 0; i < 6 * MAX_STAND_TREES; ++i) {
        quads[i] = 4 * (i / 6) + corners[i % 6];
    }
    self->quads = upload(self, quads, MAX_STAND_TREES * sizeof corners);
    free(quads);
    self->uniforms = upload(self, &model->params, sizeof model->params);
    self->materials = host_image_upload(host, model->materials);
    self->impostor = host_image_upload(host, model->impostor);
    self->frames = host_image_upload(host, model->packed);
}

// A leaf takes the finest LOD of any of its trees, which matters most near by. Without this the
// baseline would pay for more detail than Sward draws. It is fitted to the built-in broadleaf.
static void allow_for_leaves(sward_cull_desc *cull)
{
    for (uint32_t lod = 0; lod + 1 < cull->lod_count; ++lod) {
        cull->lod_limits[lod] *= 1.0f + cull->lod_limits[lod] / 520.0f;
    }
}

static void create_pipelines(ranges *self, bench_role role)
{
    static const VkVertexInputBindingDescription buffer = {0, sizeof(sward_tree_vertex),
                                                           VK_VERTEX_INPUT_RATE_VERTEX};
    static const VkVertexInputAttributeDescription halves[] = {
        {0, 0, VK_FORMAT_R32G32B32A32_UINT, 0},
        {1, 0, VK_FORMAT_R32G32B32A32_UINT, sizeof(sward_tree_vertex) / 2},
    };
    host_pipeline_desc desc = {
        .vertex = HOST_SHADER(ranges_billboard_vert),
        .fragment = HOST_SHADER(ranges_billboard_frag),
        .target = self->base.scene->formats,
        .alpha_to_coverage = true,
        .constants = {(uint32_t)self->base.scene->work->altitude, role == BENCH_BAND_MARKER},
    };
    self->billboards = host_pipeline_create(self->base.scene->host, &desc);
    desc.vertex = HOST_SHADER(ranges_mesh_vert);
    desc.fragment = HOST_SHADER(ranges_mesh_frag);
    desc.vertex_input = &(VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &buffer,
        .vertexAttributeDescriptionCount = COUNT_OF(halves),
        .pVertexAttributeDescriptions = halves,
    };
    self->meshes = host_pipeline_create(self->base.scene->host, &desc);
}

bench_method *bench_create_ranges(const bench_scene *scene, bench_role role)
{
    ranges *self = host_allocate(1, sizeof *self);
    self->base = (bench_method){"ranges", scene, NULL, 0, prepare, draw, finish, destroy};

    sward_error error;
    host_require(sward_world_tree_model(scene->world, scene->species, &self->model, &error),
                 &error);
    allow_for_leaves(&self->model.cull);
    upload_stands(self);
    upload_model(self);
    create_pipelines(self, role);
    return &self->base;
}
