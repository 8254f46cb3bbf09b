#include "plants/trees/picture.h"

#include "base/color.h"

// Filtering must find a clear edge round the picture.
static const float border = 1.0f / SWARD_IMPOSTOR_SIDE;

sward_frame sward_frame_mesh(const sward_tree_mesh *mesh, const vec3 direction)
{
    vec3 axes[3] = {{1.0f, 0.0f, 0.0f}, {0}, {direction[0], direction[1], direction[2]}};
    if (direction[1] < 0.9999f) {
        glm_vec3_crossn(GLM_YUP, axes[2], axes[0]);
    }
    glm_vec3_cross(axes[0], axes[2], axes[1]);

    vec3 box[2];
    glm_aabb_invalidate(box);
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; ++i) {
        float place = glm_vec3_dot(mesh->vertices[i / 3].position, axes[i % 3]);
        box[0][i % 3] = glm_min(box[0][i % 3], place);
        box[1][i % 3] = glm_max(box[1][i % 3], place);
    }
    sward_frame frame = {0};
    glm_vec3_scale(axes[2], 0.5f * (box[0][2] + box[1][2]), frame.corner);
    for (size_t axis = 0; axis < 2; ++axis) {
        float side = fmaxf(box[1][axis] - box[0][axis], 1e-4f);
        glm_vec3_muladds(axes[axis], box[0][axis] - border * side, frame.corner);
        glm_vec3_scale(axes[axis], (1.0f + 2.0f * border) * side, axis ? frame.down : frame.across);
    }
    return frame;
}

typedef struct painter {
    const sward_tree_mesh *mesh;
    const sward_texture *materials;
    vec3 corner;
    vec3 to_picture[3]; // Column, row and nearness.
    sward_picture_pixel *pixels;
    sward_picture_pixel spare;
} painter;

static uint32_t level_for(const sward_texture *materials, float uv_area_per_pixel)
{
    float texels = uv_area_per_pixel * (float)(materials->width * materials->width);
    uint32_t level = 0;
    while (level + 1 < materials->levels && texels > (float)(4u << (2 * level))) {
        ++level;
    }
    return level;
}

// The pixels whose centres lie among the three places, on one axis.
static sward_pixel_run pixels_among(float a, float b, float c)
{
    float low = glm_clamp(glm_min(a, glm_min(b, c)), 0.0f, SWARD_PICTURE_SIDE);
    float high = glm_clamp(glm_max(a, glm_max(b, c)), 0.0f, SWARD_PICTURE_SIDE);
    return (sward_pixel_run){(uint32_t)(low + 0.5f), (uint32_t)(high + 0.5f)};
}

// Of `count` steps, those after which no share is below 0.
static sward_pixel_run run_inside(const vec3 shares, const vec3 steps, uint32_t count)
{
    float low = 0.0f;
    float high = (float)count - 1.0f;
    for (size_t i = 0; i < 3; ++i) {
        const float crossing = -shares[i] / (steps[i] + copysignf(1e-20f, steps[i]));
        low = sward_max(low, signbit(steps[i]) ? 0.0f : crossing);
        high = sward_min(high, signbit(steps[i]) ? crossing : high);
    }
    return low <= high ? (sward_pixel_run){(uint32_t)(low + 0.9999f), (uint32_t)high + 1}
                       : (sward_pixel_run){0, 0};
}

static void draw_triangle(painter *art, uint32_t first)
{
    vec3 points[3];
    vec2 uvs[3];
    for (size_t i = 0; i < 3; ++i) {
        vec3 offset;
        glm_vec3_sub(sward_corner(art->mesh, first + i)->position, art->corner, offset);
        for (size_t axis = 0; axis < 3; ++axis) {
            points[i][axis] = glm_vec3_dot(offset, art->to_picture[axis]);
        }
        glm_vec2_copy(sward_corner(art->mesh, first + i)->uv, uvs[i]);
    }
    sward_pixel_run columns = pixels_among(points[0][0], points[1][0], points[2][0]);
    sward_pixel_run rows = pixels_among(points[0][1], points[1][1], points[2][1]);
    for (size_t i = 1; i < 3; ++i) {
        glm_vec3_sub(points[i], points[0], points[i]);
        glm_vec2_sub(uvs[i], uvs[0], uvs[i]);
    }
    float per_area = 1.0f / glm_vec2_cross(points[1], points[2]);
    uint32_t level = level_for(art->materials, fabsf(glm_vec2_cross(uvs[1], uvs[2]) * per_area));

    const int32_t side = (int32_t)(art->materials->width >> level);
    const uint8_t *texels = sward_model_texel_at(
        art->materials, sward_corner(art->mesh, first)->layer, level, (vec2){0.0f, 0.0f});

    // The shares of the second corner, the third and the first change by these along a row.
    const vec3 steps = {points[2][1] * per_area, -points[1][1] * per_area,
                        (points[1][1] - points[2][1]) * per_area};
    for (size_t row = rows.first; isfinite(per_area) && row < rows.end; ++row) {
        vec2 at = {(float)columns.first + 0.5f - points[0][0], (float)row + 0.5f - points[0][1]};
        vec3 shares = {glm_vec2_cross(at, points[2]) * per_area,
                       glm_vec2_cross(points[1], at) * per_area};
        shares[2] = 1.0f - shares[0] - shares[1];
        const sward_pixel_run inside = run_inside(shares, steps, columns.end - columns.first);
        for (uint32_t i = inside.first; i < inside.end; ++i) {
            const float b = shares[0] + (float)i * steps[0];
            const float c = shares[1] + (float)i * steps[1];
            int32_t texel[2];
            for (size_t axis = 0; axis < 2; ++axis) {
                texel[axis] = sward_floor((uvs[0][axis] + b * uvs[1][axis] + c * uvs[2][axis]) *
                                          (float)side) &
                              (side - 1);
            }
            const sward_picture_pixel own = {points[0][2] + b * points[1][2] + c * points[2][2],
                                             first,
                                             {b, c},
                                             texels + 4 * (ptrdiff_t)(texel[1] * side + texel[0])};

            // No processor can foresee which leaves show, so the rest go to a spare pixel.
            const size_t number = row * SWARD_PICTURE_SIDE + columns.first + i;
            sward_picture_pixel *const places[] = {&art->spare, &art->pixels[number]};
            *places[(own.texel[3] > 127) & (own.nearness > places[1]->nearness)] = own;
        }
    }
}

float sward_draw_picture(const sward_tree_mesh *mesh, const sward_texture *materials,
                         const sward_frame *frame, sward_picture_pixel pixels[SWARD_PICTURE_PIXELS])
{
    sward_frame sides = *frame;
    painter art = {mesh, materials, .pixels = pixels};
    glm_vec3_copy(sides.corner, art.corner);
    glm_vec3_scale(sides.across, SWARD_PICTURE_SIDE / glm_vec3_norm2(sides.across),
                   art.to_picture[0]);
    glm_vec3_scale(sides.down, SWARD_PICTURE_SIDE / glm_vec3_norm2(sides.down), art.to_picture[1]);
    glm_vec3_cross(sides.down, sides.across, art.to_picture[2]);

    for (size_t i = 0; i < SWARD_PICTURE_PIXELS; ++i) {
        pixels[i] = (sward_picture_pixel){.nearness = -FLT_MAX};
    }
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        draw_triangle(&art, first);
    }
    uint32_t covered = 0;
    for (size_t i = 0; i < SWARD_PICTURE_PIXELS; ++i) {
        covered += pixels[i].texel != NULL;
    }
    return (float)covered / SWARD_PICTURE_PIXELS;
}
