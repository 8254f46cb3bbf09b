// Writing beside the file and renaming, so that nobody ever sees half of it.
#include "io/write_file.h"

#include "base/error.h"
#include <sward/io.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

FILE *sward_create_draft(const char *path, char draft[FILENAME_MAX])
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

// Leaves the cause of a failure in errno.
static bool replace_file(const char *path, const void *bytes, size_t size)
{
    char draft[FILENAME_MAX];
    FILE *file = sward_create_draft(path, draft);
    if (!file) {
        return false;
    }
    if (write_and_close(file, bytes, size) && rename(draft, path) == 0) {
        return true;
    }
    int cause = errno;
    remove(draft);
    errno = cause;
    return false;
}

char *sward_follow_links(const char *path)
{
#ifdef _WIN32
    return _fullpath(NULL, path, 0);
#else
    return realpath(path, NULL);
#endif
}

bool sward_write_file(const char *path, const void *bytes, size_t size, sward_error *error)
{
    // A rename would put a plain file in the place of a link, a pipe or a device.
    char *target = sward_follow_links(path);
    struct stat existing;
    bool written;
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) {
        FILE *stream = fopen(path, "wb");
        written = stream && write_and_close(stream, bytes, size);
    } else {
        written = replace_file(target ? target : path, bytes, size);
    }
    if (!written) {
        sward_set_error(error, SWARD_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
    }
    free(target);
    return written;
}
