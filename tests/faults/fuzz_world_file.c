// A world file's own bytes: its header, schema and pages.
#include "exercise.h"

#include <stdio.h>

void fuzz_prepare(void)
{
    add_seed_file("worlds/format-1.sward");
    add_seed_file("faults/format-1-played.sward");
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    remove("input.sward-journal");
    remove("input.sward-wal");
    put_file("input.sward", bytes, size);
    exercise_file("input.sward");
}
