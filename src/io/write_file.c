// Writing beside the file and renaming, so that nobody ever sees half of it.
#include "io/write_file.h"

#include "base/error.h"
#include "io/system.h"
#include <sward/io.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool sward_create_draft(const char *path, sward_file_draft *draft)
{
    // A rename would replace it all the same.
    if (sward_is_read_only(path)) {
        return false;
    }
    for (int attempt = 0; attempt < 100; ++attempt) {
        if (snprintf(draft->path, FILENAME_MAX, "%s.%d.part", path, attempt) >= FILENAME_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        draft->claim = sward_claim_file(draft->path);
        if (draft->claim >= 0 || errno != EEXIST) {
            break;
        }
    }
    return draft->claim >= 0;
}

bool sward_open_output(const char *path, sward_output *output)
{
    // A rename would put a plain file in the place of a link, a pipe or a device.
    bool is_plain = sward_look_at(path) != SWARD_ENTRY_OTHER;
    char *target = is_plain ? sward_follow_links(path) : NULL;
    snprintf(output->path, sizeof output->path, "%s", target ? target : path);
    free(target);
    output->draft.path[0] = '\0';
    if (is_plain && !sward_create_draft(output->path, &output->draft)) {
        return false;
    }
    output->file = sward_open_file(is_plain ? output->draft.path : path, SWARD_WRITE);
    if (is_plain && !output->file) {
        sward_settle_claim(output->draft.claim, output->draft.path, NULL);
    }
    return output->file;
}

bool sward_close_output(const sward_output *output, bool keep)
{
    const sward_file_draft *draft = &output->draft;
    bool written = !ferror(output->file);
    written = fclose(output->file) == 0 && written && keep;
    return draft->path[0]
               ? sward_settle_claim(draft->claim, draft->path, written ? output->path : NULL)
               : written;
}

bool sward_refuse_to_write(const char *path, sward_error *error)
{
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "cannot write %s: %s", path,
                      errno == EBUSY ? "a program has it open" : strerror(errno));
}

bool sward_write_file(const char *path, const void *bytes, size_t size, sward_error *error)
{
    sward_output output;
    return (sward_open_output(path, &output) &&
            sward_close_output(&output, fwrite(bytes, 1, size, output.file) == size)) ||
           sward_refuse_to_write(path, error);
}
