// Cutting and regrowth. Cuts and burns are kept for squares of 25 cm, seen from above, and apply to
// all blades and modelled plants that are rooted in them.
#ifndef SWARD_CUTTING_H
#define SWARD_CUTTING_H

#include "grass.h"

#define SWARD_MAX_SWATH 4000      // m across
#define SWARD_MAX_CUT_HEIGHT 1000 // m
#define SWARD_MAX_REGROWTH 1      // m/s

typedef enum sward_swath_kind {
    SWARD_SWATH_CIRCLE,
    SWARD_SWATH_ARC, // Part of a ring, as a sword swings.
    SWARD_SWATH_BOX,
    SWARD_SWATH_SEGMENT, // With round ends, as a mower moves between two frames.
} sward_swath_kind;

// It takes the squares whose middles it covers, and is never narrower than one. Each kind reads
// only its own fields, and every default is 0.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the kind reads best first.
typedef struct sward_swath {
    sward_swath_kind kind;
    double position[2]; // m, X and Z of the centre, or of a segment's start
    double end[2];      // m, of a segment
    float width;        // m, of a segment
    float radius;       // m, of a circle or arc
    float inner_radius; // m, of an arc, 0..radius
    float angle;        // rad that an arc spans, 0..2 pi. Its middle is +Z before it is turned.
    float size[2];      // m, a box's sides along X and Z before it is turned
    float yaw;          // rad, an arc's or box's turn about +Y, which takes +Z toward +X
} sward_swath;

// What was cut of one species. Those with at most four plants a square metre are counted one by
// one, and denser ones are estimated to within a few percent.
typedef struct sward_clipping {
    sward_species_id species;
    float plants;       // That were shortened.
    float whole;        // Those of them that were not stubble already. Count these for loot.
    float length;       // m that came off them, in all
    double position[3]; // m, the middle of their roots
} sward_clipping;

typedef struct sward_harvest {
    // Optional, and yours. Receives one for each plant that is counted by itself, and otherwise one
    // for each square metre and species.
    sward_clipping *clippings;
    uint32_t capacity;

    uint32_t count;                           // That there were, even past the capacity.
    sward_clipping totals[SWARD_MAX_SPECIES]; // The first is for species 1.
} sward_harvest;

// Leaves no plant longer than `height` metres, and always a little stubble. `harvest` may
// be NULL; otherwise the call waits for any ground that is not in memory. Queries see the cut at
// once, and views after the next update.
SWARD_API bool sward_world_cut(sward_world *world, const sward_swath *swath, float height,
                               sward_harvest *harvest, sward_error *error);

// m that cut and burnt plants regain in a second of the world's time, wherever they are.
// It starts at 0, for never.
SWARD_API bool sward_world_set_regrowth(sward_world *world, float speed, sward_error *error);

#endif
