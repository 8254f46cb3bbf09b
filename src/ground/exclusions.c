#include "ground/exclusions.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

// A long path is cut up, so that a cell looks only at the segments near it.
enum {
    SEGMENTS_PER_PIECE = 8
};

struct sward_exclusion_piece {
    sward_exclusion_piece *sibling; // Of the same shape.
    sward_exclusion_piece *next;    // In its bucket.
    sward_exclusion_piece **link;   // What points to it there.
    sward_rect cells;
    uint32_t level; // It spans at most 2^this cells each way.
    sward_outline outline;
    double points[]; // The outline's runs follow them.
};

static size_t bucket_of(uint32_t level, int32_t x, int32_t z)
{
    return sward_hash_point(level * 0x51ed270bu, (uint32_t)x, (uint32_t)z) %
           SWARD_EXCLUSION_BUCKETS;
}

static bool check_shape(const sward_shape *shape, sward_error *error)
{
    bool box = shape->kind == SWARD_SHAPE_BOX;
    bool path = shape->kind == SWARD_SHAPE_PATH;
    bool has_points = path || shape->kind == SWARD_SHAPE_POLYGON;
    const sward_range_check checks[] = {
        {"the shape's kind", shape->kind, 0, SWARD_SHAPE_PATH},
        {"the shape's soft_edge", shape->soft_edge, 0, 1000},
        {"the circle's radius", has_points || box ? 0 : shape->radius, 0, SWARD_MAX_SHAPE_SIZE / 2},
        {"the box's size", box ? shape->size[0] : 0, 0, SWARD_MAX_SHAPE_SIZE},
        {"the box's size", box ? shape->size[1] : 0, 0, SWARD_MAX_SHAPE_SIZE},
        {"the box's yaw", box ? shape->yaw : 0, -1e6, 1e6},
        {"the path's width", path ? shape->width : 0, 0, SWARD_MAX_SHAPE_SIZE},
        {"the shape's number of points", has_points ? shape->point_count : 3, path ? 2 : 3,
         SWARD_MAX_SHAPE_POINTS},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           (has_points ? sward_check_place("a point of the shape", shape->points,
                                           2 * (size_t)shape->point_count, error)
                       : sward_check_place("the shape's centre", shape->centre, 2, error));
}

static sward_outline outline_of(const sward_shape *shape, double corners[8])
{
    sward_outline outline = {shape->points, shape->point_count, .soft_edge = shape->soft_edge};
    outline.filled = shape->kind == SWARD_SHAPE_POLYGON || shape->kind == SWARD_SHAPE_BOX;
    if (shape->kind == SWARD_SHAPE_PATH) {
        outline.radius = 0.5f * shape->width;
    } else if (shape->kind == SWARD_SHAPE_CIRCLE) {
        outline = (sward_outline){shape->centre, 1, shape->radius, .soft_edge = shape->soft_edge};
    } else if (shape->kind == SWARD_SHAPE_BOX) {
        double cosine = cos((double)shape->yaw);
        double sine = sin((double)shape->yaw);
        for (size_t i = 0; i < 4; ++i) {
            double x = shape->size[0] * (i == 1 || i == 2 ? 0.5 : -0.5);
            double z = shape->size[1] * (i >= 2 ? 0.5 : -0.5);
            corners[2 * i] = shape->centre[0] + x * cosine + z * sine;
            corners[2 * i + 1] = shape->centre[1] - x * sine + z * cosine;
        }
        outline.points = corners;
        outline.count = 4;
    }
    return outline;
}

static sward_exclusion_piece *create_piece(sward_exclusions *exclusions, sward_outline outline,
                                           sward_error *error)
{
    size_t size = sizeof(double[2]) * outline.count;
    sward_exclusion_piece *piece = sward_allocate(
        exclusions->allocator,
        sizeof *piece + size + sward_outline_runs(&outline) * sizeof(sward_rect), error);
    if (!piece) {
        return NULL;
    }
    piece->outline = outline;
    piece->outline.points = memcpy(piece->points, outline.points, size);
    sward_rect cells = piece->cells =
        sward_outline_measure(&piece->outline, (sward_rect *)((char *)piece->points + size));
    double span = fmax((double)sward_rect_side(cells, 0), (double)sward_rect_side(cells, 1));
    if (span * SWARD_CELL_SIZE > 2 * SWARD_MAX_SHAPE_SIZE) {
        sward_release(exclusions->allocator, piece);
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "the shape is more than %g m across",
                        SWARD_MAX_SHAPE_SIZE);
        return NULL;
    }
    for (piece->level = 1; 1 << piece->level < span;) {
        ++piece->level;
    }
    piece->link = &exclusions->buckets[bucket_of(piece->level, cells.low[0] >> piece->level,
                                                 cells.low[1] >> piece->level)];
    piece->next = *piece->link;
    *piece->link = piece;
    if (piece->next) {
        piece->next->link = &piece->next;
    }
    ++exclusions->level_counts[piece->level];
    return piece;
}

static void destroy_pieces(sward_exclusions *exclusions, sward_exclusion_piece *piece)
{
    for (sward_exclusion_piece *sibling; piece; piece = sibling) {
        sibling = piece->sibling;
        *piece->link = piece->next;
        if (piece->next) {
            piece->next->link = piece->link;
        }
        --exclusions->level_counts[piece->level];
        sward_release(exclusions->allocator, piece);
    }
}

static sward_exclusion_piece *create_pieces(sward_exclusions *exclusions, sward_outline rest,
                                            sward_error *error)
{
    for (sward_exclusion_piece *pieces = NULL;;) {
        sward_outline part = rest;
        if (!rest.filled && rest.count > SEGMENTS_PER_PIECE) {
            part.count = SEGMENTS_PER_PIECE + 1;
        }
        sward_exclusion_piece *piece = create_piece(exclusions, part, error);
        if (!piece) {
            destroy_pieces(exclusions, pieces);
            return NULL;
        }
        piece->sibling = pieces;
        pieces = piece;
        if (part.count == rest.count) {
            return pieces;
        }
        rest.points += (size_t)2 * SEGMENTS_PER_PIECE;
        rest.count -= SEGMENTS_PER_PIECE;
    }
}

static void announce(const sward_exclusion_piece *piece, const sward_map *ground)
{
    for (; piece; piece = piece->sibling) {
        sward_map_announce(ground, piece->cells, SWARD_MAP_EDITED);
    }
}

sward_exclusion_id sward_exclusions_add(sward_exclusions *exclusions, const sward_shape *shape,
                                        const sward_map *ground, sward_error *error)
{
    if (!sward_check_given(shape, "the shape", error) || !check_shape(shape, error)) {
        return (sward_exclusion_id){0};
    }
    if (!exclusions->first_free) {
        void *slots =
            sward_grow(exclusions->allocator, exclusions->slots, sizeof *exclusions->slots,
                       &exclusions->slot_capacity, exclusions->slot_count + 1, error);
        if (!slots) {
            return (sward_exclusion_id){0};
        }
        exclusions->slots = slots;
        exclusions->first_free = ++exclusions->slot_count;
    }
    double corners[8];
    uint32_t number = exclusions->first_free;
    sward_exclusion_slot *slot = &exclusions->slots[number - 1];
    slot->pieces = create_pieces(exclusions, outline_of(shape, corners), error);
    if (!slot->pieces) {
        return (sward_exclusion_id){0};
    }
    exclusions->first_free = slot->next_free;
    announce(slot->pieces, ground);
    return (sward_exclusion_id){number, slot->generation};
}

bool sward_exclusions_remove(sward_exclusions *exclusions, sward_exclusion_id id,
                             const sward_map *ground, sward_error *error)
{
    sward_exclusion_slot *slot =
        id.number - 1 < exclusions->slot_count ? &exclusions->slots[id.number - 1] : NULL;
    if (!slot || !slot->pieces || slot->generation != id.generation) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the world has no exclusion %u", id.number);
    }
    announce(slot->pieces, ground);
    destroy_pieces(exclusions, slot->pieces);
    *slot = (sward_exclusion_slot){NULL, slot->generation + 1, exclusions->first_free};
    exclusions->first_free = id.number;
    return true;
}

void sward_exclusions_destroy(sward_exclusions *exclusions)
{
    for (uint32_t i = 0; i < exclusions->slot_count; ++i) {
        destroy_pieces(exclusions, exclusions->slots[i].pieces);
    }
    sward_release(exclusions->allocator, exclusions->slots);
}

static sward_clearance judge_tile(const sward_clearing *tile)
{
    uint8_t least = UINT8_MAX;
    uint8_t most = 0;
    for (const uint8_t *texel = (const uint8_t *)tile; texel < (const uint8_t *)(tile + 1);
         ++texel) {
        least = *texel < least ? *texel : least;
        most = *texel > most ? *texel : most;
    }
    if (least == UINT8_MAX) {
        return SWARD_CELL_OPEN;
    }
    return most == 0 ? SWARD_CELL_CLEARED : SWARD_CELL_PARTLY_CLEARED;
}

sward_clearance sward_exclusions_draw(const sward_exclusions *exclusions, int32_t cell_x,
                                      int32_t cell_z, sward_clearing *tile)
{
    bool touched = false;
    for (uint32_t level = 0; level < SWARD_EXCLUSION_LEVELS; ++level) {
        for (int32_t i = 0; exclusions->level_counts[level] && i < 4; ++i) {
            size_t bucket =
                bucket_of(level, (cell_x >> level) - (i & 1), (cell_z >> level) - (i >> 1));
            for (const sward_exclusion_piece *piece = exclusions->buckets[bucket]; piece;
                 piece = piece->next) {
                if (!sward_rect_holds(piece->cells, cell_x, cell_z)) {
                    continue;
                }
                if (!touched) {
                    memset(tile, UINT8_MAX, sizeof *tile);
                }
                touched = true;
                sward_outline_draw(&piece->outline, cell_x, cell_z, tile);
            }
        }
    }
    return touched ? judge_tile(tile) : SWARD_CELL_OPEN;
}
