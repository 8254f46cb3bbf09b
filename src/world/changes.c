// The calls of sward/changes.h.
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/task.h"

#include <string.h>

static const char signature[] = {'S', 'W', 'C'};

enum {
    FORMAT = 1,
    CHECK_BYTES = 4
};

// No two worlds are made in the same place at the same time.
void sward_journal_open(sward_world *world)
{
    const uint64_t birth[] = {sward_date(), (uintptr_t)world};
    world->journal.author = sward_hash_bytes(0, birth, sizeof birth) | 1;
    world->journal.taken.allocator = &world->store.allocator;
}

void sward_journal_close(sward_world *world)
{
    for (size_t map = 0; map < SWARD_MAPS; ++map) {
        sward_forget_blocks(world, map);
    }
    sward_release(&world->store.allocator, world->journal.heard);
    sward_release(&world->store.allocator, world->journal.taken.bytes);
}

static uint64_t identity_of(const sward_world *world)
{
    uint64_t identity = sward_hash_bytes(world->seed, &world->file_fingerprint, sizeof(uint64_t));
    for (size_t map = 0; map <= world->layer_count; ++map) {
        identity += world->maps[map].fingerprint;
    }
    return world->identity ? world->identity : identity;
}

static bool is_same_mark(sward_mark a, sward_mark b)
{
    return a.author == b.author && a.count == b.count;
}

static sward_mark *find_heard(const sward_journal *journal, uint64_t author)
{
    for (uint32_t i = 0; i < journal->heard_count; ++i) {
        if (journal->heard[i].author == author) {
            return &journal->heard[i];
        }
    }
    return NULL;
}

static bool has_reached(const sward_world *world, sward_mark mark)
{
    const sward_mark *heard = find_heard(&world->journal, mark.author);
    const uint64_t own = mark.author == world->journal.author ? world->stamp : 0;
    return mark.count <= (heard ? heard->count : own);
}

static void write_mark(sward_writer *writer, sward_mark mark)
{
    sward_write_number(writer, mark.author);
    sward_write_number(writer, mark.count);
}

static sward_mark take_mark(sward_reader *reader)
{
    const uint64_t author = sward_take_number(reader, UINT64_MAX);
    return (sward_mark){author, sward_take_number(reader, UINT64_MAX)};
}

static bool make_room_to_hear(sward_world *world, sward_error *error)
{
    sward_journal *journal = &world->journal;
    void *heard = sward_grow(&world->store.allocator, journal->heard, sizeof *journal->heard,
                             &journal->heard_capacity, journal->heard_count + 1, error);
    journal->heard = heard ? heard : journal->heard;
    return heard;
}

void sward_write_marks(const sward_world *world, sward_writer *writer)
{
    const sward_journal *journal = &world->journal;
    sward_write_number(writer, world->layer_count);
    for (uint32_t i = 0; i < journal->heard_count; ++i) {
        write_mark(writer, journal->heard[i]);
    }
    if (journal->last_taken) {
        write_mark(writer, (sward_mark){journal->author, journal->last_taken});
    }
}

// A file lacks the species that the game had added, and so some of what those marks stood for.
bool sward_restore_marks(sward_world *world, sward_reader marks, sward_error *error)
{
    const bool is_whole = sward_take_number(&marks, SWARD_MAX_SPECIES) == world->layer_count;
    while (is_whole && sward_reader_has_more(&marks)) {
        if (!make_room_to_hear(world, error)) {
            return false;
        }
        world->journal.heard[world->journal.heard_count++] = take_mark(&marks);
    }
    return !marks.failed || sward_refuse_changes(error);
}

static void make_check(const void *bytes, size_t size, uint8_t check[CHECK_BYTES])
{
    const uint64_t hash = sward_hash_bytes(0, bytes, size);
    for (size_t i = 0; i < CHECK_BYTES; ++i) {
        check[i] = (uint8_t)(hash >> (8 * i));
    }
}

bool sward_world_take_changes(sward_world *world, sward_mark since, sward_changes *changes,
                              sward_error *error)
{
    if (!sward_check_given(changes, "the changes", error)) {
        return false;
    }
    sward_journal *journal = &world->journal;
    const bool own = since.author == journal->author && since.count <= world->stamp;
    const uint64_t stamp = own                                  ? since.count
                           : is_same_mark(since, journal->echo) ? journal->echo_stamp
                                                                : 0;

    // Time passes with no stamp, so each taking is a moment of its own.
    const sward_mark until = {journal->author, ++world->stamp};
    sward_writer conditions = {.allocator = &world->store.allocator};
    sward_writer *writer = &journal->taken;
    sward_write_conditions(world, &conditions);
    writer->size = 0;
    writer->failure = conditions.failure;
    sward_write_bytes(writer, signature, sizeof signature);
    sward_write_number(writer, FORMAT);
    sward_write_number(writer, identity_of(world));
    write_mark(writer, stamp ? since : (sward_mark){0});
    write_mark(writer, until);
    sward_write_span(writer, conditions.bytes, conditions.size);
    sward_release(conditions.allocator, conditions.bytes);
    sward_write_parts(world, stamp, writer);

    uint8_t check[CHECK_BYTES];
    make_check(writer->bytes ? (const void *)writer->bytes : "", writer->size, check);
    sward_write_bytes(writer, check, sizeof check);
    if (!sward_report_failure(&writer->failure, error)) {
        return false;
    }
    journal->last_taken = until.count;
    *changes = (sward_changes){writer->bytes, writer->size, until};
    return true;
}

typedef struct delivery {
    sward_mark since, until;
    sward_reader conditions, parts;
} delivery;

static bool unwrap(const sward_world *world, const uint8_t *bytes, size_t size, delivery *found,
                   sward_error *error)
{
    if (size <= sizeof signature + CHECK_BYTES || memcmp(bytes, signature, sizeof signature) != 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "the bytes are not a world's changes");
    }
    uint8_t check[CHECK_BYTES];
    make_check(bytes, size - CHECK_BYTES, check);
    if (memcmp(check, bytes + size - CHECK_BYTES, CHECK_BYTES) != 0) {
        return sward_refuse_changes(error);
    }
    sward_reader reader =
        sward_reader_of(bytes + sizeof signature, size - sizeof signature - CHECK_BYTES);
    if (sward_take_number(&reader, UINT64_MAX) > FORMAT) {
        return SWARD_FAIL(error, SWARD_ERROR_UNSUPPORTED, "the changes are from a newer Sward");
    }
    const uint64_t identity = sward_take_number(&reader, UINT64_MAX);
    found->since = take_mark(&reader);
    found->until = take_mark(&reader);
    found->conditions = sward_take_span(&reader);
    found->parts = reader;
    if (reader.failed || !sward_check_conditions(found->conditions)) {
        return sward_refuse_changes(error);
    }
    return identity == identity_of(world) ||
           SWARD_FAIL(
               error, SWARD_ERROR_OTHER_WORLD,
               "the changes are of a world with another seed, other maps or another identity");
}

static bool deliver(sward_world *world, const delivery *news, sward_error *error)
{
    sward_journal *journal = &world->journal;
    if (!has_reached(world, news->since)) {
        return SWARD_FAIL(error, SWARD_ERROR_GAP,
                          "the world lacks the changes that came before these");
    }
    if (!sward_check_parts(world, news->parts, error)) {
        return false;
    }
    const bool echoes =
        world->stamp == journal->echo_stamp &&
        (is_same_mark(news->since, journal->echo) || news->until.author == journal->echo.author);
    if (!make_room_to_hear(world, error) ||
        !sward_adopt_conditions(world, news->conditions, error) ||
        !sward_apply_parts(world, news->parts, error)) {
        return false;
    }
    sward_mark *last = find_heard(journal, news->until.author);
    *(last ? last : &journal->heard[journal->heard_count++]) = news->until;
    if (echoes) {
        journal->echo = news->until;
        journal->echo_stamp = world->stamp;
    }
    return true;
}

bool sward_world_apply_changes(sward_world *world, const void *bytes, size_t size, sward_mark *mark,
                               sward_error *error)
{
    delivery news = {0};
    const bool applied = sward_check_given(bytes, "the changes' bytes", error) &&
                         unwrap(world, bytes, size, &news, error) &&
                         (has_reached(world, news.until) || deliver(world, &news, error));
    if (applied && mark) {
        *mark = news.until;
    }
    return applied;
}
