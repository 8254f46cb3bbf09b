// A tree's last LOD: its picture from each of the directions on a half octahedron.
#ifndef SWARD_PLANTS_TREES_IMPOSTOR_H
#define SWARD_PLANTS_TREES_IMPOSTOR_H

#include "base/task.h"
#include "plants/trees/picture.h"

typedef struct sward_impostor {
    sward_task task;
    sward_texture_store *store;
    const sward_tree_mesh *mesh;
    const sward_texture *materials;
    sward_frame frames[SWARD_IMPOSTOR_FRAMES];

    sward_texture texture; // The task's, until it is joined.
} sward_impostor;

// Finds its frames. The mesh and the materials must outlive it.
void sward_impostor_init(sward_texture_store *store, const sward_tree_mesh *mesh,
                         const sward_texture *materials, sward_impostor *impostor);

// For sward_task_start.
sward_answer sward_impostor_bake(sward_task *task);

#endif
