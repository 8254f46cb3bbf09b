// A modelled species' square metre while it is put together: shapes, and the plants that use them.
#ifndef SWARD_PLANTS_DRAFT_H
#define SWARD_PLANTS_DRAFT_H

#include <sward/cells.h>

// One plant's mesh at one LOD. Its indices count from its first vertex.
typedef struct sward_draft_shape {
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
} sward_draft_shape;

typedef struct sward_draft_plant {
    sward_slot slot;
    uint32_t prototype;
    sward_draft_shape shapes[SWARD_MODEL_LODS];
} sward_draft_plant;

typedef struct sward_material {
    sward_pixels texture;
    float alpha_cutoff;
    float low[2], high[2]; // The least and greatest U and V that are used.
} sward_material;

typedef struct sward_mesh_limits {
    double size;       // m from the root on any axis
    uint32_t vertices; // In a mesh,
    uint32_t triangles;
    uint32_t all_vertices; // and in the draft.
    uint32_t all_triangles;
} sward_mesh_limits;

typedef struct sward_draft {
    const sward_allocator *allocator;
    sward_mesh_limits limits;
    bool own_normals;
    sward_cell_vertex *vertices; // Without their slots.
    uint32_t vertex_count, vertex_capacity;
    uint32_t *indices;
    uint32_t index_count, index_capacity;

    sward_material materials[SWARD_MAX_MODEL_TEXTURES]; // They borrow the user's pixels.
    uint32_t material_count;
    sward_draft_plant plants[SWARD_MAX_CELL_PLANTS];
    uint32_t plant_count;
    float widening[SWARD_MODEL_LODS];
} sward_draft;

// Checks the model and adds all its meshes as one shape.
bool sward_draft_add_model(sward_draft *draft, const sward_model *model, sward_draft_shape *shape,
                           sward_error *error);

// Makes room for that many more.
bool sward_draft_reserve(sward_draft *draft, size_t vertices, size_t indices, sward_error *error);

void sward_draft_release(const sward_draft *draft);

// The ways to fill a draft: scatter.c, merged.c and herbs.c.
bool sward_draft_scatter(sward_draft *draft, const sward_prototype *prototypes, uint32_t count,
                         sward_error *error);
bool sward_draft_split(sward_draft *draft, const sward_model merged[SWARD_MODEL_LODS],
                       sward_error *error);
bool sward_draft_herb(sward_draft *draft, sward_herb herb, float density, sward_error *error);

// The slot of the `number`th of a prototype's `count` plants a square metre, kept to LOD 0.
sward_slot sward_make_slot(uint32_t prototype, uint32_t number, float count, uint32_t offset);

// How often the slot has a plant under a full map.
static inline float sward_slot_chance(sward_slot slot)
{
    return fminf((65536.0f - (float)(slot.rank & 0xffffu)) / (float)slot.rank_step, 1.0f);
}

#endif
