// Players' changes as bytes and in world files.
#include "marks.h"
#include "woods.h"

#include <stdio.h>
#include <sward/world_file.h>

enum {
    SIDE = 600,
    MIDDLE = 256 // Where four chunks meet.
};

static const char path[] = "changes.sward";
static const sward_species_id grass = {1};
static const sward_species_id posts = {2};
static float heights[SIDE * SIDE];

typedef struct parcel {
    void *bytes;
    size_t size;
    sward_mark mark;
} parcel;

static parcel take(sward_world *world, sward_mark since)
{
    sward_error error;
    sward_changes changes;
    assert_done(sward_world_take_changes(world, since, &changes, &error), &error);
    return (parcel){memcpy(malloc(changes.size), changes.bytes, changes.size), changes.size,
                    changes.mark};
}

static sward_mark apply(sward_world *world, parcel changes)
{
    sward_error error;
    sward_mark mark;
    assert_done(sward_world_apply_changes(world, changes.bytes, changes.size, &mark, &error),
                &error);
    return mark;
}

static void assert_refused(sward_world *world, parcel changes, sward_status status)
{
    sward_error error;
    assert_false(sward_world_apply_changes(world, changes.bytes, changes.size, NULL, &error));
    assert_int_equal(error.status, status);
}

static void bake(uint32_t seed, float lift)
{
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        const uint32_t row = i / SIDE;
        heights[i] = 0.2f * rolling_ground(i % SIDE, row) + lift;
    }
    static sward_tree orchard[5000];
    for (size_t i = 0; i < LENGTH(orchard); ++i) {
        const size_t row = i / 70;
        orchard[i] = tree_at(200 + 1.5 * (double)(i % 70), 200 + 1.5 * (double)row);
    }
    sward_scene_species species[] = {
        {.desc = sward_default_species_desc(SWARD_LOOK_NATURAL)},
        {.desc = post_species(0.02f), .trees = orchard, .tree_count = LENGTH(orchard)}};
    species[0].desc.density = 30;
    sward_scene scene = sward_default_scene();
    scene.seed = seed;
    scene.ground.source.values = (sward_values){heights, SWARD_VALUE_HEIGHT, SIDE, SIDE, 0};
    scene.species = species;
    scene.species_count = LENGTH(species);
    sward_error error;
    assert_done(sward_bake(&scene, path, &(sward_bake_desc){.overwrite = true}, &error), &error);
}

static int bake_usual(void **state)
{
    bake(1, 0);
    return 0;
}

typedef struct game {
    sward_world_file *file;
    sward_world *world;
    sward_observer_id observer;
} game;

static game open_with(sward_world_desc desc)
{
    sward_error error;
    game opened = {.file = sward_world_file_open(path, &desc, &error)};
    assert_done(opened.file, &error);
    opened.world = sward_world_file_world(opened.file);
    opened.observer =
        sward_world_add_observer(opened.world, &(sward_observer_desc){.radius = 60}, NULL);
    go_to(opened.world, opened.observer, MIDDLE, MIDDLE);
    return opened;
}

static game open_game(void)
{
    return open_with(sward_default_world_desc());
}

static void save(game played)
{
    sward_error error;
    assert_done(sward_world_file_save(played.file, &error), &error);
}

static tree_list trees_of(game played)
{
    go_to(played.world, played.observer, MIDDLE, MIDDLE);
    return find_trees(played.world, posts, MIDDLE - 40, MIDDLE - 40, 80);
}

static void assert_same_games(game actual, game expected)
{
    assert_same_trees(trees_of(actual), trees_of(expected));
    assert_int_equal(digest_of(actual.world, MIDDLE - 40, MIDDLE - 40, 80),
                     digest_of(expected.world, MIDDLE - 40, MIDDLE - 40, 80));
}

static void change_a_tree(game played, double x, double z, uint32_t *random)
{
    const tree_list trees = trees_of(played);
    const sward_tree *tree = &trees.trees[(size_t)(next_random(random) * (double)trees.count)];
    const sward_tree moved = tree_at(x, z);
    assert_true((next_random(random) < 0.5 &&
                 sward_world_move_tree(played.world, tree->id, &moved, NULL)) ||
                sward_world_fell(played.world, tree->id, NULL));
    free(trees.trees);
}

static void play(game played, int moves, uint32_t *random)
{
    sward_world *world = played.world;
    for (int move = 0; move < moves; ++move) {
        const double x = floor(MIDDLE - 30 + 60 * next_random(random));
        const double z = floor(MIDDLE - 30 + 60 * next_random(random));
        const sward_block bare = {{x, z}, {NULL, SWARD_VALUE_DENSITY8, 5, 3, 0}};
        const sward_block mound = {{x, z}, {(float[]){3, 4, 5, 4}, SWARD_VALUE_HEIGHT, 2, 2, 0}};
        switch ((int)(9 * next_random(random))) {
        case 0:
            ignite(world, circle_at(x, z, 1));
            break;
        case 1:
            assert_true(sward_world_extinguish(world, (sward_swath[]){circle_at(x, z, 25)}, NULL));
            break;
        case 2:
            assert_true(sward_world_insert(world, sward_map_of_density(grass), &bare, NULL) &&
                        sward_world_insert(world, sward_map_of_heights(), &mound, NULL));
            break;
        case 3:
            plant_one(world, posts, tree_at(x, z));
            break;
        case 4:
        case 5:
            change_a_tree(played, x, z, random);
            break;
        case 6:
            assert_true(sward_world_set_regrowth(world, 0.01f * (float)next_random(random), NULL));
            break;
        default:
            cut(world, circle_at(x, z, 4), 0.5f * (float)next_random(random));
        }
        set_time(world, sward_world_time(world) + 0.7 * next_random(random));
    }
}

static void two_worlds_fed_the_same_changes_end_up_identical(void **state)
{
    const game server = open_game();
    const game client = open_game();
    const game late = open_game();
    uint32_t random = 3;
    sward_mark mark = {0};
    for (int round = 0; round < 12; ++round) {
        play(server, 6, &random);
        const parcel news = take(server.world, mark);
        mark = apply(client.world, news);
        apply(client.world, news);

        assert_same_games(client, server);
        free(news.bytes);
    }

    // One that joins late has it all from another client, and all three then run on alike.
    const parcel all = take(client.world, (sward_mark){0});
    apply(late.world, all);
    const game games[] = {server, client, late};
    for (size_t i = 0; i < LENGTH(games); ++i) {
        play(games[i], 20, &(uint32_t){8});
        assert_same_games(games[i], server);
    }
    for (size_t i = 0; i < LENGTH(games); ++i) {
        sward_world_file_close(games[i].file);
    }
    free(all.bytes);
}

static void old_changes_undo_nothing_and_a_gap_is_refused(void **state)
{
    const game server = open_game();
    const game client = open_game();
    uint32_t random = 5;
    parcel parcels[3];
    for (size_t i = 0; i < LENGTH(parcels); ++i) {
        play(server, 12, &random);
        parcels[i] = take(server.world, i ? parcels[i - 1].mark : (sward_mark){0});
    }
    assert_refused(client.world, parcels[1], SWARD_ERROR_GAP);
    apply(client.world, parcels[0]);
    const uint32_t before = digest_of(client.world, MIDDLE - 40, MIDDLE - 40, 80);
    assert_refused(client.world, parcels[2], SWARD_ERROR_GAP);
    assert_int_equal(digest_of(client.world, MIDDLE - 40, MIDDLE - 40, 80), before);
    apply(client.world, parcels[1]);
    apply(client.world, parcels[2]);
    for (size_t i = 0; i < LENGTH(parcels); ++i) {
        apply(client.world, parcels[LENGTH(parcels) - 1 - i]);
        apply(server.world, parcels[i]);
        assert_same_games(client, server);
    }
    for (size_t i = 0; i < LENGTH(parcels); ++i) {
        free(parcels[i].bytes);
    }
    sward_world_file_close(server.file);
    sward_world_file_close(client.file);
}

static void a_reopened_file_knows_which_changes_it_has(void **state)
{
    uint32_t random = 9;
    game played = open_game();
    play(played, 20, &random);
    const parcel older = take(played.world, (sward_mark){0});
    play(played, 20, &random);
    const parcel saved = take(played.world, older.mark);
    save(played);
    play(played, 20, &random);
    const parcel later = take(played.world, saved.mark);

    const game reopened = open_game();
    apply(reopened.world, later);
    apply(reopened.world, older);
    assert_same_games(reopened, played);
    free(older.bytes);
    free(saved.bytes);
    free(later.bytes);
    sward_world_file_close(played.file);
    sward_world_file_close(reopened.file);
}

static void a_save_slot_grows_by_small_pieces_from_one_run_to_the_next(void **state)
{
    const game steady = open_game();
    parcel slot[4];
    for (uint32_t run = 0; run < LENGTH(slot); ++run) {
        const game played = open_game();
        sward_mark mark = {0};
        for (uint32_t i = 0; i < run; ++i) {
            mark = apply(played.world, slot[i]);
        }
        const game both[] = {played, steady};
        for (size_t i = 0; i < 2; ++i) {
            play(both[i], run < 3 ? 15 : 0, &(uint32_t){run + 1});
            assert_true(run < 2 || sward_world_extinguish(both[i].world, NULL, NULL));
            cut(both[i].world, circle_at(MIDDLE + 5 * run, MIDDLE, 2), 0.05f);
        }
        assert_same_games(played, steady);
        slot[run] = take(played.world, mark);
        sward_world_file_close(played.file);
    }
    assert_between(slot[3].size, 100, 600);
    for (size_t i = 0; i < LENGTH(slot); ++i) {
        free(slot[i].bytes);
    }
    sward_world_file_close(steady.file);
}

static void whole_groups_that_are_felled_take_few_bytes(void **state)
{
    const game server = open_game();
    const game client = open_game();
    static sward_tree grove[20000];
    for (size_t i = 0; i < LENGTH(grove); ++i) {
        grove[i] = tree_at(MIDDLE + 0.001 * (double)i, MIDDLE);
    }
    sward_tree_group group;
    assert_true(sward_world_plant(server.world, posts, grove, LENGTH(grove), &group, NULL));
    parcel parcels[3] = {take(server.world, (sward_mark){0})};
    assert_true(sward_world_fell_group(server.world, group, NULL));
    parcels[1] = take(server.world, parcels[0].mark);
    plant_one(server.world, posts, tree_at(MIDDLE, MIDDLE));
    parcels[2] = take(server.world, parcels[0].mark);
    assert_between(parcels[1].size, 1, parcels[0].size / 5.0);
    apply(client.world, parcels[0]);
    apply(client.world, parcels[2]);
    assert_same_games(client, server);
    for (size_t i = 0; i < LENGTH(parcels); ++i) {
        free(parcels[i].bytes);
    }
    sward_world_file_close(server.file);
    sward_world_file_close(client.file);
}

static void the_wrong_world_is_refused_unless_it_has_the_same_identity(void **state)
{
    sward_world_desc named = sward_default_world_desc();
    named.identity = 77;
    const game games[] = {open_game(), open_with(named)};
    parcel parcels[2];
    for (size_t i = 0; i < 2; ++i) {
        cut(games[i].world, circle_at(MIDDLE, MIDDLE, 2), 0.1f);
        parcels[i] = take(games[i].world, (sward_mark){0});
        sward_world_file_close(games[i].file);
    }
    for (int other = 0; other < 3; ++other) {
        bake(other == 1 ? 2 : 1, other == 2 ? 0.5f : 0);
        const game plain = open_game();
        const game patched = open_with(named);
        if (other) {
            assert_refused(plain.world, parcels[0], SWARD_ERROR_OTHER_WORLD);
        } else {
            apply(plain.world, parcels[0]);
        }
        apply(patched.world, parcels[1]);
        assert_int_equal(cover_at(plain.world, MIDDLE, MIDDLE).state,
                         other ? SWARD_PLANT_STANDING : SWARD_PLANT_CUT);
        sward_world_file_close(plain.file);
        sward_world_file_close(patched.file);
    }
    free(parcels[0].bytes);
    free(parcels[1].bytes);
}

static void damaged_bytes_are_refused(void **state)
{
    const game server = open_game();
    const game client = open_game();
    uint32_t random = 9;
    play(server, 20, &random);
    const parcel all = take(server.world, (sward_mark){0});
    for (int i = 0; i < 300; ++i) {
        const size_t place = (size_t)(next_random(&random) * (double)all.size);
        assert_refused(client.world, (parcel){all.bytes, place, all.mark}, SWARD_ERROR_FILE);
        ((uint8_t *)all.bytes)[place] ^= 1 << i % 8;
        assert_refused(client.world, all, SWARD_ERROR_FILE);
        ((uint8_t *)all.bytes)[place] ^= 1 << i % 8;
    }
    const parcel none = take(client.world, (sward_mark){0});
    assert_between(none.size, 1, 100);
    free(none.bytes);
    free(all.bytes);
    sward_world_file_close(server.file);
    sward_world_file_close(client.file);
}

static void a_failed_allocation_can_be_made_good(void **state)
{
    const game server = open_game();
    play(server, 25, &(uint32_t){4});
    const parcel all = take(server.world, (sward_mark){0});
    bool applied = false;
    for (int failure = 1; !applied; failure += 1 + failure / 8) {
        counting_allocator counter = {0};
        sward_world_desc desc = sward_default_world_desc();
        desc.allocator = count_allocations(&counter);
        const game client = open_with(desc);
        counter.fail_at = counter.calls + failure;
        sward_error error;
        applied = sward_world_apply_changes(client.world, all.bytes, all.size, NULL, &error);
        assert_true(applied || error.status == SWARD_ERROR_MEMORY);
        applied &= counter.calls < counter.fail_at;
        counter.fail_at = 0;
        apply(client.world, all);
        assert_same_games(client, server);
        sward_world_file_close(client.file);
        assert_int_equal(counter.live, 0);
    }
    free(all.bytes);
    sward_world_file_close(server.file);
}

static void edits_outlast_eviction_a_save_in_mid_fire_and_a_restart(void **state)
{
    const game base = open_game();
    const game steady = open_game();
    game saved = open_game();
    const game both[] = {steady, saved};
    for (size_t i = 0; i < 2; ++i) {
        cut(both[i].world, circle_at(MIDDLE, MIDDLE, 6), 0.1f);
        const tree_list trees = trees_of(both[i]);
        assert_true(sward_world_fell(both[i].world, trees.trees->id, NULL));
        free(trees.trees);
        play(both[i], 25, &(uint32_t){6});
        ignite(both[i].world, circle_at(MIDDLE - 20, MIDDLE - 20, 2));
        run_frames(both[i].world, 100, 60);
    }
    go_to(saved.world, saved.observer, 1e5, 1e5);
    assert_same_games(saved, steady);
    go_to(saved.world, saved.observer, 1e5, 1e5);

    // A copy takes the file's place, so that the other two go on with the old one.
    sward_error error;
    assert_done(sward_world_file_save_copy(saved.file, "slot.sward",
                                           &(sward_bake_desc){.overwrite = true}, &error),
                &error);
    sward_world_file_close(saved.file);
    assert_int_equal(rename("slot.sward", path), 0);
    saved = open_game();
    assert_same_games(saved, steady);
    run_frames(steady.world, 600, 60);
    run_frames(saved.world, 300, 30);
    assert_true(sward_world_is_burning(saved.world));
    assert_same_games(saved, steady);

    // A client with the world as it was shipped can still join.
    save(saved);
    sward_world_file_close(saved.file);
    saved = open_game();
    const parcel all = take(saved.world, (sward_mark){0});
    apply(base.world, all);
    assert_same_games(base, steady);
    assert_between(all.size, 1000, 100000);
    free(all.bytes);
    sward_world_file_close(base.file);
    sward_world_file_close(steady.file);
    sward_world_file_close(saved.file);
}

static long file_size(void)
{
    FILE *file = fopen(path, "rb");
    assert_true(file && fseek(file, 0, SEEK_END) == 0);
    const long size = ftell(file);
    fclose(file);
    return size;
}

static void saves_stay_small_and_regrowth_goes_on_across_them(void **state)
{
    const long baked = file_size();
    game played = open_game();
    save(played);
    sward_world_file_info info;
    assert_true(sward_world_file_describe(played.file, &info, NULL) && info.saves == 0);
    cut(played.world, circle_at(10, 10, 2), 0.1f);
    save(played);
    assert_between(file_size(), baked, baked + 1024);
    assert_true(sward_world_burn(played.world, (sward_swath[]){circle_at(300, 300, 2000)}, NULL) &&
                sward_world_set_regrowth(played.world, 1e-4f, NULL));
    set_time(played.world, 1000);
    save(played);
    assert_between(file_size(), baked, baked + 110000);
    sward_world_file_close(played.file);

    played = open_game();
    assert_true(sward_world_time(played.world) == 1000);
    set_time(played.world, 3000);
    assert_near(cover_at(played.world, MIDDLE, MIDDLE).height, 0.3, 0.002);
    sward_world_file_close(played.file);
}

#define BAKED_TEST(test) cmocka_unit_test_setup(test, bake_usual)

int main(void)
{
    const struct CMUnitTest tests[] = {
        BAKED_TEST(two_worlds_fed_the_same_changes_end_up_identical),
        BAKED_TEST(old_changes_undo_nothing_and_a_gap_is_refused),
        BAKED_TEST(a_reopened_file_knows_which_changes_it_has),
        BAKED_TEST(a_save_slot_grows_by_small_pieces_from_one_run_to_the_next),
        BAKED_TEST(whole_groups_that_are_felled_take_few_bytes),
        BAKED_TEST(the_wrong_world_is_refused_unless_it_has_the_same_identity),
        BAKED_TEST(damaged_bytes_are_refused),
        BAKED_TEST(a_failed_allocation_can_be_made_good),
        BAKED_TEST(edits_outlast_eviction_a_save_in_mid_fire_and_a_restart),
        BAKED_TEST(saves_stay_small_and_regrowth_goes_on_across_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
