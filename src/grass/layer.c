#include "grass/layer.h"

#include "base/error.h"
#include "ground/layout.h"

#include <assert.h>
#include <string.h>
#include <sward/shader/packed.h>

static_assert(sizeof(sward_root) == sizeof(sward_packed_record), "one record");
static_assert(sizeof(sward_root_group) == 2 * sizeof(sward_packed_record), "two records");

bool sward_layer_describe(sward_texture_store *store, const sward_task_hook *hook,
                          sward_layer *layer, uint32_t key, const sward_species_desc *desc,
                          sward_error *error)
{
    sward_species fresh;
    if (!sward_species_create(store, key, desc, &fresh, error)) {
        return false;
    }
    bool modelled = desc->look == SWARD_LOOK_MODELLED;
    bool provided = modelled && desc->modelled.provider.load;
    sward_kit *kit = NULL;
    bool valid = !(modelled && layer->patches) ||
                 SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "a species with patches must have blades");
    if (valid && modelled && !provided) {
        valid = (kit = sward_kit_create(store, desc, &desc->modelled.plants, error));
    }
    if (!valid) {
        sward_species_destroy(store, &fresh);
        return false;
    }

    sward_plant_request_cancel(&layer->request, hook);
    sward_species_destroy(store, &layer->species);
    layer->species = fresh;
    if (provided) {
        layer->request.store = store;
        layer->request.provider = desc->modelled.provider;
        layer->request.species = &layer->species.desc;
    } else {
        sward_kit_destroy(store, layer->kit);
        layer->kit = kit;
    }
    return true;
}

void sward_layer_destroy(sward_texture_store *store, const sward_task_hook *hook,
                         sward_layer *layer)
{
    sward_plant_request_cancel(&layer->request, hook);
    while (layer->patches) {
        sward_layer_remove_patch(store, layer, layer->patches->number);
    }
    sward_species_destroy(store, &layer->species);
    sward_kit_destroy(store, layer->kit);
    sward_texture_destroy(store, &layer->roots);
}

bool sward_layer_check_loaded(const sward_layer *layer, sward_error *error)
{
    return layer->kit || !sward_layer_is_modelled(layer) ||
           SWARD_FAIL(error, SWARD_ERROR_NOT_LOADED, "the species' meshes are not loaded");
}

sward_species_params sward_layer_params(const sward_layer *layer)
{
    sward_species_params params = layer->species.params;
    params.density_grid = SWARD_EMPTY_GRID;
    params.root_groups = sward_layer_is_modelled(layer) ? 0 : layer->root_groups;
    if (layer->kit) {
        sward_kit_complete_params(layer->kit, &layer->species.desc.modelled, &params);
    }
    return params;
}

bool sward_layer_add_patch(sward_texture_store *store, sward_layer *layer, uint64_t number,
                           const sward_patch_desc *desc, sward_error *error)
{
    if (layer->species.desc.look >= SWARD_LOOK_MODELLED) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "only blades grow on patches");
    }
    sward_patch *patch = sward_patch_create(&store->allocator, &layer->species, desc,
                                            SWARD_MAX_PATCH_BLADES - layer->root_count, error);
    if (!patch) {
        return false;
    }
    if (layer->group_count + patch->group_count > SWARD_MAX_ROOT_GROUPS) {
        sward_patch_destroy(&store->allocator, patch);
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "a species' patches cover at most %d cells of 4 m",
                          SWARD_MAX_ROOT_GROUPS);
    }
    patch->number = number;
    patch->next = layer->patches;
    layer->patches = patch;
    layer->root_count += patch->root_count;
    layer->group_count += patch->group_count;
    layer->patches_changed = true;
    return true;
}

bool sward_layer_remove_patch(sward_texture_store *store, sward_layer *layer, uint64_t number)
{
    sward_patch **link = &layer->patches;
    while (*link && (*link)->number != number) {
        link = &(*link)->next;
    }
    sward_patch *patch = *link;
    if (!patch) {
        return false;
    }
    *link = patch->next;
    layer->root_count -= patch->root_count;
    layer->group_count -= patch->group_count;
    layer->patches_changed = true;
    sward_patch_destroy(&store->allocator, patch);
    return true;
}

bool sward_layer_pack_roots(sward_texture_store *store, sward_layer *layer, sward_error *error)
{
    if (!layer->patches_changed) {
        return true;
    }
    sward_texture fresh;
    uint32_t first_root = 2 * layer->group_count;
    sward_packed_record *records =
        sward_texture_create_packed(store, first_root + layer->root_count, &fresh, error);
    if (!records) {
        return false;
    }
    sward_root_group *group = (sward_root_group *)records;
    for (const sward_patch *patch = layer->patches; patch; patch = patch->next) {
        for (uint32_t i = 0; i < patch->group_count; ++i, ++group) {
            *group = patch->groups[i];
            group->first += first_root;
        }
        memcpy(records + first_root, patch->roots, patch->root_count * sizeof(sward_root));
        first_root += patch->root_count;
    }
    sward_texture_destroy(store, &layer->roots);
    layer->roots = fresh;
    layer->root_groups = layer->group_count;
    layer->patches_changed = false;
    return true;
}
