// A small world with one of everything, and a player who changes all that can be changed in it.
#ifndef TESTS_FAULTS_SAMPLE_H
#define TESTS_FAULTS_SAMPLE_H

#include "support.h"

#include <sward/world_file.h>

enum {
    SAMPLE_SIDE = 48, // m
    SAMPLE_MOVES = 13
};

// Grass, posts, reeds and flowers, in that order.
const sward_scene *sample_scene(void);

// Takes the place of any file.
void bake_sample(const char *path);
sward_world_file *open_world_file(const char *path);

// Makes one move. It may be made again if it fails.
bool make_move(sward_world *world, int move, sward_error *error);
void make_moves(sward_world *world);

// Of what a save holds: the time, every sample, tree and flame, and the cuts and burns.
uint64_t digest_of_state(sward_world *world);

#endif
