#include "command/hints.h"

#include "host/fail.h"

#include <stdio.h>
#include <string.h>
#include <sward/io.h>

static const char *const flags[][2] = {
    {"\"channel\"", "--density-channel r|g|b|a"},
    {"\"columns\"", "--column x=HEADING --column y=HEADING"},
    {"\"crs\"", "--crs EPSG:N"},
    {"\"diameter_unit\"", "--diameter-unit " SWARD_UNIT_WORDS},
    {"\"elevation_unit\"", "--elevation-unit m|ft"},
    {"\"extent\"", "--extent W,D"},
    {"\"height\"", "--model-height M"},
    {"\"list_crs\"", "--list-crs EPSG:N"},
    {"\"origin\"", "--origin"},
    {"\"raw_byte_order\"", "--raw-byte-order little|big"},
    {"\"raw_size\"", "--raw-size WxH"},
    {"\"raw_type\"", "--raw-type " SWARD_RAW_TYPE_WORDS},
    {"\"recentre\"", "--recentre"},
    {"\"tree_height_unit\"", "--tree-height-unit " SWARD_UNIT_WORDS},
};

enum {
    LINE_BYTES = 1024
};

// Keys follow the word "give". What comes before it may be a user's own text.
static const char *reword(const char *message, bool in_scene, char line[LINE_BYTES])
{
    const char *request = NULL;
    for (const char *next = message; (next = strstr(next, " give \"")); ++next) {
        request = next;
    }
    snprintf(line, LINE_BYTES, "%s", message);
    for (size_t i = 0; request && !in_scene && i < COUNT_OF(flags); ++i) {
        char *key = strstr(line + (request - message), flags[i][0]);
        if (key) {
            char rest[LINE_BYTES];
            snprintf(rest, sizeof rest, "%s", key + strlen(flags[i][0]));
            snprintf(key, LINE_BYTES - (size_t)(key - line), "%s%s", flags[i][1], rest);
        }
    }
    return line;
}

void fail_on_file(const sward_error *error, bool in_scene)
{
    char line[LINE_BYTES];
    host_fail("%s%s", reword(error->message, in_scene, line),
              error->status == SWARD_ERROR_EXISTS ? " (--force replaces it)" : "");
}

void print_warnings(const char *const *warnings, uint32_t count, bool in_scene)
{
    for (uint32_t i = 0; i < count; ++i) {
        char line[LINE_BYTES];
        fprintf(stderr, "sward: warning: %s\n", reword(warnings[i], in_scene, line));
    }
}
