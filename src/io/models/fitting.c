// A model's size and origin.
#include "io/models/model_file.h"

#include <math.h>

// Of the vertices that are no higher than `top`.
static sward_bounds bounds_below(const sward_model *model, float top)
{
    sward_bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t number = 0; number < model->mesh_count; ++number) {
        const sward_mesh *mesh = &model->meshes[number];
        for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; ++i) {
            const float *position = mesh->vertices[i / 3].position;
            if (position[1] <= top) {
                box.min[i % 3] = fminf(box.min[i % 3], position[i % 3]);
                box.max[i % 3] = fmaxf(box.max[i % 3], position[i % 3]);
            }
        }
    }
    return box;
}

sward_bounds sward_model_bounds(const sward_model *model)
{
    return bounds_below(model, INFINITY);
}

static void change(const sward_model *model, float scale, const float root[3], const float tint[3])
{
    for (uint32_t number = 0; number < model->mesh_count; ++number) {
        const sward_mesh *mesh = &model->meshes[number];
        for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; ++i) {
            sward_vertex *vertex = (sward_vertex *)&mesh->vertices[i / 3];
            vertex->position[i % 3] = (vertex->position[i % 3] - root[i % 3]) * scale;
            vertex->color[i % 3] *= tint[i % 3];
        }
    }
}

void sward_adjust_model(const sward_model *model, float scale, const float tint[3])
{
    change(model, scale, (float[3]){0}, tint);
}

float sward_size_of(sward_bounds box)
{
    return fmaxf(fmaxf(box.max[0] - box.min[0], box.max[1] - box.min[1]), box.max[2] - box.min[2]);
}

bool sward_is_off_centre(const sward_model *model)
{
    const sward_bounds box = sward_model_bounds(model);
    float gap = 0.0f;
    for (size_t axis = 0; axis < 3; ++axis) {
        gap = fmaxf(gap, fmaxf(box.min[axis], -box.max[axis]));
    }
    return gap > 0.1f * sward_size_of(box);
}

void sward_recentre_lods(const sward_model lods[SWARD_MODEL_LODS])
{
    const sward_bounds whole = sward_model_bounds(lods);
    const sward_bounds foot =
        bounds_below(lods, whole.min[1] + 0.05f * (whole.max[1] - whole.min[1]));
    const float root[] = {0.5f * (foot.min[0] + foot.max[0]), foot.min[1],
                          0.5f * (foot.min[2] + foot.max[2])};
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        change(&lods[lod], 1.0f, root, (float[]){1, 1, 1});
    }
}
