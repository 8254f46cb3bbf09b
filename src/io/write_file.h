#ifndef SWARD_IO_WRITE_FILE_H
#define SWARD_IO_WRITE_FILE_H

#include <stdio.h>
#include <sward/base.h>

// An empty file that is to take the place of another. End it with sward_settle_claim.
typedef struct sward_file_draft {
    char path[FILENAME_MAX];
    int claim;
} sward_file_draft;

// Makes one beside `path`. Two writers never share one, and one that a killed writer left is
// cleared away. Leaves the cause of a failure in errno.
bool sward_create_draft(const char *path, sward_file_draft *draft);

typedef struct sward_output {
    FILE *file;
    char path[FILENAME_MAX]; // With links followed.
    sward_file_draft draft;  // With no path for a pipe or a device.
} sward_output;

// A plain file is replaced whole on closing, or left as it was. Both leave the cause of a failure
// in errno.
bool sward_open_output(const char *path, sward_output *output);
bool sward_close_output(const sward_output *output, bool keep);

// Names the cause in errno.
bool sward_refuse_to_write(const char *path, sward_error *error);

#endif
