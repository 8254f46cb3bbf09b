// All of a world's trees, and what they grow on.
#ifndef SWARD_GROVES_FOREST_H
#define SWARD_GROVES_FOREST_H

#include "ground/exclusions.h"
#include "ground/loader.h"
#include "groves/grove.h"

typedef struct sward_forest sward_forest;

typedef struct sward_forest_listener {
    sward_map_listener listener;
    sward_forest *forest; // NULL while it is not listening.
} sward_forest_listener;

// A stand that is due, in the queue.
typedef struct sward_errand {
    sward_grove *grove;
    sward_stand_state *stand;
} sward_errand;

// The arrays are by species' number, with the heights at 0.
struct sward_forest {
    sward_loader *loader;
    sward_map *maps;
    uint64_t *stamp;
    const sward_exclusions *exclusions;
    sward_grove *groves[1 + SWARD_MAX_SPECIES];
    uint32_t last_grove; // The greatest number that has one.
    sward_forest_listener listeners[1 + SWARD_MAX_SPECIES];

    bool needs_plan;
    sward_errand *queue; // Nearest first.
    uint32_t queue_first, queue_end, queue_capacity;
    size_t watched_chunks;
    uint64_t retry_at; // The update before which work that failed is not tried again.

    struct sward_workshop *workshop;
};

// Room to grow or sort one stand in.
typedef struct sward_workshop {
    sward_tree_record records[SWARD_STAND_TREES];
    sward_bounds boxes[SWARD_STAND_TREES];
    sward_cluster_tree *sorter;
} sward_workshop;

// NOLINTBEGIN(bugprone-macro-parentheses): grove is a name.
#define SWARD_FOR_EACH_GROVE(forest, grove)                                                        \
    for (sward_grove *const *slot = (forest)->groves + 1, *grove = NULL;                           \
         slot <= (forest)->groves + (forest)->last_grove; ++slot)                                  \
        if ((grove = *slot))
// NOLINTEND(bugprone-macro-parentheses)

// forest.c

// Makes or changes the grove of a species, which must stay where it is. Takes `fresh` into its
// place on success, and on failure changes nothing.
bool sward_forest_describe(sward_forest *forest, sward_species_id id, sward_species *species,
                           sward_species *fresh, sward_error *error);
void sward_forest_destroy(sward_forest *forest);

// What grows on the cells of a map is due again.
void sward_forest_note_change(sward_forest *forest, size_t map, sward_rect cells);

// Before a map is replaced, and after.
void sward_forest_release_map(sward_forest *forest, size_t map);
void sward_forest_listen(sward_forest *forest);

// streaming.c
typedef struct sward_forest_observer {
    double centre[2];
    float radius; // m of a square that it holds, or 0
    bool sees;    // It also holds each species' own radius.
} sward_forest_observer;

enum {
    SWARD_FOREST_SLACK = 16 // m that an observer moves before it needs a new plan
};

// Finds the stands that the observers want, drops the rest, and queues what is due.
bool sward_forest_plan(sward_forest *forest, const sward_forest_observer *observers, uint32_t count,
                       sward_error *error);
bool sward_forest_needs_plan(const sward_forest *forest);

// Does at least one errand that it can. Returns whether it has none left.
bool sward_forest_work(sward_forest *forest, double deadline, sward_error *failure);
void sward_forest_empty_queue(sward_forest *forest);

// scatter.c

// m past its tile that a stand depends on the ground.
double sward_scatter_margin(const sward_forest *forest, const sward_grove *grove);

static inline bool sward_is_scattered(const sward_grove *grove)
{
    return grove && grove->species->desc.on_ground && grove->species->desc.density > 0.0f;
}

// The maps are loaded that far round it.
bool sward_scatter(sward_forest *forest, sward_grove *grove, sward_stand_state *stand,
                   sward_error *error);

// seating.c: the ground under roots.
typedef struct sward_ground_reader {
    sward_map_cursor cursor;
    sward_grid grid;
} sward_ground_reader;

// For a few tiles' cells, which are loaded.
sward_ground_reader sward_read_cells(const sward_map *map, sward_rect cells);
sward_spot sward_spot_of_root(sward_root_steps root);
sward_rect sward_tile_cells(const sward_grove *grove, const sward_stand_state *stand,
                            double margin);

// Sets the Y of the records in the range that are on the ground. Returns false if any of that is
// not loaded.
bool sward_seat(const sward_map *heights, const sward_grove *grove, sward_stand_state *stand,
                uint32_t first, uint32_t end);

// planting.c

// Gives the `index`th of a group's trees.
typedef const sward_tree *sward_tree_source(uint32_t index, void *user);

bool sward_plant_trees(const sward_forest *forest, sward_grove *grove, sward_tree_source *source,
                       void *user, uint32_t count, sward_tree_group *group, sward_error *error);
bool sward_move_tree(const sward_forest *forest, sward_grove *grove, sward_tree_id id,
                     const sward_tree *tree, sward_error *error);
bool sward_fell_tree(sward_grove *grove, sward_tree_id id, sward_error *error);

// Returns whether it stood.
bool sward_fell_planted(sward_grove *grove, uint64_t number);

// Adds a planted tree's record, for sward_settle to finish. The ledgers have room for it.
bool sward_lodge(sward_grove *grove, sward_tree_record record, sward_root_steps root,
                 sward_stand_state **last, sward_error *error);
void sward_settle(const sward_forest *forest, sward_grove *grove);
bool sward_reserve_ledgers(sward_grove *grove, uint32_t first, uint32_t count, sward_error *error);

void sward_trim_ledger(const sward_grove *grove, sward_ledger *ledger);

// The stand that keeps a tile's felled points, with room for them.
sward_stand_state *sward_felling_stand(sward_grove *grove, const int32_t tile[2],
                                       sward_error *error);

// Sorts a planted stand, closes its gaps and fits its memory.
bool sward_tidy(sward_forest *forest, sward_grove *grove, sward_stand_state *stand,
                sward_error *error);

// rows.c
bool sward_plant_rows(const sward_forest *forest, sward_grove *grove, const sward_rows_desc *desc,
                      sward_tree_group *group, sward_error *error);

// changes.c

// The first of a sward_tree_change's keys. A group takes the place of any trees with its ids. One
// with no bytes stands for as many felled trees as its last key says.
enum {
    SWARD_FELLED_TILE,
    SWARD_PLANTED_RUN,
    SWARD_PLANTED_GROUP,
};

// Does nothing if the grove has no such group.
void sward_stamp_group(sward_grove *grove, uint32_t group);

// Tiles and groups with stamps above `since`. The store cannot fail.
void sward_list_changes(const sward_grove *grove, uint64_t since, sward_tree_store *store,
                        void *user);
bool sward_is_sound_change(const sward_tree_change *change);

bool sward_store_changes(sward_grove *grove, sward_keeper keeper, sward_tree_store *store,
                         void *user, sward_error *error);
bool sward_restore_change(const sward_forest *forest, sward_grove *grove, sward_keeper keeper,
                          const sward_tree_change *change, sward_error *error);

// search.c
typedef struct sward_forest_search {
    sward_species_id species;  // Zero for all.
    double min[3], max[3];     // A region, or a point twice.
    float direction[3];        // A ray's, as a unit vector, or all 0.
    float reach;               // m
    bool by_root;              // Only trees with their roots in the region, seen from above.
    sward_tree_visitor *visit; // Or else the nearest is wanted.
    sward_tree_distance *refine;
    void *user;
    sward_tree_hit hit;
} sward_forest_search;

bool sward_search_forest(const sward_forest *forest, sward_forest_search *search,
                         sward_error *error);

// Whether trees could be scattered in the tile, so that it needs a stand.
bool sward_is_fertile(const sward_forest *forest, const sward_grove *grove, int32_t x, int32_t z);

#endif
