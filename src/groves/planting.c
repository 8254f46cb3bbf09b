// Planting, moving and felling. Each takes the same time in a forest of any size.
#include "groves/forest.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

// A tidy stand has room for 1/this more trees, and is untidy again with twice as many gaps.
enum {
    SPARE_SHARE = 64
};

static uint32_t *ledger_entry(const sward_grove *grove, uint32_t number)
{
    number &= ~SWARD_RECORD_ON_GROUND;
    return &grove->ledgers[number / SWARD_LEDGER_TREES].places[number % SWARD_LEDGER_TREES];
}

static void enter_place(const sward_grove *grove, const sward_stand_state *stand, uint32_t place)
{
    *ledger_entry(grove, stand->records[place].number) = stand->number << SWARD_STAND_SHIFT | place;
}

static void note_change(sward_grove *grove, uint64_t number)
{
    grove->ledgers[number / SWARD_LEDGER_TREES].unsaved = SWARD_ALL_KEEPERS;
    sward_stamp_group(grove, (uint32_t)(number / SWARD_GROUP_TREES));
}

bool sward_reserve_ledgers(sward_grove *grove, uint32_t first, uint32_t count, sward_error *error)
{
    const sward_allocator *allocator = sward_grove_allocator(grove);
    const size_t size = SWARD_LEDGER_TREES * sizeof(uint32_t);
    size_t end = ((size_t)first + count + SWARD_LEDGER_TREES - 1) / SWARD_LEDGER_TREES;
    sward_ledger *ledgers =
        sward_grow(allocator, grove->ledgers, sizeof *ledgers, &grove->ledger_capacity, end, error);
    if (!ledgers) {
        return false;
    }
    grove->ledgers = ledgers;
    for (size_t i = first / SWARD_LEDGER_TREES; i < end; ++i) {
        void *places = ledgers[i].places ? NULL : sward_allocate_uncleared(allocator, size, error);
        ledgers[i].places = places ? memset(places, UINT8_MAX, size) : ledgers[i].places;
        if (ledgers[i].places && !ledgers[i].stamps) {
            ledgers[i].stamps =
                sward_allocate(allocator, SWARD_LEDGER_GROUPS * sizeof(uint64_t), error);
            for (size_t group = 0; ledgers[i].stamps && group < SWARD_LEDGER_GROUPS; ++group) {
                ledgers[i].stamps[group] = ledgers[i].stamp;
            }
        }
        if (!ledgers[i].places || !ledgers[i].stamps) {
            return false;
        }
    }
    return true;
}

void sward_trim_ledger(const sward_grove *grove, sward_ledger *ledger)
{
    if (ledger->standing == 0) {
        sward_release(sward_grove_allocator(grove), ledger->places);
        sward_release(sward_grove_allocator(grove), ledger->stamps);
        ledger->places = NULL;
        ledger->stamps = NULL;
    }
}

static void tile_of(sward_root_steps root, int32_t tile[2])
{
    for (size_t axis = 0; axis < 2; ++axis) {
        tile[axis] =
            (int32_t)(root.along[axis] >> (SWARD_CELL_STEP_SHIFT + SWARD_PLANTED_CELL_SHIFT));
    }
}

static bool is_at(const sward_stand_state *stand, const int32_t tile[2])
{
    return stand && stand->tile[0] == tile[0] && stand->tile[1] == tile[1];
}

// `last` is the stand that took the tree before, which most often takes this one too.
static sward_stand_state *stand_with_room(sward_grove *grove, sward_root_steps root,
                                          sward_stand_state *last, sward_error *error)
{
    int32_t tile[2];
    tile_of(root, tile);
    sward_stand_state *stand = is_at(last, tile) && last->count < SWARD_STAND_TREES
                                   ? last
                                   : sward_grove_find(grove, true, tile[0], tile[1], NULL);
    while (stand && stand->count == SWARD_STAND_TREES) {
        stand = sward_grove_find(grove, true, tile[0], tile[1], stand);
    }
    stand = stand ? stand : sward_grove_add_stand(grove, true, tile[0], tile[1], error);
    if (!stand || stand->count < stand->capacity) {
        return stand;
    }
    int32_t more =
        sward_least(2 * (int32_t)stand->capacity + (int32_t)SWARD_LEAF_TREES, SWARD_STAND_TREES);
    return sward_stand_reserve(stand, (uint32_t)more, error) ? stand : NULL;
}

static void append(sward_grove *grove, sward_stand_state *stand, sward_tree_record record)
{
    stand->records[stand->count] = record;
    enter_place(grove, stand, stand->count++);
    stand->untidy = grove->untidy = true;
}

bool sward_lodge(sward_grove *grove, sward_tree_record record, sward_root_steps root,
                 sward_stand_state **last, sward_error *error)
{
    sward_stand_state *stand = stand_with_room(grove, root, *last, error);
    if (!stand) {
        return false;
    }
    if (stand->count == stand->tree.count) {
        stand->next_unsettled = grove->unsettled;
        grove->unsettled = stand;
    }
    append(grove, *last = stand, record);
    ++grove->ledgers[(record.number & ~SWARD_RECORD_ON_GROUND) / SWARD_LEDGER_TREES].standing;
    return true;
}

static void settle_range(const sward_forest *forest, sward_grove *grove, sward_stand_state *stand,
                         uint32_t first, uint32_t end)
{
    if (!sward_seat(forest->maps, grove, stand, first, end)) {
        grove->needs_plan |= !stand->due;
        stand->due = true;
        stand->grown = false;
    }
    sward_stand_cover(stand, &grove->params, first, end);
    sward_grove_note_bounds(grove, stand);
}

void sward_settle(const sward_forest *forest, sward_grove *grove)
{
    for (sward_stand_state *stand = grove->unsettled; stand; stand = stand->next_unsettled) {
        settle_range(forest, grove, stand, stand->tree.count, stand->count);
    }
    grove->unsettled = NULL;
}

static void leave_gap(sward_grove *grove, sward_stand_state *stand, uint32_t place)
{
    sward_stand_remove(stand, place);
    grove->untidy |= stand->untidy |=
        stand->planted && stand->gaps * SPARE_SHARE > 2 * stand->count;
}

bool sward_fell_planted(sward_grove *grove, uint64_t number)
{
    uint32_t place;
    sward_stand_state *stand =
        sward_grove_locate(grove, (sward_tree_name){.planted = true, .number = number}, &place);
    if (!stand) {
        return false;
    }
    leave_gap(grove, stand, place);
    *ledger_entry(grove, (uint32_t)number) = SWARD_NOWHERE;
    sward_ledger *ledger = &grove->ledgers[number / SWARD_LEDGER_TREES];
    note_change(grove, number);
    --ledger->standing;
    sward_trim_ledger(grove, ledger);
    return true;
}

static sward_root_steps root_of(const sward_tree *tree)
{
    return (sward_root_steps){
        {sward_steps_of(tree->position[0]), sward_steps_of(tree->position[2])}};
}

static sward_tree_record record_of(const sward_grove *grove, const sward_tree *tree,
                                   uint32_t number)
{
    if (!tree->vary) {
        return sward_pack_tree(tree, number);
    }
    sward_tree varied = *tree;
    sward_vary_tree(&grove->species->desc, sward_hash_point(grove->species->params.key, 1, number),
                    &varied);
    return sward_pack_tree(&varied, number);
}

bool sward_plant_trees(const sward_forest *forest, sward_grove *grove, sward_tree_source *source,
                       void *user, uint32_t count, sward_tree_group *group, sward_error *error)
{
    const uint32_t first = grove->planted;
    const sward_range_check checks[] = {
        {"the number of trees in the group", count, 0, SWARD_MAX_TREE_GROUP},
        {"the number of trees ever planted", (double)first + count, 0, SWARD_MAX_PLANTED},
    };
    bool planted = sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
                   sward_reserve_ledgers(grove, first, count, error);
    sward_stand_state *last = NULL;
    for (uint32_t i = 0; planted && i < count; ++i) {
        const sward_tree *tree = source(i, user);
        planted =
            sward_check_tree(tree, error) &&
            sward_lodge(grove, record_of(grove, tree, first + i), root_of(tree), &last, error);
        if (planted) {
            note_change(grove, grove->planted++);
        } else if (count > 1) {
            sward_prefix_error(error, "tree %u", i);
        }
    }
    for (; !planted && grove->planted > first; --grove->planted) {
        sward_fell_planted(grove, grove->planted - 1);
    }
    for (uint32_t i = first / SWARD_LEDGER_TREES; !planted && i < grove->ledger_capacity; ++i) {
        sward_trim_ledger(grove, &grove->ledgers[i]);
    }
    sward_settle(forest, grove);
    if (planted && group) {
        *group = (sward_tree_group){
            sward_id_of((sward_tree_name){grove->id, true, .number = first}), count};
    }
    return planted;
}

bool sward_move_tree(const sward_forest *forest, sward_grove *grove, sward_tree_id id,
                     const sward_tree *tree, sward_error *error)
{
    sward_tree_name name = sward_name_of(id);
    uint32_t place;
    sward_stand_state *stand = sward_grove_locate(grove, name, &place);
    if (!name.planted) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "a scattered tree cannot move: fell it, and plant its like");
    }
    if (!stand) {
        return sward_refuse_tree(id, error);
    }
    if (!sward_check_given(tree, "the tree", error) || !sward_check_tree(tree, error)) {
        return false;
    }
    int32_t tile[2];
    tile_of(root_of(tree), tile);
    const sward_tree_record record = record_of(grove, tree, (uint32_t)name.number);
    if (is_at(stand, tile)) {
        stand->records[place] = record;
        stand->untidy = grove->untidy = true;
    } else {
        sward_stand_state *target = stand_with_room(grove, root_of(tree), NULL, error);
        if (!target) {
            return false;
        }
        leave_gap(grove, stand, place);
        place = target->count;
        append(grove, stand = target, record);
    }
    settle_range(forest, grove, stand, place, place + 1);
    note_change(grove, name.number);
    return true;
}

sward_stand_state *sward_felling_stand(sward_grove *grove, const int32_t tile[2],
                                       sward_error *error)
{
    sward_stand_state *stand = sward_grove_find(grove, false, tile[0], tile[1], NULL);
    stand = stand ? stand : sward_grove_add_stand(grove, false, tile[0], tile[1], error);
    if (stand && !stand->felled) {
        stand->felled = sward_allocate(sward_grove_allocator(grove), SWARD_PATTERN_BYTES, error);
    }
    return stand && stand->felled ? stand : NULL;
}

bool sward_fell_tree(sward_grove *grove, sward_tree_id id, sward_error *error)
{
    sward_tree_name name = sward_name_of(id);
    if (name.planted) {
        return sward_fell_planted(grove, name.number) || sward_refuse_tree(id, error);
    }
    uint32_t place;
    bool is_there = sward_grove_locate(grove, name, &place);
    sward_stand_state *stand = sward_grove_find(grove, false, name.tile[0], name.tile[1], NULL);
    if (name.number >= SWARD_PATTERN_POINTS ||
        (stand && (sward_is_felled(stand, name.number) || (!is_there && !stand->due)))) {
        return sward_refuse_tree(id, error);
    }
    if (!(stand = sward_felling_stand(grove, name.tile, error))) {
        return false;
    }
    stand->felled[name.number / 8] |= (uint8_t)(1u << name.number % 8);
    stand->unsaved = SWARD_ALL_KEEPERS;
    stand->stamp = ++*grove->stamp;
    if (is_there) {
        leave_gap(grove, stand, place);
    }
    return true;
}

bool sward_tidy(sward_forest *forest, sward_grove *grove, sward_stand_state *stand,
                sward_error *error)
{
    sward_workshop *shop = forest->workshop;
    for (uint32_t place = 0; place < stand->count; ++place) {
        const sward_tree_record *record = &stand->records[place];
        const float x = sward_tree_offset(record->x, stand->cell[0]);
        const float y = record->y == SWARD_HOLE ? 0.0f : record->y;
        const float z = sward_tree_offset(record->z, stand->cell[1]);
        shop->boxes[place] = (sward_bounds){{x, y, z}, {x, y, z}};
    }
    if (!sward_cluster_tree_build(shop->sorter, shop->boxes, stand->count, error)) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t place = 0; place < stand->count; ++place) {
        shop->records[count] = stand->records[shop->sorter->order[place]];
        count += shop->records[count].scale != 0;
    }
    int32_t spare = sward_least((int32_t)count / SPARE_SHARE, SWARD_STAND_TREES - (int32_t)count);
    if (!sward_stand_fill(stand, &grove->params, shop->records, count, (uint32_t)spare, error)) {
        return false;
    }
    for (uint32_t place = 0; place < count; ++place) {
        enter_place(grove, stand, place);
    }

    // One that is due may be in the queue.
    if (count == 0 && !stand->due) {
        sward_grove_drop_stand(grove, stand);
    }
    return true;
}
