#include "planting.h"

#include "host/clock.h"
#include "host/fail.h"

#include <stdlib.h>
#include <sward/shader/hash.h>
#include <sward/stands.h>

enum {
    FOREST = 1000000,
    SINGLES = 1000,
    GROUP = 100000,
    ROUNDS = 25,
    MAX_UPDATES = 100000,
};

static const double side = 4000.0; // m

typedef struct woodland {
    sward_world *world;
    sward_species_id species;
    sward_tree *trees;
    uint32_t drawn; // Random numbers so far.
    double *updates;
    int update_count;
} woodland;

static double next_share(woodland *wood)
{
    return sward_hash_share(sward_hash(++wood->drawn));
}

// Strewn at random over a square, and in no order.
static void draw_trees(woodland *wood, uint32_t count, double corner, double across)
{
    for (sward_tree *tree = wood->trees; tree < wood->trees + count; ++tree) {
        *tree = sward_default_tree();
        tree->on_ground = false;
        tree->position[0] = corner + across * next_share(wood);
        tree->position[2] = across * next_share(wood);
        tree->position[1] = 20.0 * sin(tree->position[0] / 190.0);
        tree->yaw = (float)(6.28 * next_share(wood));
        tree->scale[0] = tree->scale[1] = tree->scale[2] = (float)(0.75 + 0.5 * next_share(wood));
    }
}

// As many frames as it takes to put every stand in order.
static void settle(woodland *wood)
{
    sward_error error;
    for (int frame = 0; frame < 400 && wood->update_count < MAX_UPDATES; ++frame) {
        double start = host_now();
        host_require(sward_world_update(wood->world, &error), &error);
        wood->updates[wood->update_count++] = host_now() - start;
    }
}

static void time_round(woodland *wood, sward_tree_group forest, uint32_t round,
                       double times[][ROUNDS])
{
    sward_error error;
    sward_tree_group group;
    bool done = true;
    draw_trees(wood, SINGLES, 0.0, side);
    double start = host_now();
    for (uint32_t i = 0; i < SINGLES; ++i) {
        done = done &&
               sward_world_plant(wood->world, wood->species, &wood->trees[i], 1, &group, &error);
    }
    times[BENCH_PLANT][round] = host_now() - start;

    // The forest was planted in no order, so a run of its ids lies all over it.
    draw_trees(wood, SINGLES, 0.0, side);
    start = host_now();
    for (uint32_t i = 0; i < SINGLES; ++i) {
        done = done && sward_world_move_tree(
                           wood->world, sward_tree_in_group(forest, i * SINGLES + ROUNDS + round),
                           &wood->trees[i], &error);
    }
    times[BENCH_MOVE][round] = host_now() - start;
    start = host_now();
    for (uint32_t i = 0; i < SINGLES; ++i) {
        done = done && sward_world_fell(wood->world,
                                        sward_tree_in_group(forest, i * SINGLES + round), &error);
    }
    times[BENCH_FELL][round] = host_now() - start;
    settle(wood);

    draw_trees(wood, GROUP, side + 100.0, side * sqrt((double)GROUP / FOREST));
    start = host_now();
    done =
        done && sward_world_plant(wood->world, wood->species, wood->trees, GROUP, &group, &error);
    times[BENCH_PLANT_GROUP][round] = host_now() - start;
    settle(wood);
    start = host_now();
    done = done && sward_world_fell_group(wood->world, group, &error);
    times[BENCH_FELL_GROUP][round] = host_now() - start;
    settle(wood);
    host_require(done, &error);
}

bench_planting_result bench_run_planting(void)
{
    sward_error error;
    const sward_world_desc desc = sward_default_world_desc();
    sward_species_desc species = sward_default_species_desc(SWARD_LOOK_TREE);
    species.density = 0.0f;
    woodland wood = {sward_world_create(&desc, &error),
                     .trees = host_allocate(FOREST, sizeof(sward_tree)),
                     .updates = host_allocate(MAX_UPDATES, sizeof(double))};
    host_require(wood.world &&
                     (wood.species = sward_world_add_species(wood.world, &species, &error)).number,
                 &error);
    draw_trees(&wood, FOREST, 0.0, side);
    sward_tree_group forest;
    host_require(sward_world_plant(wood.world, wood.species, wood.trees, FOREST, &forest, &error) &&
                     sward_world_load(wood.world, INFINITY, &error),
                 &error);

    double times[BENCH_UPDATE][ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; ++round) {
        time_round(&wood, forest, round, times);
    }
    bench_planting_result result = {
        .bytes_per_tree = (double)sward_world_tree_bytes(wood.world, wood.species) / FOREST};
    for (size_t edit = 0; edit < BENCH_UPDATE; ++edit) {
        result.times[edit] = bench_summarise(times[edit], ROUNDS);
    }
    result.times[BENCH_UPDATE] = bench_summarise(wood.updates, wood.update_count);
    sward_world_destroy(wood.world);
    free(wood.trees);
    free(wood.updates);
    return result;
}
