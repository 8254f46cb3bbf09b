#include "ground/values.h"

#include "base/bytes.h"
#include "base/error.h"

#include <string.h>

// Of a block, so that sums of sample numbers cannot overflow.
static const double max_side = 1 << 28;

bool sward_is_wide_value(uint32_t wide, sward_value_type type)
{
    if (type == SWARD_VALUE_HEIGHT) {
        return wide == SWARD_WIDE_HOLE || fabsf(sward_height_of(wide)) <= (float)SWARD_MAX_HEIGHT;
    }
    return wide <= (type == SWARD_VALUE_DENSITY8 ? UINT8_MAX : UINT16_MAX);
}

bool sward_check_value_type(sward_value_type given, sward_value_type wanted, sward_error *error)
{
    const sward_range_check check = {"the values' type", given, 0, SWARD_VALUE_HEIGHT};
    if ((given == SWARD_VALUE_HEIGHT) != (wanted == SWARD_VALUE_HEIGHT)) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the values must be %s",
                          wanted == SWARD_VALUE_HEIGHT ? "heights" : "densities");
    }
    return sward_check_ranges(&check, 1, error);
}

bool sward_check_values(const sward_values *values, sward_value_type wanted, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the number of columns", values->columns, 1, max_side},
        {"the number of rows", values->rows, 1, max_side},
        {"the stride", (double)values->stride, values->stride ? values->columns : 0, max_side},
    };
    return sward_check_value_type(values->type, wanted, error) &&
           sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

// Returns how many it copied before one that is out of range.
static size_t widen_row(const void *row, sward_value_type from, size_t count, sward_value_type to,
                        uint32_t *wide)
{
    if (from == SWARD_VALUE_HEIGHT) {
        for (size_t i = 0; i < count; ++i) {
            float height = ((const float *)row)[i];
            if (fabsf(height) > (float)SWARD_MAX_HEIGHT) {
                return i;
            }
            memcpy(&wide[i], &height, sizeof height);
            wide[i] = isnan(height) ? SWARD_WIDE_HOLE : wide[i];
        }
        return count;
    }
    for (size_t i = 0; i < count; ++i) {
        wide[i] = sward_convert_density(sward_wide_at(row, from, i), from, to);
    }
    return count;
}

bool sward_overlay_values(const sward_values *values, int32_t column, int32_t row,
                          sward_value_type type, uint32_t *square, int32_t side, sward_error *error)
{
    if (column >= side || row >= side) {
        return true;
    }
    sward_rect whole = sward_rect_at(0, 0, side, side);
    sward_rect given = sward_rect_at(column, row, (int32_t)values->columns, (int32_t)values->rows);
    sward_rect both = sward_rect_overlap(whole, given);
    size_t count = sward_rect_side(both, 0);
    size_t stride = values->stride ? values->stride : values->columns;

    uint32_t *wide = square + sward_rect_index(whole, (size_t)side, both.low[0], both.low[1]);
    if (!values->data) {
        sward_fill_wide(wide, (size_t)side, both, sward_wide_nothing(type));
        return true;
    }
    for (int32_t z = both.low[1]; z < both.high[1]; ++z, wide += side) {
        size_t first = sward_rect_index(given, stride, both.low[0], z);
        const char *bytes = (const char *)values->data + first * sward_value_size(values->type);
        size_t copied = widen_row(bytes, values->type, count, type, wide);
        if (copied < count) {
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                              "the height at column %zu, row %d is %g, but must be within %g m",
                              first % stride + copied, z - row, ((const float *)bytes)[copied],
                              SWARD_MAX_HEIGHT);
        }
    }
    return true;
}

uint64_t sward_hash_values(uint64_t seed, const sward_values *values)
{
    const size_t size = sward_value_size(values->type);
    const size_t stride = values->stride ? values->stride : values->columns;
    for (size_t row = 0; values->data && row < values->rows; ++row) {
        seed = sward_hash_bytes(seed, (const char *)values->data + row * stride * size,
                                values->columns * size);
    }
    return seed;
}

void sward_narrow_values(const uint32_t *wide, sward_value_type from, size_t count,
                         sward_value_type to, void *values)
{
    if (to == SWARD_VALUE_HEIGHT) {
        memcpy(values, wide, count * sizeof *wide);
    }
    for (size_t i = 0; to == SWARD_VALUE_DENSITY16 && i < count; ++i) {
        ((uint16_t *)values)[i] = (uint16_t)sward_convert_density(wide[i], from, to);
    }
    for (size_t i = 0; to == SWARD_VALUE_DENSITY8 && i < count; ++i) {
        ((uint8_t *)values)[i] = (uint8_t)sward_convert_density(wide[i], from, to);
    }
}

void sward_fill_wide(uint32_t *wide, size_t stride, sward_rect size, uint32_t value)
{
    size_t columns = sward_rect_side(size, 0);
    for (size_t row = 0; row < sward_rect_side(size, 1); ++row) {
        for (size_t column = 0; column < columns; ++column) {
            wide[row * stride + column] = value;
        }
    }
}

void sward_to_shader_values(uint32_t *wide, size_t count, sward_value_type type)
{
    for (size_t i = 0; i < count; ++i) {
        float value = sward_shader_value(wide[i], type);
        memcpy(&wide[i], &value, sizeof value);
    }
}
