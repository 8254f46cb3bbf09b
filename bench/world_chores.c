// What a game asks of a world: queries, teleports and new species.
#include "chore.h"

#include "host/clock.h"
#include "host/fail.h"
#include "inputs.h"
#include "sapling.h"

#include <sward/stands.h>

enum {
    POINT_QUERIES = 1000,
    SAMPLE_BYTES = 5, // A height and a density, for each square metre.
};

static const sward_species_id first_species = {1};

// m of ground round a query's box, whose edges so cut through cells.
static const double margin = 13.7;

static void prepare_loaded(bench_job *job)
{
    bench_bake_square(job, job->chore->size + 32);
    bench_open_baked(job);
    bench_watch_square(job, job->chore->size + 32, false);
}

typedef struct box {
    double min[2], max[2];
} box;

// A query of grass must read the samples in it.
static box take_box(bench_job *job)
{
    const size_t side = job->chore->size;
    job->bytes = job->chore->look == SWARD_LOOK_TREE ? 0 : side * side * SAMPLE_BYTES;
    return (box){{margin, margin}, {margin + (double)side, margin + (double)side}};
}

static void count_plants(bench_job *job)
{
    const box part = take_box(job);
    uint64_t count;
    BENCH_REQUIRE(job, sward_world_count_plants(job->world, first_species, part.min, part.max,
                                                &count, &job->error));
}

static bool note_plant(const sward_plant *plant, void *job)
{
    ((bench_job *)job)->bytes += sizeof *plant;
    return true;
}

static void visit_plants(bench_job *job)
{
    const box part = take_box(job);
    BENCH_REQUIRE(job, sward_world_visit_plants(job->world, first_species, part.min, part.max,
                                                note_plant, job, &job->error));
}

static bool note_tree(const sward_tree *tree, void *job)
{
    ((bench_job *)job)->bytes += sizeof(sward_tree_record) + sizeof *tree;
    return true;
}

static void visit_trees(bench_job *job)
{
    const box part = take_box(job);
    BENCH_REQUIRE(job, sward_world_visit_trees(job->world, first_species, part.min, part.max,
                                               note_tree, job, &job->error));
}

// Half a metre above the ground, somewhere on it.
static void find_place(bench_job *job, uint32_t number, double place[3])
{
    place[0] = bench_somewhere(job->chore->size, 2 * number);
    place[2] = bench_somewhere(job->chore->size, 2 * number + 1);
    float ground;
    BENCH_REQUIRE(job,
                  sward_world_ground_height(job->world, place[0], place[2], &ground, &job->error));
    place[1] = ground + 0.5;
}

static void find_cover(bench_job *job)
{
    const double side = job->chore->size;
    sward_cover cover;
    for (uint32_t i = 0; i < POINT_QUERIES; ++i) {
        BENCH_REQUIRE(job,
                      sward_world_cover_at(job->world, bench_somewhere(side, 2 * i),
                                           bench_somewhere(side, 2 * i + 1), &cover, &job->error));
    }
    job->bytes = POINT_QUERIES * (4 * (size_t)SAMPLE_BYTES + sizeof cover);
}

static void find_sight(bench_job *job)
{
    job->bytes = 0;
    for (uint32_t i = 0; i < POINT_QUERIES; ++i) {
        double ends[2][3];
        find_place(job, 2 * i, ends[0]);
        find_place(job, 2 * i + 1, ends[1]);
        sward_sight sight;
        BENCH_REQUIRE(job,
                      sward_world_line_of_sight(job->world, ends[0], ends[1], &sight, &job->error));
        job->bytes += 2 * (size_t)SAMPLE_BYTES *
                      (size_t)hypot(ends[0][0] - ends[1][0], ends[0][2] - ends[1][2]);
    }
}

// It must at least read a leaf of the cluster tree.
static void find_nearest_tree(bench_job *job)
{
    sward_tree_hit hit;
    for (uint32_t i = 0; i < POINT_QUERIES; ++i) {
        sward_tree_probe probe = {.reach = 50.0f};
        find_place(job, i, probe.start);
        BENCH_REQUIRE(job, sward_world_nearest_tree(job->world, &probe, &hit, &job->error));
    }
    job->bytes = POINT_QUERIES * (16 * sizeof(sward_tree_record) + sizeof hit);
}

static void teleport_to(bench_job *job, double place)
{
    BENCH_REQUIRE(job, sward_world_move_observer(job->world, job->observer,
                                                 (double[]){place, 0.0, place}, &job->error) &&
                           sward_world_load(job->world, INFINITY, &job->error));
}

// From far off the ground to its middle, in a world that has just been opened. The species is drawn
// to half of the ground's side.
static void teleport(bench_job *job)
{
    const double side = job->chore->size;
    sward_world_file_close(job->file);
    bench_open_baked(job);
    job->species.desc.radius = 0.5f * (float)side;
    BENCH_REQUIRE(job, sward_world_change_species(job->world, first_species, &job->species.desc,
                                                  &job->error));
    bench_watch_square(job, -4.0 * side, true);
    job->start = host_now();
    teleport_to(job, 0.5 * side);
    job->bytes = bench_file_size(job->path) + sward_world_stream_stats(job->world).bytes +
                 sward_world_tree_bytes(job->world, first_species);
}

static void prepare_nothing(bench_job *job)
{
    (void)job;
}

// From a mesh of so many triangles to its LODs and its impostor.
static void bake_impostor(bench_job *job)
{
    const sward_world_desc desc = sward_default_world_desc();
    sward_species_desc species = sward_default_species_desc(SWARD_LOOK_TREE);
    species.radius = 10.0f;
    job->world = sward_world_create(&desc, &job->error);
    BENCH_REQUIRE(job, job->world);
    bench_add_sapling(job->world, species, 0, job->chore->size);
    bench_watch_square(job, 0.0, true);
    sward_tree_model model;
    BENCH_REQUIRE(job, sward_world_tree_model(job->world, first_species, &model, &job->error));
    job->bytes = (size_t)job->chore->size * 3 * sizeof(sward_vertex) + model.packed->size +
                 model.impostor->size;
    sward_world_destroy(job->world);
}

const bench_chore bench_world_chores[] = {
    BENCH_CHORES("count-blades", prepare_loaded, count_plants, 32, 1024, SWARD_LOOK_NATURAL),
    BENCH_CHORES("count-tufts", prepare_loaded, count_plants, 32, 1024, SWARD_LOOK_MODELLED),
    BENCH_CHORES("visit-blades", prepare_loaded, visit_plants, 8, 128, SWARD_LOOK_NATURAL),
    BENCH_CHORES("visit-trees", prepare_loaded, visit_trees, 128, 2048, SWARD_LOOK_TREE),
    BENCH_CHORES("cover", prepare_loaded, find_cover, 32, 1024, SWARD_LOOK_NATURAL),
    BENCH_CHORES("sight", prepare_loaded, find_sight, 32, 1024, SWARD_LOOK_NATURAL),
    BENCH_CHORES("nearest-tree", prepare_loaded, find_nearest_tree, 128, 2048, SWARD_LOOK_TREE),
    BENCH_CHORES("teleport", bench_prepare_baked, teleport, 400, 2000, SWARD_LOOK_NATURAL),
    BENCH_CHORES("teleport-trees", bench_prepare_baked, teleport, 400, 4000, SWARD_LOOK_TREE),
    BENCH_CHORES("impostor", prepare_nothing, bake_impostor, 500, 50000, SWARD_LOOK_TREE),
    {0},
};
