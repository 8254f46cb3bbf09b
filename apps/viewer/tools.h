// The tools, and their strokes.
#ifndef VIEWER_TOOLS_H
#define VIEWER_TOOLS_H

#include "viewer/aim.h"
#include "viewer/level.h"

typedef enum viewer_tool {
    TOOL_CUT,
    TOOL_IGNITE,
    TOOL_PAINT,
    TOOL_ERASE,
    TOOL_PLANT,
    TOOL_FELL,
    TOOL_COUNT
} viewer_tool;

typedef struct viewer_brush {
    const host_backdrop *backdrop; // Which is told where plants are painted.
    viewer_tool tool;
    double radii[TOOL_COUNT];             // m
    sward_species_id species[TOOL_COUNT]; // Zero is all of them, or none if the tool needs one.
    bool is_down;
    viewer_aim aim, last_aim;
} viewer_brush;

viewer_brush brush_create(const host_backdrop *backdrop);

const char *tool_name(viewer_tool tool);
uint32_t tool_color(viewer_tool tool);
bool tool_takes_species(viewer_tool tool);

// Gives each tool a species that it can use, if the scene has one. Call it for each new scene.
void brush_suit(viewer_brush *brush, const sward_scene *scene);
void brush_next_species(viewer_brush *brush, const sward_scene *scene);
void brush_resize(viewer_brush *brush, double notches);

// m. It is wider than was asked on a coarse map.
double brush_radius(const viewer_brush *brush, const viewer_level *level);

// A stroke is a press, a drag in each frame, and `is_down` cleared. Both work where the aim is.
void brush_press(viewer_brush *brush, viewer_level *level, viewer_notice *notice);
void brush_drag(viewer_brush *brush, viewer_level *level, viewer_notice *notice);

#endif
