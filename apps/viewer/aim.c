#include "viewer/aim.h"

#include <math.h>

static const double reach = 500.0; // m

typedef struct ray {
    const double *eye, *sight;
} ray;

double ground_at(const sward_world *world, double x, double z)
{
    float height;
    return sward_world_ground_height(world, x, z, &height, NULL) ? height : NAN;
}

static double along(ray line, size_t axis, double distance)
{
    return line.eye[axis] + distance * line.sight[axis];
}

static bool is_underground(const sward_world *world, ray line, double distance)
{
    return along(line, 1, distance) <=
           ground_at(world, along(line, 0, distance), along(line, 2, distance));
}

// INFINITY if it is out of reach.
static double distance_to_ground(const sward_world *world, ray line)
{
    double above = 0.0;
    double below = 0.1;
    while (!is_underground(world, line, below)) {
        if (below > reach) {
            return INFINITY;
        }
        above = below;
        below += 0.1 + 0.01 * below;
    }
    for (int i = 0; i < 12; ++i) {
        const double middle = 0.5 * (above + below);
        *(is_underground(world, line, middle) ? &below : &above) = middle;
    }
    return below;
}

// A tree counts as a post a fifth as wide as it is tall, since its box would hide its neighbours.
static float distance_to_tree(const sward_tree *tree, float to_box, void *user)
{
    const ray line = *(const ray *)user;
    const double *root = tree->position;
    const double distance =
        ((root[0] - line.eye[0]) * line.sight[0] + (root[2] - line.eye[2]) * line.sight[2]) /
        (1.0 - line.sight[1] * line.sight[1]);
    const double height = along(line, 1, distance) - root[1];
    const double miss =
        hypot(along(line, 0, distance) - root[0], along(line, 2, distance) - root[2]);
    const bool hits = distance > 0.0 && height > 0.0 && height < tree->height &&
                      miss < fmax(0.1 * tree->height, 0.4);
    return hits ? fmaxf((float)distance, to_box) : INFINITY;
}

viewer_aim aim_along(const sward_world *world, const double eye[3], const double sight[3],
                     bool at_trees)
{
    ray line = {eye, sight};
    const double distance = distance_to_ground(world, line);
    const sward_tree_probe probe = {
        .start = {eye[0], eye[1], eye[2]},
        .direction = {(float)sight[0], (float)sight[1], (float)sight[2]},
        .reach = (float)fmin(distance, reach),
        .refine = distance_to_tree,
        .user = &line,
    };
    sward_tree_hit hit;
    if (at_trees && sward_world_nearest_tree(world, &probe, &hit, NULL) && hit.tree.id.number) {
        return (viewer_aim){true, true, {hit.tree.position[0], hit.tree.position[2]}};
    }
    return isinf(distance)
               ? (viewer_aim){0}
               : (viewer_aim){true, false, {along(line, 0, distance), along(line, 2, distance)}};
}
