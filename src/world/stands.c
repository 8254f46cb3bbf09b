// The calls of sward/stands.h.
#include "world/world.h"

#include <assert.h>

static_assert(sizeof(sward_tree_params) % 16 == 0, "std140");

uint32_t sward_world_stand_count(const sward_world *world, sward_species_id species)
{
    const sward_grove *grove = sward_world_find_grove(world, species, NULL);
    return grove ? grove->stand_count : 0;
}

bool sward_world_stand(const sward_world *world, sward_species_id species, uint32_t number,
                       sward_stand *stand)
{
    const sward_stand_state *state = number < sward_world_stand_count(world, species)
                                         ? world->forest.groves[species.number]->stands[number]
                                         : NULL;
    if (!state || state->count == 0) {
        return false;
    }
    const double side = sward_tile_side(world->forest.groves[species.number], state->planted);
    *stand = (sward_stand){
        .records = state->records,
        .count = state->count,
        .bounds = state->bounds,
        .least_size = state->least_size,
        .greatest_size = state->greatest_size,
        .origin = {sward_coordinate_of(state->cell[0], 0), 0.0,
                   sward_coordinate_of(state->cell[1], 0)},
        .tile = {{state->tile[0] * side, state->tile[1] * side}, {side, side}},
        .first_id = sward_id_of(
            (sward_tree_name){species, state->planted, {state->tile[0], state->tile[1]}, 0}),
        .tree = &state->tree,
        .leaves = (const float *)state->tree.levels->blocks,
        .identity = state->identity,
        .revision = state->revision,
        .page_revisions = state->page_revisions,
    };
    return true;
}

uint64_t sward_world_stands_revision(const sward_world *world, sward_species_id species)
{
    const sward_grove *grove = sward_world_find_grove(world, species, NULL);
    return grove ? grove->revision : 0;
}

bool sward_world_tree_model(const sward_world *world, sward_species_id species,
                            sward_tree_model *model, sward_error *error)
{
    const sward_grove *grove = sward_world_find_grove(world, species, error);
    if (!grove) {
        return false;
    }
    const sward_tree_kit *kit = grove->kit;
    *model = (sward_tree_model){
        .params = sward_tree_kit_params(kit, &grove->species->desc),
        .cull = {.measure = SWARD_LOD_BY_SCREEN_SIZE, .lod_count = kit->params.mesh_lods + 1},
        .height = kit->height,
        .density = grove->species->desc.density,
        .materials = &kit->materials,
        .packed = &kit->packed,
        .impostor = sward_tree_kit_is_baked(kit) ? &kit->impostor.texture : NULL,
    };
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        model->lods[lod] = kit->lods[lod];
        model->cull.lod_limits[lod] = (&model->params.lod_ends.x)[lod];
    }
    return true;
}

size_t sward_world_tree_bytes(const sward_world *world, sward_species_id species)
{
    const sward_grove *grove = sward_world_find_grove(world, species, NULL);
    return grove ? sward_grove_bytes(grove) : 0;
}
