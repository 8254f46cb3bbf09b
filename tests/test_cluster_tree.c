// The cluster tree, against brute force.
#include "support.h"

#include "base/processor.h"
#include "forest/cluster_tree.h"
#include "forest/keys.h"
#include "host/workers.h"

enum {
    MAX_COUNT = 10000,
    LODS = 3
};

static sward_bounds boxes[MAX_COUNT];
static uint32_t count;
static uint32_t seed;
static sward_range ranges[SWARD_MAX_RANGES];

static float between(double low, double high)
{
    return (float)(low + (high - low) * next_random(&seed));
}

static sward_cluster_tree *build(sward_cluster_tree_desc desc)
{
    sward_error error;
    sward_cluster_tree *tree = sward_cluster_tree_create(&desc, &error);
    assert_done(tree && sward_cluster_tree_build(tree, boxes, count, &error), &error);
    return tree;
}

// Flat ground, a wall, a cloud or a line, with a few giants among the instances.
static sward_cluster_tree *build_random(uint32_t round)
{
    static const float spreads[][3] = {{200, 5, 200}, {200, 200, 5}, {99, 99, 99}, {300, 0, 0}};
    seed = round + 1;
    count = round % 5 ? (uint32_t)between(1, MAX_COUNT) : 1 + round / 5;
    for (size_t i = 0; i < count; ++i) {
        for (size_t axis = 0; axis < 3; ++axis) {
            boxes[i].min[axis] = between(-1, 1) * spreads[round / 2 % 4][axis];
            boxes[i].max[axis] = boxes[i].min[axis] + between(0, i % 500 ? 4 : 40);
        }
    }
    sward_cluster_tree_desc desc = sward_default_cluster_tree_desc();
    desc.ordering = round % 2 ? SWARD_ORDER_HALVING : SWARD_ORDER_CURVE;
    desc.leaf_size = round % 7 ? (uint32_t)between(1, 20) : 1;
    desc.branching = 8u << round % 3;
    return build(desc);
}

static double distance_to(const sward_bounds *box, const double point[3])
{
    double distance = 0.0;
    for (size_t axis = 0; axis < 3; ++axis) {
        double gap = fmax(box->min[axis] - point[axis], point[axis] - box->max[axis]);
        distance = hypot(distance, fmax(gap, 0.0));
    }
    return distance;
}

// A box is out of view if all of its corners are outside one plane of clip space.
static bool is_in_view(const sward_bounds *box, const sward_view *view, const double origin[3])
{
    uint32_t all_outside = 63;
    for (uint32_t corner = 0; corner < 8; ++corner) {
        double place[4] = {0, 0, 0, 1};
        for (uint32_t axis = 0; axis < 3; ++axis) {
            place[axis] = origin[axis] - view->origin[axis] +
                          (corner >> axis & 1 ? box->max[axis] : box->min[axis]);
        }
        double clip[4] = {0};
        for (size_t i = 0; i < 64; ++i) {
            size_t row = i / 16, middle = i / 4 % 4, column = i % 4;
            clip[row] += (double)view->clip_from_view[4 * middle + row] *
                         view->view_from_world[4 * column + middle] * place[column];
        }
        all_outside &= (clip[0] < -clip[3]) | (clip[0] > clip[3]) << 1 | (clip[1] < -clip[3]) << 2 |
                       (clip[1] > clip[3]) << 3 | (clip[2] < 0) << 4 | (clip[2] > clip[3]) << 5;
    }
    return !all_outside;
}

// LODS if it is not drawn.
static uint32_t lod_of(const sward_bounds *box, const sward_view *view, const sward_cull_desc *desc)
{
    double eye[3];
    double size = 0.0;
    for (size_t axis = 0; axis < 3; ++axis) {
        eye[axis] = view->lod.position[axis] - desc->origin[axis];
        size = fmax(size, box->max[axis] - box->min[axis]);
    }
    double distance = distance_to(box, eye);
    double pixels = size / (view->lod.pixel_size + view->lod.pixel_angle * distance);
    uint32_t lod = 0;
    while (lod < LODS &&
           (desc->measure == SWARD_LOD_BY_DISTANCE ? distance >= desc->lod_limits[lod]
                                                   : pixels <= desc->lod_limits[lod])) {
        ++lod;
    }
    return is_in_view(box, view, desc->origin) ? lod : LODS;
}

static sward_view random_view(const double origin[3])
{
    sward_camera camera = sward_default_camera();
    for (size_t axis = 0; axis < 3; ++axis) {
        camera.position[axis] = origin[axis] + between(-120, 120);
        camera.target[axis] = origin[axis] + between(-50, 50);
    }
    camera.roll = between(-3, 3);
    camera.orthographic_height = between(0, 1) < 0.25 ? between(20, 300) : 0;
    camera.far_plane = camera.orthographic_height > 0 || between(0, 1) < 0.5 ? 250 : INFINITY;
    camera.reversed_depth = between(0, 1) < 0.5;
    sward_view view;
    assert_true(sward_view_from_camera(&camera, &view, NULL));
    return view;
}

// Returns how many instances are listed that need not be, or in a finer LOD than they need.
static uint32_t check_cull(const sward_cluster_tree *tree, const sward_view *view,
                           const sward_cull_desc *desc, uint32_t capacity, uint32_t *shown)
{
    static uint32_t places[MAX_COUNT];
    static uint8_t listed[MAX_COUNT];
    sward_error error;
    sward_range_list list = {.ranges = ranges, .capacity = capacity};
    assert_done(sward_cluster_tree_cull(tree, view, desc, &list, &error), &error);
    assert_between(list.range_counts[0] + list.range_counts[1] + list.range_counts[2], 0, capacity);

    sward_range_list_unpack(&list, places);
    memset(listed, LODS, sizeof listed);
    const uint32_t *place = places;
    for (uint32_t lod = 0; lod < LODS; ++lod) {
        for (uint32_t i = 0; i < list.instance_counts[lod]; ++i, ++place) {
            assert_true(*place < count);
            uint32_t number = sward_cluster_tree_describe(tree).order[*place];
            assert_int_equal(listed[number], LODS);
            listed[number] = (uint8_t)lod;
        }
    }
    uint32_t surplus = 0;
    for (size_t i = 0; i < count; ++i) {
        uint32_t lod = lod_of(&boxes[i], view, desc);
        assert_between(listed[i], 0, lod);
        surplus += listed[i] < lod;
        *shown += lod < LODS;
    }
    return surplus;
}

static void a_cull_lists_all_in_view_once_and_no_coarser_than_it_should(void **state)
{
    uint32_t shown = 0;
    for (uint32_t round = 0; round < 120; ++round) {
        sward_cluster_tree *tree = build_random(round);
        sward_cull_desc desc = {
            {between(-1e8, 1e8), 0, -300}, SWARD_LOD_BY_DISTANCE, LODS, {60, 120, 220}, 0, 0};
        if (round / 8 % 2) {
            desc = (sward_cull_desc){{0}, SWARD_LOD_BY_SCREEN_SIZE, LODS, {40, 20, 10}, 0, 0};
        }
        const sward_view view = random_view(desc.origin);
        uint32_t surplus = check_cull(tree, &view, &desc, SWARD_MAX_RANGES, &shown);
        if (sward_cluster_tree_describe(tree).leaf_size == 1 && count < SWARD_MAX_RANGES) {
            assert_int_equal(surplus, 0);
        }
        desc.max_gap = round % 50;
        check_cull(tree, &view, &desc, 1 + round % 11, &shown);
        sward_cluster_tree_destroy(tree);
    }
    assert_true(shown > 100000);
}

static bool tick(uint32_t number, void *ticks)
{
    ++((uint8_t *)ticks)[number];
    return true;
}

static bool overlap(const sward_bounds *a, const sward_bounds *b)
{
    bool apart = false;
    for (size_t axis = 0; axis < 3; ++axis) {
        apart |= a->min[axis] > b->max[axis] || a->max[axis] < b->min[axis];
    }
    return !apart;
}

static void boxes_and_spheres_visit_what_they_touch(void **state)
{
    for (uint32_t round = 0; round < 48; ++round) {
        sward_cluster_tree *tree = build_random(round);
        const float centre[] = {between(-99, 99), between(-9, 9), between(-9, 9)};
        float radius = between(0, 60);
        const sward_bounds region = {{centre[0], centre[1], centre[2]},
                                     {centre[0] + radius, centre[1] + radius, centre[2] + radius}};
        uint8_t in_box[MAX_COUNT] = {0};
        uint8_t in_sphere[MAX_COUNT] = {0};
        sward_cluster_tree_visit_box(tree, boxes, region, tick, in_box);
        sward_cluster_tree_visit_sphere(tree, boxes, centre, radius, tick, in_sphere);
        for (size_t i = 0; i < count; ++i) {
            assert_int_equal(in_box[i], overlap(&boxes[i], &region));
            assert_int_equal(in_sphere[i], distance_to(&boxes[i], (double[]){centre[0], centre[1],
                                                                             centre[2]}) <= radius);
        }
        sward_cluster_tree_destroy(tree);
    }
}

static float skip_odd(uint32_t number, float to_box, void *user)
{
    return number % 2 ? INFINITY : to_box;
}

static double distance_along(const sward_bounds *box, const float start[3],
                             const float direction[3])
{
    double enter = 0.0;
    double leave = INFINITY;
    double length = 0.0;
    for (size_t axis = 0; axis < 3; ++axis) {
        double to_min = ((double)box->min[axis] - start[axis]) / direction[axis];
        double to_max = ((double)box->max[axis] - start[axis]) / direction[axis];
        enter = fmax(enter, fmin(to_min, to_max));
        leave = fmin(leave, fmax(to_min, to_max));
        length = hypot(length, direction[axis]);
    }
    return enter <= leave ? enter * length : INFINITY;
}

static void assert_hit(sward_instance_hit hit, double distance, double reach)
{
    assert_int_equal(hit.found, distance <= reach);
    if (hit.found) {
        assert_int_equal(hit.number % 2, 0);
        assert_near(hit.distance, distance, 1e-3);
    }
}

static void rays_and_points_find_the_nearest(void **state)
{
    uint32_t hits = 0;
    for (uint32_t round = 0; round < 96; ++round) {
        sward_cluster_tree *tree = build_random(round);
        const float start[] = {between(-99, 99), between(0, 4), between(0, 4)};
        const float direction[] = {between(-9, 9), round % 3 ? between(-1, 1) : 0, between(-1, 1)};
        float reach = between(0, 200);
        double along = INFINITY;
        double away = INFINITY;
        for (size_t i = 0; i < count; i += 2) {
            along = fmin(along, distance_along(&boxes[i], start, direction));
            away = fmin(away, distance_to(&boxes[i], (double[]){start[0], start[1], start[2]}));
        }
        assert_hit(
            sward_cluster_tree_cast_ray(tree, boxes, start, direction, reach, skip_odd, NULL),
            along, reach);
        assert_hit(sward_cluster_tree_nearest(tree, boxes, start, reach, skip_odd, NULL), away,
                   reach);
        assert_false(
            sward_cluster_tree_nearest(tree, boxes, (float[]){NAN, 0, 0}, reach, NULL, NULL).found);
        hits += along <= reach;
        sward_cluster_tree_destroy(tree);
    }
    assert_true(hits > 20);
}

static void instances_in_one_place_are_all_kept(void **state)
{
    count = MAX_COUNT;
    for (size_t i = 0; i < count; ++i) {
        boxes[i] = (sward_bounds){{0, 1, -9}, {0, 1, -9}};
    }
    const sward_camera camera = sward_default_camera();
    sward_view view;
    assert_true(sward_view_from_camera(&camera, &view, NULL));
    sward_cluster_tree_desc desc = sward_default_cluster_tree_desc();
    for (; desc.ordering <= SWARD_ORDER_HALVING; ++desc.ordering) {
        sward_cluster_tree *tree = build(desc);
        uint32_t shown = 0;
        check_cull(tree, &view,
                   &(sward_cull_desc){.lod_count = LODS, .lod_limits = {1, 2, INFINITY}}, 1,
                   &shown);
        assert_int_equal(shown, count);
        assert_between(sward_cluster_tree_describe(tree).bytes, 4 * count, 7 * count);
        sward_cluster_tree_destroy(tree);
    }
}

static void a_bad_box_is_named_and_changes_nothing(void **state)
{
    const float bad_ends[] = {NAN, INFINITY, 2e7f, -1000};
    for (uint32_t round = 0; round < 8; ++round) {
        sward_cluster_tree *tree = build_random(10 * round + 1 + round / 4);
        static uint32_t order[MAX_COUNT];
        memcpy(order, sward_cluster_tree_describe(tree).order, count * sizeof *order);
        boxes[7].max[round % 3] = bad_ends[round % 4];
        sward_error error;
        assert_false(sward_cluster_tree_build(tree, boxes, count / 2 + 8, &error));
        assert_error(&error, SWARD_ERROR_ARGUMENT, "box 7 ");
        assert_int_equal(sward_cluster_tree_describe(tree).count, count);
        assert_memory_equal(order, sward_cluster_tree_describe(tree).order, count * sizeof *order);
        sward_cluster_tree_destroy(tree);
    }
}

static void building_again_allocates_nothing_and_failing_leaks_nothing(void **state)
{
    sward_cluster_tree_destroy(build_random(1));
    bool built = false;
    for (int fail_at = 1; !built; ++fail_at) {
        counting_allocator counter = {.fail_at = fail_at};
        sward_cluster_tree_desc desc = sward_default_cluster_tree_desc();
        desc.allocator = count_allocations(&counter);
        sward_cluster_tree *tree = sward_cluster_tree_create(&desc, NULL);
        built = tree && sward_cluster_tree_build(tree, boxes, count, NULL);
        int calls = counter.calls;
        assert_true(!built || sward_cluster_tree_build(tree, boxes, count, NULL));
        assert_int_equal(counter.calls, calls);
        sward_cluster_tree_destroy(tree);
        assert_int_equal(counter.live, 0);
    }
}

// Every box is in one leaf, and each leaf is as small as its boxes let it be.
static void check_leaves(const sward_cluster_tree *tree, const sward_bounds *all)
{
    bool *is_placed = calloc(tree->count, sizeof *is_placed);
    for (uint32_t leaf = 0; leaf < tree->levels->node_count; ++leaf) {
        const sward_range range = sward_nodes_range(tree, 0, leaf, leaf + 1);
        const sward_node_block *block = &tree->levels->blocks[leaf / SWARD_LANES];
        float room[2][3] = {{INFINITY, INFINITY, INFINITY}, {INFINITY, INFINITY, INFINITY}};
        for (uint32_t place = range.first; place < range.first + range.count; ++place) {
            const uint32_t number = tree->order[place];
            assert_true(number < tree->count && !is_placed[number]);
            is_placed[number] = true;
            for (size_t axis = 0; axis < 3; ++axis) {
                const float centre = block->centres[axis][leaf % SWARD_LANES];
                const float half = block->half_sizes[axis][leaf % SWARD_LANES];
                room[0][axis] = fminf(room[0][axis], all[number].min[axis] - (centre - half));
                room[1][axis] = fminf(room[1][axis], centre + half - all[number].max[axis]);
            }
        }
        for (size_t side = 0; side < 6; ++side) {
            assert_between(room[side / 3][side % 3], 0, 0.01);
        }
    }
    free(is_placed);
}

static void every_processor_makes_the_same_keys(void **state)
{
    sward_cluster_tree_destroy(build_random(4));
    const sward_key_grid grid = sward_grid_of(3, SWARD_KEY_BITS);
    for (uint32_t bad = 0; bad <= SWARD_KEY_BATCH; ++bad) {
        // The span is too short, so that some keys are on its edge.
        const sward_key_frame frame = {{bad % 3, (bad + 1) % 3}, {-150, -120}, 250};
        sward_bounds own[SWARD_KEY_BATCH + 1];
        memcpy(own, boxes, sizeof own);
        own[bad].min[bad % 3] = bad % 2 ? -2e7f : 500;
        sward_key_batch plain;
        sward_key_batch fastest;
        const bool is_sound = bad == SWARD_KEY_BATCH;
        assert_int_equal(sward_make_keys_plain(&frame, &grid, own, 5, &plain), is_sound);
        assert_int_equal(SWARD_FASTEST(sward_make_keys)(&frame, &grid, own, 5, &fastest), is_sound);
        assert_memory_equal(&plain, &fastest, sizeof plain);
    }
}

static void threads_build_the_same_tree(void **state)
{
    enum {
        MANY = 200000
    };
    sward_bounds *many = calloc(MANY, sizeof *many);
    seed = 9;
    for (size_t i = 0; i < 3 * (size_t)MANY; ++i) {
        // Half of them are in one clump, which a share must not split.
        many[i / 3].min[i % 3] = between(0, i % 3 == 1 ? 5 : i / 3 % 2 ? 2000 : 10);
        many[i / 3].max[i % 3] = many[i / 3].min[i % 3] + between(0, 4);
    }
    host_workers *workers = host_workers_create(3);
    sward_cluster_tree *trees[2];
    sward_cluster_tree_desc desc = sward_default_cluster_tree_desc();
    for (size_t i = 0; i < 2; ++i, desc.tasks = host_workers_hook(workers), desc.threads = 5) {
        trees[i] = sward_cluster_tree_create(&desc, NULL);
        assert_true(sward_cluster_tree_build(trees[i], many, MANY, NULL));
        check_leaves(trees[i], many);
    }
    const sward_cluster_tree_info alone = sward_cluster_tree_describe(trees[0]);
    const sward_cluster_tree_info shared = sward_cluster_tree_describe(trees[1]);
    assert_memory_equal(alone.order, shared.order, MANY * sizeof *alone.order);
    sward_camera camera = sward_default_camera();
    camera.position[0] = camera.position[2] = 1000;
    sward_view view;
    assert_true(sward_view_from_camera(&camera, &view, NULL));
    sward_range found[2][64] = {0};
    for (size_t i = 0; i < 2; ++i) {
        const sward_cull_desc cull = {.lod_count = 2, .lod_limits = {300, 3000}};
        sward_range_list list = {.ranges = found[i], .capacity = 64};
        assert_true(sward_cluster_tree_cull(trees[i], &view, &cull, &list, NULL) &&
                    list.range_counts[1] > 0);
    }
    assert_memory_equal(found[0], found[1], sizeof found[0]);

    many[MANY - 1].min[0] = NAN;
    assert_false(sward_cluster_tree_build(trees[1], many, MANY, NULL));
    sward_cluster_tree_destroy(trees[0]);
    sward_cluster_tree_destroy(trees[1]);
    host_workers_destroy(workers);
    free(many);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cull_lists_all_in_view_once_and_no_coarser_than_it_should),
        cmocka_unit_test(boxes_and_spheres_visit_what_they_touch),
        cmocka_unit_test(rays_and_points_find_the_nearest),
        cmocka_unit_test(instances_in_one_place_are_all_kept),
        cmocka_unit_test(every_processor_makes_the_same_keys),
        cmocka_unit_test(threads_build_the_same_tree),
        cmocka_unit_test(a_bad_box_is_named_and_changes_nothing),
        cmocka_unit_test(building_again_allocates_nothing_and_failing_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
