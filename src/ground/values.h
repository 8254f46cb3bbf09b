// Between users' samples and wide ones: 32 bits that hold a density as it is, or a height's bits.
#ifndef SWARD_GROUND_VALUES_H
#define SWARD_GROUND_VALUES_H

#include "base/rect.h"

#include <string.h>
#include <sward/chunk.h>
#include <sward/shader/params.h>

// Every hole is this one NaN, which leaves the wide values from SWARD_FIRST_MARK on free for marks.
#define SWARD_WIDE_HOLE 0x7fc00000u
#define SWARD_FIRST_MARK 0xff800000u

static inline uint32_t sward_wide_nothing(sward_value_type type)
{
    return type == SWARD_VALUE_HEIGHT ? SWARD_WIDE_HOLE : 0;
}

// What a map holds before it is given anything: height 0, or full density.
static inline uint32_t sward_wide_blank(sward_value_type type)
{
    return type == SWARD_VALUE_HEIGHT ? 0 : (1u << (8 * sward_value_size(type))) - 1;
}

static inline uint32_t sward_wide_at(const void *values, sward_value_type type, size_t index)
{
    return type == SWARD_VALUE_DENSITY8    ? ((const uint8_t *)values)[index]
           : type == SWARD_VALUE_DENSITY16 ? ((const uint16_t *)values)[index]
                                           : ((const uint32_t *)values)[index];
}

static inline float sward_height_of(uint32_t wide)
{
    float height;
    memcpy(&height, &wide, sizeof height);
    return height;
}

static inline uint32_t sward_convert_density(uint32_t value, sward_value_type from,
                                             sward_value_type to)
{
    if (from == to) {
        return value;
    }
    return to == SWARD_VALUE_DENSITY16 ? value * 257 : (value + 128) / 257;
}

bool sward_is_wide_value(uint32_t wide, sward_value_type type);

// Whether values of the first type can stand for the second.
bool sward_check_value_type(sward_value_type given, sward_value_type wanted, sward_error *error);

// Copies checked values, whose first lies at (column, row), into the part of a square of wide
// values that they cover. Fails on a height that is out of range.
bool sward_overlay_values(const sward_values *values, int32_t column, int32_t row,
                          sward_value_type type, uint32_t *square, int32_t side,
                          sward_error *error);

bool sward_check_values(const sward_values *values, sward_value_type wanted, sward_error *error);

uint64_t sward_hash_values(uint64_t seed, const sward_values *values);

void sward_narrow_values(const uint32_t *wide, sward_value_type from, size_t count,
                         sward_value_type to, void *values);

void sward_fill_wide(uint32_t *wide, size_t stride, sward_rect size, uint32_t value);

// As shaders take it: density from 0 to 65535, or metres with SWARD_HOLE for a hole.
static inline float sward_shader_value(uint32_t wide, sward_value_type type)
{
    if (type == SWARD_VALUE_HEIGHT) {
        return wide == SWARD_WIDE_HOLE ? SWARD_HOLE : sward_height_of(wide);
    }
    return (float)(int32_t)sward_convert_density(wide, type, SWARD_VALUE_DENSITY16);
}

// The same, in place.
void sward_to_shader_values(uint32_t *wide, size_t count, sward_value_type type);

#endif
