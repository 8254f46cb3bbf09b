// Writing beside the file and renaming, so that nobody ever sees half of it.
#include <sward/io.h>

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Creates a file that did not exist, so that two writers never share one.
static FILE *create_draft(const char *path, char draft[FILENAME_MAX])
{
    for (int attempt = 0; attempt < 100; ++attempt) {
        if (snprintf(draft, FILENAME_MAX, "%s.%d.part", path, attempt) >= FILENAME_MAX) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *file = fopen(draft, "wbx");
        if (file || errno != EEXIST) {
            return file;
        }
    }
    return NULL;
}

static bool write_and_close(FILE *file, const void *bytes, size_t size)
{
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static bool fail(const char *path, sward_error *error)
{
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
}

bool sward_write_file(const char *path, const void *bytes, size_t size, sward_error *error)
{
    // A rename would put a plain file in the place of a pipe or a device.
    struct stat existing;
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) {
        FILE *stream = fopen(path, "wb");
        return (stream && write_and_close(stream, bytes, size)) || fail(path, error);
    }

    char draft[FILENAME_MAX];
    FILE *file = create_draft(path, draft);
    if (!file) {
        return fail(path, error);
    }
    if (!write_and_close(file, bytes, size) || rename(draft, path) != 0) {
        fail(path, error);
        remove(draft);
        return false;
    }
    return true;
}
