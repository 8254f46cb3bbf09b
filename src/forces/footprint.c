#include "forces/footprint.h"

#include <cglm/cglm.h>

static const float steepest_tilt = 20.0f;

static float level_length(const vec3 v)
{
    return sqrtf(v[0] * v[0] + v[2] * v[2]);
}

// Lays the rectangle along the half-axis that is longest from above, and fits it round them all.
static void fit_rectangle(vec3 *halves, size_t count, sward_footprint *print)
{
    float longest = 1e-6f;
    for (size_t i = 0; i < count; ++i) {
        const float length = level_length(halves[i]);
        if (length > longest) {
            longest = length;
            print->way[0] = halves[i][0] / length;
            print->way[1] = halves[i][2] / length;
        }
    }
    for (size_t i = 0; i < count; ++i) {
        print->half[0] += fabsf(halves[i][0] * print->way[0] + halves[i][2] * print->way[1]);
        print->half[1] += fabsf(halves[i][2] * print->way[0] - halves[i][0] * print->way[1]);
        print->lowest -= fabsf(halves[i][1]);
    }
}

static void shape_capsule(const sward_body_desc *body, mat3 axes, sward_footprint *print)
{
    vec3 half;
    glm_vec3_scale(axes[1], 0.5f * body->height - body->radius, half);
    fit_rectangle(&half, 1, print);
    const bool upright = fabsf(half[1]) >= steepest_tilt * print->half[0];
    for (size_t axis = 0; !upright && axis < 2; ++axis) {
        print->tilt[axis] = print->way[axis] * half[1] / print->half[0];
    }
    print->middle = upright ? print->lowest : -body->radius;
}

// The underside is the plane of the face that shows most from below.
static void shape_box(const sward_body_desc *body, mat3 axes, sward_footprint *print)
{
    vec3 halves[3];
    size_t under = 0;
    float largest = 0.0f;
    for (size_t i = 0; i < 3; ++i) {
        glm_vec3_scale(axes[i], 0.5f * body->size[i], halves[i]);
        const float area = fabsf(axes[i][1]) * body->size[(i + 1) % 3] * body->size[(i + 2) % 3];
        under = area > largest ? i : under;
        largest = sward_max(area, largest);
    }
    fit_rectangle(halves, 3, print);
    const float *normal = axes[under];
    const bool upright = fabsf(normal[1]) * steepest_tilt <= 1.0f;
    for (size_t axis = 0; !upright && axis < 2; ++axis) {
        print->tilt[axis] = -normal[2 * axis] / normal[1];
    }
    print->middle = upright ? print->lowest : -0.5f * body->size[under] / fabsf(normal[1]);
}

sward_footprint sward_footprint_of(const sward_body_desc *body, const float rotation[4])
{
    const float radius = body->shape == SWARD_BODY_BOX ? 0.0f : body->radius;
    sward_footprint print = {
        .way = {1.0f, 0.0f}, .radius = radius, .lowest = -radius, .middle = -radius};
    if (body->shape == SWARD_BODY_SPHERE) {
        return print;
    }
    versor turn = {rotation[0], rotation[1], rotation[2], rotation[3]};
    mat3 axes;
    glm_quat_mat3(turn, axes);
    (body->shape == SWARD_BODY_BOX ? shape_box : shape_capsule)(body, axes, &print);

    // A plant feels the lowest part that is within reach of it.
    print.middle -= sqrtf(print.tilt[0] * print.tilt[0] + print.tilt[1] * print.tilt[1]) *
                    (radius + SWARD_PRESS_MARGIN);
    return print;
}
