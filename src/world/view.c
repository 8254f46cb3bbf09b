#include "world/view.h"

#include "base/error.h"
#include "ground/layout.h"

#include <cglm/cglm.h>
#include <string.h>

static bool is_orthographic(const sward_view *view)
{
    return view->clip_from_view[11] == 0.0f;
}

static void world_from_view(const sward_view *view, mat4 inverse)
{
    mat4 matrix;
    memcpy(matrix, view->view_from_world, sizeof matrix);
    glm_mat4_inv(matrix, inverse);
}

sward_lod_eye sward_view_lod_eye(const sward_view *view)
{
    mat4 pose;
    world_from_view(view, pose);
    float pixel = 2.0f / (fabsf(view->clip_from_view[5]) * (float)view->height);

    sward_lod_eye eye = {0};
    for (int i = 0; i < 3; ++i) {
        eye.position[i] = view->origin[i] + pose[3][i];
    }
    if (is_orthographic(view)) {
        eye.pixel_size = pixel;
    } else {
        eye.pixel_angle = pixel * fabsf(view->clip_from_view[11]);
    }
    return eye;
}

void sward_shader_origin(const sward_view *view, double origin[3])
{
    for (int i = 0; i < 3; ++i) {
        origin[i] = floor(view->lod.position[i] / SWARD_CELL_SIZE) * SWARD_CELL_SIZE;
    }
}

static bool check_view(const sward_view *view, sward_error *error)
{
    for (int i = 0; i < 16; ++i) {
        const sward_range_check checks[] = {
            {"an element of view_from_world", view->view_from_world[i], -1e12, 1e12},
            {"an element of clip_from_view", view->clip_from_view[i], -1e12, 1e12},
            {"the view's origin", view->origin[i % 3], -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE},
            {"the LOD eye's position", view->lod.position[i % 3], -SWARD_MAX_COORDINATE,
             SWARD_MAX_COORDINATE},
        };
        if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
            return false;
        }
    }
    mat4 pose;
    mat4 projection;
    memcpy(pose, view->view_from_world, sizeof pose);
    memcpy(projection, view->clip_from_view, sizeof projection);
    if (glm_mat4_det(pose) == 0.0f || glm_mat4_det(projection) == 0.0f) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "one of the view's matrices is singular");
    }
    if (view->lod.pixel_angle == 0.0f && view->lod.pixel_size == 0.0f) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "the view has no LOD eye; sward_view_lod_eye makes one");
    }
    const sward_range_check checks[] = {
        {"the view's width", view->width, 1, SWARD_MAX_IMAGE_SIDE},
        {"the view's height", view->height, 1, SWARD_MAX_IMAGE_SIDE},
        {"the view's x", view->x, 0, SWARD_MAX_IMAGE_SIDE},
        {"the view's y", view->y, 0, SWARD_MAX_IMAGE_SIDE},
        {"the view's jitter in X", view->jitter[0], -16, 16},
        {"the view's jitter in Y", view->jitter[1], -16, 16},
        {"the view's mip_bias", view->mip_bias, -16, 16},
        {"the LOD eye's pixel_angle", view->lod.pixel_angle, 0, 100},
        {"the LOD eye's pixel_size", view->lod.pixel_size, 0, 1e6},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

// The plane where row_share * (a row of the matrix) + w_share * (its last row) is zero.
static sward_vec4 clip_plane(mat4 matrix, int row, float row_share, float w_share)
{
    vec4 plane;
    for (int column = 0; column < 4; ++column) {
        plane[column] = row_share * matrix[column][row] + w_share * matrix[column][3];
    }
    float length = glm_vec3_norm(plane);
    if (length < 1e-12f) {
        return (sward_vec4){0.0f, 0.0f, 0.0f, 1.0f}; // An infinite far plane culls nothing.
    }
    return (sward_vec4){plane[0] / length, plane[1] / length, plane[2] / length, plane[3] / length};
}

static sward_vec4 offset_from(const double origin[3], const double position[3])
{
    return (sward_vec4){(float)(position[0] - origin[0]), (float)(position[1] - origin[1]),
                        (float)(position[2] - origin[2]), 1.0f};
}

static sward_vec4 camera_place(const sward_view *view, const double origin[3])
{
    if (!is_orthographic(view)) {
        sward_lod_eye camera = sward_view_lod_eye(view);
        return offset_from(origin, camera.position);
    }
    mat4 pose;
    world_from_view(view, pose);
    return (sward_vec4){pose[2][0], pose[2][1], pose[2][2], 0.0f};
}

// In double precision, since the host's origin may be far from ours.
static void view_from_shader_space(const sward_view *view, const double origin[3], mat4 matrix)
{
    memcpy(matrix, view->view_from_world, sizeof(mat4));
    for (int row = 0; row < 3; ++row) {
        double translation = matrix[3][row];
        for (int axis = 0; axis < 3; ++axis) {
            translation += matrix[axis][row] * (origin[axis] - view->origin[axis]);
        }
        matrix[3][row] = (float)translation;
    }
}

bool sward_make_view_params(const sward_view *view, sward_view_params *params, sward_error *error)
{
    if (!check_view(view, error)) {
        return false;
    }
    double origin[3];
    sward_shader_origin(view, origin);

    mat4 pose;
    mat4 projection;
    mat4 clip;
    view_from_shader_space(view, origin, pose);
    memcpy(projection, view->clip_from_view, sizeof projection);
    glm_mat4_mul(projection, pose, clip);

    *params = (sward_view_params){
        .planes = {clip_plane(clip, 0, 1, 1), clip_plane(clip, 0, -1, 1), clip_plane(clip, 1, 1, 1),
                   clip_plane(clip, 1, -1, 1), clip_plane(clip, 2, 1, 0),
                   clip_plane(clip, 2, -1, 1)},
        .camera = camera_place(view, origin),
        .lod_eye = offset_from(origin, view->lod.position),
        .pixel_angle = view->lod.pixel_angle,
        .pixel_size = view->lod.pixel_size,
        .origin_cell_x = sward_cell_of(origin[0]),
        .origin_cell_z = sward_cell_of(origin[2]),
        .origin_height = (float)origin[1],
        .width = (float)view->width,
        .height = (float)view->height,
        .for_shadows = view->for_shadows,
        .dither_offset =
            5.588238f * (float)(view->dither_phase % 64), // Jimenez's step for his noise.
        .mip_bias = view->mip_bias,
    };
    memcpy(params->clip_from_world, clip, sizeof clip);
    return true;
}
