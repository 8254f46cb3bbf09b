#include "base/sort.h"

enum {
    DIGITS = 4,
    RADIX = 256
};

static uint32_t digit_of(sward_keyed item, uint32_t digit)
{
    return (sward_key_of(item) >> (8 * digit)) & (RADIX - 1);
}

sward_keyed *sward_sort(sward_keyed *items, sward_keyed *spare, uint32_t count)
{
    uint32_t differing = 0;
    for (uint32_t i = 0; i < count; ++i) {
        differing |= sward_key_of(items[i] ^ items[0]);
    }
    for (uint32_t digit = 0; digit < DIGITS; ++digit) {
        if (digit_of(sward_with_key(differing, 0), digit) == 0) {
            continue;
        }
        uint32_t next[RADIX + 1] = {0};
        for (uint32_t i = 0; i < count; ++i) {
            ++next[digit_of(items[i], digit) + 1];
        }
        for (uint32_t value = 1; value < RADIX; ++value) {
            next[value] += next[value - 1];
        }
        for (uint32_t i = 0; i < count; ++i) {
            spare[next[digit_of(items[i], digit)]++] = items[i];
        }
        sward_keyed *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}
