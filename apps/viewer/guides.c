#include "viewer/guides.h"

#include "host/fail.h"
#include "viewer/aim.h"
#include "viewer/text.h"

#include <cglm/cglm.h>
#include <string.h>
#include <sward/stands.h>

static const double cluster_reach = 200.0; // m
static const double frustum_reach = 100.0; // m
static const int chunk_reach = 4;          // chunks

static void to_clip(const sward_view *view, const double point[3], vec4 clip)
{
    mat4 view_from_world;
    mat4 clip_from_view;
    memcpy(view_from_world, view->view_from_world, sizeof view_from_world);
    memcpy(clip_from_view, view->clip_from_view, sizeof clip_from_view);
    vec4 seen = {(float)(point[0] - view->origin[0]), (float)(point[1] - view->origin[1]),
                 (float)(point[2] - view->origin[2]), 1.0f};
    glm_mat4_mulv(view_from_world, seen, seen);
    glm_mat4_mulv(clip_from_view, seen, clip);
}

// Shortens a line to the frustum's four sides. Returns whether any is left.
static bool clip_line(vec4 ends[2])
{
    for (int side = 0; side < 4; ++side) {
        const float sign = side % 2 ? 1.0f : -1.0f;
        const float inside[] = {ends[0][3] + sign * ends[0][side / 2] - 1e-3f,
                                ends[1][3] + sign * ends[1][side / 2] - 1e-3f};
        if (inside[0] < 0.0f && inside[1] < 0.0f) {
            return false;
        }
        if (inside[0] < 0.0f || inside[1] < 0.0f) {
            glm_vec4_lerp(ends[0], ends[1], inside[0] / (inside[0] - inside[1]),
                          ends[inside[1] < 0.0f]);
        }
    }
    return true;
}

// An end whose height is NaN, for want of ground, leaves the line out.
static void line(const viewer_guides *guides, const double from[3], const double to[3], float width,
                 uint32_t color)
{
    vec4 ends[2];
    to_clip(guides->view, from, ends[0]);
    to_clip(guides->view, to, ends[1]);
    if (isnan(from[1] + to[1]) || !clip_line(ends)) {
        return;
    }
    const VkExtent2D size = guides->overlay->size;
    for (size_t end = 0; end < 2; ++end) {
        ends[end][0] = 0.5f * (float)size.width * (ends[end][0] / ends[end][3] + 1.0f);
        ends[end][1] = 0.5f * (float)size.height * (ends[end][1] / ends[end][3] + 1.0f);
    }
    overlay_line(guides->overlay, ends[0], ends[1], width * text_scale(guides->overlay), color);
}

// Carries a line on over the ground. `last` starts with a height of NaN.
static void drape_to(const viewer_guides *guides, double last[3], double x, double z, float width,
                     uint32_t color)
{
    const double next[] = {x, ground_at(guides->world, x, z), z};
    line(guides, last, next, width, color);
    memcpy(last, next, sizeof next);
}

void guide_ring(const viewer_guides *guides, const double middle[2], double radius, uint32_t color)
{
    enum {
        SIDES = 64
    };
    for (int pass = 0; pass < 2; ++pass) {
        double last[] = {0.0, NAN, 0.0};
        for (int i = 0; i <= SIDES; ++i) {
            const double angle = 2.0 * GLM_PI * i / SIDES;
            drape_to(guides, last, middle[0] + radius * cos(angle), middle[1] + radius * sin(angle),
                     pass ? 1.2f : 2.6f, pass ? color : 0x000000b0);
        }
    }
}

// Corners are numbered by a bit for each axis.
static void box_edges(const viewer_guides *guides, double corners[8][3], float width,
                      uint32_t color)
{
    for (int corner = 0; corner < 8; ++corner) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                line(guides, corners[corner], corners[corner | bit], width, color);
            }
        }
    }
}

static void outline_leaf(const viewer_guides *guides, const sward_stand *stand, size_t number,
                         uint32_t color)
{
    const float *leaf = stand->leaves + number / SWARD_PAGE_LEAVES * SWARD_PAGE_LEAF_FLOATS +
                        number % SWARD_PAGE_LEAVES;
    double corners[8][3];
    double square = 0.0;
    for (size_t axis = 0; axis < 3; ++axis) {
        const double middle = stand->origin[axis] + leaf[axis * SWARD_PAGE_LEAVES];
        const double half = leaf[(3 + axis) * SWARD_PAGE_LEAVES];
        if (!(half > 0.0)) {
            return;
        }
        square +=
            pow(fmax(fabs(middle - guides->view->origin[axis]) - half, 0.0), 2.0) * (axis != 1);
        for (size_t corner = 0; corner < 8; ++corner) {
            corners[corner][axis] = middle + (corner >> axis & 1 ? half : -half);
        }
    }
    const double nearness = 1.0 - sqrt(square) / cluster_reach;
    if (nearness > 0.0) {
        box_edges(guides, corners, 0.7f, color | (uint32_t)(255.0 * nearness * nearness));
    }
}

void guide_clusters(const viewer_guides *guides)
{
    static const uint32_t colors[] = {0xff505000, 0xffe04000, 0x40e0ff00,
                                      0xff70ff00, 0xffffff00, 0xff9a3000};
    for (sward_species_id species = {1}; species.number <= sward_world_species_count(guides->world);
         ++species.number) {
        for (uint32_t number = 0; number < sward_world_stand_count(guides->world, species);
             ++number) {
            sward_stand stand;
            const bool has_trees = sward_world_stand(guides->world, species, number, &stand);
            for (size_t leaf = 0; has_trees && leaf * SWARD_LEAF_TREES < stand.count; ++leaf) {
                outline_leaf(guides, &stand, leaf,
                             colors[(number + species.number) % COUNT_OF(colors)]);
            }
        }
    }
}

void guide_chunks(const viewer_guides *guides, sward_map_id map, float width, uint32_t color)
{
    enum {
        PIECES = 64 // Along a chunk's side.
    };
    sward_map_desc desc;
    if (!sward_world_get_map(guides->world, map, &desc, NULL)) {
        return;
    }
    double sides[2];
    double corner[2]; // Of the chunks, the nearest to the eye.
    for (size_t axis = 0; axis < 2; ++axis) {
        sides[axis] = desc.chunk_side * desc.spacing[axis];
        corner[axis] =
            desc.origin[axis] +
            sides[axis] * round((guides->view->origin[2 * axis] - desc.origin[axis]) / sides[axis]);
    }
    for (size_t axis = 0; axis < 2; ++axis) {
        for (int border = -chunk_reach; border <= chunk_reach; ++border) {
            double last[] = {0.0, NAN, 0.0};
            for (int piece = -chunk_reach * PIECES; piece <= chunk_reach * PIECES; ++piece) {
                double place[2];
                place[axis] = corner[axis] + border * sides[axis];
                place[!axis] = corner[!axis] + piece * sides[!axis] / PIECES;
                drape_to(guides, last, place[0], place[1], width, color);
            }
        }
    }
}

void guide_frustum(const viewer_guides *guides, const sward_view *frozen)
{
    double corners[8][3];
    for (size_t corner = 0; corner < 8; ++corner) {
        const double depth = corner & 4 ? frustum_reach : 0.5;
        const double seen[] = {(corner & 1 ? depth : -depth) / frozen->clip_from_view[0],
                               (corner & 2 ? depth : -depth) / frozen->clip_from_view[5], -depth};
        for (size_t axis = 0; axis < 3; ++axis) {
            const float *column = frozen->view_from_world + 4 * axis;
            corners[corner][axis] = frozen->origin[axis] + column[0] * seen[0] +
                                    column[1] * seen[1] + column[2] * seen[2];
        }
    }
    box_edges(guides, corners, 1.0f, 0x80d0ffff);
}
