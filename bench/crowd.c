#include "crowd.h"

#include "host/fail.h"

#include <sward/shader/hash.h>

static const float half_heights[] = {0.35f, 0.9f, 0.5f};

// Each runs round a ring of its own at 1.5 to 6 m/s, facing the way that it goes, inside the
// default trail radius.
void bench_crowd_pose(bench_crowd *crowd, const sward_world *world, double time)
{
    for (uint32_t i = 0; i < BENCH_BODIES; ++i) {
        const uint32_t luck = sward_hash(i + 1);
        const double ring = 3.0 + 5.0 * sward_hash_byte(luck, 0);
        const double turn = i + time * (1.5 + 4.5 * sward_hash_byte(luck, 1)) / ring;
        const double out = 34.0 * sqrtf(sward_hash_share(sward_hash(luck)));
        const double x = out * cos(i * 2.4) + ring * cos(turn);
        const double z = out * sin(i * 2.4) + ring * sin(turn);
        float ground;
        sward_error error;
        host_require(sward_world_ground_height(world, x, z, &ground, &error), &error);
        crowd->poses[i] =
            (sward_body_pose){{x, ground + half_heights[i % 3], z},
                              {0.0f, (float)sin(-0.5 * turn), 0.0f, (float)cos(0.5 * turn)}};
    }
}

void bench_crowd_add(bench_crowd *crowd, sward_world *world)
{
    bench_crowd_pose(crowd, world, sward_world_time(world));
    for (uint32_t i = 0; i < BENCH_BODIES; ++i) {
        sward_body_desc desc = sward_default_body_desc((sward_body_shape)(i % 3));
        desc.pose = crowd->poses[i];
        sward_error error;
        crowd->bodies[i] = sward_world_add_body(world, &desc, &error);
        host_require(crowd->bodies[i].number, &error);
    }
}

void bench_crowd_move(const bench_crowd *crowd, sward_world *world)
{
    sward_error error;
    for (uint32_t i = 0; i < BENCH_BODIES; ++i) {
        host_require(sward_world_move_body(world, crowd->bodies[i], &crowd->poses[i], &error),
                     &error);
    }
}
