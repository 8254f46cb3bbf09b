// Saves name trees by their points, so this must give the same ones in every release.
#include "groves/pattern.h"

#include "base/rect.h"
#include "base/sort.h"

#include <string.h>
#include <sward/shader/hash.h>

enum {
    // A little over a spacing, which leaves room for rounding roots to the millimetre.
    LEAST_GAP = 65536 / SWARD_TILE_SPACINGS + 8
};

static int32_t square_of(uint32_t place)
{
    return (int32_t)(place * SWARD_PATTERN_GRID >> 16);
}

static bool has_room(const sward_pattern *pattern, const uint16_t point[2])
{
    SWARD_FOR_EACH_IN (sward_rect_at(square_of(point[0]) - 2, square_of(point[1]) - 2, 5, 5), x,
                       z) {
        uint32_t other =
            pattern->squares[sward_wrap(z, SWARD_PATTERN_GRID)][sward_wrap(x, SWARD_PATTERN_GRID)];
        if (other) {
            int32_t across = (int16_t)(point[0] - pattern->points[other - 1][0]);
            int32_t along = (int16_t)(point[1] - pattern->points[other - 1][1]);
            if (across * across + along * along < LEAST_GAP * LEAST_GAP) {
                return false;
            }
        }
    }
    return true;
}

static void put_point(sward_pattern *pattern, uint32_t number, uint32_t places)
{
    pattern->points[number][0] = (uint16_t)places;
    pattern->points[number][1] = (uint16_t)(places >> 16);
    pattern->squares[square_of(places >> 16)][square_of(places & 0xffffu)] = (uint16_t)(number + 1);
}

static uint32_t along_curve(uint32_t x, uint32_t z)
{
    uint32_t distance = 0;
    for (uint32_t half = 1u << 15; half > 0; half >>= 1) {
        uint32_t quarter = (x & half ? 3u : 0u) ^ (z & half ? 1u : 0u);
        distance += half * half * quarter;
        if (!(z & half)) {
            uint32_t flip = x & half ? UINT32_MAX : 0;
            uint32_t swapped = x ^ flip;
            x = z ^ flip;
            z = swapped;
        }
    }
    return distance;
}

// Darts fill about 2,800 places before none is left, so this ends well before that.
void sward_make_pattern(uint32_t key, sward_pattern *pattern)
{
    sward_keyed darts[2][SWARD_PATTERN_POINTS];
    memset(pattern->squares, 0, sizeof pattern->squares);
    for (uint32_t count = 0, thrown = 0; count < SWARD_PATTERN_POINTS; ++thrown) {
        uint32_t places = sward_hash_point(key, 0, thrown);
        if (has_room(pattern, (uint16_t[]){(uint16_t)places, (uint16_t)(places >> 16)})) {
            darts[0][count] = sward_with_key(along_curve(places & 0xffffu, places >> 16), places);
            put_point(pattern, count++, places);
        }
    }
    const sward_keyed *sorted = sward_sort(darts[0], darts[1], SWARD_PATTERN_POINTS);
    for (uint32_t i = 0; i < SWARD_PATTERN_POINTS; ++i) {
        put_point(pattern, i, (uint32_t)sorted[i]);
    }
}
