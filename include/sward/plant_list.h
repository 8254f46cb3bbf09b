// Lists of trees in files. docs/files.md gives their columns.
#ifndef SWARD_PLANT_LIST_H
#define SWARD_PLANT_LIST_H

#include "scene.h"

#define SWARD_MAX_LIST_ROWS 20000000

typedef struct sward_plant_list {
    // Each one's `species` counts from 1 among the names, or is 0. Its `height` is 0 unless the
    // file gives a height or a diameter. Its `id` is its row, as a spreadsheet numbers them.
    const sward_tree *trees;
    uint32_t count;
    const char *const *names; // UTF-8
    uint32_t name_count;
    uint32_t skipped; // Rows that have no place.

    // The ground's, or with no ground that of a list whose places are on the Earth.
    sward_georeference georeference;
    const char *const *warnings;
    uint32_t warning_count;
} sward_plant_list;

// Reads a CSV file, as spreadsheets save it, or a model's instances. Its places are brought to the
// ground's coordinates, and from there to the world's. `options` and `ground` may be NULL.
SWARD_API sward_plant_list *sward_plant_list_read(const char *path,
                                                  const sward_list_options *options,
                                                  const sward_scene_ground *ground,
                                                  sward_error *error);

// Accepts NULL.
SWARD_API void sward_plant_list_destroy(sward_plant_list *list);

typedef struct sward_export sward_export;

// A name that ends in .glb gets glTF, with each species' model and EXT_mesh_gpu_instancing. Any
// other gets CSV. The scene, which may be NULL, names the species and gives CSV its
// coordinates. Both must outlive the export.
SWARD_API sward_export *sward_export_begin(const char *path, const sward_world *world,
                                           const sward_scene *scene, sward_error *error);

// A sward_tree_visitor, for trees that the world gave. Its failure is kept for the end.
SWARD_API bool sward_export_add(const sward_tree *tree, void *exporter);

// Both destroy it. The first replaces the file whole, or leaves it as it was.
SWARD_API bool sward_export_finish(sward_export *exporter, sward_error *error);
SWARD_API void sward_export_abandon(sward_export *exporter);

#endif
