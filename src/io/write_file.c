// Writing beside the file and renaming, so that nobody ever sees half of it.
#include "io/write_file.h"

#include "base/error.h"
#include "io/system.h"
#include <sward/io.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FILE *sward_create_draft(const char *path, char draft[FILENAME_MAX])
{
    for (int attempt = 0; attempt < 100; ++attempt) {
        if (snprintf(draft, FILENAME_MAX, "%s.%d.part", path, attempt) >= FILENAME_MAX) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *file = sward_open_file(draft, SWARD_WRITE_NEW);
        if (file || errno != EEXIST) {
            return file;
        }
    }
    return NULL;
}

bool sward_open_output(const char *path, sward_output *output)
{
    // A rename would put a plain file in the place of a link, a pipe or a device.
    bool is_plain = sward_look_at(path) != SWARD_ENTRY_OTHER;
    char *target = is_plain ? sward_follow_links(path) : NULL;
    snprintf(output->path, sizeof output->path, "%s", target ? target : path);
    free(target);
    output->draft[0] = '\0';
    output->file = is_plain ? sward_create_draft(output->path, output->draft)
                            : sward_open_file(path, SWARD_WRITE);
    return output->file;
}

bool sward_close_output(const sward_output *output, bool keep)
{
    bool written = !ferror(output->file);
    written = fclose(output->file) == 0 && written && keep;
    if (!output->draft[0] || (written && sward_move_over(output->draft, output->path))) {
        return written;
    }
    int cause = errno;
    sward_remove_file(output->draft);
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
