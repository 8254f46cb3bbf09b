#include "viewer/watch.h"

#include "command/flags.h"
#include "host/fail.h"

#include <stdlib.h>
#include <sward/io.h>
#include <sys/stat.h>
#include <time.h>

file_stamp stamp_of(const char *path)
{
    file_stamp stamp = {.path = copy_text(path)};
    stamp_refresh(&stamp);
    return stamp;
}

bool stamp_refresh(file_stamp *stamp)
{
    const file_stamp old = *stamp;
    struct stat status;
    *stamp = stat(old.path, &status) == 0
                 ? (file_stamp){old.path, status.st_mtime, status.st_size, (int64_t)status.st_ino}
                 : (file_stamp){.path = old.path};
    return stamp->modified != old.modified || stamp->size != old.size ||
           stamp->number != old.number;
}

void watch_add(viewer_watch *watch, const char *path)
{
    if (path) {
        watch->files =
            host_grow(watch->files, &watch->capacity, watch->count + 1, sizeof *watch->files);
        watch->files[watch->count++] = stamp_of(path);
    }
}

void watch_clear(viewer_watch *watch)
{
    for (size_t i = 0; i < watch->count; ++i) {
        free(watch->files[i].path);
    }
    free(watch->files);
    *watch = (viewer_watch){0};
}

void watch_excuse(viewer_watch *watch, const char *path)
{
    for (size_t i = 0; i < watch->count; ++i) {
        if (sward_is_same_file(watch->files[i].path, path)) {
            stamp_refresh(&watch->files[i]);
        }
    }
}

// Files are dated to the second, so one could change again unseen until that second is over.
bool watch_poll(viewer_watch *watch)
{
    const int64_t now = time(NULL);
    bool settled = true;
    for (size_t i = 0; i < watch->count; ++i) {
        const bool changed = stamp_refresh(&watch->files[i]);
        watch->stirred |= changed;
        settled &= !changed && watch->files[i].modified != now;
    }
    const bool reports = watch->stirred && settled;
    watch->stirred &= !reports;
    return reports;
}
