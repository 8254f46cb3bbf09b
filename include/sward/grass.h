// Species, where they grow, and the grass that results.
#ifndef SWARD_GRASS_H
#define SWARD_GRASS_H

#include "tree_models.h"

#define SWARD_MAX_GRASS_SPECIES 64 // Of a world's species, those that are not trees.
#define SWARD_MAX_DENSITY 10000    // plants/m2
#define SWARD_MAX_QUERY_SIDE 4096  // m
#define SWARD_MAX_RECOVERY 600     // s

typedef enum sward_look {
    // Pointed blades of fixed facing, with rounded normals, light through them and dark roots.
    SWARD_LOOK_NATURAL,
    // Strips that turn to the camera, cut out by a mask and lit as one soft surface.
    SWARD_LOOK_STYLISED,
    // Meshes: see sward/models.h.
    SWARD_LOOK_MODELLED,
    // Trees, bushes and rocks, each with an id: see sward/trees.h.
    SWARD_LOOK_TREE,
} sward_look;

// Where on the ground a species can live. Its plants give out over the fade, inside each limit.
typedef struct sward_habitat {
    float min_altitude;  // m. Default -SWARD_MAX_HEIGHT, for no limit.
    float max_altitude;  // m. Default SWARD_MAX_HEIGHT, for no limit.
    float altitude_fade; // m, 0..10000. Default 2.
    float min_slope;     // rad from level, 0..max_slope. Default 0, for no limit.
    float max_slope;     // rad, at most pi / 2, the default. Above 82 degrees there is no limit.
    float slope_fade;    // rad, 0..pi / 2. Default 5 degrees.
} sward_habitat;

// Where defaults differ, they are the natural, the stylised, the modelled and the tree look's.
typedef struct sward_species_desc { // NOLINT(clang-analyzer-optin.performance.Padding)
    sward_look look;

    // plants/m2 under a full density map, 0..SWARD_MAX_DENSITY. A modelled species takes it only
    // for a built-in herb, up to SWARD_MAX_CELL_PLANTS, and trees up to SWARD_MAX_TREE_CROWDING.
    // Default 256, 160, 25, 0.01.
    float density;

    // m from the eye at which plants end, 1..SWARD_MAX_RADIUS, SWARD_MAX_MODEL_RADIUS or
    // SWARD_MAX_TREE_RADIUS. Default 200, 200, 100, 2000.
    float radius;
    float stiffness;       // Divides the wind's push, 0.1..100. Default 1.
    float color_variation; // 0..1. Default 0.6, 0.35, 0.5, 0.5.
    bool on_ground;        // Otherwise it grows only on patches, or where planted. Default true.
    sward_habitat habitat;

    // Trees ignore these three.
    float recovery_time; // s to rise after trampling, up to SWARD_MAX_RECOVERY. With 0 it never
                         // bends. Default 8.
    float flammability;  // Multiplies its worth as fuel, 0..100. With 0 it never burns. Default 1.
    bool cuttable;       // Default true.

    // Multiplies the colour: three sRGB bytes a pixel, stretched over `color_area`, with its edge
    // carried on outside. Trees take none. Default: none.
    sward_pixels color_map;
    sward_map_area color_area;

    // Each only for its own look, which ignores the rest.
    sward_modelled_desc modelled;
    sward_tree_desc tree;

    float min_height; // m along the shortest blade, 0.005..max_height. Default 0.4.
    float max_height; // m along the tallest blade, at most 5. Default 0.8.
    float width;      // m across an average blade's root, 0.0005..0.5. Default 0.016, 0.035.
    float lean;       // How far blades bow in still air, 0..1. Default 0.55, 0.3.
    float clump_size; // m across a clump, 0.125..4, rounded to divide 4. Default 0.8.
    float clumping;   // How much a clump shares height, lean and colour, 0..1. Default 0.6, 0.4.
    float gloss;      // Strength of the highlight, 0..1. Default 0.3.

    // Colour from root to tip, three sRGB bytes a pixel. A tall image runs from bottom to top and a
    // wide one from left to right; the other axis is averaged. Default: the look's own.
    sward_pixels gradient;

    // The stylised strip's shape, one byte of coverage a pixel, root at the bottom. Default: one
    // pointed blade. The natural look takes none.
    sward_pixels mask;
} sward_species_desc;

SWARD_API sward_species_desc sward_default_species_desc(sward_look look);

typedef enum sward_ready_species {
    SWARD_READY_LAWN,       // 0.1 m tall
    SWARD_READY_MEADOW,     // 0.6 m: the natural look's defaults
    SWARD_READY_TALL_GRASS, // 1.2 m, in pale clumps
    SWARD_READY_WHEAT,
    SWARD_READY_REEDS,
    SWARD_READY_FLOWERS, // To grow among a grass.
    SWARD_READY_STYLISED,
} sward_ready_species;

// A whole description, to use as it is or to start from.
SWARD_API sward_species_desc sward_ready_species_desc(sward_ready_species kind);

// Copies the description, with its images and meshes. The species grows wherever there is ground.
SWARD_API sward_species_id sward_world_add_species(sward_world *world,
                                                   const sward_species_desc *desc,
                                                   sward_error *error);

// Keeps the density map, patches and planted trees. Lowering the density removes plants and moves
// none. Trees stay trees. They keep their spacing once one is felled, or if they are a world
// file's.
SWARD_API bool sward_world_change_species(sward_world *world, sward_species_id species,
                                          const sward_species_desc *desc, sward_error *error);

SWARD_API uint32_t sward_world_species_count(const sward_world *world);

// Until it is replaced or edited, the map is full everywhere.
static inline sward_map_id sward_map_of_density(sward_species_id species)
{
    sward_map_id map = {species.number ? species.number + 1 : 0};
    return map;
}

typedef enum sward_plant_state {
    SWARD_PLANT_STANDING,
    SWARD_PLANT_CUT, // And not yet grown back.
    SWARD_PLANT_BURNING,
    SWARD_PLANT_BURNT,
} sward_plant_state;

// One plant at rest. Its species, patch, cell and rank name it for good.
typedef struct sward_plant {
    double position[3]; // m, the root
    float height;       // m along a blade, or to a model's top, that cuts and fire have left
    float width;        // m across a blade's root, or a whole model
    int32_t cell[2];    // X and Z in cells of 4 m
    uint32_t rank;
    uint64_t patch;     // The number of the patch that it is on; 0 on the ground.
    uint32_t prototype; // Of a model, counted from 0; in merged LODs, the plant's number.
    float yaw;          // rad about +Y, of a model
    float scale;        // Of a model.
    sward_plant_state state;
} sward_plant;

// Return false to end the search.
typedef bool sward_plant_visitor(const sward_plant *plant, void *user);

// Visits the plants, exactly those that the GPU grows, with min <= (x, z) < max. The box's sides
// are at most SWARD_MAX_QUERY_SIDE. Visits none and fails with SWARD_ERROR_NOT_LOADED if any of its
// ground, or the species' meshes, are not in memory.
SWARD_API bool sward_world_visit_plants(const sward_world *world, sward_species_id species,
                                        const double min[2], const double max[2],
                                        sward_plant_visitor *visit, void *user, sward_error *error);

// The same, but only counts those that are standing, and is much faster. It also counts trees.
SWARD_API bool sward_world_count_plants(const sward_world *world, sward_species_id species,
                                        const double min[2], const double max[2], uint64_t *count,
                                        sward_error *error);

#endif
