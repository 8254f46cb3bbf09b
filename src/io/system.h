// What C leaves to the system, or Windows does another way. Paths are UTF-8, as SQLite and Assimp
// take them. A failure leaves its cause in errno.
#ifndef SWARD_IO_SYSTEM_H
#define SWARD_IO_SYSTEM_H

#include <stdio.h>
#include <sward/base.h>

typedef enum sward_access {
    SWARD_READ,
    SWARD_WRITE,
    SWARD_WRITE_NEW, // Fails with EEXIST if there is a file.
} sward_access;

FILE *sward_open_file(const char *path, sward_access access);

// As fseek, past 2 GB too. Returns the new position, or -1.
int64_t sward_seek(FILE *file, int64_t offset, int origin);

typedef enum sward_entry {
    SWARD_ENTRY_NONE,
    SWARD_ENTRY_EMPTY_FILE,
    SWARD_ENTRY_FILE,
    SWARD_ENTRY_OTHER, // A folder, a pipe or a device.
} sward_entry;

sward_entry sward_look_at(const char *path);

// Returns NULL for a new file. Free the result.
char *sward_follow_links(const char *path);

// Replaces any file at `to`.
bool sward_move_over(const char *from, const char *to);

void sward_remove_file(const char *path);

#endif
