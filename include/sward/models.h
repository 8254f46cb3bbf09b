// Artists' meshes as grass: tufts, flowers and cards.
#ifndef SWARD_MODELS_H
#define SWARD_MODELS_H

#include "maps.h"

#define SWARD_MODEL_LODS 4
#define SWARD_MAX_CELL_PLANTS 256      // In a square metre of one species.
#define SWARD_MAX_PLANT_TRIANGLES 8191 // In one of those plants.
#define SWARD_MAX_CELL_TRIANGLES 65536 // In them all.
#define SWARD_MAX_MODEL_VERTICES 65536 // In all of a species' meshes together.
#define SWARD_MAX_MODEL_TEXTURES 32    // Different ones in a species.
#define SWARD_MAX_MODEL_SIZE 10        // m from a plant's root to any of its vertices
#define SWARD_MAX_MODEL_RADIUS 500     // m from the eye

typedef struct sward_vertex {
    float position[3]; // m
    float normal[3];   // Any length; all 0 for straight up.
    float uv[2];       // (0, 0) is the texture's top left corner, and it repeats.
    float color[3];    // Linear, 0..1. Multiplies the texture.
} sward_vertex;

// Two-sided triangles of one material.
typedef struct sward_mesh { // NOLINT(clang-analyzer-optin.performance.Padding)
    const sward_vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *indices; // Three for each triangle.
    uint32_t index_count;
    sward_pixels texture; // Four bytes a pixel: sRGB and alpha. It is kept at up to 512 a side.
    float alpha_cutoff;   // Less alpha than this is cut out, 0..1. With 0, the default, none is.
} sward_mesh;

typedef struct sward_model {
    const sward_mesh *meshes;
    uint32_t mesh_count; // 0 for no model.
} sward_model;

// A single plant with its root at the origin.
typedef struct sward_prototype {
    sward_model lods[SWARD_MODEL_LODS]; // Finest first. One that is left out repeats the last.
    float count; // plants/m2 under a full density map, 0.001..SWARD_MAX_CELL_PLANTS
} sward_prototype;

// What fills a square metre. Give prototypes or merged LODs; with neither it is a built-in herb.
typedef struct sward_plant_set {
    // Sward scatters these. Each LOD keeps half of the plants, down to three, and widens them.
    const sward_prototype *prototypes;
    uint32_t prototype_count;

    // The artist's own square metre, round the origin or from it, finest first. Sward finds its
    // plants: pieces that touch, or stand within 3 cm, are one.
    sward_model merged[SWARD_MODEL_LODS];
} sward_plant_set;

typedef struct sward_plant_request sward_plant_request;

// Copies the set.
SWARD_API bool sward_plant_request_give(sward_plant_request *request, const sward_plant_set *set,
                                        sward_error *error);

// As sward_provider, for a species' meshes. Changing the species asks for them again.
typedef struct sward_plant_provider {
    sward_answer (*load)(sward_plant_request *request, void *user, sward_error *error);
    void (*cancel)(void *user); // Optional.
    void *user;
} sward_plant_provider;

typedef enum sward_herb {
    SWARD_HERB_TUFT,    // 0.5 m tall
    SWARD_HERB_FLOWERS, // 0.8 m: daisies, buttercups, poppies and cornflowers
    SWARD_HERB_WHEAT,   // 1 m
    SWARD_HERB_REEDS,   // 2 m
} sward_herb;

typedef struct sward_modelled_desc {
    sward_plant_set plants;
    sward_herb herb; // The built-in plants, for when there are no others. Default the tuft.
    sward_plant_provider provider; // With a `load`, this gives the plants instead.
    float min_scale;               // 0.01..max_scale. Default 0.75.
    float max_scale;               // At most 100. Default 1.25.
    float variation;               // How far noise moves and turns plants, 0..1. Default 1.
    bool own_normals; // Otherwise all point up, which lights the field softly. Default false.

    // m at which the second LOD begins at 1080p and 60 degrees, 0..10000; it follows resolution and
    // zoom. Each later one begins twice as far off. With 0, the default, 25 times the plants' size.
    float lod_distance;
} sward_modelled_desc;

// Replaces the noise that moves, turns and sizes every modelled plant. Four bytes a pixel: X, Z,
// facing and scale. It is stretched over 16 m, and repeats. NULL data brings back the built-in one.
SWARD_API bool sward_world_set_scatter_noise(sward_world *world, sward_pixels noise,
                                             sward_error *error);

#endif
