// LODs that an artist merged, taken apart into plants so that each can have a root and a rank.
#include "plants/draft.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"

#include <float.h>
#include <string.h>

static const float same_root = 0.03f; // m between pieces of one plant
static const float weld_steps = 1e4f; // In a metre.

// A connected part of a LOD. Each vertex has one, and the first of the part speaks for it.
typedef struct piece {
    uint32_t parent;
    uint32_t triangles;
    float low, high; // m
    float foot[2];   // m, the mean X and Z of its lowest vertices
    float foot_weight;
    uint32_t plant;
    uint32_t new_number; // The vertex's in its plant's shape, from 1.
} piece;

typedef struct splitter {
    sward_draft *draft;
    sward_draft *whole; // Holds one LOD, as it was given.
    piece *pieces;
    sward_keyed *keys;
    float roots[SWARD_MAX_CELL_PLANTS][2];
} splitter;

static const float *position_of(const splitter *split, uint32_t vertex)
{
    return split->whole->vertices[vertex].vertex.position;
}

static piece *piece_of(const splitter *split, uint32_t vertex)
{
    piece *pieces = split->pieces;
    while (pieces[vertex].parent != vertex) {
        vertex = pieces[vertex].parent = pieces[pieces[vertex].parent].parent;
    }
    return &pieces[vertex];
}

static void join(const splitter *split, uint32_t a, uint32_t b)
{
    piece_of(split, a)->parent = piece_of(split, b)->parent;
}

static uint32_t weld_key(const float position[3])
{
    uint32_t key = 0;
    for (size_t i = 0; i < 3; ++i) {
        key = sward_hash(key + (uint32_t)lroundf(position[i] * weld_steps));
    }
    return key;
}

static bool are_welded(const float a[3], const float b[3])
{
    return fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a[2] - b[2]) <= 3.0f / weld_steps;
}

static void find_pieces(const splitter *split)
{
    const sward_draft *whole = split->whole;
    for (uint32_t i = 0; i < whole->vertex_count; ++i) {
        split->pieces[i] = (piece){.parent = i, .low = FLT_MAX, .high = -FLT_MAX};
        split->keys[i] = sward_with_key(weld_key(position_of(split, i)), i);
    }
    const sward_keyed *sorted =
        sward_sort(split->keys, split->keys + whole->vertex_count, whole->vertex_count);
    for (uint32_t i = 1; i < whole->vertex_count; ++i) {
        if (are_welded(position_of(split, (uint32_t)sorted[i - 1]),
                       position_of(split, (uint32_t)sorted[i]))) {
            join(split, (uint32_t)sorted[i - 1], (uint32_t)sorted[i]);
        }
    }
    for (uint32_t i = 0; i < whole->index_count; ++i) {
        join(split, whole->indices[i], whole->indices[i - i % 3]);
    }
}

static void measure_pieces(const splitter *split)
{
    const sward_draft *whole = split->whole;
    for (uint32_t i = 0; i < whole->index_count; ++i) {
        piece *part = piece_of(split, whole->indices[i]);
        part->triangles += i % 3 == 0;
        part->low = fminf(part->low, position_of(split, whole->indices[i])[1]);
        part->high = fmaxf(part->high, position_of(split, whole->indices[i])[1]);
    }
    for (uint32_t i = 0; i < whole->vertex_count; ++i) {
        piece *part = piece_of(split, i);
        const float *position = position_of(split, i);
        if (position[1] <= part->low + 0.05f * (part->high - part->low)) {
            part->foot_weight += 1.0f;
            part->foot[0] += (position[0] - part->foot[0]) / part->foot_weight;
            part->foot[1] += (position[2] - part->foot[1]) / part->foot_weight;
        }
    }
}

static uint32_t nearest_plant(const splitter *split, const piece *part, float *distance)
{
    uint32_t nearest = 0;
    *distance = FLT_MAX;
    for (uint32_t i = 0; i < split->draft->plant_count; ++i) {
        float apart =
            hypotf(split->roots[i][0] - part->foot[0], split->roots[i][1] - part->foot[1]);
        nearest = apart < *distance ? i : nearest;
        *distance = fminf(apart, *distance);
    }
    return nearest;
}

// Only pieces that reach the ground found plants. A flower's head belongs to the stem below it.
static void found_plants(splitter *split)
{
    const piece *end = split->pieces + split->whole->vertex_count;
    float ground = FLT_MAX;
    float top = -FLT_MAX;
    for (const piece *part = split->pieces; part < end; ++part) {
        ground = fminf(ground, part->low);
        top = fmaxf(top, part->high);
    }
    for (const piece *part = split->pieces; part < end; ++part) {
        float distance;
        nearest_plant(split, part, &distance);
        if (part->triangles && part->low <= ground + 0.15f * (top - ground) &&
            distance > same_root && split->draft->plant_count < SWARD_MAX_CELL_PLANTS) {
            memcpy(split->roots[split->draft->plant_count++], part->foot, sizeof part->foot);
        }
    }
}

static void copy_plant(const splitter *split, uint32_t plant, sward_draft_shape *shape)
{
    sward_draft *draft = split->draft;
    *shape =
        (sward_draft_shape){.first_vertex = draft->vertex_count, .first_index = draft->index_count};
    for (uint32_t i = 0; i < split->whole->index_count; ++i) {
        uint32_t old = split->whole->indices[i];
        if (piece_of(split, old)->plant != plant) {
            continue;
        }
        if (!split->pieces[old].new_number) {
            split->pieces[old].new_number = ++shape->vertex_count;
            sward_cell_vertex *vertex = &draft->vertices[draft->vertex_count++];
            *vertex = split->whole->vertices[old];
            vertex->vertex.position[0] -= split->roots[plant][0];
            vertex->vertex.position[2] -= split->roots[plant][1];
        }
        draft->indices[draft->index_count++] = split->pieces[old].new_number - 1;
        ++shape->index_count;
    }
}

static bool split_lod(splitter *split, const sward_model *model, size_t lod, sward_error *error)
{
    sward_draft *draft = split->draft;
    sward_draft *whole = split->whole;
    sward_draft_shape all;
    whole->vertex_count = whole->index_count = 0;
    if (!sward_draft_add_model(whole, model, &all, error) ||
        !sward_draft_reserve(draft, all.vertex_count, all.index_count, error)) {
        sward_prefix_error(error, "merged LOD %zu", lod);
        return false;
    }
    find_pieces(split);
    measure_pieces(split);
    if (lod == 0) {
        found_plants(split);
    }
    for (piece *part = split->pieces; part < split->pieces + all.vertex_count; ++part) {
        float distance;
        part->plant = part->triangles ? nearest_plant(split, part, &distance) : 0;
    }
    for (uint32_t plant = 0; plant < draft->plant_count; ++plant) {
        copy_plant(split, plant, &draft->plants[plant].shapes[lod]);
    }
    return true;
}

// The squares tile, so it is all the same whether the artist's starts at the origin or is round it.
static uint32_t offset_of(const float root[2])
{
    return ((uint32_t)lroundf(root[0] * 65536.0f) & 0xffffu) | (uint32_t)lroundf(root[1] * 65536.0f)
                                                                   << 16;
}

// An artist's order often runs across the square, so ranks are dealt at random.
static void give_slots(const splitter *split)
{
    sward_draft *draft = split->draft;
    for (uint32_t i = 0; i < draft->plant_count; ++i) {
        split->keys[i] = sward_with_key(sward_hash(i + 1), i);
    }
    const sward_keyed *order =
        sward_sort(split->keys, split->keys + draft->plant_count, draft->plant_count);
    for (uint32_t rank = 0; rank < draft->plant_count; ++rank) {
        uint32_t number = (uint32_t)order[rank];
        sward_draft_plant *plant = &draft->plants[number];
        plant->prototype = number;
        plant->slot =
            sward_make_slot(0, rank, (float)draft->plant_count, offset_of(split->roots[number]));
        uint32_t last = SWARD_MODEL_LODS - 1;
        while (plant->shapes[last].index_count == 0 && last > 0) {
            --last;
        }
        plant->slot.lod_rank |= last;
    }
}

bool sward_draft_split(sward_draft *draft, const sward_model merged[SWARD_MODEL_LODS],
                       sward_error *error)
{
    struct {
        sward_draft whole;
        piece pieces[SWARD_MAX_MODEL_VERTICES];
        sward_keyed keys[2 * SWARD_MAX_MODEL_VERTICES];
    } *scratch = sward_allocate_uncleared(draft->allocator, sizeof *scratch, error);
    if (!scratch) {
        return false;
    }
    scratch->whole = *draft;
    splitter split = {draft, &scratch->whole, scratch->pieces, scratch->keys, {{0}}};

    bool done = true;
    for (size_t lod = 0; done && lod < SWARD_MODEL_LODS; ++lod) {
        bool given = lod == 0 || merged[lod].mesh_count > 0;
        for (uint32_t plant = 0; !given && plant < draft->plant_count; ++plant) {
            draft->plants[plant].shapes[lod] = draft->plants[plant].shapes[lod - 1];
        }
        done = !given || split_lod(&split, &merged[lod], lod, error);
        draft->widening[lod] = 1.0f;
    }
    if (done) {
        give_slots(&split);
        memcpy(draft->materials, split.whole->materials, sizeof draft->materials);
        draft->material_count = split.whole->material_count;
    }
    sward_draft_release(split.whole);
    sward_release(draft->allocator, scratch);
    return done;
}
