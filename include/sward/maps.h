// The world's maps: one of heights, and one of density for each species. A map is a grid of
// samples, cut into chunks that stream round the observers.
#ifndef SWARD_MAPS_H
#define SWARD_MAPS_H

#include "chunk.h"
#include "world.h"

#define SWARD_MIN_MAP_SPACING 1e-3    // m between samples
#define SWARD_MAX_MAP_SPACING 2.5e5   // m between samples
#define SWARD_MAX_MAP_REACH (1 << 30) // samples each way from a map's origin
#define SWARD_MAX_WINDOW_SIDE 16384   // samples across an observer's window, a search or an edit

typedef struct sward_map_id {
    uint32_t number;
} sward_map_id;

// For a species' density, see sward_map_of_density.
static inline sward_map_id sward_map_of_heights(void)
{
    sward_map_id map = {1};
    return map;
}

// Part of a map. Its origin is the map's, plus a whole number of spacings on each axis.
typedef struct sward_block {
    double origin[2]; // m, X and Z
    sward_values values;
} sward_block;

typedef enum sward_answer {
    SWARD_ANSWER_READY,
    SWARD_ANSWER_NOT_YET, // You will be asked again in a later update.
    SWARD_ANSWER_FAILED,  // Say why in the error.
} sward_answer;

typedef struct sward_request {
    int32_t chunk[2]; // X and Z, in chunks from the map's origin

    // The block that is wanted: the chunk, as far as the map reaches.
    double origin[2];
    uint32_t columns, rows;

    double anchor[2]; // m, a point in the first sample's square that is still missing
    bool blocking;    // The caller is waiting, so prefer waiting to SWARD_ANSWER_NOT_YET.
} sward_request;

// Copies whatever the tile has of the wanted block. Tiles may have any size, and may overlap.
SWARD_API bool sward_request_give(sward_request *request, const sward_block *tile,
                                  sward_error *error);

// Gives the whole chunk, as sward_chunk_encode wrote it.
SWARD_API bool sward_request_give_encoded(sward_request *request, const void *bytes, size_t size,
                                          sward_error *error);

// Lets a slow load stop early. Its answer is then ignored.
SWARD_API bool sward_request_is_cancelled(const sward_request *request);

// `load` and `store` run in tasks, several at once but never two for one chunk. None of the three
// may call the world.
typedef struct sward_provider {
    // Gives at least the tile under the anchor. Called again until the block is whole.
    sward_answer (*load)(sward_request *request, void *user, sward_error *error);

    // Optional. A chunk that was not yet ready is no longer wanted.
    void (*cancel)(const int32_t chunk[2], void *user);

    // Optional. Keeps an edited chunk for `load` to give back. Without this, it stays in memory.
    bool (*store)(const int32_t chunk[2], const sward_chunk *samples, void *user,
                  sward_error *error);
    void *user;
} sward_provider;

// Where sample (i, j) lies in the square that starts at origin + (i, j) * spacing.
typedef enum sward_sample_position {
    SWARD_SAMPLES_ON_CORNERS, // At its start, as a mesh's vertices do.
    SWARD_SAMPLES_IN_CENTRES, // In its middle, as an image's pixels do.
} sward_sample_position;

// How the host's terrain fills the quad from sample (i, j) to (i + 1, j + 1).
typedef enum sward_triangulation {
    SWARD_SPLIT_MAIN,             // Two triangles that share the edge between those two.
    SWARD_SPLIT_ANTI,             // They share the other diagonal.
    SWARD_SPLIT_ALTERNATING_MAIN, // Main where i + j is even, and anti where it is odd.
    SWARD_SPLIT_ALTERNATING_ANTI, // The other way round.
    SWARD_SPLIT_NONE,             // A bilinear patch, as finely tessellated terrain has.
} sward_triangulation;

// Where two defaults are given, the second is for density, which is always read bilinearly.
typedef struct sward_map_desc {
    double origin[2];  // m, X and Z. Default 0.
    double spacing[2]; // m, within the limits above. Default 1.

    // Nothing grows past these. With 0, the default, the map goes on both ways from its origin.
    uint32_t columns, rows;

    sward_value_type type;             // Default SWARD_VALUE_HEIGHT, SWARD_VALUE_DENSITY8.
    sward_sample_position position;    // Default on corners, in centres.
    sward_triangulation triangulation; // Default SWARD_SPLIT_MAIN.
    uint32_t chunk_side;               // samples; see sward/chunk.h. Default 256.

    // With none, the default, the map starts at height 0 or full density, and lives in memory.
    sward_provider provider;
} sward_map_desc;

SWARD_API sward_map_desc sward_default_map_desc(sward_map_id map);

// Replaces the map, after storing the old one's edits if its provider can. A world file's map gives
// way only to one with a provider of your own.
SWARD_API bool sward_world_set_map(sward_world *world, sward_map_id map, const sward_map_desc *desc,
                                   sward_error *error);
SWARD_API bool sward_world_get_map(const sward_world *world, sward_map_id map, sward_map_desc *desc,
                                   sward_error *error);

// A rectangle of ground.
typedef struct sward_map_area {
    double origin[2]; // m, the least X and Z
    double extent[2]; // m along X and Z
} sward_map_area;

// Sets the description's origin, spacing and size so that it covers the area exactly.
SWARD_API void sward_map_fit(sward_map_desc *desc, sward_map_area area, uint32_t columns,
                             uint32_t rows);

// The area that a map covers; all 0 for an endless one.
SWARD_API sward_map_area sward_map_area_of(const sward_map_desc *desc);

// For a map that fits in memory: replaces it with a copy of the image, stretched over the area.
// The rest of its description takes the defaults.
SWARD_API bool sward_world_set_map_image(sward_world *world, sward_map_id map, sward_map_area area,
                                         const sward_values *image, sward_error *error);

// Range search: finds the map's samples with min <= (x, z) < max, as a block of `type`, which has
// no columns if there are none. With `data` NULL that is all, and the block gives their number.
// Otherwise `data`, of `capacity` values, receives them. Fails with SWARD_ERROR_NOT_LOADED if any
// is not in memory.
SWARD_API bool sward_world_search(const sward_world *world, sward_map_id map, const double min[2],
                                  const double max[2], sward_value_type type, void *data,
                                  size_t capacity, sward_block *found, sward_error *error);

// Range insert: writes all of the block that lies on the map or, on failure, none of it. Waits for
// the chunks that are not in memory. Queries see the edit at once, and views after the next update.
SWARD_API bool sward_world_insert(sward_world *world, sward_map_id map, const sward_block *block,
                                  sward_error *error);

// Says that the provider has new samples in min <= (x, z) <= max. The old ones serve until those
// arrive, and edits that are not yet stored are laid over them.
SWARD_API bool sward_world_invalidate(sward_world *world, sward_map_id map, const double min[2],
                                      const double max[2], sward_error *error);

// Gives the height that roots take at (x, z), or fails with SWARD_ERROR_NOT_LOADED or
// SWARD_ERROR_NO_GROUND. A quad with a hole at any corner has no ground.
SWARD_API bool sward_world_ground_height(const sward_world *world, double x, double z,
                                         float *height, sward_error *error);

#endif
