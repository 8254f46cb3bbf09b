// One LOD of a tree, and the pieces that it is made of.
#ifndef SWARD_PLANTS_TREES_MESH_H
#define SWARD_PLANTS_TREES_MESH_H

#include "plants/model_texture.h"

#include <cglm/cglm.h>
#include <sward/stands.h>

// Has room for that many, and holds none yet.
bool sward_tree_mesh_create(const sward_allocator *allocator, uint32_t vertices, uint32_t indices,
                            sward_tree_mesh *mesh, sward_error *error);
bool sward_tree_mesh_copy(const sward_allocator *allocator, const sward_tree_mesh *source,
                          sward_tree_mesh *mesh, sward_error *error);
void sward_tree_mesh_destroy(const sward_allocator *allocator, sward_tree_mesh *mesh);

// Numbers the vertices in the order of their first use, and drops the rest.
bool sward_tree_mesh_compact(const sward_allocator *allocator, sward_tree_mesh *mesh,
                             sward_error *error);

// Takes a shape from a draft, and finds which of it is foliage.
bool sward_tree_mesh_from_draft(const sward_draft *draft, sward_draft_shape shape,
                                const sward_texture *materials, sward_tree_mesh *mesh,
                                sward_error *error);

static inline sward_tree_vertex *sward_corner(const sward_tree_mesh *mesh, size_t index)
{
    return &mesh->vertices[mesh->indices[index]];
}

// These take the index of a triangle's first corner. The normal is as long as its area.
void sward_triangle_normal(const sward_tree_mesh *mesh, size_t first, vec3 normal);
float sward_triangle_area(const sward_tree_mesh *mesh, size_t first);

// The share of it that its texture leaves.
float sward_triangle_cover(const sward_tree_mesh *mesh, size_t first,
                           const sward_texture *materials);

void sward_tree_mesh_bounds(const sward_tree_mesh *mesh, vec3 box[2]);

void sward_get_normal(const sward_tree_vertex *vertex, vec3 normal);
void sward_set_normal(sward_tree_vertex *vertex, const vec3 normal);

// For each vertex, the first of those with its place and material. Release the result.
uint32_t *sward_weld(const sward_allocator *allocator, const sward_tree_mesh *mesh,
                     sward_error *error);

// For each vertex, the first of those that triangles join it to. Release the result.
uint32_t *sward_find_pieces(const sward_allocator *allocator, const sward_tree_mesh *mesh,
                            sward_error *error);

// crown.c: darkens what lies deep in the crown, and bends foliage's normals toward the open sky.
bool sward_shade_crown(const sward_allocator *allocator, const sward_texture *materials,
                       const sward_tree_mesh *mesh, sward_error *error);

// simplify.c: collapses edges while the surface stays within about `tolerance` metres.
bool sward_simplify(const sward_allocator *allocator, sward_tree_mesh *mesh, float tolerance,
                    sward_error *error);

// prune.c: keeps a share of the leaves, and enlarges them until the crown is as full as `whole`'s.
bool sward_prune(const sward_allocator *allocator, const sward_texture *materials,
                 const sward_tree_mesh *whole, sward_tree_mesh *mesh, float share,
                 sward_error *error);

#endif
