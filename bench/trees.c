#include "trees.h"

#include "embree.h"
#include "halving.h"
#include "host/clock.h"
#include "host/fail.h"
#include "host/workers.h"
#include "scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sward/shader/hash.h>
#include <sward/shader_data.h>

enum {
    MAX_BUILDS = 9,
    VIEWS = 600,
    CHECKED_VIEWS = 12, // Against every box.
    CLUMPS = 300,
};

static const float lod_ends[BENCH_TREE_LODS] = {50, 150, 400, 2000};

typedef struct forest {
    sward_bounds *boxes;
    uint32_t count;
    float side; // m
    bool on_cliff;
} forest;

static float random_share(uint32_t number, uint32_t which)
{
    return sward_hash_share(sward_hash_point(9, number, which));
}

// On a cliff the ground is stood on end, so that its Z is up.
static void place_on_ground(const forest *trees, float x, float z, float lift, float place[3])
{
    place[0] = x;
    place[trees->on_cliff ? 2 : 1] = 25.0f * sinf(x / 300.0f) * sinf(z / 370.0f) + lift;
    place[trees->on_cliff ? 1 : 2] = z;
}

static forest plant_forest(const char *name)
{
    bool large = strstr(name, "-10m");
    forest trees = {NULL, large ? 10000000 : 1000000, large ? 12600.0f : 4000.0f,
                    strstr(name, "-cliff")};
    trees.boxes = host_allocate(trees.count, sizeof *trees.boxes);
    for (uint32_t i = 0; i < trees.count; ++i) {
        float along[2];
        for (uint32_t axis = 0; axis < 2; ++axis) {
            along[axis] = random_share(i, axis) - 0.5f;
            if (strstr(name, "-clumped")) {
                float width = 0.01f + 0.04f * random_share(i % CLUMPS, 7);
                along[axis] = random_share(i % CLUMPS, 8 + axis) - 0.5f +
                              width * (along[axis] + random_share(i, 4 + axis) - 0.5f);
            }
        }
        float root[3];
        float height = 6.0f + 12.0f * random_share(i, 2);
        place_on_ground(&trees, trees.side * along[0], trees.side * along[1], 0.0f, root);
        trees.boxes[i] =
            (sward_bounds){{root[0] - 0.25f * height, root[1], root[2] - 0.25f * height},
                           {root[0] + 0.25f * height, root[1] + height, root[2] + 0.25f * height}};
    }
    return trees;
}

static sward_cluster_tree *create_tree(host_workers *workers, uint32_t threads)
{
    sward_error error;
    sward_cluster_tree_desc desc = sward_default_cluster_tree_desc();
    desc.tasks = workers ? host_workers_hook(workers) : desc.tasks;
    desc.threads = threads;
    sward_cluster_tree *tree = sward_cluster_tree_create(&desc, &error);
    host_require(tree, &error);
    return tree;
}

// The first round, which touches every method's memory, is not counted.
static size_t time_builds(const forest *trees, int rounds,
                          bench_tree_result results[BENCH_TREE_METHODS])
{
    host_workers *workers = host_workers_create(7);
    sward_cluster_tree *own[] = {create_tree(NULL, 1), create_tree(workers, 2),
                                 create_tree(workers, 8)};
    embree_builder *embree = embree_create(trees->count);
    halving_tree *halving = halving_create(trees->count);
    double times[BENCH_TREE_METHODS][1 + MAX_BUILDS];
    for (int round = 0; round <= rounds; ++round) {
        for (size_t i = 0; i < COUNT_OF(own); ++i) {
            sward_error error;
            const double start = host_now();
            host_require(sward_cluster_tree_build(own[i], trees->boxes, trees->count, &error),
                         &error);
            times[i][round] = host_now() - start;
        }
        times[3][round] = embree_build(embree, trees->boxes);
        const double start = host_now();
        halving_build(halving, trees->boxes);
        times[4][round] = host_now() - start;
    }
    static const char *const names[] = {"sward", "sward-2", "sward-8", "embree", "halving"};
    for (size_t i = 0; i < BENCH_TREE_METHODS; ++i) {
        results[i] =
            (bench_tree_result){.method = names[i], .times = bench_summarise(times[i] + 1, rounds)};
    }
    halving_destroy(halving);
    embree_destroy(embree);
    for (size_t i = 0; i < COUNT_OF(own); ++i) {
        sward_cluster_tree_destroy(own[i]);
    }
    host_workers_destroy(workers);
    return BENCH_TREE_METHODS;
}

// A rider who goes round the middle at 15 m/s, and turns once in ten seconds.
static sward_view view_at(const forest *trees, int frame)
{
    sward_camera camera = sward_default_camera();
    camera.far_plane = lod_ends[BENCH_TREE_LODS - 1];
    float bearing = SWARD_TAU * (float)frame / VIEWS;
    float x = 25.0f * cosf(bearing);
    float z = 25.0f * sinf(bearing);
    float eye[3];
    place_on_ground(trees, x, z, 2.0f, eye);
    for (size_t axis = 0; axis < 3; ++axis) {
        camera.position[axis] = camera.target[axis] = eye[axis];
    }
    camera.target[0] += sinf(bearing + 0.3f);
    camera.target[trees->on_cliff ? 1 : 2] += cosf(bearing + 0.3f);

    return bench_view(&camera);
}

static bench_frustum frustum_of(const sward_view *view)
{
    static const float rows[6][2] = {{1, 1}, {-1, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 1}};
    bench_frustum frustum = {0};
    for (size_t i = 0; i < 6; ++i) {
        double plane[4] = {0};
        for (size_t k = 0; k < 16; ++k) {
            const float *column = view->clip_from_view + 4 * (k % 4);
            plane[k / 4] +=
                (rows[i][0] * column[i / 2] + rows[i][1] * column[3]) * view->view_from_world[k];
        }
        for (size_t axis = 0; axis < 3; ++axis) {
            frustum.planes[i][axis] = (float)plane[axis];
            frustum.eye[axis] = (float)view->lod.position[axis];
            plane[3] -= plane[axis] * view->origin[axis];
        }
        frustum.planes[i][3] = (float)plane[3];
    }
    memcpy(frustum.lod_ends, lod_ends, sizeof lod_ends);
    return frustum;
}

// Returns how many show. Ends the program if the ranges miss one.
static uint32_t check_ranges(const forest *trees, const sward_cluster_tree *tree,
                             const bench_frustum *frustum, const sward_range_list *list,
                             uint32_t listed)
{
    uint32_t *places = host_allocate(listed + 1, sizeof *places);
    sward_range_list_unpack(list, places);
    uint32_t found = 0;
    uint32_t shown = 0;
    for (uint32_t i = 0; i < trees->count; ++i) {
        found += i < listed &&
                 bench_box_shows(frustum,
                                 &trees->boxes[sward_cluster_tree_describe(tree).order[places[i]]]);
        shown += bench_box_shows(frustum, &trees->boxes[i]);
    }
    if (found != shown) {
        host_fail("the cull gave %u of the %u instances in view", found, shown);
    }
    free(places);
    return shown;
}

typedef struct cull_tally {
    double times[VIEWS];
    double ranges;
    double checked_instances;
} cull_tally;

static size_t time_culls(const forest *trees, bench_tree_result results[BENCH_TREE_METHODS])
{
    sward_error error;
    sward_cluster_tree *tree = create_tree(NULL, 1);
    halving_tree *halving = halving_create(trees->count);
    host_require(sward_cluster_tree_build(tree, trees->boxes, trees->count, &error), &error);
    halving_build(halving, trees->boxes);

    static sward_range ranges[SWARD_MAX_RANGES];
    sward_range_list list = {.ranges = ranges, .capacity = SWARD_MAX_RANGES};
    sward_cull_desc desc = {.lod_count = BENCH_TREE_LODS};
    memcpy(desc.lod_limits, lod_ends, sizeof lod_ends);
    cull_tally tallies[2] = {0};
    double shown = 0.0;
    for (int frame = 0; frame < VIEWS; ++frame) {
        const sward_view view = view_at(trees, frame);
        const bench_frustum frustum = frustum_of(&view);
        uint32_t range_counts[2] = {0};
        uint32_t instances[2] = {0};
        double start = host_now();
        host_require(sward_cluster_tree_cull(tree, &view, &desc, &list, &error), &error);
        double between = host_now();
        halving_cull(halving, &frustum, &range_counts[1], &instances[1]);
        tallies[1].times[frame] = host_now() - between;
        tallies[0].times[frame] = between - start;

        for (size_t lod = 0; lod < BENCH_TREE_LODS; ++lod) {
            range_counts[0] += list.range_counts[lod];
            instances[0] += list.instance_counts[lod];
        }
        bool checked = frame % (VIEWS / CHECKED_VIEWS) == 0;
        shown += checked ? check_ranges(trees, tree, &frustum, &list, instances[0]) : 0;
        for (size_t i = 0; i < 2; ++i) {
            tallies[i].ranges += (double)range_counts[i] / VIEWS;
            tallies[i].checked_instances += checked ? instances[i] : 0;
        }
    }
    for (size_t i = 0; i < 2; ++i) {
        results[i] =
            (bench_tree_result){i ? "halving" : "sward", bench_summarise(tallies[i].times, VIEWS),
                                tallies[i].ranges, tallies[i].checked_instances / shown - 1.0};
    }
    halving_destroy(halving);
    sward_cluster_tree_destroy(tree);
    return 2;
}

size_t bench_run_trees(const char *name, bool quick, bench_tree_result results[BENCH_TREE_METHODS])
{
    forest trees = plant_forest(name);
    size_t count = strstr(name, "-build") ? time_builds(&trees, quick ? 3 : MAX_BUILDS, results)
                                          : time_culls(&trees, results);
    free(trees.boxes);
    return count;
}
