#ifndef SWARD_IO_WRITE_FILE_H
#define SWARD_IO_WRITE_FILE_H

#include <stdio.h>
#include <sward/base.h>

// Creates a file beside `path` that did not exist, so that two writers never share one. Leaves the
// cause of a failure in errno.
FILE *sward_create_draft(const char *path, char draft[FILENAME_MAX]);

typedef struct sward_output {
    FILE *file;
    char path[FILENAME_MAX];  // With links followed.
    char draft[FILENAME_MAX]; // Empty for a pipe or a device.
} sward_output;

// A plain file is replaced whole on closing, or left as it was. Both leave the cause of a failure
// in errno.
bool sward_open_output(const char *path, sward_output *output);
bool sward_close_output(const sward_output *output, bool keep);

// Names the cause in errno.
bool sward_refuse_to_write(const char *path, sward_error *error);

#endif
