// What C leaves to the system, or Windows does another way. Paths are UTF-8, as SQLite and Assimp
// take them. A failure leaves its cause in errno.
#ifndef SWARD_IO_SYSTEM_H
#define SWARD_IO_SYSTEM_H

#include <stdio.h>
#include <sward/base.h>

typedef enum sward_access {
    SWARD_READ,
    SWARD_WRITE,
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

// Whether there is a file that this user may not change.
bool sward_is_read_only(const char *path);

// Makes an empty file that is the caller's until the claim is settled or the process ends. It takes
// the place of one whose claim has ended. Returns the claim, or -1: with EEXIST if another holds.
int sward_claim_file(const char *path);

// Moves the claimed file over any at `to`. With NULL, or if that fails, removes it. The cause is
// EBUSY if the file at `to` is open on a system that minds.
bool sward_settle_claim(int claim, const char *path, const char *to);

void sward_remove_file(const char *path);

#endif
