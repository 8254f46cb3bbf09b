// Trampling, cutting and burning, for any test.
#ifndef TESTS_MARKS_H
#define TESTS_MARKS_H

#include "support.h"

void update(sward_world *world);
void set_calm(sward_world *world);
sward_swath circle_at(double x, double z, float radius);
void cut(sward_world *world, sward_swath swath, float height);

// Returns the square metres that caught.
float ignite(sward_world *world, sward_swath swath);

// Runs the world on by so many frames.
void run_frames(sward_world *world, int frames, double rate);

sward_cover cover_at(const sward_world *world, double x, double z);

// Puts a body on flat ground at height 0.
sward_body_id add_body(sward_world *world, sward_body_desc desc, double x, double z);

// Moves it, and runs one frame of that many seconds.
void step_body(sward_world *world, sward_body_id body, sward_body_pose pose, double seconds);

// Of the state and height of every plant of species 1 in a square, and of every flame anywhere.
uint32_t digest_of(const sward_world *world, double x, double z, double side);

#endif
