// Bodies that run about round the world's origin: a third each of spheres, capsules and boxes.
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include <sward/sward.h>

enum {
    BENCH_BODIES = 1000
};

typedef struct bench_crowd {
    sward_body_id bodies[BENCH_BODIES];
    sward_body_pose poses[BENCH_BODIES];
} bench_crowd;

// The ground under them is loaded.
void bench_crowd_add(bench_crowd *crowd, sward_world *world);

// Works out the poses, as a game would, and then hands them over.
void bench_crowd_pose(bench_crowd *crowd, const sward_world *world, double time);
void bench_crowd_move(const bench_crowd *crowd, sward_world *world);

#endif
