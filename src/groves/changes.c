// What was felled and planted, as bytes. docs/files.md gives the format.
#include "groves/forest.h"

#include "base/error.h"
#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// A planted tree's words.
enum {
    WORD_X,
    WORD_Z,
    WORD_Y,
    WORD_TURN,
    WORD_SCALE,
    WORD_TILE_X,
    WORD_TILE_Z,
    WORDS,
    TREE_BYTES = 4 * WORDS,
};

static_assert(SWARD_MAX_TREE_CHANGE_BYTES / TREE_BYTES == SWARD_LEDGER_TREES, "a whole ledger");

static void write_tree(const sward_stand_state *stand, uint32_t place, uint32_t words[WORDS])
{
    const sward_tree_record *record = &stand->records[place];
    const float y = record->number & SWARD_RECORD_ON_GROUND ? SWARD_HOLE : record->y;
    words[WORD_X] = record->x;
    words[WORD_Z] = record->z;
    memcpy(&words[WORD_Y], &y, sizeof y);
    words[WORD_TURN] = record->turn;
    words[WORD_SCALE] = record->scale;
    words[WORD_TILE_X] = (uint32_t)stand->tile[0];
    words[WORD_TILE_Z] = (uint32_t)stand->tile[1];
}

static uint32_t length_of(int32_t kind)
{
    return kind == SWARD_PLANTED_RUN ? SWARD_LEDGER_TREES : SWARD_GROUP_TREES;
}

static sward_tree_change felled_in(const sward_grove *grove, const sward_stand_state *stand)
{
    return (sward_tree_change){grove->id,
                               {SWARD_FELLED_TILE, stand->tile[0], stand->tile[1]},
                               stand->felled,
                               SWARD_PATTERN_BYTES};
}

// The same byte of every tree comes together, which compresses well.
static sward_tree_change write_run(const sward_grove *grove, int32_t kind, uint32_t run,
                                   uint8_t *bytes)
{
    const uint32_t first = run * length_of(kind);
    const size_t count =
        (size_t)sward_least((int32_t)(grove->planted - first), (int32_t)length_of(kind));
    for (size_t i = 0; i < count; ++i) {
        uint32_t words[WORDS] = {0};
        uint32_t place;
        const sward_stand_state *stand = sward_grove_locate(
            grove, (sward_tree_name){.planted = true, .number = first + i}, &place);
        if (stand) {
            write_tree(stand, place, words);
        }
        for (size_t byte = 0; byte < TREE_BYTES; ++byte) {
            bytes[byte * count + i] = (uint8_t)(words[byte / 4] >> (8 * (byte % 4)));
        }
    }
    return (sward_tree_change){grove->id, {kind, (int32_t)run, 0}, bytes, count * TREE_BYTES};
}

bool sward_store_changes(sward_grove *grove, sward_keeper keeper, sward_tree_store *store,
                         void *user, sward_error *error)
{
    SWARD_FOR_EACH_STAND (grove, stand) {
        const sward_tree_change change = felled_in(grove, stand);
        if (stand->unsaved & keeper && !store(&change, user, error)) {
            return false;
        }
        stand->unsaved &= ~(uint32_t)keeper;
    }
    uint8_t *bytes = NULL;
    bool stored = true;
    for (uint32_t run = 0; stored && run * SWARD_LEDGER_TREES < grove->planted; ++run) {
        if (grove->ledgers[run].unsaved & keeper) {
            bytes = bytes ? bytes
                          : sward_allocate_uncleared(sward_grove_allocator(grove),
                                                     SWARD_MAX_TREE_CHANGE_BYTES, error);
            stored = bytes &&
                     store((sward_tree_change[]){write_run(grove, SWARD_PLANTED_RUN, run, bytes)},
                           user, error);
            grove->ledgers[run].unsaved ^= stored ? keeper : 0u;
        }
    }
    sward_release(sward_grove_allocator(grove), bytes);
    return stored;
}

void sward_stamp_group(sward_grove *grove, uint32_t group)
{
    if (group / SWARD_LEDGER_GROUPS < grove->ledger_capacity) {
        sward_ledger *ledger = &grove->ledgers[group / SWARD_LEDGER_GROUPS];
        ledger->stamp = ++*grove->stamp;
        if (ledger->stamps) {
            ledger->stamps[group % SWARD_LEDGER_GROUPS] = ledger->stamp;
        }
    }
}

void sward_list_changes(const sward_grove *grove, uint64_t since, sward_tree_store *store,
                        void *user)
{
    SWARD_FOR_EACH_STAND (grove, stand) {
        if (stand->stamp > since) {
            store((sward_tree_change[]){felled_in(grove, stand)}, user, NULL);
        }
    }
    for (uint32_t first = 0; first < grove->planted; first += SWARD_LEDGER_TREES) {
        const sward_ledger *ledger = &grove->ledgers[first / SWARD_LEDGER_TREES];
        const uint32_t group = first / SWARD_GROUP_TREES;
        const int32_t count = sward_least((int32_t)(grove->planted - first), SWARD_LEDGER_TREES);
        uint8_t bytes[SWARD_GROUP_TREES * TREE_BYTES];
        if (!ledger->stamps && ledger->stamp > since) {
            store(
                &(sward_tree_change){
                    grove->id, {SWARD_PLANTED_GROUP, (int32_t)group, count}, "", 0},
                user, NULL);
        }
        for (uint32_t i = 0; ledger->stamps && i * SWARD_GROUP_TREES < (uint32_t)count; ++i) {
            if (ledger->stamps[i] > since) {
                store(
                    (sward_tree_change[]){write_run(grove, SWARD_PLANTED_GROUP, group + i, bytes)},
                    user, NULL);
            }
        }
    }
}

static bool restore_felled(sward_grove *grove, const sward_tree_change *change, uint32_t unsaved,
                           sward_error *error)
{
    sward_stand_state *stand = sward_felling_stand(grove, change->key + 1, error);
    if (!stand) {
        return false;
    }
    stand->unsaved |= unsaved;
    stand->stamp = ++*grove->stamp;
    for (size_t i = 0; i < SWARD_PATTERN_BYTES; ++i) {
        stand->felled[i] |= ((const uint8_t *)change->bytes)[i];
    }
    for (uint32_t place = 0; place < stand->count; ++place) {
        if (sward_is_felled(stand, stand->records[place].number & ~SWARD_RECORD_ON_GROUND)) {
            sward_stand_remove(stand, place);
        }
    }
    return true;
}

// Returns whether it is sound. One that was felled has no scale.
static bool read_tree(const sward_tree_change *change, uint32_t index, sward_tree_record *record,
                      sward_root_steps *root)
{
    const size_t count = change->size / TREE_BYTES;
    uint32_t words[WORDS] = {0};
    for (size_t byte = 0; byte < TREE_BYTES; ++byte) {
        words[byte / 4] |= (uint32_t)((const uint8_t *)change->bytes)[byte * count + index]
                           << (8 * (byte % 4));
    }
    *record = (sward_tree_record){words[WORD_X],
                                  words[WORD_Z],
                                  0.0f,
                                  words[WORD_TURN],
                                  words[WORD_SCALE],
                                  (uint32_t)change->key[1] * length_of(change->key[0]) + index};
    memcpy(&record->y, &words[WORD_Y], sizeof record->y);
    record->number |= record->y == SWARD_HOLE ? SWARD_RECORD_ON_GROUND : 0;

    const int64_t tile_steps = 1 << (SWARD_CELL_STEP_SHIFT + SWARD_PLANTED_CELL_SHIFT);
    bool sound = record->y == SWARD_HOLE || fabsf(record->y) <= SWARD_MAX_HEIGHT;
    for (size_t axis = 0; axis < 2; ++axis) {
        root->along[axis] =
            (int32_t)words[WORD_TILE_X + axis] * tile_steps + words[WORD_X + axis] % tile_steps;
        sound &= llabs(root->along[axis]) <= sward_steps_of(SWARD_MAX_COORDINATE) &&
                 ((uint32_t)root->along[axis] ^ words[WORD_X + axis]) << 8 == 0;
    }
    return sound;
}

bool sward_is_sound_change(const sward_tree_change *change)
{
    const int32_t kind = change->key[0];
    const int32_t edge = 1 << (SWARD_TILE_BITS - 1);
    if (kind == SWARD_FELLED_TILE) {
        return change->size == SWARD_PATTERN_BYTES &&
               sward_rect_holds(sward_rect_at(-edge, -edge, 2 * edge, 2 * edge), change->key[1],
                                change->key[2]);
    }
    if (kind == SWARD_PLANTED_GROUP && change->size == 0) {
        return (uint32_t)change->key[1] <= SWARD_MAX_PLANTED / SWARD_GROUP_TREES &&
               change->key[1] % SWARD_LEDGER_GROUPS == 0 && change->key[2] > 0 &&
               change->key[2] <= SWARD_LEDGER_TREES;
    }
    const size_t count = change->size / TREE_BYTES;
    bool sound = (kind == SWARD_PLANTED_RUN || kind == SWARD_PLANTED_GROUP) &&
                 (uint32_t)change->key[1] <= SWARD_MAX_PLANTED / length_of(kind) &&
                 change->key[2] == 0 && change->size % TREE_BYTES == 0 && count > 0 &&
                 count <= length_of(kind);
    for (uint32_t i = 0; sound && i < count; ++i) {
        sound = read_tree(change, i, &(sward_tree_record){0}, &(sward_root_steps){0});
    }
    return sound;
}

static bool restore_planted(const sward_forest *forest, sward_grove *grove,
                            const sward_tree_change *change, uint32_t unsaved, sward_error *error)
{
    const uint32_t first = (uint32_t)change->key[1] * length_of(change->key[0]);
    const uint32_t run = first / SWARD_LEDGER_TREES;
    const uint32_t count = (uint32_t)(change->size / TREE_BYTES) + (uint32_t)change->key[2];
    if (change->key[0] == SWARD_PLANTED_RUN && run < grove->ledger_capacity &&
        grove->ledgers[run].standing > 0) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "the world already has trees with the ids of those that were stored");
    }
    for (uint32_t i = 0; change->key[0] == SWARD_PLANTED_GROUP && i < count; ++i) {
        sward_fell_planted(grove, first + i);
    }
    const uint32_t before = grove->planted;
    const uint32_t was_unsaved = run < grove->ledger_capacity ? grove->ledgers[run].unsaved : 0;

    bool restored = sward_reserve_ledgers(grove, first, count, error);
    grove->planted = restored && first + count > before ? first + count : before;
    sward_stand_state *last = NULL;
    for (uint32_t i = 0; restored && i < change->size / TREE_BYTES; ++i) {
        sward_tree_record record;
        sward_root_steps root;
        read_tree(change, i, &record, &root);
        restored = !record.scale || sward_lodge(grove, record, root, &last, error);
    }
    for (uint32_t i = 0; !restored && i < count; ++i) {
        sward_fell_planted(grove, first + i);
    }
    for (uint32_t i = 0; restored && unsaved && i < count; i += SWARD_GROUP_TREES) {
        sward_stamp_group(grove, (first + i) / SWARD_GROUP_TREES);
    }
    if (run < grove->ledger_capacity) {
        grove->ledgers[run].unsaved = restored ? unsaved : was_unsaved;
        sward_trim_ledger(grove, &grove->ledgers[run]);
    }
    grove->planted = restored ? grove->planted : before;
    sward_settle(forest, grove);
    return restored;
}

bool sward_restore_change(const sward_forest *forest, sward_grove *grove, sward_keeper keeper,
                          const sward_tree_change *change, sward_error *error)
{
    if (!sward_check_given(change->bytes, "the change's bytes", error)) {
        return false;
    }
    if (!sward_is_sound_change(change)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "the stored trees are damaged");
    }

    // What a file opens with is the world as the game first finds it.
    const uint32_t unsaved =
        keeper == SWARD_KEEPER_FILE ? 0u : SWARD_ALL_KEEPERS & ~(uint32_t)keeper;
    return change->key[0] == SWARD_FELLED_TILE
               ? restore_felled(grove, change, unsaved, error)
               : restore_planted(forest, grove, change, unsaved, error);
}
