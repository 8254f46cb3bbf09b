#include "host/overview.h"

#include "host/fail.h"

#include <stdlib.h>

// An endless map is taken to be everywhere as it is at its origin. Free the data.
static sward_values read_whole(const sward_world *world, sward_map_id map,
                               const sward_map_desc *desc)
{
    size_t count = desc->columns ? (size_t)desc->columns * desc->rows : 1;
    const double max[] = {desc->columns ? INFINITY : desc->origin[0] + desc->spacing[0],
                          desc->columns ? INFINITY : desc->origin[1] + desc->spacing[1]};
    sward_block block;
    sward_error error;
    host_require(sward_world_search(world, map, desc->origin, max, desc->type,
                                    host_allocate(count, sward_value_size(desc->type)), count,
                                    &block, &error),
                 &error);
    return block.values;
}

static sward_texture texture_of(sward_values values)
{
    size_t count = (size_t)values.columns * values.rows;
    bool heights = values.type == SWARD_VALUE_HEIGHT;
    sward_texture texture = {.width = values.columns, .height = values.rows, .levels = 1};
    texture.format = heights ? SWARD_TEXEL_R32_FLOAT : SWARD_TEXEL_R8_UNORM;
    texture.size = count * sward_texel_size(texture.format);
    void *texels = host_allocate(texture.size, 1);
    for (size_t i = 0; i < count; ++i) {
        if (heights) {
            float height = ((const float *)values.data)[i];
            ((float *)texels)[i] = isnan(height) ? SWARD_HOLE : height;
        } else {
            ((uint8_t *)texels)[i] = values.type == SWARD_VALUE_DENSITY8
                                         ? ((const uint8_t *)values.data)[i]
                                         : (uint8_t)(((const uint16_t *)values.data)[i] >> 8);
        }
    }
    texture.texels = texels;
    return texture;
}

host_overview host_overview_of(const sward_world *world, sward_map_id map,
                               const sward_overview *given)
{
    sward_map_desc desc;
    sward_error error;
    host_require(sward_world_get_map(world, map, &desc, &error), &error);
    sward_values values = given ? given->values : read_whole(world, map, &desc);
    host_overview overview = {
        texture_of(values), given ? given->stride : 1, {.extent = {INFINITY, INFINITY}}};
    if (!given) {
        free((void *)values.data);
    }
    double inset = desc.position == SWARD_SAMPLES_IN_CENTRES ? 0.5 : 0.0;
    for (size_t axis = 0; desc.columns && axis < 2; ++axis) {
        overview.area.origin[axis] =
            desc.origin[axis] + (inset - 0.5 * overview.stride) * desc.spacing[axis];
        overview.area.extent[axis] =
            desc.spacing[axis] * overview.stride * (axis ? values.rows : values.columns);
    }
    return overview;
}

void host_overview_destroy(const host_overview *overview)
{
    free((void *)overview->texture.texels);
}
