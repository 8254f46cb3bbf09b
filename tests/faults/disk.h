// Whole files, with none of Sward's care.
#ifndef TESTS_FAULTS_DISK_H
#define TESTS_FAULTS_DISK_H

#include "support.h"

void put_file(const char *path, const void *bytes, size_t size);

// Both return bytes to be freed. A fixture's name is its path from tests/.
uint8_t *get_file(const char *path, size_t *size);
uint8_t *read_fixture(const char *name, size_t *size);

void run_sql(const char *path, const char *sql);

#endif
