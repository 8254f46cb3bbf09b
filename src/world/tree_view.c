// Culling a cluster tree for a view.
#include "base/error.h"
#include "base/processor.h"
#include "forest/cull.h"
#include "ground/layout.h"
#include "world/view.h"

static bool check_desc(const sward_cull_desc *desc, const sward_range_list *list,
                       sward_error *error)
{
    const sward_range_check checks[] = {
        {"the LOD measure", desc->measure, 0, SWARD_LOD_BY_SCREEN_SIZE},
        {"lod_count", desc->lod_count, 1, SWARD_MAX_LODS},
        {"the margin", desc->margin, 0, 1e30},
        {"the list's capacity", list->capacity, 1, SWARD_MAX_RANGES},
    };
    bool valid = sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
                 sward_check_given(list->ranges, "the list's ranges", error) &&
                 sward_check_place("the tree's origin", desc->origin, 3, error);
    for (uint32_t lod = 0; valid && lod < desc->lod_count; ++lod) {
        sward_range_check limit = {"a LOD's limit", desc->lod_limits[lod], 0, INFINITY};
        if (lod > 0) {
            *(desc->measure == SWARD_LOD_BY_DISTANCE ? &limit.low : &limit.high) =
                desc->lod_limits[lod - 1];
        }
        valid = sward_check_ranges(&limit, 1, error);
    }
    return valid;
}

static void move_to_tree_space(const sward_view *view, const sward_view_params *params,
                               const sward_cull_desc *desc, sward_cull *cull)
{
    const double *origin = desc->origin;
    double from[3];
    sward_shader_origin(view, from);
    for (size_t i = 0; i < SWARD_PLANES; ++i) {
        const sward_vec4 *plane = &params->planes[i];
        cull->planes[i][0] = plane->x;
        cull->planes[i][1] = plane->y;
        cull->planes[i][2] = plane->z;
        cull->planes[i][3] =
            (float)(plane->w + desc->margin + plane->x * (origin[0] - from[0]) +
                    plane->y * (origin[1] - from[1]) + plane->z * (origin[2] - from[2]));
    }
    for (size_t axis = 0; axis < 3; ++axis) {
        cull->eye[axis] = (float)(view->lod.position[axis] - origin[axis]);
    }
}

bool sward_cluster_tree_cull(const sward_cluster_tree *tree, const sward_view *view,
                             const sward_cull_desc *desc, sward_range_list *list,
                             sward_error *error)
{
    sward_view_params params;
    if (!sward_check_given(view, "the view", error) ||
        !sward_check_given(desc, "the cull description", error) || !check_desc(desc, list, error) ||
        !sward_make_view_params(view, &params, error)) {
        return false;
    }
    sward_runs found;
    found.count = 0;
    found.capacity = list->capacity;
    found.max_gap = desc->max_gap;
    sward_cull cull = {
        .tree = tree,
        .by_size = desc->measure == SWARD_LOD_BY_SCREEN_SIZE,
        .pixel_size = view->lod.pixel_size,
        .pixel_angle = view->lod.pixel_angle,
        .lod_count = desc->lod_count,
        .found = &found,
    };
    for (uint32_t lod = 0; lod < desc->lod_count; ++lod) {
        float limit = desc->lod_limits[lod];
        cull.limits[lod] = cull.by_size ? 1.0f / limit : limit * limit;
    }
    move_to_tree_space(view, &params, desc, &cull);
    if (tree->count > 0) {
        SWARD_FASTEST(sward_cull)(&cull);
    }
    sward_runs_fit(&found);
    sward_runs_group_by_lod(&found, list);
    return true;
}
