// How much sky each part of a tree sees, from a coarse grid of what blocks it.
#include "plants/trees/mesh.h"

#include "base/color.h"
#include "base/memory.h"

enum {
    SPAN = 18,  // Voxels along the tree's longest side,
    MARGIN = 2, // and round it.
    SIDE = SPAN + 2 * MARGIN,
    DIRECTIONS = 24,
    MAX_SPLATS = 256, // For one triangle.
};

// What is left of the light in the middle of a dense crown, as it scatters from leaf to leaf.
static const float deepest_shade = 0.2f;

typedef struct crown {
    vec3 corner;
    float voxel;                    // m
    float depths[SIDE][SIDE][SIDE]; // Optical, across the voxel.
    float openings[SIDE][SIDE][SIDE]
                  [4]; // The mean way out, and the share of the light that comes in.
    bool has_opening[SIDE][SIDE][SIDE];
    vec3 ways[DIRECTIONS];
} crown;

static void to_grid(const crown *grid, const vec3 point, vec3 place)
{
    for (size_t axis = 0; axis < 3; ++axis) {
        place[axis] =
            glm_clamp((point[axis] - grid->corner[axis]) / grid->voxel, 0.5f, SIDE - 0.51f);
    }
}

// A leaf shows half its area, on average over all directions.
static void add_triangle(crown *grid, const sward_tree_mesh *mesh, size_t first, float cover)
{
    float area = sward_triangle_area(mesh, first) / (grid->voxel * grid->voxel);
    uint32_t splats = (uint32_t)fminf(1.0f + 8.0f * area, MAX_SPLATS);
    for (uint32_t i = 0; i < splats; ++i) {
        float out = sqrtf(((float)i + 0.5f) / (float)splats);
        vec3 edge;
        vec3 point;
        glm_vec3_lerp(sward_corner(mesh, first + 1)->position,
                      sward_corner(mesh, first + 2)->position,
                      sward_hash_share(i * 0x9e3779b9u + 0x80000000u), edge);
        glm_vec3_lerp(sward_corner(mesh, first)->position, edge, out, point);
        to_grid(grid, point, point);
        grid->depths[(int)point[0]][(int)point[1]][(int)point[2]] +=
            0.5f * cover * area / (float)splats;
    }
}

static float transmittance(const crown *grid, const vec3 start, const vec3 way)
{
    float depth = 0.0f;
    vec3 at = {start[0] + 0.7f * way[0], start[1] + 0.7f * way[1], start[2] + 0.7f * way[2]};
    for (; glm_vec3_min(at) >= 0.0f && glm_vec3_max(at) < SIDE;
         glm_vec3_add(at, (float *)way, at)) {
        depth += grid->depths[(int)at[0]][(int)at[1]][(int)at[2]];
    }
    return expf(-depth);
}

static void spread_ways(crown *grid)
{
    for (uint32_t i = 0; i < DIRECTIONS; ++i) {
        float rise = 1.0f - (2.0f * (float)i + 1.0f) / DIRECTIONS;
        float turn = SWARD_TAU * sward_hash_share(i * 0x9e3779b9u);
        float out = sqrtf(1.0f - rise * rise);
        glm_vec3_copy((vec3){out * cosf(turn), rise, out * sinf(turn)}, grid->ways[i]);
    }
}

// Found when it is first asked for, as most voxels are near no vertex.
static const float *opening_of(crown *grid, const int at[3])
{
    float *opening = grid->openings[at[0]][at[1]][at[2]];
    const vec3 middle = {(float)at[0] + 0.5f, (float)at[1] + 0.5f, (float)at[2] + 0.5f};
    for (size_t i = 0; i < DIRECTIONS && !grid->has_opening[at[0]][at[1]][at[2]]; ++i) {
        float light = transmittance(grid, middle, grid->ways[i]) / DIRECTIONS;
        glm_vec3_muladds(grid->ways[i], light, opening);
        opening[3] += light * (1.0f + 0.8f * grid->ways[i][1]);
    }
    grid->has_opening[at[0]][at[1]][at[2]] = true;
    return opening;
}

static void opening_at(crown *grid, const vec3 point, float opening[4])
{
    vec3 place;
    to_grid(grid, point, place);
    for (int corner = 0; corner < 8; ++corner) {
        int at[3];
        float weight = 1.0f;
        for (int axis = 0; axis < 3; ++axis) {
            at[axis] = (int)(place[axis] - 0.5f) + (corner >> axis & 1);
            weight *= 1.0f - fabsf(place[axis] - 0.5f - (float)at[axis]);
        }
        const float *own = opening_of(grid, at);
        for (size_t i = 0; i < 4; ++i) {
            opening[i] += weight * own[i];
        }
    }
}

static void shade_vertex(crown *grid, sward_tree_vertex *vertex)
{
    vec3 normal;
    vec3 point;
    float opening[4] = {0};
    sward_get_normal(vertex, normal);
    glm_vec3_copy(vertex->position, point);
    glm_vec3_muladds(normal, vertex->leaf ? 0.0f : grid->voxel, point); // Out of its own shadow.
    opening_at(grid, point, opening);

    float light = glm_lerp(deepest_shade, 1.0f, sward_saturate(1.35f * opening[3]));
    for (size_t i = 0; i < 3; ++i) {
        vertex->color[i] = (uint8_t)((float)vertex->color[i] * sqrtf(light) + 0.5f);
    }
    if (vertex->leaf) {
        glm_vec3_normalize(opening);
        glm_vec3_scale(normal, glm_vec3_dot(normal, opening) < -0.5f ? -0.4f : 0.6f, normal);
        glm_vec3_muladds(opening, 0.7f, normal);
        glm_vec3_normalize(normal);
        sward_set_normal(vertex, normal);
    }
}

bool sward_shade_crown(const sward_allocator *allocator, const sward_texture *materials,
                       const sward_tree_mesh *mesh, sward_error *error)
{
    crown *grid = sward_allocate(allocator, sizeof *grid, error);
    if (!grid) {
        return false;
    }
    vec3 box[2];
    vec3 sides;
    sward_tree_mesh_bounds(mesh, box);
    glm_vec3_sub(box[1], box[0], sides);
    grid->voxel = fmaxf(glm_vec3_max(sides), 1e-3f) / SPAN;
    glm_vec3_subs(box[0], MARGIN * grid->voxel, grid->corner);

    for (size_t i = 0; i < mesh->index_count; i += 3) {
        add_triangle(grid, mesh, i, sward_triangle_cover(mesh, i, materials));
    }
    spread_ways(grid);
    for (size_t i = 0; i < mesh->vertex_count; ++i) {
        shade_vertex(grid, &mesh->vertices[i]);
    }
    sward_release(allocator, grid);
    return true;
}
