// The names of the files that a render writes.
#ifndef APP_OUTPUTS_H
#define APP_OUTPUTS_H

#include "command/source.h"

#include <stdio.h>

// In a sequence, the frame's number goes into the pattern.
void name_output(const render_options *options, const char *pattern, int frame,
                 char name[FILENAME_MAX]);

// Ends the program if one of the frame's files would overwrite an input, or another output.
void check_outputs(const app_source *source, const render_options *options, int frame);

#endif
