// Lays a kit out as shader/tree.h describes.
#include "plants/trees/kit.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

static_assert(SWARD_IMPOSTOR_FRAMES == SWARD_IMPOSTOR_GRID * SWARD_IMPOSTOR_GRID, "a square");
static_assert(sizeof(sward_tree_vertex) == 2 * sizeof(sward_packed_record), "two records");

// Wood is sorted as if it stood this far from the foliage, so that few clusters have both.
static const float wood_offset = 4.0f * SWARD_MAX_TREE_SIZE;

static size_t clusters_in(const sward_tree_mesh *mesh)
{
    return (mesh->index_count / 3 + SWARD_CLUSTER_FACES - 1) / SWARD_CLUSTER_FACES;
}

static sward_bounds box_of_triangle(const sward_tree_mesh *mesh, size_t first)
{
    sward_bounds box;
    glm_vec3_copy(sward_corner(mesh, first)->position, box.min);
    glm_vec3_copy(box.min, box.max);
    for (size_t i = first + 1; i < first + 3; ++i) {
        glm_vec3_minv(box.min, sward_corner(mesh, i)->position, box.min);
        glm_vec3_maxv(box.max, sward_corner(mesh, i)->position, box.max);
    }
    return box;
}

static void pack_clusters(const sward_tree_mesh *mesh, const uint32_t *order,
                          sward_packed_record *records)
{
    for (size_t cluster = 0; cluster < clusters_in(mesh); ++cluster) {
        vec3 box[2];
        float words[2][4] = {0};
        glm_aabb_invalidate(box);
        for (size_t i = cluster * SWARD_CLUSTER_FACES;
             i < (cluster + 1) * SWARD_CLUSTER_FACES && 3 * i < mesh->index_count; ++i) {
            sward_bounds own = box_of_triangle(mesh, 3 * (size_t)order[i]);
            glm_vec3_minv(box[0], own.min, box[0]);
            glm_vec3_maxv(box[1], own.max, box[1]);
        }
        glm_aabb_center(box, words[0]);
        glm_vec3_sub(box[1], words[0], words[1]);
        memcpy(records + 2 * cluster, words, sizeof words);
    }
}

static bool pack_triangles(const sward_allocator *allocator, const sward_tree_mesh *mesh,
                           uint32_t first_vertex, sward_packed_record *records, sward_error *error)
{
    const uint32_t count = mesh->index_count / 3;
    sward_cluster_tree_desc desc = sward_default_cluster_tree_desc();
    desc.ordering = SWARD_ORDER_HALVING;
    desc.leaf_size = SWARD_CLUSTER_FACES;
    desc.allocator = *allocator;
    sward_cluster_tree *sorter = sward_cluster_tree_create(&desc, error);
    sward_bounds *boxes =
        sorter ? sward_allocate(allocator, (count + 1) * sizeof *boxes, error) : NULL;
    for (size_t i = 0; boxes && i < count; ++i) {
        boxes[i] = box_of_triangle(mesh, 3 * i);
        boxes[i].min[0] += sward_corner(mesh, 3 * i)->leaf ? 0.0f : wood_offset;
        boxes[i].max[0] += sward_corner(mesh, 3 * i)->leaf ? 0.0f : wood_offset;
    }
    bool sorted = boxes && sward_cluster_tree_build(sorter, boxes, count, error);
    if (sorted) {
        const uint32_t *order = sward_cluster_tree_describe(sorter).order;
        for (size_t i = 0; i < mesh->index_count; ++i) {
            records[i / 3][i % 3] =
                first_vertex + 2 * mesh->indices[3 * (size_t)order[i / 3] + i % 3];
        }
        pack_clusters(mesh, order, records + count);
    }
    sward_release(allocator, boxes);
    sward_cluster_tree_destroy(sorter);
    return sorted;
}

bool sward_pack_tree_kit(sward_texture_store *store, sward_tree_kit *kit, sward_error *error)
{
    size_t count = (size_t)3 * SWARD_IMPOSTOR_FRAMES;
    for (const sward_tree_mesh *mesh = kit->lods; mesh < kit->lods + SWARD_MODEL_LODS; ++mesh) {
        count += 2 * (size_t)mesh->vertex_count + mesh->index_count / 3 + 2 * clusters_in(mesh);
    }
    sward_packed_record *records = sward_texture_create_packed(store, count, &kit->packed, error);
    uint32_t next = 0;
    for (const sward_frame *frame = kit->impostor.frames;
         records && next < 3 * SWARD_IMPOSTOR_FRAMES; ++frame) {
        memcpy(records[next++], frame->corner, sizeof(vec3));
        memcpy(records[next++], frame->across, sizeof(vec3));
        memcpy(records[next++], frame->down, sizeof(vec3));
    }
    bool packed = records;
    for (uint32_t lod = 0; packed && lod < kit->params.mesh_lods; ++lod) {
        const sward_tree_mesh *mesh = &kit->lods[lod];
        const uint32_t first_triangle = next + 2 * mesh->vertex_count;
        const uint32_t triangles = mesh->index_count / 3;
        memcpy(records + next, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
        packed = pack_triangles(&store->allocator, mesh, next, records + first_triangle, error);
        (&kit->params.first_triangles.x)[lod] = (float)first_triangle;
        (&kit->params.triangle_counts.x)[lod] = (float)triangles;
        next = first_triangle + triangles + 2 * (uint32_t)clusters_in(mesh);
    }
    return packed;
}
