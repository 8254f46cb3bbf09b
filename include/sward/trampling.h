// Bodies that press plants down. Each update sweeps them from where they were to where they are,
// into the trail map of every observer near them. Trails are not saved.
#ifndef SWARD_TRAMPLING_H
#define SWARD_TRAMPLING_H

#include "maps.h"

#define SWARD_MAX_BODIES 65536
#define SWARD_MAX_BODY_SIZE 100 // m

typedef enum sward_body_shape {
    SWARD_BODY_SPHERE,
    SWARD_BODY_CAPSULE, // Along its own Y axis.
    SWARD_BODY_BOX,
} sward_body_shape;

typedef struct sward_body_pose {
    double position[3]; // m, of its centre. Default 0.
    float rotation[4];  // A quaternion's X, Y, Z and W, of any length. All 0, the default, is none.
} sward_body_pose;

// Each shape reads only its own sizes, which are 0..SWARD_MAX_BODY_SIZE.
typedef struct sward_body_desc {
    sward_body_shape shape;
    float radius;  // m, of a sphere or capsule. Default 0.35.
    float height;  // m from end to end of a capsule, at least twice its radius. Default 1.8.
    float size[3]; // m, a box's sides. Default 1.
    sward_body_pose pose;

    // m between two updates past which it leaves no trail on the way, 0..1000. Default 20.
    float teleport_distance;
} sward_body_desc;

// Zero is no body. The id of one that was removed is refused.
typedef struct sward_body_id {
    uint32_t number;
    uint32_t generation;
} sward_body_id;

SWARD_API sward_body_desc sward_default_body_desc(sward_body_shape shape);

SWARD_API sward_body_id sward_world_add_body(sward_world *world, const sward_body_desc *desc,
                                             sward_error *error);
SWARD_API bool sward_world_move_body(sward_world *world, sward_body_id body,
                                     const sward_body_pose *pose, sward_error *error);

// The same, with no trail on the way however near it is.
SWARD_API bool sward_world_teleport_body(sward_world *world, sward_body_id body,
                                         const sward_body_pose *pose, sward_error *error);
SWARD_API bool sward_world_remove_body(sward_world *world, sward_body_id body, sward_error *error);

// Your own trails, on top of the bodies': four bytes a pixel, stretched over the area with its rows
// along +Z. Blue is how flat plants lie. Red and green are the X and Z of the way, with 128 for
// neither. It is copied, and shows until you give another, or one with no data. For an image that
// is on the GPU, see SWARD_LOAN_TRAILS.
SWARD_API bool sward_world_set_trail_image(sward_world *world, sward_pixels image,
                                           sward_map_area area, sward_error *error);

#endif
