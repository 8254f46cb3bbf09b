// Species of blade grass, where they grow, and the plants that result.
#ifndef SWARD_GRASS_H
#define SWARD_GRASS_H

#include "world.h"

#define SWARD_MAX_SPECIES 64
#define SWARD_MAX_DENSITY 10000   // blades/m2
#define SWARD_MAX_RADIUS 2000     // m
#define SWARD_MAX_QUERY_SIDE 4096 // m

// Species are numbered from 1 in the order they were added. Zero is no species.
typedef struct sward_species_id {
    uint32_t number;
} sward_species_id;

typedef enum sward_look {
    // Pointed blades of fixed facing, with rounded normals, light through them and dark roots.
    SWARD_LOOK_NATURAL,
    // Strips that turn to the camera, cut out by a mask and lit as one soft surface.
    SWARD_LOOK_STYLISED,
} sward_look;

// Where two defaults are given, the second is the stylised look's.
typedef struct sward_species_desc {
    sward_look look;
    float density;    // blades/m2 under a full density map, 0..SWARD_MAX_DENSITY. Default 256, 160.
    float radius;     // m from the eye at which the blades end, 1..SWARD_MAX_RADIUS. Default 200.
    float min_height; // m along the shortest blade, 0.005..max_height. Default 0.4.
    float max_height; // m along the tallest blade, at most 5. Default 0.8.
    float width;      // m across an average blade's root, 0.0005..0.5. Default 0.016, 0.035.
    float lean;       // How far blades bow in still air, 0..1. Default 0.55, 0.3.
    float stiffness;  // Divides the wind's push, 0.1..100. Default 1.
    float clump_size; // m across a clump, 0.125..4, rounded to divide 4. Default 0.8.
    float clumping;   // How much a clump shares height, lean and colour, 0..1. Default 0.6, 0.4.
    float color_variation; // 0..1. Default 0.6, 0.35.
    float gloss;           // Strength of the highlight, 0..1. Default 0.3.

    // Colour from root to tip, three sRGB bytes a pixel. A tall image runs from bottom to top and a
    // wide one from left to right; the other axis is averaged. Default: the look's own.
    sward_pixels gradient;

    // The stylised strip's shape, one byte of coverage a pixel, root at the bottom. Default: one
    // pointed blade. The natural look takes none.
    sward_pixels mask;
} sward_species_desc;

SWARD_API sward_species_desc sward_default_species_desc(sward_look look);

// Copies the description and its images. The species grows wherever there is ground.
SWARD_API sward_species_id sward_world_add_species(sward_world *world,
                                                   const sward_species_desc *desc,
                                                   sward_error *error);

// Keeps the density map. Lowering the density removes plants and moves none.
SWARD_API bool sward_world_change_species(sward_world *world, sward_species_id species,
                                          const sward_species_desc *desc, sward_error *error);

SWARD_API uint32_t sward_world_species_count(const sward_world *world);

// An image stretched over an area and read bilinearly. Nothing grows outside it.
typedef struct sward_density_map {
    const uint16_t *values; // 0 is bare and 65535 the species' density; row by row
    uint32_t columns;       // 1..SWARD_MAX_IMAGE_SIDE
    uint32_t rows;          // 1..SWARD_MAX_IMAGE_SIDE
    sward_map_area area;
} sward_density_map;

// Copies the map. NULL lets the species grow everywhere again.
SWARD_API bool sward_world_set_density_map(sward_world *world, sward_species_id species,
                                           const sward_density_map *map, sward_error *error);

// One blade at rest. Its species, cell and rank name it for good.
typedef struct sward_plant {
    double position[3]; // m, the root
    float height;       // m along the blade
    float width;        // m across the root
    int32_t cell[2];    // X and Z in cells of 4 m
    uint32_t rank;
} sward_plant;

// Return false to end the search.
typedef bool sward_plant_visitor(const sward_plant *plant, void *user);

// Visits the plants, exactly those that the GPU grows, with min <= (x, z) < max. The box's sides
// are at most SWARD_MAX_QUERY_SIDE.
SWARD_API bool sward_world_visit_plants(const sward_world *world, sward_species_id species,
                                        const double min[2], const double max[2],
                                        sward_plant_visitor *visit, void *user, sward_error *error);

#endif
