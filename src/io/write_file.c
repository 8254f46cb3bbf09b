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

char *sward_follow_links(const char *path)
{
#ifdef _WIN32
    return _fullpath(NULL, path, 0);
#else
    return realpath(path, NULL);
#endif
}

bool sward_open_output(const char *path, sward_output *output)
{
    // A rename would put a plain file in the place of a link, a pipe or a device.
    struct stat existing;
    bool is_plain = stat(path, &existing) != 0 || S_ISREG(existing.st_mode);
    char *target = is_plain ? sward_follow_links(path) : NULL;
    snprintf(output->path, sizeof output->path, "%s", target ? target : path);
    free(target);
    output->draft[0] = '\0';
    output->file = is_plain ? sward_create_draft(output->path, output->draft) : fopen(path, "wb");
    return output->file;
}

bool sward_close_output(const sward_output *output, bool keep)
{
    bool written = !ferror(output->file);
    written = fclose(output->file) == 0 && written && keep;
    if (!output->draft[0] || (written && rename(output->draft, output->path) == 0)) {
        return written;
    }
    int cause = errno;
    remove(output->draft);
    errno = cause;
    return false;
}

bool sward_refuse_to_write(const char *path, sward_error *error)
{
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
}

bool sward_write_file(const char *path, const void *bytes, size_t size, sward_error *error)
{
    sward_output output;
    return (sward_open_output(path, &output) &&
            sward_close_output(&output, fwrite(bytes, 1, size, output.file) == size)) ||
           sward_refuse_to_write(path, error);
}
