// A small orthographic picture of a tree, drawn on the CPU.
#ifndef SWARD_PLANTS_TREES_PICTURE_H
#define SWARD_PLANTS_TREES_PICTURE_H

#include "plants/trees/mesh.h"

enum {
    SWARD_PICTURE_SIDE = 2 * SWARD_IMPOSTOR_SIDE,
    SWARD_PICTURE_PIXELS = SWARD_PICTURE_SIDE * SWARD_PICTURE_SIDE,
};

// A rectangle through the tree's middle that hides all of it from one direction.
typedef struct sward_frame {
    vec3 corner; // Top left.
    vec3 across;
    vec3 down;
} sward_frame;

// `direction` is a unit vector toward the viewer.
sward_frame sward_frame_mesh(const sward_tree_mesh *mesh, const vec3 direction);

typedef struct sward_picture_pixel {
    float nearness; // -FLT_MAX where nothing shows.
    uint32_t first_corner;
    float shares[2]; // Of the triangle's second and third corners.
    const uint8_t *texel;
} sward_picture_pixel;

// Returns the share of the pixels that it covers.
float sward_draw_picture(const sward_tree_mesh *mesh, const sward_texture *materials,
                         const sward_frame *frame,
                         sward_picture_pixel pixels[SWARD_PICTURE_PIXELS]);

#endif
