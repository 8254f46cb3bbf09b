// Panels of text in the overlay.
#ifndef VIEWER_TEXT_H
#define VIEWER_TEXT_H

#include "viewer/overlay.h"

#define TEXT_PLAIN 0xffffffffu
#define TEXT_DIM 0xb4bcc4ffu
#define TEXT_BRIGHT 0xffd75affu
#define TEXT_ALARM 0xff8f7dffu

enum {
    PANEL_ROWS = 32,
    ROW_BYTES = 640,
};

// Rows of one column, or of two with a tab between. Text too wide for the window is wrapped.
typedef struct text_panel {
    struct {
        char text[ROW_BYTES];
        uint32_t color;
    } rows[PANEL_ROWS];
    size_t count;
} text_panel;

// The font has only ASCII, so other characters show as question marks.
void panel_add(text_panel *panel, uint32_t color, const char *format, ...);

// Places it by shares of the room that it leaves: 0 is the left or top, and 1 the right or bottom.
// Then empties it.
void panel_draw(viewer_overlay *overlay, text_panel *panel, float across, float down);

// Pixels along a side of one of the font's.
float text_scale(const viewer_overlay *overlay);

#endif
