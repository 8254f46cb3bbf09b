// What a fuzzer, tests/*/fuzz_NAME.c, defines and may call. scripts/fuzz runs each in a folder of
// its own, with the words of any fuzz_NAME.dict beside it. A failed assertion is a finding.
#ifndef TESTS_FAULTS_FUZZ_H
#define TESTS_FAULTS_FUZZ_H

#include "disk.h"

// Each fuzzer defines these two. The first runs once, and gives the seeds.
void fuzz_prepare(void);
void fuzz_one(const uint8_t *bytes, size_t size);

void add_seed(const void *bytes, size_t size);

// `name` is a path from tests/.
void add_seed_file(const char *name);

// A call must succeed, or fail with a status and a message. Returns `succeeded`.
bool expect_answer(bool succeeded, const sward_error *error);

#endif
