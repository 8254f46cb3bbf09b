// Edge collapses, ranked as in Garland and Heckbert's "Surface Simplification Using Quadric Error
// Metrics". They pass over the seams of bark, whose texture hides the smear and which would
// otherwise pin every branch. A leaf's seams are its outline, and stay.
#include "plants/trees/mesh.h"

#include "base/memory.h"
#include "base/sort.h"

#include <string.h>

enum {
    MAX_PASSES = 16
};

// All the vertices at one place.
typedef struct joint {
    double planes[4][4]; // The sum of their outer products, by weight.
    double weight;
    uint32_t open;   // Not 0 on a border, where edges in and out do not pair up.
    uint32_t target; // The joint that it has collapsed to, or itself.
    uint32_t pass;   // The last that it took part in.
} joint;

typedef struct simplifier {
    sward_tree_mesh *mesh;
    uint32_t *welds;
    joint *joints;
    sward_keyed *edges; // Twice as many as there are corners.
} simplifier;

static size_t next_corner(size_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static uint32_t joint_of(const simplifier *work, size_t corner)
{
    uint32_t vertex = work->mesh->indices[corner];
    return work->mesh->vertices[vertex].leaf ? vertex : work->welds[vertex];
}

static void add_plane(joint *to, vec3 normal, vec3 point, float weight)
{
    glm_vec3_normalize(normal);
    const double plane[] = {normal[0], normal[1], normal[2], -glm_vec3_dot(normal, point)};
    for (size_t i = 0; i < 16; ++i) {
        to->planes[i / 4][i % 4] += weight * plane[i / 4] * plane[i % 4];
    }
    to->weight += weight;
}

static void gather_planes(const simplifier *work)
{
    const sward_tree_mesh *mesh = work->mesh;
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        work->joints[i].target = i;
    }
    for (size_t i = 0; i < mesh->index_count; ++i) {
        work->joints[joint_of(work, i)].open += sward_hash(joint_of(work, next_corner(i)));
        work->joints[joint_of(work, next_corner(i))].open -= sward_hash(joint_of(work, i));
    }
    for (size_t i = 0; i < mesh->index_count; ++i) {
        joint *ends[] = {&work->joints[joint_of(work, i)],
                         &work->joints[joint_of(work, next_corner(i))]};
        float *point = sward_corner(mesh, i)->position;
        vec3 normal;
        sward_triangle_normal(mesh, i - i % 3, normal);
        float area = glm_vec3_norm(normal);
        add_plane(ends[0], normal, point, area);
        if (ends[0]->open && ends[1]->open) {
            vec3 wall;
            glm_vec3_sub(sward_corner(mesh, next_corner(i))->position, point, wall);
            glm_vec3_cross(wall, normal, wall);
            add_plane(ends[0], wall, point, area);
            add_plane(ends[1], wall, point, area);
        }
    }
}

// m2, the mean square of the distance from a joint's planes to another joint.
static float cost_of(const simplifier *work, uint32_t from, uint32_t to)
{
    const float *place = work->mesh->vertices[to].position;
    const double point[] = {place[0], place[1], place[2], 1.0};
    double sum = 0.0;
    for (size_t i = 0; i < 16; ++i) {
        sum += work->joints[from].planes[i / 4][i % 4] * point[i / 4] * point[i % 4];
    }
    return (float)(fabs(sum) / (work->joints[from].weight + 1e-30));
}

// Each edge's payload is its first corner, doubled, plus one if it collapses backward.
static uint32_t list_edges(const simplifier *work, float tolerance)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < work->mesh->index_count; ++i) {
        float forward = cost_of(work, joint_of(work, i), joint_of(work, next_corner(i)));
        float backward = cost_of(work, joint_of(work, next_corner(i)), joint_of(work, i));
        float share = fminf(forward, backward) / (tolerance * tolerance);
        if (share <= 1.0f) {
            work->edges[count++] =
                sward_with_key((uint32_t)(share * UINT16_MAX), 2 * i + (backward < forward));
        }
    }
    return count;
}

static void collapse(const simplifier *work, uint32_t edge, uint32_t pass)
{
    const uint32_t ends[] = {joint_of(work, edge / 2), joint_of(work, next_corner(edge / 2))};
    joint *from = &work->joints[ends[edge % 2]];
    joint *to = &work->joints[ends[1 - edge % 2]];
    if (from->pass == pass || to->pass == pass || from == to) {
        return;
    }
    from->pass = to->pass = pass;
    from->target = to->target;
    for (size_t i = 0; i < 16; ++i) {
        to->planes[i / 4][i % 4] += from->planes[i / 4][i % 4];
    }
    to->weight += from->weight;
}

static void move_corners(const simplifier *work)
{
    sward_tree_mesh *mesh = work->mesh;
    uint32_t kept = 0;
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        uint32_t targets[3];
        for (size_t i = 0; i < 3; ++i) {
            targets[i] = work->joints[joint_of(work, first + i)].target;
            mesh->indices[kept + i] =
                targets[i] == joint_of(work, first + i) ? mesh->indices[first + i] : targets[i];
        }
        kept += targets[0] != targets[1] && targets[1] != targets[2] && targets[2] != targets[0]
                    ? 3
                    : 0;
    }
    mesh->index_count = kept;
}

bool sward_simplify(const sward_allocator *allocator, sward_tree_mesh *mesh, float tolerance,
                    sward_error *error)
{
    const simplifier work = {
        mesh, sward_weld(allocator, mesh, error),
        sward_allocate(allocator, (mesh->vertex_count + 1) * sizeof *work.joints, error),
        sward_allocate(allocator, (2 * mesh->index_count + 1) * sizeof *work.edges, error)};
    bool has_memory = work.welds && work.joints && work.edges;
    if (has_memory) {
        gather_planes(&work);
    }
    for (uint32_t pass = 1, count = 1; has_memory && count > 0 && pass <= MAX_PASSES; ++pass) {
        count = list_edges(&work, tolerance);
        const sward_keyed *cheapest = sward_sort(work.edges, work.edges + count, count);
        for (uint32_t i = 0; i < count; ++i) {
            collapse(&work, (uint32_t)cheapest[i], pass);
        }
        move_corners(&work);
    }
    sward_release(allocator, work.welds);
    sward_release(allocator, work.joints);
    sward_release(allocator, work.edges);
    return has_memory;
}
