// A camera's path, from a file. docs/simulators.md gives its columns.
#ifndef SWARD_POSES_H
#define SWARD_POSES_H

#include "places.h"
#include "view.h"

#define SWARD_MAX_POSES 1000000

// The last three are as in sward_camera.
typedef struct sward_pose {
    double time; // s; none is earlier than the one before
    double position[3];
    double target[3];
    float roll;
} sward_pose;

typedef struct sward_pose_list {
    const sward_pose *poses;
    uint32_t count; // At least 1.
} sward_pose_list;

// Reads a CSV file, as spreadsheets save it.
SWARD_API sward_pose_list *sward_pose_list_read(const char *path, sward_error *error);

// For a file whose x and z are a map's east and north: brings its poses to the world. Call it once.
SWARD_API bool sward_pose_list_place(sward_pose_list *list, const sward_georeference *map,
                                     sward_error *error);

// Accepts NULL.
SWARD_API void sward_pose_list_destroy(sward_pose_list *list);

#endif
