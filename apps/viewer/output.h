// Saves and screenshots. Neither ever takes the place of someone's work.
#ifndef VIEWER_OUTPUT_H
#define VIEWER_OUTPUT_H

#include "viewer/level.h"

// The source's file without its folder, or "demo".
const char *name_of_source(const source_options *options);

// Saves where the level was last saved; or else to -o; or else in its own world file. If there is
// no such place, or it cannot be used, it saves under a new name in the current folder.
bool save_level(viewer_level *level, const render_options *options, viewer_notice *notice);

// Under a new name, whatever the options say.
bool save_level_aside(viewer_level *level, const render_options *options, sward_error *error);

void save_screenshot(sward_pixels picture, const source_options *options, viewer_notice *notice);

#endif
