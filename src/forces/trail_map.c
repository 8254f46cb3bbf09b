#include "forces/trail_map.h"

#include "ground/layout.h"

#include <string.h>

// Ticks come round after 1,024 s, and no trail shows for more than SWARD_MAX_RECOVERY.
static const int64_t sweep_period = 200000000;

static sward_rect texels_of(const sward_trail_map *map, int32_t cell_x, int32_t cell_z)
{
    const int32_t side = map->cells.high[0] - map->cells.low[0];
    return sward_rect_finer(sward_rect_at(sward_wrap(cell_x, side), sward_wrap(cell_z, side), 1, 1),
                            SWARD_MARK_SHIFT);
}

static sward_trail_texel *texel_at(const sward_trail_map *map, int32_t x, int32_t z)
{
    return (sward_trail_texel *)map->texture.texels + (size_t)z * map->texture.width + x;
}

// Wipes the trails that were older than this, in seconds, when the map was last followed.
static void wipe(sward_trail_map *map, int32_t cell_x, int32_t cell_z, float age)
{
    const sward_rect texels = texels_of(map, cell_x, cell_z);
    const uint32_t tick = sward_trail_tick(map->followed_at);
    uint32_t wiped = 0;
    SWARD_FOR_EACH_IN (texels, x, z) {
        sward_trail_texel *texel = texel_at(map, x, z);
        const uint32_t old = sward_trail_age(texel->press, tick, 0.0f) > age ? texel->press : 0;
        texel->press ^= old;
        wiped |= old;
    }
    if (wiped) {
        sward_texture_change(&map->texture, texels);
    }
}

void sward_trail_map_follow(sward_trail_map *map, const double centre[2], float radius, int64_t now)
{
    const sward_rect cells = sward_cells_square(centre, radius);
    const bool sweeps = now - map->swept_at > sweep_period;
    const float oldest = SWARD_MAX_RECOVERY - (float)(now - map->followed_at) * 1e-6f;
    if (map->texture.texels && (sweeps || !sward_rect_equals(cells, map->cells))) {
        SWARD_FOR_EACH_IN (map->cells, x, z) {
            const bool stays = sward_rect_holds(cells, x, z);
            if (sweeps || !stays) {
                wipe(map, x, z, stays ? oldest : -1.0f);
            }
        }
    }
    map->swept_at = sweeps ? now : map->swept_at;
    map->followed_at = now;
    map->cells = cells;
    const sward_rect first = texels_of(map, cells.low[0], cells.low[1]);
    memcpy(map->first_texel, first.low, sizeof map->first_texel);
    map->radius = radius;
    memcpy(map->centre, centre, sizeof map->centre);
}

bool sward_trail_map_open(sward_trail_map *map, sward_pool *pool, sward_error *error)
{
    const uint32_t side = (uint32_t)sward_rect_side(map->cells, 0) * SWARD_MARK_SIDE;
    return map->texture.texels ||
           sward_pool_create_texture(pool, SWARD_TEXEL_RG32_UINT, side, side, &map->texture, error);
}

// After a long wait with no update, old ticks would read as new.
static bool is_current(const sward_trail_map *map, int64_t now)
{
    return map->texture.texels && now - map->followed_at < sweep_period;
}

sward_trail_texel sward_trail_map_read(const sward_trail_map *map, int64_t now, sward_spot spot)
{
    if (!is_current(map, now) || !sward_rect_holds(map->cells, spot.cell_x, spot.cell_z)) {
        return (sward_trail_texel){0};
    }
    const sward_rect texels = texels_of(map, spot.cell_x, spot.cell_z);
    const int32_t square = (int32_t)sward_square_of(spot);
    return *texel_at(map, texels.low[0] + square % SWARD_MARK_SIDE,
                     texels.low[1] + square / SWARD_MARK_SIDE);
}

sward_trail_params sward_trail_map_params(const sward_trail_map *map, int64_t now,
                                          const double origin[3])
{
    sward_trail_params params = {.tick = sward_trail_tick(now), .lead = sward_trail_lead(now)};
    if (is_current(map, now) &&
        sward_marks_from_origin(map->cells, origin, &params.first_x, &params.first_z)) {
        params.first_texel_x = map->first_texel[0];
        params.first_texel_z = map->first_texel[1];
        params.side = (int32_t)map->texture.width;
        params.centre_x = (float)(map->centre[0] - origin[0]);
        params.centre_z = (float)(map->centre[1] - origin[2]);
        params.per_radius = 1.0f / map->radius;
    }
    return params;
}
