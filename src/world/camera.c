#include <sward/sward.h>

#include "base/error.h"

#include <cglm/cglm.h>
#include <string.h>

sward_camera sward_default_camera(void)
{
    return (sward_camera){
        .position = {0.0, 1.7, 0.0},
        .target = {0.0, 1.7, -1.0},
        .vertical_fov = GLM_PIf / 3.0f,
        .near_plane = 0.05f,
        .far_plane = INFINITY,
        .reversed_depth = true,
        .width = 1920,
        .height = 1080,
    };
}

static bool check_camera(const sward_camera *camera, float sight_length, sward_error *error)
{
    const double limit = SWARD_MAX_COORDINATE;
    const sward_range_check checks[] = {
        {"the camera's x", camera->position[0], -limit, limit},
        {"the camera's y", camera->position[1], -limit, limit},
        {"the camera's z", camera->position[2], -limit, limit},
        {"the distance from the camera to its target", sight_length, 1e-6, 4 * limit},
        {"the camera's roll", camera->roll, -1e6, 1e6},
        {"the camera's vertical_fov", camera->vertical_fov, 0.001, 3},
        {"the camera's orthographic_height", camera->orthographic_height, 0, limit},
        {"the camera's near_plane", camera->near_plane, 1e-6, limit},
        {"the camera's far_plane", camera->far_plane, camera->near_plane * 1.001,
         camera->orthographic_height > 0.0f ? limit : INFINITY},
        {"the picture's width", camera->width, 1, SWARD_MAX_IMAGE_SIDE},
        {"the picture's height", camera->height, 1, SWARD_MAX_IMAGE_SIDE},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

// cglm's projections have neither reversed depth nor an infinite far plane.
static void make_projection(const sward_camera *camera, mat4 projection)
{
    float near = camera->near_plane;
    float range = camera->far_plane - near;
    bool orthographic = camera->orthographic_height > 0.0f;
    float half_height =
        orthographic ? 0.5f * camera->orthographic_height : tanf(0.5f * camera->vertical_fov);

    glm_mat4_zero(projection);
    projection[0][0] = (float)camera->height / ((float)camera->width * half_height);
    projection[1][1] = -1.0f / half_height;
    if (orthographic) {
        projection[2][2] = 1.0f / range;
        projection[3][2] = 1.0f + near / range;
        projection[3][3] = 1.0f;
    } else {
        projection[2][2] = near / range;
        projection[3][2] = near * (1.0f + near / range);
        projection[2][3] = -1.0f;
    }
    if (!camera->reversed_depth) {
        projection[2][2] = projection[2][3] - projection[2][2];
        projection[3][2] = projection[3][3] - projection[3][2];
    }
}

bool sward_view_from_camera(const sward_camera *camera, sward_view *view, sward_error *error)
{
    vec3 sight;
    for (int i = 0; i < 3; ++i) {
        sight[i] = (float)(camera->target[i] - camera->position[i]);
    }
    if (!check_camera(camera, glm_vec3_norm(sight), error)) {
        return false;
    }
    glm_vec3_normalize(sight);

    // Looking straight down, the picture lies as the maps do: +X right and +Z down.
    bool vertical = hypotf(sight[0], sight[2]) < 1e-6f;
    vec3 up = {0.0f, vertical ? 0.0f : 1.0f, vertical ? -1.0f : 0.0f};
    glm_vec3_rotate(up, camera->roll, sight);
    mat4 pose;
    mat4 projection;
    glm_look(GLM_VEC3_ZERO, sight, up, pose);
    make_projection(camera, projection);

    *view = (sward_view){.width = camera->width, .height = camera->height};
    memcpy(view->origin, camera->position, sizeof view->origin);
    memcpy(view->view_from_world, pose, sizeof pose);
    memcpy(view->clip_from_view, projection, sizeof projection);
    view->lod = sward_view_lod_eye(view);

    // How far back such a camera stands changes nothing that it sees, so must not end the grass.
    if (camera->orthographic_height > 0.0f) {
        memcpy(view->lod.position, camera->target, sizeof view->lod.position);
    }
    return true;
}
