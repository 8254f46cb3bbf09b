// Players' changes as parts, each a header and bytes. docs/files.md gives the format. Every changed
// thing has a stamp: the world's count of changes when it last changed.
#ifndef SWARD_WORLD_JOURNAL_H
#define SWARD_WORLD_JOURNAL_H

#include "base/bytes.h"
#include "base/table.h"

#include <sward/changes.h>
#include <sward/grass.h>

typedef enum sward_part_kind {
    SWARD_PART_SCARS,
    SWARD_PART_FELLED,
    SWARD_PART_PLANTED,
    SWARD_PART_SAMPLES,
} sward_part_kind;

typedef struct sward_part {
    sward_part_kind kind;
    uint32_t owner; // A species' number, or 0 for the ground.
    int32_t place[2];
    sward_reader bytes;
} sward_part;

typedef struct sward_journal {
    uint64_t author;
    uint64_t last_taken; // The count of the last mark that it gave.
    sward_mark *heard;   // The last mark that was applied from each other author.
    uint32_t heard_count, heard_capacity;

    // At this stamp the world was just as that mark has it.
    sward_mark echo;
    uint64_t echo_stamp;

    sward_table edited_blocks[1 + SWARD_MAX_SPECIES];
    sward_writer taken;
} sward_journal;

// changes.c
void sward_journal_open(sward_world *world);
void sward_journal_close(sward_world *world);

// The marks that the world has reached, so that its file knows older changes when it is reopened.
void sward_write_marks(const sward_world *world, sward_writer *writer);
bool sward_restore_marks(sward_world *world, sward_reader marks, sward_error *error);

// parts.c
void sward_write_part(sward_writer *writer, sward_part part);
sward_part sward_take_part(sward_reader *parts);

// Those with stamps above `since`.
void sward_write_parts(sward_world *world, uint64_t since, sward_writer *writer);
bool sward_check_parts(const sward_world *world, sward_reader parts, sward_error *error);
bool sward_apply_parts(sward_world *world, sward_reader parts, sward_error *error);

// A world file cannot tell its edited chunks and planted trees from those that were baked. So it
// keeps a list of them, as parts with no bytes.
void sward_write_index(sward_world *world, sward_writer *writer);
bool sward_restore_index(sward_world *world, sward_reader index, sward_error *error);

// edited_blocks.c: the squares of a map's samples that sward_world_insert has written to.

// Gives them stamps of 0, so that stamping them cannot fail.
bool sward_reserve_blocks(sward_world *world, size_t map, sward_rect samples, sward_error *error);
void sward_stamp_blocks(sward_world *world, size_t map, sward_rect samples);
void sward_forget_blocks(sward_world *world, size_t map);
sward_rect sward_block_samples(const sward_world *world, sward_part part);
void sward_write_blocks(sward_world *world, size_t map, uint64_t since, bool with_bytes,
                        sward_writer *writer);
bool sward_check_block(const sward_world *world, sward_part part, sward_error *error);
bool sward_apply_block(sward_world *world, sward_part part, sward_error *error);

// conditions.c: the time, the wind, regrowth and the fire, which are always sent whole.
void sward_write_conditions(const sward_world *world, sward_writer *writer);
bool sward_check_conditions(sward_reader bytes);
bool sward_adopt_conditions(sward_world *world, sward_reader bytes, sward_error *error);

bool sward_refuse_changes(sward_error *error);

#endif
