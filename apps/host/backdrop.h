// The sky and the terrain that the grass stands on. The library draws neither: hosts bring their
// own.
#ifndef HOST_BACKDROP_H
#define HOST_BACKDROP_H

#include "host/looks.h"
#include "host/relief.h"
#include "host/terrain_lod.h"

enum {
    HOST_COVER_PARTS = 256
};

// One species' colour on the ground.
typedef struct host_cover {
    host_field field;
    host_image overview;
    sward_map_area area; // Of the overview; endless for one that is the same everywhere.
    double texel;        // The most of it that a texel spans.
    bool is_exact;       // Whether the overview has every sample.
    uint8_t *grows;      // Whether each of HOST_COVER_PARTS squared parts of that area has any.
} host_cover;

typedef struct host_backdrop {
    host_terrain_lod lod;
    host_image overview;
    host_cover *covers;
    uint32_t cover_count;
    host_relief relief;
    host_pipeline sky, terrain[HOST_LOOKS], overlay;
    host_pipeline upper_side; // Depth alone, of faces that are seen from above.
    host_buffer indices;

    // For its shadows, set these before it is aimed.
    host_surroundings around;
    const host_image *shadow_map;
} host_backdrop;

// The world has at least one species, and is loaded round the observer. `overviews` has one for the
// heights and then one for each species, or is NULL for maps that are all in memory.
host_backdrop host_backdrop_create(host_device *host, const sward_world *world,
                                   sward_observer_id observer, const sward_overview *overviews,
                                   host_looks looks);

// Between frames, after the world has changed.
void host_backdrop_refresh(host_device *host, host_backdrop *backdrop);

// After density has been added within min <= (x, z) <= max.
void host_backdrop_note_growth(const host_backdrop *backdrop, sward_species_id species,
                               const double min[2], const double max[2]);
void host_backdrop_destroy(const host_device *host, const host_backdrop *backdrop);

// Inside a render pass: the lit terrain and the sky. Not for looks that defer.
void host_backdrop_draw(const host_device *host, const host_backdrop *backdrop,
                        const sward_view *view, const sward_light *light);

// In its place: sets the covers' fields to a view, and then draws the terrain alone, in one look.
void host_backdrop_aim(const host_backdrop *backdrop, const sward_view *view,
                       const sward_light *light);
void host_backdrop_draw_as(const host_device *host, const host_backdrop *backdrop, host_look look,
                           const sward_view *view);

// The lit look, for looks that defer.
void host_backdrop_draw_depth(const host_device *host, const host_backdrop *backdrop,
                              const sward_view *view);

// Once aimed: whether a cover colours the ground at all, and what shaders/cover.glsl reads for it.
bool host_backdrop_shows(const host_backdrop *backdrop, uint32_t cover);
host_bindings host_backdrop_bindings(const host_backdrop *backdrop, uint32_t cover);

#endif
