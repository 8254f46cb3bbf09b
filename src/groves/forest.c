// The species of trees, and keeping them true to the maps.
#include "groves/forest.h"

#include "base/error.h"
#include "base/memory.h"

static void make_due(sward_grove *grove, sward_stand_state *stand)
{
    if (!stand->due && (!stand->planted || stand->on_ground)) {
        grove->needs_plan = stand->due = true;
    }
}

static void make_tiles_due(sward_grove *grove, bool planted, sward_rect cells, double margin)
{
    const double min[] = {sward_coordinate_of(cells.low[0], 0) - margin,
                          sward_coordinate_of(cells.low[1], 0) - margin};
    const double max[] = {sward_coordinate_of(cells.high[0], 0) + margin,
                          sward_coordinate_of(cells.high[1], 0) + margin};
    sward_rect tiles = sward_tiles_over(grove, planted, min, max);
    if (sward_rect_side(tiles, 0) * sward_rect_side(tiles, 1) > grove->stand_count) {
        SWARD_FOR_EACH_STAND (grove, stand) {
            if (stand->planted == planted &&
                sward_rect_holds(tiles, stand->tile[0], stand->tile[1])) {
                make_due(grove, stand);
            }
        }
        return;
    }
    SWARD_FOR_EACH_IN (tiles, x, z) {
        for (sward_stand_state *stand = NULL;
             (stand = sward_grove_find(grove, planted, x, z, stand));) {
            make_due(grove, stand);
        }
    }
}

// A species gives way to those before it, so it depends on their maps too.
void sward_forest_note_change(sward_forest *forest, size_t map, sward_rect cells)
{
    SWARD_FOR_EACH_GROVE (forest, grove) {
        if (map == 0) {
            make_tiles_due(grove, true, cells, 0.0);
        }
        if (map == 0 || (forest->groves[map] && grove->id.number >= map)) {
            make_tiles_due(grove, false, cells, sward_scatter_margin(forest, grove));
        }
    }
}

static void hear_change(sward_map_listener *listener, sward_rect cells, sward_map_change change)
{
    const sward_forest_listener *own = (sward_forest_listener *)listener;
    if (change == SWARD_MAP_EDITED) {
        sward_forest_note_change(own->forest, (size_t)(own - own->forest->listeners), cells);
    }
}

void sward_forest_listen(sward_forest *forest)
{
    for (size_t map = 0; forest->workshop && map <= SWARD_MAX_SPECIES; ++map) {
        if ((map == 0 || forest->groves[map]) && !forest->listeners[map].forest) {
            forest->listeners[map] =
                (sward_forest_listener){{forest->maps[map].listeners, hear_change}, forest};
            forest->maps[map].listeners = &forest->listeners[map].listener;
        }
    }
}

static const sward_rect everywhere = {{-INT32_MAX / 2, -INT32_MAX / 2},
                                      {INT32_MAX / 2, INT32_MAX / 2}};

void sward_forest_release_map(sward_forest *forest, size_t map)
{
    sward_forest_empty_queue(forest);
    sward_forest_note_change(forest, map, everywhere);
    forest->listeners[map].forest = NULL;
}

static bool open_workshop(sward_forest *forest, const sward_allocator *allocator,
                          sward_error *error)
{
    sward_cluster_tree_desc desc = sward_default_cluster_tree_desc();
    desc.leaf_size = SWARD_LEAF_TREES;
    desc.allocator = *allocator;
    sward_workshop *workshop = sward_allocate_uncleared(allocator, sizeof *workshop, error);
    if (workshop && !(workshop->sorter = sward_cluster_tree_create(&desc, error))) {
        sward_release(allocator, workshop);
        return false;
    }
    return (forest->workshop = workshop);
}

static sward_tree_kit *take_kit(const sward_forest *forest, const sward_tree_desc *desc,
                                sward_error *error)
{
    if (!desc->same_model_as) {
        return sward_tree_kit_create(forest->loader->pool->store, desc, error);
    }
    const sward_grove *owner =
        desc->same_model_as <= SWARD_MAX_SPECIES ? forest->groves[desc->same_model_as] : NULL;
    if (!owner) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT,
                        "same_model_as is %u, which is no species of trees", desc->same_model_as);
        return NULL;
    }
    ++owner->kit->users;
    return owner->kit;
}

static bool check_respacing(const sward_grove *grove, sward_error *error)
{
    SWARD_FOR_EACH_STAND (grove, stand) {
        if (stand->felled) {
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                              "another spacing would bring back the trees that were felled");
        }
    }
    return true;
}

// Until they are grown again, the old trees show with the new model, and need boxes to match.
static void refit_stands(sward_grove *grove, bool respaced)
{
    SWARD_FOR_EACH_STAND (grove, stand) {
        if (respaced && !stand->planted) {
            sward_grove_drop_stand(grove, stand);
            continue;
        }
        sward_stand_cover(stand, &grove->params, 0, stand->count);
        sward_grove_note_bounds(grove, stand);
        grove->untidy |= stand->untidy = stand->planted;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): each grove is reached once.
static void pass_kit_on(sward_forest *forest, const sward_grove *owner)
{
    SWARD_FOR_EACH_GROVE (forest, grove) {
        const sward_species_desc *desc = &grove->species->desc;
        if (desc->tree.same_model_as == owner->id.number && grove->kit != owner->kit) {
            sward_tree_kit_leave(grove->store, &forest->loader->hook, grove->kit);
            ++(grove->kit = owner->kit)->users;
            grove->params = sward_tree_kit_params(grove->kit, desc);
            refit_stands(grove, false);
            sward_forest_note_change(forest, grove->id.number, everywhere);
            pass_kit_on(forest, grove);
        }
    }
}

bool sward_forest_describe(sward_forest *forest, sward_species_id id, sward_species *species,
                           sward_species *fresh, sward_error *error)
{
    sward_texture_store *store = forest->loader->pool->store;
    sward_grove *grove = forest->groves[id.number];
    bool respaced = grove && species->desc.tree.spacing != fresh->desc.tree.spacing;
    sward_tree_kit *kit =
        (!respaced || check_respacing(grove, error)) &&
                (forest->workshop || open_workshop(forest, &store->allocator, error))
            ? take_kit(forest, &fresh->desc.tree, error)
            : NULL;
    if (kit && !grove && (grove = sward_allocate(&store->allocator, sizeof *grove, error))) {
        grove->store = store;
        grove->stamp = forest->stamp;
        grove->id = id;
        grove->species = species;
        sward_make_pattern(fresh->params.key, &grove->pattern);
    }
    if (!kit || !grove) {
        sward_tree_kit_leave(store, &forest->loader->hook, kit);
        return false;
    }

    sward_forest_empty_queue(forest);
    sward_tree_kit_leave(store, &forest->loader->hook, grove->kit);
    sward_species_destroy(store, species);
    *species = *fresh;
    grove->kit = kit;
    grove->params = sward_tree_kit_params(kit, &species->desc);
    forest->groves[id.number] = grove;
    forest->last_grove = id.number > forest->last_grove ? id.number : forest->last_grove;
    refit_stands(grove, respaced);
    sward_forest_note_change(forest, id.number, everywhere);
    pass_kit_on(forest, grove);
    sward_forest_listen(forest);
    return true;
}

void sward_forest_destroy(sward_forest *forest)
{
    if (!forest->workshop) {
        return;
    }
    const sward_allocator *allocator = &forest->loader->pool->store->allocator;
    sward_forest_empty_queue(forest);
    SWARD_FOR_EACH_GROVE (forest, grove) {
        sward_grove_destroy(grove, &forest->loader->hook);
    }
    sward_cluster_tree_destroy(forest->workshop->sorter);
    sward_release(allocator, forest->workshop);
    sward_release(allocator, forest->queue);
}
