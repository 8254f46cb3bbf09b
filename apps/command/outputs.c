#include "command/outputs.h"

#include "host/fail.h"

#include <string.h>

// The frame's number takes the place of the last run of # in the file's name, or else goes before
// its extension.
static void name_frame(const char *pattern, int frame, char name[FILENAME_MAX])
{
    const char *base = pattern + strlen(pattern);
    while (base > pattern && !strchr("/\\", base[-1])) {
        --base;
    }
    const char *last_hash = strrchr(base, '#');
    const char *dot = strrchr(base, '.');
    const char *rest = last_hash ? last_hash + 1 : dot ? dot : base + strlen(base);
    const char *start = rest;
    while (start > base && start[-1] == '#') {
        --start;
    }
    snprintf(name, FILENAME_MAX, "%.*s%0*d%s", (int)(start - pattern), pattern,
             last_hash ? (int)(rest - start) : 4, frame, rest);
}

void name_output(const render_options *options, const char *pattern, int frame,
                 char name[FILENAME_MAX])
{
    if (options->frames.given || options->poses) {
        name_frame(pattern, frame, name);
    } else {
        snprintf(name, FILENAME_MAX, "%s", pattern);
    }
}

void check_outputs(const app_source *source, const render_options *options, int frame)
{
    char names[2 + LABEL_KINDS][FILENAME_MAX];
    size_t count = 0;
    if (options->stats) {
        snprintf(names[count++], FILENAME_MAX, "%s", options->stats);
    }
    name_output(options, options->output, frame, names[count++]);
    for (size_t kind = 0; kind < LABEL_KINDS; ++kind) {
        if (options->labels[kind]) {
            name_output(options, options->labels[kind], frame, names[count++]);
        }
    }
    for (size_t i = 0; i < count; ++i) {
        refuse_input_or_world(source, names[i]);
        if (sward_is_same_file(names[i], options->poses)) {
            host_fail_usage("%s is an input, and would be overwritten", options->poses);
        }
        for (size_t j = 0; j < i; ++j) {
            if (sward_is_same_file(names[i], names[j])) {
                host_fail_usage("two outputs both name %s", names[i]);
            }
        }
    }
}
