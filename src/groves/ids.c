// From the lowest bit, an id has its species, a bit for planted trees, and its number. Above a
// scattered tree's number are its tile's X and Z, laid out so that ids near the origin are short.
#include "groves/grove.h"

#include "base/error.h"

enum {

    POINT_BITS = 12,
};

// Moves each bit to twice its place.
static uint64_t spread_bits(int32_t tile)
{
    uint64_t bits = ((uint32_t)tile << 1) ^ (uint32_t)(tile >> 31);
    bits = (bits | bits << 16) & 0x0000ffff0000ffffu;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffu;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fu;
    bits = (bits | bits << 2) & 0x3333333333333333u;
    return (bits | bits << 1) & 0x5555555555555555u;
}

static int32_t gather_bits(uint64_t spread)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i <= SWARD_TILE_BITS; ++i) {
        bits |= (uint32_t)(spread >> (2 * i) & 1) << i;
    }
    return (int32_t)(bits >> 1) ^ -(int32_t)(bits & 1);
}

sward_tree_id sward_id_of(sward_tree_name name)
{
    uint64_t tile = name.planted ? 0 : spread_bits(name.tile[0]) | spread_bits(name.tile[1]) << 1;
    return (sward_tree_id){name.species.number | (name.planted ? SWARD_PLANTED_ID : 0) |
                           (name.number | tile << POINT_BITS) << SWARD_ID_NUMBER_SHIFT};
}

sward_tree_name sward_name_of(sward_tree_id id)
{
    sward_tree_name name = {{(uint8_t)id.number},
                            id.number & SWARD_PLANTED_ID,
                            .number = id.number >> SWARD_ID_NUMBER_SHIFT};
    if (!name.planted) {
        name.tile[0] = gather_bits(name.number >> POINT_BITS);
        name.tile[1] = gather_bits(name.number >> (POINT_BITS + 1));
        name.number = id.number >> 63 ? UINT64_MAX : name.number & ((1u << POINT_BITS) - 1);
    }
    return name;
}

sward_tree_id sward_tree_in_group(sward_tree_group group, uint32_t index)
{
    return (sward_tree_id){
        index < group.count ? group.first.number + ((uint64_t)index << SWARD_ID_NUMBER_SHIFT) : 0};
}

// A scattered stand keeps the pattern's order.
static uint32_t place_of_point(const sward_stand_state *stand, uint32_t point)
{
    uint32_t first = 0;
    for (uint32_t end = stand->count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if ((stand->records[middle].number & ~SWARD_RECORD_ON_GROUND) < point) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

sward_stand_state *sward_grove_locate(const sward_grove *grove, sward_tree_name name,
                                      uint32_t *place)
{
    if (name.planted) {
        const uint32_t *places = name.number < grove->planted
                                     ? grove->ledgers[name.number / SWARD_LEDGER_TREES].places
                                     : NULL;
        uint32_t where = places ? places[name.number % SWARD_LEDGER_TREES] : SWARD_NOWHERE;
        *place = where % SWARD_STAND_TREES;
        return where == SWARD_NOWHERE ? NULL : grove->stands[where >> SWARD_STAND_SHIFT];
    }
    sward_stand_state *stand = sward_grove_find(grove, false, name.tile[0], name.tile[1], NULL);
    *place = stand ? place_of_point(stand, (uint32_t)name.number) : 0;
    bool stands = stand && *place < stand->count && stand->records[*place].scale &&
                  stand->records[*place].number == (name.number | SWARD_RECORD_ON_GROUND);
    return stands ? stand : NULL;
}

bool sward_refuse_tree(sward_tree_id id, sward_error *error)
{
    return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the world has no tree %llu",
                      (unsigned long long)id.number);
}
