// Every kind of change, to parts and from them.
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

bool sward_refuse_changes(sward_error *error)
{
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "the stored changes are damaged");
}

void sward_write_part(sward_writer *writer, sward_part part)
{
    sward_write_number(writer, part.kind);
    sward_write_number(writer, part.owner);
    sward_write_signed(writer, part.place[0]);
    sward_write_signed(writer, part.place[1]);
    sward_write_span(writer, part.bytes.next, sward_reader_left(&part.bytes));
}

sward_part sward_take_part(sward_reader *parts)
{
    sward_part part;
    part.kind = (sward_part_kind)sward_take_number(parts, SWARD_PART_SAMPLES);
    part.owner = (uint32_t)sward_take_number(parts, SWARD_MAX_SPECIES);
    part.place[0] = (int32_t)sward_take_signed(parts, INT32_MAX / 2);
    part.place[1] = (int32_t)sward_take_signed(parts, INT32_MAX / 2);
    part.bytes = sward_take_span(parts);
    return part;
}

static void write_scars(const sward_world *world, uint64_t since, sward_writer *writer)
{
    sward_writer cells = {.allocator = writer->allocator};
    for (const sward_plot *plot = sward_table_next(&world->scars.plots, NULL); plot;
         plot = sward_table_next(&world->scars.plots, plot)) {
        if (plot->stamp > since) {
            cells.size = 0;
            sward_plot_write(plot, since, &cells);
            sward_write_part(writer, (sward_part){SWARD_PART_SCARS,
                                                  0,
                                                  {plot->key.place[0], plot->key.place[1]},
                                                  sward_written(&cells)});
        }
    }
    sward_keep_failure(&writer->failure, &cells.failure);
    sward_release(cells.allocator, cells.bytes);
}

typedef struct tree_writer {
    sward_writer *writer;
    float spacing;
    bool with_bytes;
} tree_writer;

// The spacing comes first in a part of felled trees, since it decides which trees they are.
static bool write_trees(const sward_tree_change *change, void *user, sward_error *error)
{
    (void)error;
    const tree_writer *trees = user;
    const bool felled = change->key[0] == SWARD_FELLED_TILE;
    sward_part part = {felled ? SWARD_PART_FELLED : SWARD_PART_PLANTED,
                       change->species.number,
                       {change->key[1], change->key[2]},
                       sward_reader_of(change->bytes, trees->with_bytes ? change->size : 0)};
    uint8_t bytes[sizeof(float) + SWARD_PATTERN_BYTES];
    if (felled) {
        memcpy(bytes, &trees->spacing, sizeof(float));
        memcpy(bytes + sizeof(float), change->bytes, SWARD_PATTERN_BYTES);
        part.bytes = sward_reader_of(bytes, sizeof bytes);
    }
    if (!felled || trees->with_bytes) {
        sward_write_part(trees->writer, part);
    }
    return true;
}

static void write_maps_and_trees(sward_world *world, uint64_t since, bool with_bytes,
                                 sward_writer *writer)
{
    for (size_t map = 0; map <= world->layer_count; ++map) {
        sward_write_blocks(world, map, since, with_bytes, writer);
    }
    SWARD_FOR_EACH_GROVE (&world->forest, grove) {
        sward_list_changes(grove, since, write_trees,
                           &(tree_writer){writer, grove->species->desc.tree.spacing, with_bytes});
    }
}

void sward_write_parts(sward_world *world, uint64_t since, sward_writer *writer)
{
    write_scars(world, since, writer);
    write_maps_and_trees(world, since, true, writer);
}

void sward_write_index(sward_world *world, sward_writer *writer)
{
    write_maps_and_trees(world, 0, false, writer);
}

static sward_tree_change tree_change_of(sward_part part)
{
    const bool felled = part.kind == SWARD_PART_FELLED;
    sward_take_bytes(&part.bytes, felled ? sizeof(float) : 0);
    return (sward_tree_change){
        {part.owner},
        {felled ? SWARD_FELLED_TILE : SWARD_PLANTED_GROUP, part.place[0], part.place[1]},
        part.bytes.next,
        sward_reader_left(&part.bytes)};
}

static bool check_part(const sward_world *world, sward_part part, sward_error *error)
{
    if (part.kind == SWARD_PART_SCARS) {
        return sward_plot_check(part.place[0], part.place[1], part.bytes) ||
               sward_refuse_changes(error);
    }
    if (part.kind == SWARD_PART_SAMPLES && part.owner <= world->layer_count) {
        return sward_check_block(world, part, error);
    }
    const sward_grove *grove =
        part.kind == SWARD_PART_SAMPLES ? NULL : world->forest.groves[part.owner];
    const sward_tree_change change = tree_change_of(part);
    if (grove && !sward_is_sound_change(&change)) {
        return sward_refuse_changes(error);
    }
    return (grove && (part.kind == SWARD_PART_PLANTED ||
                      memcmp(part.bytes.next, (const uint8_t *)&grove->species->desc.tree.spacing,
                             sizeof(float)) == 0)) ||
           SWARD_FAIL(error, SWARD_ERROR_OTHER_WORLD,
                      "the changes are of a world with another species %u", part.owner);
}

bool sward_check_parts(const sward_world *world, sward_reader parts, sward_error *error)
{
    bool sound = true;
    while (sound && sward_reader_has_more(&parts)) {
        const sward_part part = sward_take_part(&parts);
        sound = parts.failed ? sward_refuse_changes(error) : check_part(world, part, error);
    }
    return sound;
}

static bool apply_part(sward_world *world, sward_part part, sward_error *error)
{
    if (part.kind == SWARD_PART_SCARS) {
        sward_fire_refuel(&world->fire, sward_plot_cells(part.place[0], part.place[1]));
        return sward_plot_merge(&world->scars, part.place[0], part.place[1], part.bytes, error);
    }
    if (part.kind == SWARD_PART_SAMPLES) {
        return sward_apply_block(world, part, error);
    }
    const sward_tree_change change = tree_change_of(part);
    return sward_restore_change(&world->forest, world->forest.groves[part.owner], SWARD_KEEPER_NONE,
                                &change, error);
}

bool sward_apply_parts(sward_world *world, sward_reader parts, sward_error *error)
{
    bool applied = true;
    while (applied && sward_reader_has_more(&parts)) {
        applied = apply_part(world, sward_take_part(&parts), error);
    }
    return applied;
}

// What belongs to a species that the game had added is passed over.
bool sward_restore_index(sward_world *world, sward_reader index, sward_error *error)
{
    while (sward_reader_has_more(&index)) {
        const sward_part part = sward_take_part(&index);
        sward_grove *grove = world->forest.groves[part.owner];
        if (part.kind == SWARD_PART_SAMPLES && part.owner <= world->layer_count) {
            const sward_rect samples = sward_block_samples(world, part);
            if (!sward_reserve_blocks(world, part.owner, samples, error)) {
                return false;
            }
            sward_stamp_blocks(world, part.owner, samples);
        } else if (part.kind == SWARD_PART_PLANTED && grove) {
            sward_stamp_group(grove, (uint32_t)part.place[0]);
        }
    }
    return !index.failed || sward_refuse_changes(error);
}
