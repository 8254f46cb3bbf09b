// A small orthographic picture of a tree, drawn on the CPU.
#ifndef SWARD_PLANTS_TREES_PICTURE_H
#define SWARD_PLANTS_TREES_PICTURE_H

#include "base/sort.h"
#include "plants/trees/mesh.h"

enum {
    SWARD_PICTURE_SIDE = 2 * SWARD_IMPOSTOR_SIDE,
    SWARD_PICTURE_QUADS = SWARD_IMPOSTOR_SIDE * SWARD_IMPOSTOR_SIDE, // Of two by two pixels.
};

// A rectangle through the tree's middle that hides all of it from one direction.
typedef struct sward_frame {
    vec3 corner; // Top left.
    vec3 across;
    vec3 down;
} sward_frame;

// `direction` is a unit vector toward the viewer.
sward_frame sward_frame_mesh(const sward_tree_mesh *mesh, const vec3 direction);

// What shows in each pixel, where anything does.
typedef struct sward_picture_quad {
    uint32_t first_corners[4];
    float shares[2][4]; // Of the triangle's second and third corners.
    uint8_t texels[4][4];
} sward_picture_quad;

// A triangle's part in one quad.
typedef struct sward_fragment {
    float shares[2][4];
    float nearness[4];
    uint32_t shows[4]; // All ones where it is in front.
    uint32_t quad;
} sward_fragment;

typedef struct sward_picture {
    float nearness[SWARD_PICTURE_QUADS][4]; // -FLT_MAX where nothing shows.
    sward_picture_quad quads[SWARD_PICTURE_QUADS];

    sward_fragment fragments[SWARD_PICTURE_QUADS];
    float (*points)[4];      // For each vertex: column, row and nearness.
    sward_keyed triangles[]; // Two for each.
} sward_picture;

// With room to draw that mesh, or any smaller. Release the result.
sward_picture *sward_picture_create(const sward_allocator *allocator, const sward_tree_mesh *mesh,
                                    sward_error *error);

// Returns the share of the pixels that it covers.
float sward_draw_picture(const sward_tree_mesh *mesh, const sward_texture *materials,
                         const sward_frame *frame, sward_picture *picture);

#endif
