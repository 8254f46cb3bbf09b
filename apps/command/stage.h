// A source's world, and all that it takes to draw pictures of it.
#ifndef APP_STAGE_H
#define APP_STAGE_H

#include "command/labels.h"
#include "command/source.h"
#include "host/scenery.h"

typedef struct app_stage {
    const sward_scene *scene;
    sward_world *world;
    sward_observer_id observer;
    sward_overview overviews[1 + SWARD_MAX_SPECIES];

    // From when it is lit.
    host_device host;
    sward_light light;
    sward_view view; // Set it before each draw. Its origin is its camera.
    host_scenery scenery;
    host_target label_target; // These two only if there are labels to write.
    host_grass labeller;
} app_stage;

// Opens the world, and gives it an observer. Needs no device.
void stage_set(app_stage *stage, app_source *source);

// The same for a world that will be cut and burnt while it is shown.
void stage_set_for_edits(app_stage *stage, app_source *source);

// For a caller that has a device of its own, in place of all that follows.
host_scenery_desc stage_scenery(const app_stage *stage, const render_options *options);

void stage_light(app_stage *stage, const render_options *options);

// Draws the world as it is now. Free the picture.
uint8_t *stage_draw(app_stage *stage, sward_stats *stats);

// Of the picture that was just drawn.
label_images stage_label(app_stage *stage);
void stage_strike(app_stage *stage);

#endif
