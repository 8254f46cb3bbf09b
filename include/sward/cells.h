// Modelled plants as plain arrays, for a renderer of your own: a mesh of one square metre for each
// LOD, and the cells to draw it at. sward/shader/model.glsl turns the two into vertices.
#ifndef SWARD_CELLS_H
#define SWARD_CELLS_H

#include "shader/model.h"
#include "shader_data.h"

typedef struct sward_cell_vertex {
    sward_vertex
        vertex;      // From its plant's root. The normal is up unless the species keeps its own.
    float layer;     // Of SWARD_TEXTURE_MODEL.
    sward_slot slot; // Its plant.
} sward_cell_vertex;

// Valid until the world next changes.
typedef struct sward_cell_mesh {
    const sward_cell_vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *indices; // Three for each triangle.
    uint32_t index_count;
    uint64_t identity; // Differs whenever the mesh does.
} sward_cell_mesh;

// Fails with SWARD_ERROR_NOT_LOADED until the species' provider has answered. A finer mesh can
// stand in for a coarser one, since the shader drops the plants that a distance does not keep.
SWARD_API bool sward_world_cell_mesh(const sward_world *world, sward_species_id species,
                                     uint32_t lod, sward_cell_mesh *mesh, sward_error *error);

typedef struct sward_cell_instance {
    int32_t x, z;     // m from the shader origin to its least corner
    uint32_t density; // In its middle, 0..65535.
    uint32_t lod;
} sward_cell_instance;

typedef struct sward_cell_list {
    sward_cell_instance *cells; // Yours. Receives the first LOD's, then the second's, and so on.
    size_t capacity;
    size_t counts[SWARD_MODEL_LODS];
} sward_cell_list;

// Lists the observer's cached cells that can show in the view, roughly nearest first. With `cells`
// NULL it only counts them; with too few it counts them and fails.
SWARD_API bool sward_world_list_cells(const sward_world *world, const sward_view *view,
                                      sward_species_id species, sward_cell_list *list,
                                      sward_error *error);

#endif
