#include "scars/scar_cell.h"

void sward_scar_cell_heal(sward_scar_cell *cell)
{
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        cell->cut[i] = cell->regrown[i] = SWARD_HEALED;
    }
}

static bool lower(int16_t *restrict rooms, const int16_t *restrict limits)
{
    int16_t changed = 0;
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        const int16_t least = (int16_t)(limits[i] < rooms[i] ? limits[i] : rooms[i]);
        changed = (int16_t)(changed | (least ^ rooms[i]));
        rooms[i] = least;
    }
    return changed;
}

bool sward_scar_cell_wound(sward_scar_cell *restrict cell, const sward_scar_cell *restrict wound)
{
    const bool cut = lower(cell->cut, wound->cut);
    return lower(cell->regrown, wound->regrown) || cut;
}

bool sward_scar_cell_raise(sward_scar_cell *restrict cell, const sward_scar_cell *restrict room)
{
    bool changed = false;
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        changed |= room->cut[i] > cell->cut[i] || room->regrown[i] > cell->regrown[i];
        cell->cut[i] = (room->cut[i] > cell->cut[i] ? room : cell)->cut[i];
        cell->regrown[i] = (room->regrown[i] > cell->regrown[i] ? room : cell)->regrown[i];
    }
    return changed;
}

static uint8_t *put_room(uint8_t *bytes, int16_t room)
{
    return sward_put_number(bytes, room == SWARD_HEALED ? 0 : (uint64_t)room + 1);
}

uint8_t *sward_scar_cell_encode(const sward_scar_cell *cell, int64_t growth, uint8_t *bytes)
{
    bytes = sward_put_number(bytes, (uint64_t)growth);
    for (size_t first = 0, end = 1; first < SWARD_MARKS; first = end++) {
        while (end < SWARD_MARKS && cell->cut[end] == cell->cut[first] &&
               cell->regrown[end] == cell->regrown[first]) {
            ++end;
        }
        *bytes++ = (uint8_t)(end - first - 1);
        bytes = put_room(put_room(bytes, cell->cut[first]), cell->regrown[first]);
    }
    return bytes;
}

static int16_t take_room(sward_reader *reader, int64_t grown)
{
    const int64_t number = (int64_t)sward_take_number(reader, SWARD_HEALED);

    // A client's own cut may be dated after the growth that the server then sends.
    const int64_t room = number ? number - 1 + (grown > 0 ? grown : 0) : SWARD_HEALED;
    return (int16_t)(room < SWARD_HEALED ? room : SWARD_HEALED);
}

bool sward_scar_cell_decode(sward_reader bytes, int64_t growth, sward_scar_cell *cell)
{
    const int64_t grown = growth - (int64_t)sward_take_number(&bytes, SWARD_MAX_GROWTH);
    size_t first = 0;
    while (sward_reader_has_more(&bytes)) {
        const size_t end = first + 1 + *bytes.next++;
        const int16_t cut = take_room(&bytes, grown);
        const int16_t regrown = take_room(&bytes, grown);
        if (!sward_reader_expect(&bytes, end <= SWARD_MARKS)) {
            break;
        }
        for (; first < end; ++first) {
            cell->cut[first] = cut;
            cell->regrown[first] = regrown;
        }
    }
    return sward_reader_expect(&bytes, first == SWARD_MARKS);
}
