#include "plants/trees/kit.h"

#include "base/error.h"
#include "base/memory.h"
#include "plants/trees/built_in.h"

enum {
    TEXTURE_SIDE = 1024,
    GENERATED_LODS = 3, // With the one that was given.
};

// px along a tree's box where its first mesh ends, if it has more.
static const float first_lod_end = 320.0f;

// A slightly magnified impostor is truer than the last mesh, whose leaves have been thinned.
static const float last_lod_end = 1.25f * SWARD_IMPOSTOR_SIDE;

// px that a simplified surface may be off by, where it begins.
static const float simplifying_error = 0.5f;

static const float usual_sway = 0.035f;
static const float most_sway = 0.15f;

// The meshes' ends are evenly spaced in scale.
static float lod_end(uint32_t lod, uint32_t count)
{
    float steps_left = count > 1 ? (float)(count - 1 - lod) / (float)(count - 1) : 0.0f;
    return last_lod_end * powf(first_lod_end / last_lod_end, steps_left);
}

static bool take_meshes(sward_texture_store *store, sward_draft *draft, const sward_model *lods,
                        sward_tree_kit *kit, sward_error *error)
{
    sward_draft_shape shapes[SWARD_MODEL_LODS];
    uint32_t count = 0;
    for (uint32_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        if (lod > 0 && !lods[lod].mesh_count) {
            continue;
        }
        if (!sward_draft_add_model(draft, &lods[lod], &shapes[count], error) ||
            !sward_check_ranges(
                (sward_range_check[]){{"a LOD's number of vertices", shapes[count].vertex_count, 0,
                                       SWARD_MAX_TREE_TRIANGLES},
                                      {"a LOD's number of triangles",
                                       shapes[count].index_count / 3.0, 0,
                                       SWARD_MAX_TREE_TRIANGLES}},
                2, error)) {
            return false;
        }
        ++count;
    }
    kit->params.mesh_lods = count;
    bool taken = sward_make_model_texture(store, draft->materials, draft->material_count,
                                          TEXTURE_SIDE, &kit->materials, error);
    for (uint32_t lod = 0; taken && lod < count; ++lod) {
        taken = sward_tree_mesh_from_draft(draft, shapes[lod], &kit->materials, &kit->lods[lod],
                                           error) &&
                sward_shade_crown(&store->allocator, &kit->materials, &kit->lods[lod], error);
    }
    return taken;
}

static bool take_model(sward_texture_store *store, const sward_tree_desc *desc, sward_tree_kit *kit,
                       sward_error *error)
{
    const sward_allocator *allocator = &store->allocator;
    bool given = false;
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        given |= desc->lods[lod].mesh_count > 0;
    }
    sward_built_in_tree *built_in =
        given ? NULL : sward_grow_built_in_tree(allocator, desc->shape, error);
    sward_draft *draft = given || built_in ? sward_allocate(allocator, sizeof *draft, error) : NULL;
    bool taken = draft;
    if (draft) {
        const uint32_t most = SWARD_MAX_TREE_TRIANGLES;
        draft->allocator = allocator;
        draft->limits = (sward_mesh_limits){SWARD_MAX_TREE_SIZE, most, most,
                                            SWARD_MODEL_LODS * most, SWARD_MODEL_LODS * most};
        draft->own_normals = true;
        const sward_model own[SWARD_MODEL_LODS] = {{built_in ? built_in->meshes : NULL, 2}};
        taken = take_meshes(store, draft, given ? desc->lods : own, kit, error);
        sward_draft_release(draft);
    }
    sward_release(allocator, draft);
    sward_release(allocator, built_in);
    return taken;
}

static bool generate_lods(const sward_allocator *allocator, sward_tree_kit *kit, sward_error *error)
{
    vec3 box[2];
    sward_tree_mesh_bounds(kit->lods, box);
    glm_vec3_sub(box[1], box[0], box[1]);
    bool generated = true;
    for (uint32_t lod = 1; generated && lod < GENERATED_LODS; ++lod) {
        float pixel = glm_vec3_max(box[1]) / lod_end(lod - 1, GENERATED_LODS);
        sward_tree_mesh *mesh = &kit->lods[kit->params.mesh_lods++];
        generated = sward_prune(allocator, &kit->materials, kit->lods, mesh,
                                powf(0.35f, (float)lod), error) &&
                    sward_simplify(allocator, mesh, simplifying_error * pixel, error) &&
                    sward_tree_mesh_compact(allocator, mesh, error);
    }
    return generated;
}

static void measure(sward_tree_kit *kit)
{
    sward_tree_params *params = &kit->params;
    bool leafy = false;
    params->bottom = FLT_MAX;
    params->top = -FLT_MAX;
    for (uint32_t lod = 0; lod < params->mesh_lods; ++lod) {
        const sward_tree_mesh *mesh = &kit->lods[lod];
        (&params->lod_ends.x)[lod] = lod_end(lod, params->mesh_lods);

        for (size_t i = 0; i < mesh->index_count; ++i) {
            float *position = sward_corner(mesh, i)->position;
            params->spread = fmaxf(params->spread, hypotf(position[0], position[2]));
            params->bottom = fminf(params->bottom, position[1]);
            params->top = fmaxf(params->top, position[1]);
            leafy |= sward_corner(mesh, i)->leaf;
        }
        kit->height = lod == 0 ? params->top : kit->height;
    }

    // What is squat and bare is a rock or a stump.
    params->sway =
        params->top > 0.0f && (leafy || params->top > 2.0f * params->spread) ? usual_sway : 0.0f;
}

sward_tree_kit *sward_tree_kit_create(sward_texture_store *store, const sward_tree_desc *desc,
                                      sward_error *error)
{
    sward_tree_kit *kit = sward_allocate(&store->allocator, sizeof *kit, error);
    if (!kit) {
        return NULL;
    }
    kit->users = 1;
    bool whole = take_model(store, desc, kit, error) &&
                 (kit->params.mesh_lods > 1 || generate_lods(&store->allocator, kit, error));
    if (whole) {
        measure(kit);
        sward_impostor_init(store, kit->lods, &kit->materials, &kit->impostor);
    }
    if (!whole || !sward_pack_tree_kit(store, kit, error)) {
        sward_tree_kit_leave(store, NULL, kit);
        return NULL;
    }
    return kit;
}

void sward_tree_kit_leave(sward_texture_store *store, const sward_task_hook *hook,
                          sward_tree_kit *kit)
{
    if (!kit || --kit->users > 0) {
        return;
    }
    if (kit->impostor.task.busy) {
        atomic_store(&kit->impostor.task.cancelled, true);
        sward_task_join(hook, &kit->impostor.task);
    }
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        sward_tree_mesh_destroy(&store->allocator, &kit->lods[lod]);
    }
    sward_texture_destroy(store, &kit->materials);
    sward_texture_destroy(store, &kit->packed);
    sward_texture_destroy(store, &kit->impostor.texture);
    sward_release(&store->allocator, kit);
}

void sward_tree_kit_bake(sward_tree_kit *kit, const sward_task_hook *hook, uint64_t update,
                         bool blocking, sward_error *failure)
{
    sward_task *task = &kit->impostor.task;
    if (!task->busy && !sward_tree_kit_is_baked(kit) && kit->retry_at <= update) {
        sward_task_start(hook, task, sward_impostor_bake);
    }
    if (sward_task_is_done(task) || (task->busy && blocking)) {
        sward_task_join(hook, task);

        if (task->answer == SWARD_ANSWER_FAILED) {
            kit->retry_at = update + SWARD_RETRY_UPDATES;
            sward_keep_failure(failure, &task->error);
        }
    }
}

sward_tree_params sward_tree_kit_params(const sward_tree_kit *kit, const sward_species_desc *desc)
{
    sward_tree_params params = kit->params;
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        (&params.lod_ends.x)[lod] /= desc->tree.detail;
    }
    params.sway = fminf(params.sway / desc->stiffness, most_sway);
    params.radius = desc->radius;
    return params;
}
