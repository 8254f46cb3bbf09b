#include "chore.h"

#include "host/clock.h"
#include "host/fail.h"
#include "inputs.h"

#include <stdlib.h>
#include <string.h>
#include <sward/shader/hash.h>

enum {
    MAX_ROUNDS = 200,
    FLOOR_ROUNDS = 5,
    PLANTED_SIDE = 256, // m
};

double bench_somewhere(double side, uint32_t number)
{
    return side * sward_hash_share(sward_hash(number + 1));
}

static void make_scene(bench_job *job, uint32_t side)
{
    job->species.desc = sward_default_species_desc(job->chore->look);
    job->scene = bench_scene_of_files(side, &job->species);
}

void bench_prepare_scene(bench_job *job)
{
    make_scene(job, job->chore->size);
}

static void bake(bench_job *job)
{
    job->path = bench_claim_file(BENCH_WORLD_FILE);
    BENCH_REQUIRE(job, sward_bake(&job->scene, job->path, NULL, &job->error));
}

void bench_bake_square(bench_job *job, uint32_t side)
{
    make_scene(job, side);
    bake(job);
}

void bench_prepare_baked(bench_job *job)
{
    bench_bake_square(job, job->chore->size);
}

void bench_open_baked(bench_job *job)
{
    const sward_world_desc desc = sward_default_world_desc();
    job->file = sward_world_file_open(job->path, &desc, &job->error);
    BENCH_REQUIRE(job, job->file);
    job->world = sward_world_file_world(job->file);
}

void bench_watch_square(bench_job *job, double side, bool draws)
{
    const sward_observer_desc desc = {
        {0.5 * side, 0.0, 0.5 * side}, .radius = draws ? 0.0f : 0.5f * (float)side, .draws = draws};
    job->observer = sward_world_add_observer(job->world, &desc, &job->error);
    BENCH_REQUIRE(job, job->observer.number && sward_world_load(job->world, INFINITY, &job->error));
}

// They stand in the air, 4 m apart on average, so that they need no ground.
void bench_prepare_planted(bench_job *job)
{
    const uint32_t count = job->chore->size;
    const double side = 4.0 * sqrt(count);
    make_scene(job, PLANTED_SIDE);
    job->species.desc.on_ground = false;
    bake(job);
    bench_open_baked(job);
    sward_tree *trees = job->memory = host_allocate(count, sizeof *trees);
    for (uint32_t i = 0; i < count; ++i) {
        trees[i] = sward_default_tree();
        trees[i].on_ground = false;
        trees[i].vary = SWARD_VARY_ALL;
        for (uint32_t axis = 0; axis < 3; ++axis) {
            trees[i].position[axis] = bench_somewhere(axis == 1 ? 20.0 : side, 3 * i + axis);
        }
    }
    BENCH_REQUIRE(
        job, sward_world_plant(job->world, (sward_species_id){1}, trees, count, NULL, &job->error));
}

// A copy reads half of the bytes and writes the other half.
static double time_floor(bench_job *job)
{
    void *(*volatile copy)(void *, const void *, size_t) = memcpy; // So that it is not left out.
    const size_t half = job->bytes / 2;
    const size_t copies = 1 + 1000000 / job->bytes; // Enough for the clock to tell.
    char *bytes = memset(host_allocate(job->bytes, 1), 1, job->bytes);
    double times[FLOOR_ROUNDS];
    for (size_t round = 0; round < FLOOR_ROUNDS; ++round) {
        const double start = host_now();
        for (size_t i = 0; i < copies; ++i) {
            copy(bytes, bytes + half, half);
        }
        const double copied = host_now();
        BENCH_REQUIRE(job, !job->written || sward_write_file(bench_claim_file(BENCH_FILE("floor")),
                                                             bytes, job->written, &job->error));
        if (job->starts_program && system("exit") != 0) { // NOLINT(cert-env33-c)
            host_fail("cannot start a shell");
        }
        times[round] = (copied - start) / (double)copies +
                       (job->written || job->starts_program ? host_now() - copied : 0.0);
    }
    free(bytes);
    return bench_summarise(times, FLOOR_ROUNDS).median_ms;
}

bench_finding bench_run_chore(const bench_chore *chore, const bench_settings *settings)
{
    bench_job job = {chore, .program = settings->program};
    chore->prepare(&job);

    double times[MAX_ROUNDS];
    const uint32_t least = settings->quick ? 1 : 3;
    const double end = host_now() + (settings->quick ? 100.0 : 2000.0);
    for (; job.round < least || (job.round < MAX_ROUNDS && host_now() < end); ++job.round) {
        job.start = host_now();
        chore->run(&job);
        times[job.round] = host_now() - job.start;
    }
    const bench_finding finding = {chore->name, bench_summarise(times, (int)job.round),
                                   .floor_ms = time_floor(&job)};
    sward_world_file_close(job.file);
    free(job.memory);
    bench_remove_files();
    return finding;
}
