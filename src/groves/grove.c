#include "groves/grove.h"

#include "base/error.h"
#include "base/memory.h"
#include "ground/layout.h"

void sward_grove_destroy(sward_grove *grove, const sward_task_hook *hook)
{
    const sward_allocator *allocator = sward_grove_allocator(grove);
    SWARD_FOR_EACH_STAND (grove, stand) {
        sward_grove_drop_stand(grove, stand);
    }
    for (uint32_t i = 0; i < grove->ledger_capacity; ++i) {
        sward_release(allocator, grove->ledgers[i].places);
        sward_release(allocator, grove->ledgers[i].stamps);
    }
    sward_tree_kit_leave(grove->store, hook, grove->kit);
    sward_release(allocator, grove->ledgers);
    sward_release(allocator, grove->stands);
    sward_release(allocator, grove->buckets);
    sward_release(allocator, grove);
}

sward_rect sward_tiles_over(const sward_grove *grove, bool planted, const double min[2],
                            const double max[2])
{
    const double side = sward_tile_side(grove, planted);
    const double edge = planted ? INT32_MAX / 2 : 1 << (SWARD_TILE_BITS - 1);
    sward_rect tiles;
    for (size_t axis = 0; axis < 2; ++axis) {
        tiles.low[axis] = (int32_t)fmin(fmax(floor(min[axis] / side), -edge), edge);
        tiles.high[axis] = (int32_t)fmin(fmax(floor(max[axis] / side) + 1.0, -edge), edge);
    }
    return tiles;
}

static sward_stand_state **bucket_of(const sward_grove *grove, bool planted, int32_t x, int32_t z)
{
    return &grove->buckets[sward_hash_point(planted, (uint32_t)x, (uint32_t)z) &
                           (grove->bucket_count - 1)];
}

sward_stand_state *sward_grove_find(const sward_grove *grove, bool planted, int32_t x, int32_t z,
                                    const sward_stand_state *after)
{
    sward_stand_state *stand = after                 ? after->next
                               : grove->bucket_count ? *bucket_of(grove, planted, x, z)
                                                     : NULL;
    while (stand && (stand->tile[0] != x || stand->tile[1] != z || stand->planted != planted)) {
        stand = stand->next;
    }
    return stand;
}

static void link_stand(const sward_grove *grove, sward_stand_state *stand)
{
    sward_stand_state **bucket = bucket_of(grove, stand->planted, stand->tile[0], stand->tile[1]);
    stand->next = *bucket;
    *bucket = stand;
}

static bool make_room(sward_grove *grove, sward_error *error)
{
    const sward_allocator *allocator = sward_grove_allocator(grove);
    const sward_range_check limit = {"the number of tiles with trees of one species",
                                     grove->first_gap + 1, 0, SWARD_NOWHERE >> SWARD_STAND_SHIFT};
    void *stands = sward_check_ranges(&limit, 1, error)
                       ? sward_grow(allocator, grove->stands, sizeof(void *),
                                    &grove->stand_capacity, grove->first_gap + 1, error)
                       : NULL;
    grove->stands = stands ? stands : grove->stands;
    if (!stands || grove->stand_count < grove->bucket_count / 2) {
        return stands;
    }
    uint32_t count = grove->bucket_count ? 4 * grove->bucket_count : 64;
    void *buckets = sward_allocate(allocator, count * sizeof(void *), error);
    if (!buckets) {
        return false;
    }
    sward_release(allocator, grove->buckets);
    grove->buckets = buckets;
    grove->bucket_count = count;
    SWARD_FOR_EACH_STAND (grove, stand) {
        link_stand(grove, stand);
    }
    return true;
}

sward_stand_state *sward_grove_add_stand(sward_grove *grove, bool planted, int32_t x, int32_t z,
                                         sward_error *error)
{
    while (grove->first_gap < grove->stand_count && grove->stands[grove->first_gap]) {
        ++grove->first_gap;
    }
    sward_stand_state *stand =
        make_room(grove, error) ? sward_allocate(sward_grove_allocator(grove), sizeof *stand, error)
                                : NULL;
    if (!stand) {
        return NULL;
    }
    double side = sward_tile_side(grove, planted);
    *stand = (sward_stand_state){
        .tile = {x, z},
        .planted = planted,
        .grown = planted,
        .due = !planted,
        .number = grove->first_gap,
        .cell = {sward_cell_of(x * side), sward_cell_of(z * side)},
        .identity = sward_new_identity(grove->store),
        .grove_revision = &grove->revision,
    };
    sward_stand_init(sward_grove_allocator(grove), stand);
    link_stand(grove, stand);
    grove->stand_count += stand->number == grove->stand_count;
    return grove->stands[stand->number] = stand;
}

void sward_grove_drop_stand(sward_grove *grove, sward_stand_state *stand)
{
    sward_stand_state **link = bucket_of(grove, stand->planted, stand->tile[0], stand->tile[1]);
    while (*link != stand) {
        link = &(*link)->next;
    }
    *link = stand->next;
    grove->stands[stand->number] = NULL;
    grove->first_gap = stand->number < grove->first_gap ? stand->number : grove->first_gap;
    sward_stand_empty(stand);
    sward_release(sward_grove_allocator(grove), stand->felled);
    sward_release(sward_grove_allocator(grove), stand);
}

void sward_grove_note_bounds(sward_grove *grove, const sward_stand_state *stand)
{
    const sward_bounds *box = &stand->bounds;
    float side = (float)sward_tile_side(grove, stand->planted);
    float past = glm_max(SWARD_CELL_SIZE - glm_min(box->min[0], box->min[2]),
                         glm_max(box->max[0], box->max[2]) - side);
    grove->overhang = glm_max(grove->overhang, past);
}

sward_tree sward_grove_tree(const sward_grove *grove, const sward_stand_state *stand,
                            uint32_t place)
{
    const sward_tree_record *record = &stand->records[place];
    sward_tree tree = sward_unpack_tree(record, stand->cell);
    tree.id = sward_id_of((sward_tree_name){grove->id,
                                            stand->planted,
                                            {stand->tile[0], stand->tile[1]},
                                            record->number & ~SWARD_RECORD_ON_GROUND});
    tree.species = grove->id;
    tree.height = grove->kit->height * tree.scale[1];
    return tree;
}

size_t sward_grove_bytes(const sward_grove *grove)
{
    size_t bytes = sizeof *grove + (grove->stand_capacity + grove->bucket_count) * sizeof(void *);
    for (const sward_ledger *ledger = grove->ledgers;
         ledger && ledger < grove->ledgers + grove->ledger_capacity; ++ledger) {
        bytes += sizeof *ledger +
                 (ledger->places ? SWARD_LEDGER_TREES * sizeof *ledger->places : 0) +
                 (ledger->stamps ? SWARD_LEDGER_GROUPS * sizeof *ledger->stamps : 0);
    }
    SWARD_FOR_EACH_STAND (grove, stand) {
        bytes += sward_stand_bytes(stand) + (stand->felled ? SWARD_PATTERN_BYTES : 0);
    }
    return bytes;
}
