#ifndef TESTS_FAULTS_EXERCISE_H
#define TESTS_FAULTS_EXERCISE_H

#include "fuzz.h"
#include "sample.h"

// With little memory, so that running out of it is quick.
sward_world_desc frugal_world_desc(void);

// Plays in a world that hostile bytes have shaped. Any call may fail, but only by saying so.
void exercise_world(sward_world *world);

// The same for a file, which is then saved.
void exercise_file(const char *path);

#endif
