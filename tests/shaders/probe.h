// What the probe reports of each rank in the four cells round the shader origin.
#ifndef TESTS_PROBE_H
#define TESTS_PROBE_H

#include <sward/shader/dialect.h>

#define PROBE_CELLS 4
#define PROBE_RANKS 1024

SWARD_STRUCT(probed_blade)
{
    uint32_t grown;
    float height;
    float arc_length;
    float clearance; // The spine's least height over the slope, as a share of the way along it.
    float root[3];
    float middle[3]; // From the root.
    float tip[3];
};

#endif
