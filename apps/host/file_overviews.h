// All of a world file's overviews. Of this folder, only this needs sward-io.
#ifndef HOST_FILE_OVERVIEWS_H
#define HOST_FILE_OVERVIEWS_H

#include <sward/world_file.h>

// The heights', and then each species'. One that grows only on patches, or is not in the file, is
// bare.
void host_read_overviews(sward_world_file *file, sward_overview overviews[1 + SWARD_MAX_SPECIES]);

#endif
