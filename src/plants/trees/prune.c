// After Cook and others, "Stochastic Simplification of Aggregate Detail": fewer leaves, made
// larger. Leaves hide each other, so how much larger is found from pictures, and not from their
// area.
#include "plants/trees/picture.h"

#include "base/memory.h"

enum {
    FEWEST_LEAVES = 60, // Any fewer, and each is a part of the tree's shape.
    VIEWS = 3,
    TRIALS = 4,
};

typedef struct leaf {
    vec3 centre;
    float vertex_count;
    float radius; // m
    bool kept;
} leaf;

typedef struct pruner {
    const sward_texture *materials;
    const sward_tree_mesh *whole;
    sward_tree_mesh *mesh;
    uint32_t *pieces;
    leaf *leaves; // By piece.
    vec3 crown[2];
    sward_frame frames[VIEWS];
    sward_picture *picture;
} pruner;

static uint32_t measure_leaves(pruner *work)
{
    uint32_t count = 0;
    glm_aabb_invalidate(work->crown);
    for (uint32_t i = 0; i < work->whole->vertex_count; ++i) {
        float *position = work->whole->vertices[i].position;
        leaf *piece = &work->leaves[work->pieces[i]];
        glm_vec3_lerp(piece->centre, position, 1.0f / ++piece->vertex_count, piece->centre);
        if (work->whole->vertices[i].leaf) {
            glm_vec3_minv(work->crown[0], position, work->crown[0]);
            glm_vec3_maxv(work->crown[1], position, work->crown[1]);
            count += work->pieces[i] == i;
        }
    }
    for (uint32_t i = 0; i < work->whole->vertex_count; ++i) {
        leaf *piece = &work->leaves[work->pieces[i]];
        piece->radius = fmaxf(piece->radius,
                              glm_vec3_distance(piece->centre, work->whole->vertices[i].position));
    }
    return count;
}

// Neighbours in a file are mostly neighbours on a branch, so an even sequence leaves no holes.
static void drop_leaves(const pruner *work, float share)
{
    sward_tree_mesh *mesh = work->mesh;
    for (uint32_t i = 0, number = 0; i < mesh->vertex_count; ++i) {
        bool starts_leaf = mesh->vertices[i].leaf && work->pieces[i] == i;
        work->leaves[i].kept = !starts_leaf || sward_hash_share(number++ * 0x9e3779b9u) < share;
    }
    mesh->index_count = 0;
    for (size_t i = 0; i < work->whole->index_count; ++i) {
        mesh->indices[mesh->index_count] = work->whole->indices[i];
        mesh->index_count += work->leaves[work->pieces[work->whole->indices[i]]].kept;
    }
}

// Outer leaves also move inward, or the crown would swell.
static void enlarge_leaves(pruner *work, float size)
{
    vec3 middle;
    glm_aabb_center(work->crown, middle);
    for (uint32_t i = 0; i < work->whole->vertex_count; ++i) {
        sward_tree_vertex *original = &work->whole->vertices[i];
        leaf *piece = &work->leaves[work->pieces[i]];
        for (size_t axis = 0; original->leaf && axis < 3; ++axis) {
            float outward = (piece->centre[axis] - middle[axis]) /
                            (work->crown[1][axis] - middle[axis] + 1e-6f);
            work->mesh->vertices[i].position[axis] =
                piece->centre[axis] + size * (original->position[axis] - piece->centre[axis]) -
                0.35f * (size - 1.0f) * piece->radius * outward;
        }
    }
}

static float fullness(const pruner *work, const sward_tree_mesh *mesh)
{
    float sum = 0.0f;
    for (size_t i = 0; i < VIEWS; ++i) {
        sum += sward_draw_picture(mesh, work->materials, &work->frames[i], work->picture);
    }
    return sum;
}

static void fill_crown(pruner *work, float share)
{
    static const vec3 directions[VIEWS] = {
        {1.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 1.0f}, {0.6f, 0.64f, -0.48f}};
    for (size_t i = 0; i < VIEWS; ++i) {
        sward_frame *frame = &work->frames[i];
        *frame = sward_frame_mesh(work->whole, directions[i]);
        glm_vec3_muladds(frame->across, -0.1f, frame->corner);
        glm_vec3_muladds(frame->down, -0.1f, frame->corner);
        glm_vec3_scale(frame->across, 1.2f, frame->across);
        glm_vec3_scale(frame->down, 1.2f, frame->down);
    }
    const float wanted = fullness(work, work->whole);
    const float by_area = 1.0f / sqrtf(share);
    float size = by_area;
    for (int trial = 0; trial < TRIALS; ++trial) {
        enlarge_leaves(work, size);
        size =
            glm_clamp(size * wanted / (fullness(work, work->mesh) + 1e-6f), 1.0f, 1.3f * by_area);
    }
    enlarge_leaves(work, size);
}

bool sward_prune(const sward_allocator *allocator, const sward_texture *materials,
                 const sward_tree_mesh *whole, sward_tree_mesh *mesh, float share,
                 sward_error *error)
{
    pruner work = {materials,
                   whole,
                   mesh,
                   sward_find_pieces(allocator, whole, error),
                   sward_allocate(allocator, whole->vertex_count * sizeof *work.leaves, error),
                   .picture = sward_picture_create(allocator, whole, error)};
    bool has_memory = work.pieces && work.leaves && work.picture &&
                      sward_tree_mesh_copy(allocator, whole, mesh, error);
    uint32_t leaves = has_memory ? measure_leaves(&work) : 0;
    if (leaves > FEWEST_LEAVES) {
        share = fmaxf(share, FEWEST_LEAVES / (float)leaves);
        drop_leaves(&work, share);
        fill_crown(&work, share);
    }
    sward_release(allocator, work.pieces);
    sward_release(allocator, work.leaves);
    sward_release(allocator, work.picture);
    return has_memory;
}
