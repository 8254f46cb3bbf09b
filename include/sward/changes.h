// What players have changed, as bytes that are apart from the base world: for your own save slots,
// and for a server to send to its clients.
//
// They hold cuts, burns, the fire, felled and planted trees, and what sward_world_insert wrote; and
// the time, the wind and the speeds of fire and regrowth. They do not hold trails, or the species,
// shapes and patches that a game adds.
#ifndef SWARD_CHANGES_H
#define SWARD_CHANGES_H

#include "world.h"

// A moment in a world's history. All 0 is the base world.
typedef struct sward_mark {
    uint64_t author; // Differs for every world that is ever created.
    uint64_t count;
} sward_mark;

typedef struct sward_changes {
    const void *bytes; // The world's, until it next takes changes or is destroyed.
    size_t size;
    sward_mark mark; // That they lead up to.
} sward_changes;

// Takes those since a mark that this world gave. With any other mark it takes them all. It waits
// for edited chunks that are not in memory.
SWARD_API bool sward_world_take_changes(sward_world *world, sward_mark since,
                                        sward_changes *changes, sward_error *error);

// Applies bytes to a world with the same base and species. Those that it already has do nothing.
// Safe on any bytes: it changes nothing and fails with SWARD_ERROR_FILE if they are damaged,
// SWARD_ERROR_OTHER_WORLD, or SWARD_ERROR_GAP if it lacks those before them. After any other
// failure it may have some of them, and applying them again completes it.
//
// Cuts, burns and felling add to the world's own, and the rest replaces its own. It takes the time
// only if its own has never changed. `mark`, which may be NULL, receives theirs.
SWARD_API bool sward_world_apply_changes(sward_world *world, const void *bytes, size_t size,
                                         sward_mark *mark, sward_error *error);

#endif
