#include "plants/draft.h"

#include "base/color.h"
#include "base/error.h"
#include "base/memory.h"

static bool check_vertex(const sward_vertex *vertex, double size, sward_error *error)
{
    bool valid = true;
    for (size_t i = 0; valid && i < 3; ++i) {
        const sward_range_check checks[] = {
            {"a vertex's place in metres from its root", vertex->position[i], -size, size},
            {"a part of a vertex's normal", vertex->normal[i], -1e15, 1e15},
            {"a vertex's U or V", vertex->uv[i % 2], -1e4, 1e4},
            {"a part of a vertex's colour", vertex->color[i], -1e15, 1e15},
        };
        valid = sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
    }
    return valid;
}

static bool check_mesh(const sward_mesh *mesh, const sward_mesh_limits *limits, sward_error *error)
{
    const sward_range_check checks[] = {
        {"a mesh's number of vertices", mesh->vertex_count, 3, limits->vertices},
        {"a mesh's number of triangles", mesh->index_count / 3.0, 1, limits->triangles},
        {"what is left over of a mesh's indices in threes", mesh->index_count % 3, 0, 0},
        {"a mesh's alpha_cutoff", mesh->alpha_cutoff, 0, 1},
    };
    bool valid = sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
                 sward_check_given(mesh->vertices, "a mesh's vertices", error) &&
                 sward_check_given(mesh->indices, "a mesh's indices", error) &&
                 sward_check_pixels(mesh->texture, "a mesh's texture", error);
    for (uint32_t i = 0; valid && i < mesh->vertex_count; ++i) {
        valid = check_vertex(&mesh->vertices[i], limits->size, error);
    }
    for (uint32_t i = 0; valid && i < mesh->index_count; ++i) {
        valid = sward_check_ranges(
            &(sward_range_check){"a mesh's index", mesh->indices[i], 0, mesh->vertex_count - 1}, 1,
            error);
    }
    return valid;
}

static bool find_layer(sward_draft *draft, const sward_mesh *mesh, uint32_t *layer,
                       sward_error *error)
{
    const sward_material wanted = {mesh->texture,
                                   mesh->texture.data ? mesh->alpha_cutoff : 0.0f,
                                   {INFINITY, INFINITY},
                                   {-INFINITY, -INFINITY}};
    for (*layer = 0; *layer < draft->material_count; ++*layer) {
        const sward_material *known = &draft->materials[*layer];
        if (known->texture.data == wanted.texture.data &&
            known->alpha_cutoff == wanted.alpha_cutoff) {
            return true;
        }
    }
    if (draft->material_count == SWARD_MAX_MODEL_TEXTURES) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "a species has at most %d textures",
                          SWARD_MAX_MODEL_TEXTURES);
    }
    draft->materials[draft->material_count++] = wanted;
    return true;
}

bool sward_draft_reserve(sward_draft *draft, size_t vertices, size_t indices, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the number of the species' vertices", (double)(draft->vertex_count + vertices), 0,
         draft->limits.all_vertices},
        {"the number of the species' triangles", (double)(draft->index_count + indices) / 3, 0,
         draft->limits.all_triangles},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        return false;
    }
    void *more_vertices =
        sward_grow(draft->allocator, draft->vertices, sizeof *draft->vertices,
                   &draft->vertex_capacity, draft->vertex_count + vertices, error);
    draft->vertices = more_vertices ? more_vertices : draft->vertices;
    void *more_indices = sward_grow(draft->allocator, draft->indices, sizeof *draft->indices,
                                    &draft->index_capacity, draft->index_count + indices, error);
    draft->indices = more_indices ? more_indices : draft->indices;
    return more_vertices && more_indices;
}

static sward_vertex tidied(sward_vertex vertex, bool own_normals)
{
    float length = hypotf(hypotf(vertex.normal[0], vertex.normal[1]), vertex.normal[2]);
    for (size_t i = 0; i < 3; ++i) {
        vertex.normal[i] =
            own_normals && length > 0.0f ? vertex.normal[i] / length : (float)(i == 1);
        vertex.color[i] = sward_saturate(vertex.color[i]);
    }
    return vertex;
}

bool sward_draft_add_model(sward_draft *draft, const sward_model *model, sward_draft_shape *shape,
                           sward_error *error)
{
    *shape =
        (sward_draft_shape){.first_vertex = draft->vertex_count, .first_index = draft->index_count};
    if (!sward_check_given(model->mesh_count ? model->meshes : NULL, "the first LOD's meshes",
                           error)) {
        return false;
    }
    for (const sward_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; ++mesh) {
        uint32_t layer;
        if (!check_mesh(mesh, &draft->limits, error) || !find_layer(draft, mesh, &layer, error) ||
            !sward_draft_reserve(draft, mesh->vertex_count, mesh->index_count, error)) {
            return false;
        }
        for (uint32_t i = 0; i < mesh->index_count; ++i) {
            draft->indices[draft->index_count++] = shape->vertex_count + mesh->indices[i];
        }
        for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
            draft->vertices[draft->vertex_count++] = (sward_cell_vertex){
                .vertex = tidied(mesh->vertices[i], draft->own_normals), .layer = (float)layer};
            sward_material *material = &draft->materials[layer];
            for (size_t axis = 0; axis < 2; ++axis) {
                material->low[axis] = fminf(material->low[axis], mesh->vertices[i].uv[axis]);
                material->high[axis] = fmaxf(material->high[axis], mesh->vertices[i].uv[axis]);
            }
        }
        shape->vertex_count += mesh->vertex_count;
        shape->index_count += mesh->index_count;
    }
    return true;
}

void sward_draft_release(const sward_draft *draft)
{
    sward_release(draft->allocator, draft->vertices);
    sward_release(draft->allocator, draft->indices);
}

sward_slot sward_make_slot(uint32_t prototype, uint32_t number, float count, uint32_t offset)
{
    // Rounded down, so that under a full map a whole plant is never lost.
    double step = 65536.0 / count;
    return (sward_slot){offset, (uint32_t)(number * step), (uint32_t)step,
                        prototype << 16 | number << 8};
}
