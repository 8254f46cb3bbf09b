#include "fuzz.h"

#include <stdio.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it.
int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    fuzz_prepare();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_one(bytes, size);
    return 0;
}

void add_seed(const void *bytes, size_t size)
{
    static int seeds;
    char path[40];
    snprintf(path, sizeof path, "corpus/seed-%d", ++seeds);
    put_file(path, bytes, size);
}

void add_seed_file(const char *name)
{
    size_t size;
    uint8_t *bytes = read_fixture(name, &size);
    add_seed(bytes, size);
    free(bytes);
}

bool expect_answer(bool succeeded, const sward_error *error)
{
    assert_true(succeeded || (error->status != SWARD_OK && error->message[0]));
    return succeeded;
}
