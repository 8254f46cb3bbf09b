#include "plants/trees/mesh.h"

#include "base/color.h"
#include "base/memory.h"

#include <string.h>

// With no cut-out texture, foliage is known by having many pieces of few triangles.
enum {
    MOST_LEAF_TRIANGLES = 12,
    FEWEST_LEAVES = 100
};

static const float most_leaf_cover = 0.95f;

bool sward_tree_mesh_create(const sward_allocator *allocator, uint32_t vertices, uint32_t indices,
                            sward_tree_mesh *mesh, sward_error *error)
{
    size_t vertex_bytes = vertices * sizeof *mesh->vertices;
    char *memory =
        sward_allocate(allocator, vertex_bytes + (indices + 1) * sizeof(uint32_t), error);
    *mesh = (sward_tree_mesh){(sward_tree_vertex *)memory,
                              memory ? (uint32_t *)(memory + vertex_bytes) : NULL, 0, 0};
    return memory;
}

bool sward_tree_mesh_copy(const sward_allocator *allocator, const sward_tree_mesh *source,
                          sward_tree_mesh *mesh, sward_error *error)
{
    if (!sward_tree_mesh_create(allocator, source->vertex_count, source->index_count, mesh,
                                error)) {
        return false;
    }
    mesh->vertex_count = source->vertex_count;
    mesh->index_count = source->index_count;
    memcpy(mesh->vertices, source->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    memcpy(mesh->indices, source->indices, mesh->index_count * sizeof *mesh->indices);
    return true;
}

void sward_tree_mesh_destroy(const sward_allocator *allocator, sward_tree_mesh *mesh)
{
    sward_release(allocator, mesh->vertices);
    *mesh = (sward_tree_mesh){0};
}

bool sward_tree_mesh_compact(const sward_allocator *allocator, sward_tree_mesh *mesh,
                             sward_error *error)
{
    uint32_t *ends = sward_allocate(allocator, mesh->vertex_count * sizeof *ends, error);
    uint32_t used = 0;
    for (size_t i = 0; ends && i < mesh->index_count; ++i) {
        ends[mesh->indices[i]] = ends[mesh->indices[i]] ? ends[mesh->indices[i]] : ++used;
    }
    sward_tree_mesh compact;
    bool done = ends && sward_tree_mesh_create(allocator, used, mesh->index_count, &compact, error);
    if (done) {
        for (size_t i = 0; i < mesh->index_count; ++i) {
            compact.indices[compact.index_count++] = ends[mesh->indices[i]] - 1;
            *sward_corner(&compact, i) = *sward_corner(mesh, i);
        }
        compact.vertex_count = used;
        sward_tree_mesh_destroy(allocator, mesh);
        *mesh = compact;
    }
    sward_release(allocator, ends);
    return done;
}

void sward_triangle_normal(const sward_tree_mesh *mesh, size_t first, vec3 normal)
{
    vec3 sides[2];
    for (size_t i = 0; i < 2; ++i) {
        glm_vec3_sub(sward_corner(mesh, first + 1 + i)->position,
                     sward_corner(mesh, first)->position, sides[i]);
    }
    glm_vec3_cross(sides[0], sides[1], normal);
    glm_vec3_scale(normal, 0.5f, normal);
}

float sward_triangle_area(const sward_tree_mesh *mesh, size_t first)
{
    vec3 normal;
    sward_triangle_normal(mesh, first, normal);
    return glm_vec3_norm(normal);
}

float sward_triangle_cover(const sward_tree_mesh *mesh, size_t first,
                           const sward_texture *materials)
{
    static const float shares[][3] = {{6, 1, 1}, {1, 6, 1}, {1, 1, 6},
                                      {4, 2, 2}, {2, 4, 2}, {2, 2, 4}};
    float cover = 0.0f;
    for (size_t i = 0; i < 6; ++i) {
        vec2 uv = {0};
        for (size_t corner = 0; corner < 3; ++corner) {
            glm_vec2_muladds(sward_corner(mesh, first + corner)->uv, shares[i][corner] / 8.0f, uv);
        }
        cover += sward_model_texel_at(materials, sward_corner(mesh, first)->layer, 0, uv)[3] > 127
                     ? 1.0f
                     : 0.0f;
    }
    return cover / 6.0f;
}

void sward_tree_mesh_bounds(const sward_tree_mesh *mesh, vec3 box[2])
{
    glm_aabb_invalidate(box);
    for (size_t i = 0; i < mesh->vertex_count; ++i) {
        glm_vec3_minv(box[0], mesh->vertices[i].position, box[0]);
        glm_vec3_maxv(box[1], mesh->vertices[i].position, box[1]);
    }
}

void sward_get_normal(const sward_tree_vertex *vertex, vec3 normal)
{
    for (size_t axis = 0; axis < 3; ++axis) {
        normal[axis] = (float)(vertex->normal[axis] - 128) / 127.0f;
    }
}

void sward_set_normal(sward_tree_vertex *vertex, const vec3 normal)
{
    for (size_t axis = 0; axis < 3; ++axis) {
        vertex->normal[axis] = (uint8_t)(128.5f + 127.0f * glm_clamp(normal[axis], -1.0f, 1.0f));
    }
}

static bool lie_together(const sward_tree_vertex *a, const sward_tree_vertex *b)
{
    return a->position[0] == b->position[0] && a->position[1] == b->position[1] &&
           a->position[2] == b->position[2] && a->layer == b->layer;
}

uint32_t *sward_weld(const sward_allocator *allocator, const sward_tree_mesh *mesh,
                     sward_error *error)
{
    size_t slots = 2 * (size_t)mesh->vertex_count + 1;
    uint32_t *firsts =
        sward_allocate(allocator, (mesh->vertex_count + slots) * sizeof *firsts, error);
    for (uint32_t i = 0; firsts && i < mesh->vertex_count; ++i) {
        uint32_t *table = firsts + mesh->vertex_count; // Each slot has a number plus one.
        uint32_t bits[3];
        memcpy(bits, mesh->vertices[i].position, sizeof bits);
        size_t slot = sward_hash_point(sward_hash(bits[0]), bits[1], bits[2]) % slots;
        while (table[slot] && !lie_together(&mesh->vertices[table[slot] - 1], &mesh->vertices[i])) {
            slot = (slot + 1) % slots;
        }
        table[slot] = table[slot] ? table[slot] : i + 1;
        firsts[i] = table[slot] - 1;
    }
    return firsts;
}

static uint32_t first_of_piece(uint32_t *earlier, uint32_t vertex)
{
    while (earlier[vertex] != vertex) {
        vertex = earlier[vertex] = earlier[earlier[vertex]];
    }
    return vertex;
}

uint32_t *sward_find_pieces(const sward_allocator *allocator, const sward_tree_mesh *mesh,
                            sward_error *error)
{
    uint32_t *pieces = sward_weld(allocator, mesh, error);
    for (size_t i = 0; pieces && i < mesh->index_count; ++i) {
        uint32_t a = first_of_piece(pieces, mesh->indices[i]);
        uint32_t b = first_of_piece(pieces, mesh->indices[i - i % 3]);
        pieces[a > b ? a : b] = a > b ? b : a;
    }
    for (uint32_t i = 0; pieces && i < mesh->vertex_count; ++i) {
        pieces[i] = pieces[pieces[i]];
    }
    return pieces;
}

static bool mark_cut_out_foliage(const sward_tree_mesh *mesh, const sward_texture *materials)
{
    float areas[SWARD_MAX_MODEL_TEXTURES] = {0};
    float covered[SWARD_MAX_MODEL_TEXTURES] = {0};
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        float area = sward_triangle_area(mesh, i);
        areas[sward_corner(mesh, i)->layer] += area;
        covered[sward_corner(mesh, i)->layer] += area * sward_triangle_cover(mesh, i, materials);
    }
    bool any = false;
    for (sward_tree_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count;
         ++vertex) {
        vertex->leaf =
            covered[vertex->layer] < most_leaf_cover * areas[vertex->layer] ? UINT8_MAX : 0;
        any |= vertex->leaf;
    }
    return any;
}

static bool mark_solid_foliage(const sward_allocator *allocator, const sward_tree_mesh *mesh,
                               sward_error *error)
{
    uint32_t *pieces = sward_find_pieces(allocator, mesh, error);
    uint32_t *sizes =
        pieces ? sward_allocate(allocator, mesh->vertex_count * sizeof *sizes, error) : NULL;
    uint32_t leaves = 0;
    for (size_t i = 0; sizes && i < mesh->index_count; i += 3) {
        uint32_t size = ++sizes[pieces[mesh->indices[i]]];
        leaves += (uint32_t)(size == 1) - (uint32_t)(size == MOST_LEAF_TRIANGLES + 1);
    }
    for (size_t i = 0; leaves >= FEWEST_LEAVES && i < mesh->vertex_count; ++i) {
        mesh->vertices[i].leaf = sizes[pieces[i]] <= MOST_LEAF_TRIANGLES ? UINT8_MAX : 0;
    }
    sward_release(allocator, pieces);
    sward_release(allocator, sizes);
    return sizes;
}

bool sward_tree_mesh_from_draft(const sward_draft *draft, sward_draft_shape shape,
                                const sward_texture *materials, sward_tree_mesh *mesh,
                                sward_error *error)
{
    if (!sward_tree_mesh_create(draft->allocator, shape.vertex_count, shape.index_count, mesh,
                                error)) {
        return false;
    }
    for (; mesh->vertex_count < shape.vertex_count; ++mesh->vertex_count) {
        const sward_cell_vertex *given = &draft->vertices[shape.first_vertex + mesh->vertex_count];
        sward_tree_vertex *vertex = &mesh->vertices[mesh->vertex_count];
        memcpy(vertex->position, given->vertex.position, sizeof vertex->position);
        memcpy(vertex->uv, given->vertex.uv, sizeof vertex->uv);
        sward_set_normal(vertex, given->vertex.normal);
        for (size_t i = 0; i < 3; ++i) {
            vertex->color[i] = sward_to_byte(sqrtf(given->vertex.color[i]));
        }
        vertex->layer = (uint32_t)given->layer;
    }
    mesh->index_count = shape.index_count;
    memcpy(mesh->indices, draft->indices + shape.first_index,
           shape.index_count * sizeof *mesh->indices);
    return sward_tree_mesh_compact(draft->allocator, mesh, error) &&
           (mark_cut_out_foliage(mesh, materials) ||
            mark_solid_foliage(draft->allocator, mesh, error));
}
