// Shapes in which nothing grows: floors, roads and ponds.
#ifndef SWARD_EXCLUSION_H
#define SWARD_EXCLUSION_H

#include "world.h"

#define SWARD_MAX_SHAPE_SIZE 1e6 // m across
#define SWARD_MAX_SHAPE_POINTS 65536

typedef enum sward_shape_kind {
    SWARD_SHAPE_CIRCLE,
    SWARD_SHAPE_BOX,
    SWARD_SHAPE_POLYGON, // Closed for you. It may be concave, and run either way round.
    SWARD_SHAPE_PATH,    // With round ends and joints.
} sward_shape_kind;

// Seen from above. Each kind reads only its own fields, and every default is 0.
typedef struct sward_shape {
    sward_shape_kind kind;
    double centre[2];     // m, X and Z of a circle or box
    float radius;         // m, of a circle
    float size[2];        // m, a box's sides along X and Z before it is turned
    float yaw;            // rad, a box's turn about +Y, which takes +Z toward +X
    const double *points; // m, X and Z of each of a polygon's or path's points
    uint32_t point_count; // At least 3 for a polygon, and 2 for a path.
    float width;          // m, of a path
    float soft_edge;      // m outside the shape over which plants come back, 0..1000
} sward_shape;

// Zero is no exclusion. The id of one that was removed is refused.
typedef struct sward_exclusion_id {
    uint32_t number;
    uint32_t generation;
} sward_exclusion_id;

// Copies the shape. No root lies inside it, none moves, and none farther than 18 cm past its soft
// edge is lost. Blades on patches are not affected. Queries of grass see the change at once, and
// views after the next update. Trees follow over the next updates.
SWARD_API sward_exclusion_id sward_world_add_exclusion(sward_world *world, const sward_shape *shape,
                                                       sward_error *error);
SWARD_API bool sward_world_remove_exclusion(sward_world *world, sward_exclusion_id exclusion,
                                            sward_error *error);

#endif
