// The `cells` baseline: every cached square metre in the frustum, nearest first, drawn as an
// instance of its LOD's merged mesh. It is also how a host draws from the core's plain arrays.
#include "method.h"

#include "bench_shaders.h"
#include "host/fail.h"

#include <stdlib.h>
#include <string.h>
#include <sward/cells.h>

typedef struct lod_mesh {
    host_buffer vertices, indices;
    uint32_t index_count;
    uint32_t plants;
} lod_mesh;

typedef struct cells {
    bench_method base;
    bench_role role;
    host_pipeline draw;
    lod_mesh lods[SWARD_MODEL_LODS];
    host_buffer staging, instances;
    sward_cell_list list;
} cells;

static void prepare(bench_method *method, const sward_view *view)
{
    cells *self = (cells *)method;
    const bench_scene *scene = method->scene;
    sward_view detailed = *view;
    if (self->role == BENCH_REFERENCE) {
        detailed.lod.pixel_angle = 1e-9f;
    }
    host_field_set_view(&scene->field, &detailed, &scene->light);

    sward_error error;
    self->list.cells = self->staging.bytes;
    host_require(
        sward_world_list_cells(scene->world, &detailed, scene->species, &self->list, &error),
        &error);
    VkBufferCopy listed = {0};
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        listed.size += self->list.counts[lod] * sizeof(sward_cell_instance);
    }
    vkCmdCopyBuffer(scene->host->commands, self->staging.buffer, self->instances.buffer, 1,
                    &listed);
    host_barrier(scene->host);
}

static void draw(bench_method *method)
{
    const cells *self = (const cells *)method;
    VkCommandBuffer commands = method->scene->host->commands;
    host_bind(method->scene->host, self->draw, &(host_bindings){.field = &method->scene->field});
    uint32_t first = 0;
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; first += (uint32_t)self->list.counts[lod++]) {
        const lod_mesh *mesh = &self->lods[lod];
        vkCmdBindVertexBuffers(commands, 0, 2,
                               (VkBuffer[]){mesh->vertices.buffer, self->instances.buffer},
                               (VkDeviceSize[2]){0});
        vkCmdBindIndexBuffer(commands, mesh->indices.buffer, 0, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(commands, mesh->index_count, (uint32_t)self->list.counts[lod], 0, 0,
                         first);
    }
}

static uint64_t finish(bench_method *method)
{
    const cells *self = (const cells *)method;
    uint64_t plants = 0;
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        plants += self->list.counts[lod] * self->lods[lod].plants;
    }
    return plants;
}

static void destroy(bench_method *method)
{
    cells *self = (cells *)method;
    const host_device *host = method->scene->host;
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        host_buffer_destroy(host, &self->lods[lod].vertices);
        host_buffer_destroy(host, &self->lods[lod].indices);
    }
    host_buffer_destroy(host, &self->staging);
    host_buffer_destroy(host, &self->instances);
    host_pipeline_destroy(host, self->draw);
    free(self);
}

static host_pipeline create_pipeline(const bench_scene *scene, bool textured, bench_role role)
{
    static const VkVertexInputBindingDescription buffers[] = {
        {0, sizeof(sward_cell_vertex), VK_VERTEX_INPUT_RATE_VERTEX},
        {1, sizeof(sward_cell_instance), VK_VERTEX_INPUT_RATE_INSTANCE},
    };
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(sward_cell_vertex, vertex.position)},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(sward_cell_vertex, vertex.normal)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(sward_cell_vertex, vertex.uv)},
        {3, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(sward_cell_vertex, vertex.color)},
        {4, 0, VK_FORMAT_R32G32B32A32_UINT, offsetof(sward_cell_vertex, slot)},
        {5, 1, VK_FORMAT_R32G32_SINT, offsetof(sward_cell_instance, x)},
    };
    const host_pipeline_desc desc = {
        .vertex = HOST_SHADER(cells_vert),
        .fragment = HOST_SHADER(cells_frag),
        .target = scene->formats,
        .alpha_to_coverage = textured,
        .vertex_input =
            &(VkPipelineVertexInputStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                .vertexBindingDescriptionCount = COUNT_OF(buffers),
                .pVertexBindingDescriptions = buffers,
                .vertexAttributeDescriptionCount = COUNT_OF(attributes),
                .pVertexAttributeDescriptions = attributes,
            },
        .constants = {textured, role == BENCH_BAND_MARKER},
    };
    return host_pipeline_create(scene->host, &desc);
}

bench_method *bench_create_cells(const bench_scene *scene, bench_role role)
{
    cells *self = host_allocate(1, sizeof *self);
    self->base = (bench_method){"cells", scene, NULL, 0, prepare, draw, finish, destroy};
    self->role = role;

    const sward_camera camera = sward_default_camera();
    const sward_view view = bench_view(&camera);
    sward_species_params species;
    sward_error error;
    host_require(sward_world_species_params(scene->world, &view, scene->species, &species, &error),
                 &error);
    for (uint32_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        sward_cell_mesh mesh;
        host_require(sward_world_cell_mesh(scene->world, scene->species, lod, &mesh, &error),
                     &error);
        size_t vertex_bytes = mesh.vertex_count * sizeof *mesh.vertices;
        size_t index_bytes = mesh.index_count * sizeof *mesh.indices;
        self->lods[lod] =
            (lod_mesh){host_buffer_upload(scene->host, mesh.vertices, vertex_bytes),
                       host_buffer_upload(scene->host, mesh.indices, index_bytes), mesh.index_count,
                       (uint32_t)sward_of_lod(species.model.plants, lod)};
        self->base.gpu_bytes += vertex_bytes + index_bytes;
    }

    self->list.capacity = (size_t)(4.0f * species.radius * species.radius);
    self->staging =
        host_buffer_create_mapped(scene->host, self->list.capacity * sizeof(sward_cell_instance));
    self->instances =
        host_buffer_create(scene->host, self->list.capacity * sizeof(sward_cell_instance));
    self->base.gpu_bytes += self->list.capacity * sizeof(sward_cell_instance);
    self->draw = create_pipeline(scene, species.model.textured, role);
    return &self->base;
}
