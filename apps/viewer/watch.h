// Noticing that files have changed.
#ifndef VIEWER_WATCH_H
#define VIEWER_WATCH_H

#include <sward/base.h>

// A file as it was last seen. One that is missing has only a path.
typedef struct file_stamp {
    char *path; // Owned.
    int64_t modified, size, number;
} file_stamp;

file_stamp stamp_of(const char *path);

// Looks again, and returns whether it differs.
bool stamp_refresh(file_stamp *stamp);

// It starts all 0.
typedef struct viewer_watch {
    file_stamp *files;
    size_t count, capacity;
    bool stirred; // Something has changed that has not been reported.
} viewer_watch;

// Accepts NULL.
void watch_add(viewer_watch *watch, const char *path);
void watch_clear(viewer_watch *watch);

// Takes a change to the file as already known.
void watch_excuse(viewer_watch *watch, const char *path);

// Call a few times a second. It reports a change once, when the files have stopped changing.
bool watch_poll(viewer_watch *watch);

#endif
