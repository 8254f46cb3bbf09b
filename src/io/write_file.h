#ifndef SWARD_IO_WRITE_FILE_H
#define SWARD_IO_WRITE_FILE_H

#include <stdio.h>

// Creates a file beside `path` that did not exist, so that two writers never share one. Leaves the
// cause of a failure in errno.
FILE *sward_create_draft(const char *path, char draft[FILENAME_MAX]);

// Returns NULL for a new file. Free the result.
char *sward_follow_links(const char *path);

#endif
