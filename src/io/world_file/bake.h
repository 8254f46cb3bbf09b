// Filling a new world file from a scene.
#ifndef SWARD_IO_WORLD_FILE_BAKE_H
#define SWARD_IO_WORLD_FILE_BAKE_H

#include "io/world_file/description.h"

// The database is new. Commits it.
bool sward_bake_into(sqlite3 *database, const sward_scene *scene, const sward_bake_desc *desc,
                     sward_error *error);

// bake_plan.c: works out where each map lies, from the scene and its files' headers.
bool sward_plan_maps(const sward_scene *scene, sward_stored_map maps[1 + SWARD_MAX_SPECIES],
                     sward_error *error);

static inline const sward_map_source *sward_source_of(const sward_scene *scene, uint32_t map)
{
    return map ? &scene->species[map - 1].density : &scene->ground.source;
}

// replace.c: has `fill` write a draft, whose name it is given, and then moves that to the path.
bool sward_replace_world_file(const char *path, const sward_bake_desc *desc,
                              bool (*fill)(const char *draft, void *user, sward_error *error),
                              void *user, sward_error *error);

#endif
