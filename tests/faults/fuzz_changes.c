// Change bytes, with their fire, scars, trees and blocks. The check at their end is made good.
#include "exercise.h"
#include "woods.h"

#include "base/bytes.h"

enum {
    CHECK_BYTES = 4
};

static sward_world *create_base(void)
{
    const sward_world_desc desc = frugal_world_desc();
    sward_world *world = sward_world_create(&desc, NULL);
    sward_species_desc grass = sward_default_species_desc(SWARD_LOOK_NATURAL);
    grass.radius = 8;
    sward_world_add_species(world, &grass, NULL);
    return world;
}

// A species of trees takes long to make, so a world gets one only when the bytes ask for it.
static bool apply(sward_world *world, const void *bytes, size_t size, sward_error *error)
{
    if (sward_world_apply_changes(world, bytes, size, NULL, error)) {
        return true;
    }
    return strstr(error->message, "another species 2") && add_posts(world, 0.01f, 3).number &&
           sward_world_apply_changes(world, bytes, size, NULL, error);
}

static void add_changes(sward_world *world)
{
    sward_changes changes;
    assert_true(sward_world_take_changes(world, (sward_mark){0}, &changes, NULL));
    add_seed(changes.bytes, changes.size - CHECK_BYTES);
}

// A seed for each move alone, and one for them all.
void fuzz_prepare(void)
{
    const sward_scene_species *avenue = &sample_scene()->species[1];
    for (int move = 0; move <= SAMPLE_MOVES; ++move) {
        sward_world *world = create_base();
        add_posts(world, 0.01f, 3);
        if (move == SAMPLE_MOVES) {
            sward_world_plant(world, (sward_species_id){2}, avenue->trees, avenue->tree_count, NULL,
                              NULL);
            make_moves(world);
        }
        make_move(world, move, NULL);
        add_changes(world);
        sward_world_destroy(world);
    }
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    uint8_t *sealed = memcpy(malloc(size + CHECK_BYTES), bytes, size);
    for (size_t i = 0; i < CHECK_BYTES; ++i) {
        sealed[size + i] = (uint8_t)(sward_hash_bytes(0, bytes, size) >> (8 * i));
    }
    sward_error error = {0};
    sward_world *world = create_base();
    if (expect_answer(apply(world, sealed, size + CHECK_BYTES, &error), &error)) {
        // What a world has taken in, it can pass on.
        sward_world *other = create_base();
        sward_changes changes;
        const bool passed = sward_world_take_changes(world, (sward_mark){0}, &changes, &error) &&
                            apply(other, changes.bytes, changes.size, &error);
        assert_done(passed || error.status == SWARD_ERROR_MEMORY, &error);
        sward_world_destroy(other);
        exercise_world(world);
    }
    sward_world_destroy(world);
    free(sealed);
}
