// The trails round one observer, as the texture that shader/trail.h describes. It has no memory
// until a body first comes near.
#ifndef SWARD_FORCES_TRAIL_MAP_H
#define SWARD_FORCES_TRAIL_MAP_H

#include "base/pool.h"

#include <sward/shader/ground.h>
#include <sward/shader/trail.h>

enum {
    SWARD_TRAIL_TICK_MICROSECONDS = 15625
};

typedef struct sward_trail_texel {
    uint32_t press;
    float underside; // m
} sward_trail_texel;

typedef struct sward_trail_map {
    sward_texture texture;
    sward_rect cells;       // A square,
    int32_t first_texel[2]; // and where it starts.
    double centre[2];
    float radius;
    int64_t followed_at;
    int64_t swept_at; // When its oldest trails were last wiped.
} sward_trail_map;

// Times are microseconds of the world's steady clock. The tick is the first that is not in the
// past.
static inline uint32_t sward_trail_tick(int64_t now)
{
    return (uint32_t)((now + SWARD_TRAIL_TICK_MICROSECONDS - 1) / SWARD_TRAIL_TICK_MICROSECONDS) &
           0xffffu;
}

// s from that tick to now; 0 or less.
static inline float sward_trail_lead(int64_t now)
{
    const int64_t past = now % SWARD_TRAIL_TICK_MICROSECONDS;
    return past ? (float)(past - SWARD_TRAIL_TICK_MICROSECONDS) * 1e-6f : 0.0f;
}

// Wipes what it leaves behind, and trails so old that their ticks would come round again.
void sward_trail_map_follow(sward_trail_map *map, const double centre[2], float radius,
                            int64_t now);
bool sward_trail_map_open(sward_trail_map *map, sward_pool *pool, sward_error *error);

// All 0 outside it.
sward_trail_texel sward_trail_map_read(const sward_trail_map *map, int64_t now, sward_spot spot);

// All but the host's image.
sward_trail_params sward_trail_map_params(const sward_trail_map *map, int64_t now,
                                          const double origin[3]);

#endif
