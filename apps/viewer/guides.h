// Lines in the world, drawn over everything: the brush, and the debug views.
#ifndef VIEWER_GUIDES_H
#define VIEWER_GUIDES_H

#include "viewer/overlay.h"

typedef struct viewer_guides {
    viewer_overlay *overlay;
    const sward_view *view; // In perspective, with its origin at its eye.
    const sward_world *world;
} viewer_guides;

// A circle that lies on the ground.
void guide_ring(const viewer_guides *guides, const double middle[2], double radius, uint32_t color);

// The leaves of the near stands' cluster trees, each stand's in a colour of its own.
void guide_clusters(const viewer_guides *guides);

// The borders of a map's near chunks, on the ground.
void guide_chunks(const viewer_guides *guides, sward_map_id map, float width, uint32_t color);

void guide_frustum(const viewer_guides *guides, const sward_view *frozen);

#endif
