#include "plants/faces.h"

#include <cglm/cglm.h>
#include <string.h>

// How far the fourth corner may be from where the other three put it.
static const float flatness = 0.1f;      // Of the quad's width.
static const float uv_tolerance = 0.01f; // Of the texture.
static const float color_tolerance = 0.02f;

static float *position_of(const sward_draft *draft, uint32_t vertex)
{
    return draft->vertices[vertex].vertex.position;
}

static float stray(const float *values[4], size_t count, const vec2 shares)
{
    float most = 0.0f;
    for (size_t i = 0; i < count; ++i) {
        float expected = values[1][i] + shares[0] * (values[0][i] - values[1][i]) +
                         shares[1] * (values[2][i] - values[1][i]);
        most = fmaxf(most, fabsf(values[3][i] - expected));
    }
    return most;
}

// Whether the quad is convex, and its first three corners tell all about the fourth.
static bool is_simple_quad(const sward_draft *draft, const uint32_t quad[4])
{
    vec3 edges[3];
    for (size_t i = 0; i < 3; ++i) {
        glm_vec3_sub(position_of(draft, quad[i ? i + 1 : 0]), position_of(draft, quad[1]),
                     edges[i]);
    }
    vec3 normal;
    vec3 parts[2];
    glm_vec3_cross(edges[0], edges[1], normal);
    glm_vec3_cross(edges[2], edges[1], parts[0]);
    glm_vec3_cross(edges[0], edges[2], parts[1]);
    float square = glm_vec3_norm2(normal);
    const vec2 shares = {glm_vec3_dot(parts[0], normal) / square,
                         glm_vec3_dot(parts[1], normal) / square};

    const float *positions[4];
    const float *uvs[4];
    const float *colors[4];
    for (size_t i = 0; i < 4; ++i) {
        const sward_vertex *vertex = &draft->vertices[quad[i]].vertex;
        positions[i] = vertex->position;
        uvs[i] = vertex->uv;
        colors[i] = vertex->color;
    }
    float width = sqrtf(square / fmaxf(glm_vec3_norm2(edges[0]), glm_vec3_norm2(edges[1])));
    return shares[0] > 0.0f && shares[1] > 0.0f && shares[0] + shares[1] > 1.0f &&
           shares[0] + shares[1] < 2.1f && stray(positions, 3, shares) <= flatness * width &&
           stray(uvs, 2, shares) <= uv_tolerance && stray(colors, 3, shares) <= color_tolerance;
}

// Tries the first triangle as the quad's first three corners.
static bool join_triangles(const sward_draft *draft, uint32_t base, const uint32_t *first,
                           const uint32_t *second, uint32_t quad[4])
{
    for (size_t i = 0; i < 9; ++i) {
        uint32_t start = first[i % 3];
        uint32_t end = first[(i + 2) % 3];
        uint32_t left = second[(i / 3 + 1) % 3];
        uint32_t right = second[(i / 3 + 2) % 3];
        const uint32_t corners[] = {base + start, base + first[(i + 1) % 3], base + end,
                                    base + second[i / 3]};
        if (((left == start && right == end) || (left == end && right == start)) &&
            is_simple_quad(draft, corners)) {
            memcpy(quad, corners, sizeof corners);
            return true;
        }
    }
    return false;
}

uint32_t sward_make_faces(const sward_draft *draft, sward_draft_shape shape,
                          sward_packed_record *faces)
{
    uint32_t count = 0;
    const uint32_t base = shape.first_vertex;
    for (uint32_t i = 0; i < shape.index_count; i += 3) {
        const uint32_t *triangle = draft->indices + shape.first_index + i;
        uint32_t *face = faces[count++];
        if (i + 3 < shape.index_count &&
            (join_triangles(draft, base, triangle, triangle + 3, face) ||
             join_triangles(draft, base, triangle + 3, triangle, face))) {
            i += 3;
            continue;
        }
        for (size_t corner = 0; corner < 4; ++corner) {
            face[corner] = base + triangle[corner % 3];
        }
    }
    return count;
}
