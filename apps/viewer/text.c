#include "viewer/text.h"

#include "host/fail.h"

#include <stb_easy_font.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// In the font's pixels.
enum {
    LINE_HEIGHT = 11,
    PADDING = 4,
    MARGIN = 4,
    GUTTER = 8,
};

void panel_add(text_panel *panel, uint32_t color, const char *format, ...)
{
    if (panel->count == PANEL_ROWS) {
        return;
    }
    char *text = panel->rows[panel->count].text;
    panel->rows[panel->count++].color = color;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, ROW_BYTES, format, arguments);
    va_end(arguments);
    for (const unsigned char *byte = (unsigned char *)text; *byte; ++byte) {
        const bool continues_character = (*byte & 0xc0) == 0x80;
        if (!continues_character) {
            *text++ = (char)((*byte >= ' ' && *byte <= '~') || *byte == '\t' ? *byte : '?');
        }
    }
    *text = '\0';
}

float text_scale(const viewer_overlay *overlay)
{
    const float fit = fminf((float)overlay->size.width / 800, (float)overlay->size.height / 460);
    return fmaxf(roundf(fit), 1.0f);
}

static int width_of(const char *text, size_t length)
{
    int width = 0;
    for (size_t i = 0; i < length; ++i) {
        width += stb_easy_font_width((char[]){(char)(text[i] == '\t' ? ' ' : text[i]), '\0'});
    }
    return width;
}

// How much of the text goes on a line: whole words if it can, and at least one character.
static size_t fit_line(const char *text, int room)
{
    size_t length = 0;
    size_t words = 0;
    for (; text[length]; ++length) {
        room -= width_of(text + length, 1);
        if (room < 0 && length > 0) {
            return words ? words : length;
        }
        words = text[length] == ' ' ? length + 1 : words;
    }
    return length;
}

typedef struct pen {
    viewer_overlay *overlay; // NULL to measure only.
    float corner[2];         // px
    int column;              // Where the second starts,
    int room;                // and where lines must end.
    int width, height;       // That it has filled.
} pen;

static void write_line(pen *writer, int x, const char *text, size_t length, uint32_t color)
{
    const int end = x + width_of(text, length);
    writer->width = end > writer->width ? end : writer->width;
    for (size_t i = 0; writer->overlay && i < length; x += width_of(text + i++, 1)) {
        const float scale = text_scale(writer->overlay);
        float quads[32][4][4];
        const int count =
            text[i] == '\t'
                ? 0
                : stb_easy_font_print((float)x, (float)writer->height + 1.0f,
                                      (char[]){text[i], '\0'}, NULL, quads, sizeof quads);
        for (int quad = 0; quad < count; ++quad) {
            const float *low = quads[quad][0];
            const float *high = quads[quad][2];
            overlay_box(writer->overlay, writer->corner[0] + scale * low[0],
                        writer->corner[1] + scale * low[1], scale * (high[0] - low[0]),
                        scale * (high[1] - low[1]), color);
        }
    }
}

static void write_rows(pen *writer, const text_panel *panel)
{
    writer->height = 0;
    for (size_t row = 0; row < panel->count; ++row) {
        const char *text = panel->rows[row].text;
        const char *tab = strchr(text, '\t');
        const int x = tab ? writer->column : 0;
        if (tab) {
            write_line(writer, 0, text, (size_t)(tab - text), TEXT_BRIGHT);
            text = tab + 1;
        }
        do {
            const size_t length = fit_line(text, writer->room - x);
            write_line(writer, x, text, length, panel->rows[row].color);
            writer->height += LINE_HEIGHT;
            text += length;
        } while (*text);
    }
}

static int second_column(const text_panel *panel)
{
    int widest = 0;
    for (size_t row = 0; row < panel->count; ++row) {
        const char *text = panel->rows[row].text;
        const int width = strchr(text, '\t') ? width_of(text, strcspn(text, "\t")) : 0;
        widest = width > widest ? width : widest;
    }
    return widest + GUTTER;
}

void panel_draw(viewer_overlay *overlay, text_panel *panel, float across, float down)
{
    if (panel->count == 0) {
        return;
    }
    const float scale = text_scale(overlay);
    const float inset = scale * (MARGIN + PADDING);
    const float room[] = {(float)overlay->size.width - 2 * inset,
                          (float)overlay->size.height - 2 * inset};
    pen writer = {.column = second_column(panel), .room = (int)(room[0] / scale)};
    write_rows(&writer, panel);

    const float size[] = {scale * (float)writer.width, scale * (float)writer.height};
    const float padding = scale * PADDING;
    writer.overlay = overlay;
    writer.corner[0] = roundf(inset + across * (room[0] - size[0]));
    writer.corner[1] = roundf(inset + down * (room[1] - size[1]));
    overlay_box(overlay, writer.corner[0] - padding, writer.corner[1] - padding,
                size[0] + 2 * padding, size[1] + 2 * padding, 0x10141ce0);
    write_rows(&writer, panel);
    panel->count = 0;
}
