// The survey's work on the CPU.
#ifndef BENCH_CHORE_H
#define BENCH_CHORE_H

#include "survey.h"

#include <sward/world_file.h>

typedef struct bench_job bench_job;

typedef struct bench_chore {
    const char *name;
    void (*prepare)(bench_job *job); // Once, and untimed.
    void (*run)(bench_job *job);
    uint32_t size; // Of its input, in the unit that `prepare` takes.
    sward_look look;
} bench_chore;

// A chore's state. Whatever it holds is released at the end.
struct bench_job {
    const bench_chore *chore;
    const char *program; // As sward-bench was started.
    uint32_t round;      // Counted from 0.
    double start;        // Of the round. Move it past anything that is not to be timed.
    sward_error error;

    const char *path; // Of its input.
    sward_scene_species species;
    sward_scene scene;
    sward_world_file *file;
    sward_world *world; // The file's, or else a round's own.
    sward_observer_id observer;
    void *memory;

    // For its floor.
    size_t bytes;   // That a round must read and write, in all.
    size_t written; // Those of them that must reach the disk.
    bool starts_program;
};

#define BENCH_REQUIRE(job, done) host_require(done, &(job)->error)

// A chore on a small input, and on a large one.
#define BENCH_CHORES(name, prepare, run, small, large, look)                                       \
    {name, prepare, run, small, look},                                                             \
    {                                                                                              \
        name "-large", prepare, run, large, look                                                   \
    }

// Each ends with one that has no name.
extern const bench_chore bench_file_chores[], bench_world_chores[];

bench_finding bench_run_chore(const bench_chore *chore, const bench_settings *settings);

// Preparations that both kinds share. The first two take metres along a side, and make a scene of
// files and then its world file. The last takes a number of trees, and plants them in an open one.
void bench_prepare_scene(bench_job *job);
void bench_prepare_baked(bench_job *job);
void bench_prepare_planted(bench_job *job);

// Makes the job's scene, so many metres square, and its world file.
void bench_bake_square(bench_job *job, uint32_t side);
void bench_open_baked(bench_job *job);

// Adds the job's observer in the middle of a square from the origin, and loads.
void bench_watch_square(bench_job *job, double side, bool draws);

// Somewhere in such a square, and different for each number.
double bench_somewhere(double side, uint32_t number);

#endif
